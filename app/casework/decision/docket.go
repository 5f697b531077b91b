package decision

import (
	"cmp"
	"context"
	"iter"

	"namesake/app/casework/recall"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/matching/fraud"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

const docketSpace = "docket/"

// docket is every decision on one subject, oldest first.
type docket struct {
	name    string
	version store.Version
	// Applicant is the subject, unless that is a record.
	Applicant *record.Applicant
	Decisions []filed
}

// filed is a decision, and who each of its records was about when it was made.
// It names its records as they were named then.
type filed struct {
	Decision
	Identities []record.Identity
	Moves      Moves
	// Finding is set for an impostor.
	Finding *fraud.Finding
}

// everyRef returns each reference that the decision's records have had.
func (f *filed) everyRef() []record.Ref { return f.Moves.withDestinations(f.refs()) }

func readDocket(ctx context.Context, s *store.Store, name string) (*docket, error) {
	value, err := s.Value(ctx, name)
	if err != nil {
		return nil, err
	}
	return docketFrom(value)
}

func allDockets(ctx context.Context, s *store.Store) iter.Seq2[*docket, error] {
	return docketsNamed(ctx, s, docketSpace)
}

func docketsNamed(ctx context.Context, s *store.Store, prefix string) iter.Seq2[*docket, error] {
	return store.Converted(s.Values(ctx, prefix), docketFrom)
}

// save stores the docket, and logs the new state of one decision in the log of decisions and in the audit trail.
// It fails with store.ErrConflict if the docket has changed since it was read.
func (d *docket) save(ctx context.Context, s *store.Store, who caller.Caller, changed *Decision) error {
	prefix := map[State]string{Undone: "Undone: ", Lapsed: "Lapsed: "}[changed.State]
	event := audit.Event{
		Caller: who, Action: audit.Decision, Detail: prefix + changed.String(),
		Subject: cmp.Or(changed.Case, changed.Inquiry),
	}
	entries := []store.LogEntry{{Log: store.Decisions, ID: store.NewID(), Body: stored.Encode(storedDecision(changed))}}
	if changed.isBetweenRecords() {
		entries = append(entries, s.Regrouping(changed.refs())...)
	}
	version, err := audit.Swap(ctx, s, event, store.Swap{Name: d.name, Old: d.version, Body: d.encode(), Entries: entries})
	if err == nil {
		d.version = version
	}
	return err
}

// DocketKeys returns the keys by which a docket is found, and none if there is no such docket.
func DocketKeys(ctx context.Context, s *store.Store, name string) ([]keys.Key, error) {
	d, err := readDocket(ctx, s, name)
	if err != nil {
		return nil, err
	}
	return d.keys(), nil
}

// keys are those of the applicant, or else of every record concerned.
func (d *docket) keys() []keys.Key {
	if d.Applicant != nil {
		return recall.FormKeys(new(normalise.Of(&d.Applicant.Identity)))
	}
	var under []keys.Key
	for i := range d.Decisions {
		for _, ref := range d.Decisions[i].everyRef() {
			under = append(under, recall.RecordKey(ref))
		}
	}
	return under
}

// makeFindable stores what leads to the docket. It goes before the docket's swap, which alone then decides:
// it is harmless if it leads to nothing.
func (d *docket) makeFindable(ctx context.Context, s *store.Store) error {
	notes := []store.Note{recall.DocketNote(d.name, d.keys())}
	for i := range d.Decisions {
		if f := &d.Decisions[i]; f.Finding != nil {
			notes = append(notes, recall.FindingNote(recall.FindingRef{Decision: f.ID}, f.Finding))
		}
	}
	if _, err := s.Commit(ctx, store.Write{Notes: notes}); err != nil {
		return err
	}
	return addToIndex(ctx, s, d)
}

// All yields every decision, standing or not, in no particular order.
func All(ctx context.Context, s *store.Store) iter.Seq2[Decision, error] {
	return func(yield func(Decision, error) bool) {
		for d, err := range allDockets(ctx, s) {
			if err != nil {
				yield(Decision{}, err)
				return
			}
			for _, f := range d.Decisions {
				named, err := f.named(ctx, s)
				if !yield(named, err) || err != nil {
					return
				}
			}
		}
	}
}
