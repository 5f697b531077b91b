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
	readings []*group.Reading
	risk     answer.Risk
	why      string
}

// These flags say something of a person, and not of their neighbors or their form.
var ownHistory = []string{
	risk.WatchlistHit, risk.Deceased, risk.FraudAlert, risk.Freeze,
	risk.FraudClosure, risk.UnpaidClosure, risk.MultipleTaxIDs,
}

// matched returns the person whom a check matched, who has no records if it matched nobody.
func matched(t *identify.Trace) *person {
	p := &person{risk: answer.None}
	if len(t.People) > 0 && t.People[0].Verdict == answer.Match {
		for _, member := range t.People[0].Members {
			p.readings = append(p.readings, t.Records[member.Record])
		}
	}
	for _, flag := range t.Answer.Flags {
		if flag.Confirmed && slices.Contains(ownHistory, flag.Code) {
			p.risk, p.why = flag.Level, flag.Reason.String()
			break
		}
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
			people[i] = &person{readings: []*group.Reading{group.NewReading(records[i])}, risk: answer.None}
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
	p.readings = slices.DeleteFunc(p.readings, func(r *group.Reading) bool { return f.people[r.Written.Ref()] != nil })
	for _, reading := range p.readings {
		f.people[reading.Written.Ref()] = p
	}
}

// Under returns the records filed under any of some keys, in a fixed order. If a key has too many to read,
// it also returns how many at least.
func Under(ctx context.Context, s *store.Store, wanted []keys.Key) (readings []*group.Reading, unread int, _ error) {
	const mostCounted = 5000
	if err := ctx.Err(); err != nil {
		return nil, 0, err
	}
	search, err := s.Search(ctx)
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
			readings = append(readings, group.NewReading(r))
		}
	}
	slices.SortFunc(readings, byRef)
	return readings, unread, err
}

func written(readings []*group.Reading) []*record.Record {
	records := make([]*record.Record, len(readings))
	for i, reading := range readings {
		records[i] = reading.Written
	}
	return records
}

func byRef(a, b *group.Reading) int {
	return cmp.Or(cmp.Compare(a.Written.Source, b.Written.Source), cmp.Compare(a.Written.ID, b.Written.ID))
}

func (p *person) name() string {
	for _, reading := range p.readings {
		if title := reading.Written.Title(); title != "" {
			return title
		}
	}
	return "No name on file"
}

func (p *person) node(id string) Node {
	return Node{ID: id, Kind: Other, Label: p.name(), Risk: p.risk, Reason: p.why, Records: p.refs()}
}

func (p *person) refs() []record.Ref {
	refs := make([]record.Ref, len(p.readings))
	for i, reading := range p.readings {
		refs[i] = reading.Written.Ref()
	}
	return refs
}
