package export

import (
	"context"
	"errors"
	"iter"

	"namesake/app/casework/decision"
	"namesake/app/logs/inquiry"
	"namesake/app/people/register"
	"namesake/app/serve/access"
	"namesake/matching/record"
	"namesake/store"
)

// reached keeps the things that are of a bank which the caller may learn of.
func reached[T any](ctx context.Context, all iter.Seq2[T, error], bankOf func(T) (string, error)) iter.Seq2[T, error] {
	grant := access.From(ctx)
	if grant.SeesAll() {
		return all
	}
	return func(yield func(T, error) bool) {
		for one, err := range all {
			var bank string
			if err == nil {
				bank, err = bankOf(one)
			}
			if (err != nil || grant.Reaches(bank)) && !yield(one, err) {
				return
			}
		}
	}
}

func reachedRecords(ctx context.Context, s *store.Store) iter.Seq2[*record.Record, error] {
	return reached(ctx, s.All(ctx), func(one *record.Record) (string, error) { return one.Source, nil })
}

func reachedInquiries(ctx context.Context, s *store.Store) iter.Seq2[store.LogEntry, error] {
	return reached(ctx, s.Entries(ctx, store.Inquiries, store.Cursor{}), func(entry store.LogEntry) (string, error) {
		summary, err := inquiry.SummaryOf(&entry)
		return summary.Bank, err
	})
}

// reachedDecisions are, for a member bank, those on its own applicants and those among its own records.
func reachedDecisions(ctx context.Context, s *store.Store) iter.Seq2[*decision.Decision, error] {
	all := store.Converted(decision.All(ctx, s), func(d decision.Decision) (*decision.Decision, error) { return &d, nil })
	return reached(ctx, all, func(d *decision.Decision) (string, error) {
		if d.Inquiry == "" && d.IsAboutOnly(d.Record.Source) {
			return d.Record.Source, nil
		}
		in, err := inquiry.Get(ctx, s, d.Inquiry)
		if errors.Is(err, inquiry.ErrUnknown) {
			return "", nil
		} else if err != nil {
			return "", err
		}
		d.Subject = in.Name() // A docket spells the name as whichever bank was first did.
		return in.Bank, nil
	})
}

// personIDs gives a member bank none, since an ID depends on every bank's records.
func (from Source) personIDs(ctx context.Context) (func(context.Context, record.Ref) (register.ID, error), error) {
	if !access.From(ctx).SeesAll() {
		return func(context.Context, record.Ref) (register.ID, error) { return 0, nil }, nil
	}
	everyone, err := from.People.Register().Whole(ctx)
	if err != nil {
		return nil, err
	}
	return everyone.IDOf, nil
}

// reachedPeople are, for a member bank, those whom its own records show.
func (from Source) reachedPeople(ctx context.Context) (iter.Seq2[[]*register.Person, error], error) {
	if grant := access.From(ctx); !grant.SeesAll() {
		return from.People.Afresh(ctx, grant.Bank), nil
	}
	everyone, err := from.People.Register().Whole(ctx)
	if err != nil {
		return nil, err
	}
	return everyone.All(ctx), nil
}
