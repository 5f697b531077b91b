// Package links finds people by what an investigator types, and joins them by the values that they share.
package links

import (
	"cmp"
	"context"
	"slices"

	"namesake/app/check"
	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/store"
	"namesake/store/parallel"
)

// More records than this under one key are counted and not read.
const mostRead = 200

// Finder reads one store. It serves one request.
type Finder struct {
	Store *store.Store
	// Examine checks a record against the store under any decisions, so that its best candidate is its own person.
	Examine func(context.Context, *record.Record) (*identify.Trace, error)

	// people holds the records that have been claimed, and foreseen whose some others would be.
	people, foreseen map[record.Ref]*person
}

// NewFinder returns a finder that groups records as a matcher does, under any decisions.
func NewFinder(s *store.Store, checker *check.Checker, matcher *identify.Matcher) *Finder {
	return &Finder{Store: s, Examine: func(ctx context.Context, r *record.Record) (*identify.Trace, error) {
		examined, err := checker.ExamineRecord(ctx, matcher, r)
		if err != nil {
			return nil, err
		}
		return examined.Trace, nil
	}}
}

// person is the records that one record was grouped with, and the worst of their own history.
type person struct {
	entries []*group.Reading
	risk    answer.Risk
	why     string
}

// These flags say something of a person, and not of their neighbours or their form.
var ownHistory = []string{
	risk.WatchlistHit, risk.Deceased, risk.FraudAlert, risk.Freeze, risk.FraudClosure, risk.UnpaidClosure, risk.MultipleTaxIDs,
}

// matched returns the person whom a check matched, who has no records if it matched nobody.
func matched(t *identify.Trace) *person {
	p := &person{risk: answer.None}
	if len(t.People) > 0 && t.People[0].Verdict == answer.Match {
		for _, member := range t.People[0].Members {
			p.entries = append(p.entries, t.Records[member.Record])
		}
	}
	if i := slices.IndexFunc(t.Answer.Flags, func(f answer.Flag) bool { return f.Confirmed && slices.Contains(ownHistory, f.Code) }); i >= 0 {
		p.risk, p.why = t.Answer.Flags[i].Level, t.Answer.Flags[i].Reason.String()
	}
	return p
}

// examine returns whose each of some records is.
func (f *Finder) examine(ctx context.Context, records []*record.Record) ([]*person, error) {
	people := make([]*person, len(records))
	return people, parallel.Each(ctx, len(records), func(ctx context.Context, i int) error {
		t, err := f.Examine(ctx, records[i])
		if err != nil {
			return err
		}
		people[i] = matched(t)
		if !slices.Contains(people[i].refs(), records[i].Ref()) { // the record says nothing of who it is about
			people[i] = &person{entries: []*group.Reading{group.NewReading(records[i])}, risk: answer.None}
		}
		return nil
	})
}

// personOf returns the same person for each record of theirs: here, for the first of some records.
// If that takes a check, the next few are checked beside it, since they are about to be asked for.
func (f *Finder) personOf(ctx context.Context, records []*record.Record) (*person, error) {
	const atOnce = 8
	ref := records[0].Ref()
	if f.people[ref] == nil && f.foreseen[ref] == nil {
		var next []*record.Record
		for i := 0; i < len(records) && len(next) < atOnce; i++ {
			if f.people[records[i].Ref()] == nil {
				next = append(next, records[i])
			}
		}
		people, err := f.examine(ctx, next)
		if err != nil {
			return nil, err
		}
		f.foreseen = map[record.Ref]*person{}
		for i, r := range next {
			f.foreseen[r.Ref()] = people[i]
		}
	}
	if f.people[ref] == nil {
		f.remember(f.foreseen[ref])
	}
	return f.people[ref], nil
}

// remember leaves a record with whoever claimed it first.
func (f *Finder) remember(p *person) {
	if f.people == nil {
		f.people = map[record.Ref]*person{}
	}
	p.entries = slices.DeleteFunc(p.entries, func(e *group.Reading) bool { return f.people[e.Written.Ref()] != nil })
	for _, entry := range p.entries {
		f.people[entry.Written.Ref()] = p
	}
}

// under returns the records filed under any of some keys, in a fixed order. If a key has too many to read,
// it also returns how many at least.
func (f *Finder) under(ctx context.Context, wanted []keys.Key) (entries []*group.Reading, unread int, _ error) {
	const mostCounted = 5000
	if err := ctx.Err(); err != nil {
		return nil, 0, err
	}
	search, err := f.Store.Search(ctx)
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = search.Close() }() // it only read
	postings, err := search.Find(ctx, wanted, mostCounted)
	if err != nil {
		return nil, 0, err
	}
	var handles []store.Handle
	for _, posting := range postings {
		switch {
		case posting.OverLimit:
			unread = mostCounted
		case len(posting.Handles) > mostRead:
			unread = max(unread, len(posting.Handles))
		default:
			handles = append(handles, posting.Handles...)
		}
	}
	slices.SortFunc(handles, func(a, b store.Handle) int { return slices.Compare(a[:], b[:]) })
	records, err := search.Records(ctx, slices.Compact(handles))
	for _, r := range records {
		if r != nil {
			entries = append(entries, group.NewReading(r))
		}
	}
	slices.SortFunc(entries, byRef)
	return entries, unread, err
}

func written(entries []*group.Reading) []*record.Record {
	records := make([]*record.Record, len(entries))
	for i, entry := range entries {
		records[i] = entry.Written
	}
	return records
}

func byRef(a, b *group.Reading) int {
	return cmp.Or(cmp.Compare(a.Written.Source, b.Written.Source), cmp.Compare(a.Written.ID, b.Written.ID))
}

func (p *person) name() string {
	for _, entry := range p.entries {
		if title := entry.Written.Title(); title != "" {
			return title
		}
	}
	return "No name on file"
}

func (p *person) refs() []record.Ref {
	refs := make([]record.Ref, len(p.entries))
	for i, entry := range p.entries {
		refs[i] = entry.Written.Ref()
	}
	return refs
}
