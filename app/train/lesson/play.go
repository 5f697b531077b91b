package lesson

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"namesake/app/check"
	"namesake/app/check/identify"
	"namesake/app/check/whynot"
	"namesake/app/logs/caller"
	"namesake/app/onfile/watchlists"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/rules"
	"namesake/matching/watchlist"
)

// today is fixed, so that a lesson's account history never grows too old to raise its flag.
var today = time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC)

var investigator = caller.Caller{User: "an investigator"}

// Run is a lesson's check under one rule set.
type Run struct {
	Rules *rules.Set
	Trace *identify.Trace
	// Rows are in stage 1's order, followed by the records that it did not find.
	Rows []Row
	// Earlier are oldest first.
	Earlier []Earlier
	// Forms are as they were when the run was made.
	Forms map[string]Form
}

// Row is a record, and what became of it. A crowd has one row, for its member who got furthest.
type Row struct {
	// Name is the record's letter, or empty for the crowd.
	Name    string
	Written *record.Record
	// Others is how many more records the row stands for.
	Others int
	// Found is what stage 1 made of the record. It has no Entry if no key led to it.
	identify.Found
	// Place is the record's in stage 2's order, from 1, and is 0 if it was not compared.
	Place int
	whynot.Finding
}

// Row returns the row of a name.
func (r *Run) Row(name string) *Row {
	if i := slices.IndexFunc(r.Rows, func(row Row) bool { return row.Name == name }); i >= 0 {
		return &r.Rows[i]
	}
	return &r.Rows[0]
}

// Compare compares one of the run's forms with the applicant's.
func (r *Run) Compare(name string) compare.Comparison {
	identity := r.Forms[name].Record(name).Identity
	return r.Trace.Comparer.Identities(&r.Trace.Applicant.Read, new(normalise.Of(&identity)))
}

// Compared returns the rows that reached stage 2, in its order.
func (r *Run) Compared() []Row {
	rows := slices.DeleteFunc(slices.Clone(r.Rows), func(row Row) bool { return row.Place == 0 })
	slices.SortFunc(rows, func(a, b Row) int { return cmp.Compare(a.Place, b.Place) })
	return rows
}

// Play checks the setup's applicant under each rule set on show. The runs keep hold of the setup.
func (s *Setup) Play(ctx context.Context) ([]Run, error) {
	var runs []Run
	for _, set := range s.Shown() {
		run, err := s.playUnder(ctx, set)
		if err != nil {
			return nil, err
		}
		runs = append(runs, *run)
	}
	return runs, nil
}

// playUnder has a store of its own, since what the earlier applications leave in it depends on the rules.
func (s *Setup) playUnder(ctx context.Context, set *rules.Set) (_ *Run, err error) {
	ctx = caller.With(ctx, investigator)
	scratch, err := newScratch(ctx, s, set)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, scratch.store.Close()) }()
	edition := s.watchlist()
	list, err := watchlist.Prepare(answer.Watchlist{Name: edition.Name, Date: edition.Date}, edition.Entries)
	if err != nil {
		return nil, err
	}
	// The applicant is examined rather than logged, which gives the same answer and keeps its working.
	matcher := identify.New(set, nil).Screening([]*watchlist.List{list})
	examined, err := scratch.checker.Examine(ctx, matcher, new(s.applicant()), today)
	if err != nil {
		return nil, err
	}
	occasion := risk.Occasion{At: today.Add(time.Hour), Day: today.Format(time.DateOnly)}
	if _, err := scratch.checker.JudgeApplication(ctx, examined, occasion); err != nil {
		return nil, err
	}
	return &Run{set, examined.Trace, rowsOf(matcher, examined.Trace, scratch.records), scratch.earlier, s.Forms}, nil
}

// Check answers the setup's applicant as a desk would under the evidence rules, with any case that it opens.
func (s *Setup) Check(ctx context.Context) (_ *answer.Answer, err error) {
	ctx = caller.With(ctx, investigator)
	scratch, err := newScratch(ctx, s, s.Sets[Evidence])
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, scratch.store.Close()) }()
	if err := watchlists.Put(ctx, scratch.store, []watchlists.Edition{s.watchlist()}); err != nil {
		return nil, err
	}
	// A checker that has answered already would take a moment to notice the list.
	scratch.checker = check.New(scratch.store, nil)
	return scratch.apply(ctx, s.applicant(), "Your bank", today.Add(time.Hour))
}

// watchlist is never empty, since an answer that was screened against no list is about little else.
func (s *Setup) watchlist() watchlists.Edition {
	listed := record.Record{ID: "1", Identity: record.Identity{Names: []record.Name{{Full: "Stanimir Brenkovar"}}}}
	if s.Forms[Listed] != nil {
		listed = s.Forms[Listed].Record(Listed)
	}
	entries := []watchlist.Entry{watchlist.FromRecord(&listed)}
	return watchlists.Edition{Name: "the practice list", Date: today.Format(time.DateOnly), Entries: entries}
}

func rowsOf(matcher *identify.Matcher, t *identify.Trace, records []record.Record) []Row {
	found := make(map[string]identify.Found, len(t.Found))
	for _, f := range t.Found {
		found[f.Entry.Written.ID] = f
	}
	places := map[string]int{}
	for _, person := range t.People {
		for _, member := range person.Members {
			places[t.Records[member.Record].Written.ID] = len(places) + 1
		}
	}
	var rows, crowd []Row
	for i := range records {
		id := records[i].ID
		row := Row{Written: &records[i], Found: found[id], Place: places[id]}
		if strings.HasPrefix(id, crowdPrefix) {
			crowd = append(crowd, row)
		} else {
			row.Name = id
			rows = append(rows, row)
		}
	}
	if len(crowd) > 0 {
		// A record that was not compared comes after all that were.
		placeOf := func(row Row) int { return cmp.Or(row.Place, len(records)+1) }
		furthest := slices.MinFunc(crowd, func(a, b Row) int {
			return cmp.Or(cmp.Compare(placeOf(a), placeOf(b)), cmp.Compare(b.Worth, a.Worth))
		})
		furthest.Others = len(crowd) - 1
		rows = append(rows, furthest)
	}
	for i := range rows {
		rows[i].Finding = whynot.Follow(matcher, t, rows[i].Written)
	}
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(b.FirstWorth, a.FirstWorth), cmp.Compare(b.Worth, a.Worth))
	})
	return rows
}
