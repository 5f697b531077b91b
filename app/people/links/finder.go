// Package links finds customers and applicants by what an investigator types, and joins them by what they share.
package links

import (
	"cmp"
	"context"
	"slices"

	"namesake/app/casework/recall"
	"namesake/app/check"
	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/parallel"
)

// More records than this under one key are counted and not read.
const mostRead = 200

// Finder reads one store. It serves one request.
type Finder struct {
	Store   *store.Store
	checker *check.Checker
	matcher *identify.Matcher

	// people holds the entries that have been claimed, and foreseen whose some others would be.
	people, foreseen map[entryID]*person
	// applicants leads from an inquiry to someone with no record whose form is like that inquiry's.
	applicants map[string]*person
	recalled   map[keys.Key]*recall.Found
}

// NewFinder returns a finder that groups records and applications as a matcher does, under any decisions.
// It finds no more banks' than the matcher does.
func NewFinder(s *store.Store, checker *check.Checker, matcher *identify.Matcher) *Finder {
	return &Finder{
		Store: s, checker: checker, matcher: matcher,
		people: map[entryID]*person{}, applicants: map[string]*person{}, recalled: map[keys.Key]*recall.Found{},
	}
}

// entry is a record on file, or else an application.
type entry struct {
	*group.Reading
	id          entryID
	application *recall.Application
}

// entryID is a record's, or else a form's. Applications that read the same are one person's.
type entryID struct {
	record record.Ref
	form   string
}

func formID(form *normalise.Identity) entryID { return entryID{form: recall.Fingerprint(form)} }

func entryOf(r *group.Reading) entry { return entry{Reading: r, id: entryID{record: r.Written.Ref()}} }

func entriesOf(readings []*group.Reading) []entry {
	entries := make([]entry, len(readings))
	for i, reading := range readings {
		entries[i] = entryOf(reading)
	}
	return entries
}

// examine checks each of some entries as of today, and returns whose it is.
func (f *Finder) examine(ctx context.Context, entries []entry) ([]*person, error) {
	people := make([]*person, len(entries))
	return people, parallel.Each(ctx, len(entries), func(ctx context.Context, i int) (err error) {
		people[i], err = f.examineOne(ctx, entries[i])
		return err
	})
}

func (f *Finder) examineOne(ctx context.Context, e entry) (*person, error) {
	examined, err := f.checker.ExamineSubject(ctx, f.matcher, e.subject())
	if err != nil {
		return nil, err
	}
	p := matched(examined)
	saysNothingOfWho := e.application == nil && !slices.Contains(p.refs(), e.id.record)
	if saysNothingOfWho {
		return &person{readings: []*group.Reading{e.Reading}, risk: answer.None}, nil
	}
	return p, nil
}

func (e entry) subject() check.Subject {
	if a := e.application; a != nil {
		return check.Subject{Applicant: &record.Applicant{Identity: a.Identity, Bank: a.Bank}, Inquiry: a.Inquiry}
	}
	return check.Subject{Record: e.Written}
}

// personOf returns the same person for each record and application of theirs: here, for the first of some entries.
func (f *Finder) personOf(ctx context.Context, entries []entry) (*person, error) {
	e := entries[0]
	if f.people[e.id] == nil && f.foreseen[e.id] == nil {
		if err := f.foresee(ctx, entries); err != nil {
			return nil, err
		}
	}
	switch {
	case f.people[e.id] != nil:
	case e.application == nil:
		f.claimRecords(f.foreseen[e.id])
	default:
		f.claimForm(f.foreseen[e.id], e.Reading)
	}
	p := f.people[e.id]
	if e.application != nil {
		p.addApplication(e.application)
	}
	return p, nil
}

// foresee examines the first of some entries, and the next few beside it, since they are about to be asked for.
func (f *Finder) foresee(ctx context.Context, entries []entry) error {
	const atOnce = 8
	var next []entry
	for i := 0; i < len(entries) && len(next) < atOnce; i++ {
		isNext := func(e entry) bool { return e.id == entries[i].id }
		if f.people[entries[i].id] == nil && !slices.ContainsFunc(next, isNext) {
			next = append(next, entries[i])
		}
	}
	people, err := f.examine(ctx, next)
	if err != nil {
		return err
	}
	f.foreseen = map[entryID]*person{}
	for i, e := range next {
		f.foreseen[e.id] = people[i]
	}
	return nil
}

// claimRecords leaves a record with whoever claimed it first.
func (f *Finder) claimRecords(p *person) {
	p.readings = slices.DeleteFunc(p.readings, func(r *group.Reading) bool { return f.people[entryOf(r).id] != nil })
	for _, reading := range p.readings {
		f.people[entryOf(reading).id] = p
	}
}

// claimForm gives a form to the person whom its check found, or to whoever that is already known as.
func (f *Finder) claimForm(found *person, form *group.Reading) {
	p := f.alreadyKnown(found)
	if p == nil {
		p = found
		f.claimRecords(p)
	}
	p.forms = append(p.forms, form)
	f.people[formID(&form.Read)] = p
	if len(p.readings) == 0 {
		for _, a := range found.alike {
			f.applicants[a.Inquiry] = cmp.Or(f.applicants[a.Inquiry], p)
		}
	}
}

// alreadyKnown goes by records where there are any, since a ruling may have parted two forms that are alike.
func (f *Finder) alreadyKnown(p *person) (known *person) {
	for _, reading := range p.readings {
		known = cmp.Or(known, f.people[entryOf(reading).id])
	}
	if len(p.readings) == 0 {
		for _, a := range p.alike {
			known = cmp.Or(known, f.applicants[a.Inquiry])
		}
	}
	return known
}

// claimSubject returns the person whom an examination is about. It comes before any other claim.
func (f *Finder) claimSubject(examined *check.Examination) *person {
	subject := matched(examined)
	f.claimForm(subject, examined.Trace.Applicant)
	return subject
}

// Under returns the records filed under any of some keys, in a fixed order. If a key has too many to read,
// it also returns how many at least. If a bank is named, it finds only that bank's.
func Under(
	ctx context.Context, s *store.Store, bank string, wanted []keys.Key,
) (readings []*group.Reading, unread int, _ error) {
	const mostCounted = 5000
	if err := ctx.Err(); err != nil {
		return nil, 0, err
	}
	search, err := s.Search(ctx)
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = search.Close() }() // it only read
	postings, err := identify.Within(search, bank).Find(ctx, wanted, mostCounted)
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
	slices.SortFunc(readings, (*group.Reading).Compare)
	return readings, unread, err
}
