package tune

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/marks"
	"namesake/matching/record"
	"namesake/matching/rules"
	"namesake/store/parallel"
)

// applicant is one of a population's, with its last search under each method of scoring.
type applicant struct {
	record.Applicant
	truth                   marks.Truth
	underSum, underEvidence atomic.Pointer[check.Trace]
}

// Mark counts a rule set's errors, as checking every applicant afresh would. A slider changes few
// searches, so most applicants are only ranked again.
func (p *Population) Mark(ctx context.Context, set *rules.Set) (marks.Tally, error) {
	return p.mark(ctx, set, true)
}

// mark keeps its new searches if the next set is likely to be close to this one.
func (p *Population) mark(ctx context.Context, set *rules.Set, keep bool) (tally marks.Tally, _ error) {
	fingerprint := set.Fingerprint()
	if known, ok := p.tallies.Load(fingerprint); ok {
		return known.(marks.Tally), nil
	}
	checker := check.New(set.Clone(), nil)
	var adding sync.Mutex
	err := parallel.Each(ctx, len(p.applicants), func(ctx context.Context, i int) error {
		t, people, err := p.rank(ctx, checker, &p.applicants[i], keep)
		if err != nil {
			return err
		}
		verdicts := verdictsOn(t, people)
		adding.Lock()
		defer adding.Unlock()
		tally.Add(&verdicts, &p.applicants[i].truth)
		return nil
	})
	if err != nil {
		return marks.Tally{}, err
	}
	p.tallies.Store(fingerprint, tally)
	return tally, nil
}

// rank returns an applicant's search, which is shared and must not be changed, and the people in it.
func (p *Population) rank(ctx context.Context, checker *check.Checker, a *applicant, keep bool) (*check.Trace, []group.Person, error) {
	last := &a.underEvidence
	if checker.Scorer().Rules().Method == rules.WeightedSum {
		last = &a.underSum
	}
	if t := last.Load(); t != nil && checker.SearchStands(t) {
		return t, group.People(&t.Case, &t.Comparer, checker.Scorer()), nil
	}
	search, err := p.store.Search(ctx)
	if err != nil {
		return nil, nil, err
	}
	t, err := checker.Run(ctx, search, &a.Applicant, p.Today)
	if err = errors.Join(err, search.Close()); err != nil {
		return nil, nil, err
	}
	people := t.People
	if keep {
		t.People, t.Answer = nil, answer.Answer{}
		last.Store(t)
	}
	return t, people, nil
}

// verdictsOn is as much of an answer as marking reads.
func verdictsOn(t *check.Trace, people []group.Person) (a answer.Answer) {
	for i := range people {
		if people[i].Verdict == answer.Different {
			break
		}
		records := make([]answer.Record, len(people[i].Members))
		for j, member := range people[i].Members {
			written := t.Records[member.Record].Written
			records[j].Source, records[j].ID = written.Source, written.ID
		}
		a.Candidates = append(a.Candidates, answer.Candidate{Verdict: people[i].Verdict, Records: records})
	}
	return a
}
