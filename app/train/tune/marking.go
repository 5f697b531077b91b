package tune

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/marks"
	"namesake/matching/record"
	"namesake/matching/rules"
	"namesake/matching/score"
	"namesake/store/parallel"
)

// applicant is one of a population's, with its last search under each method of scoring.
type applicant struct {
	record.Applicant
	truth                   marks.Truth
	underSum, underEvidence atomic.Pointer[search]
}

// search is what stage 1 found for an applicant, and the marks that stage 2 has earned with that.
type search struct {
	// trace is shared, and must not be changed.
	trace  *identify.Trace
	mu     sync.Mutex
	marked []marked
}

// marked holds for rule sets with one scoring, and a match line within a leeway.
type marked struct {
	scoring string
	leeway  *score.Leeway
	tally   marks.Tally
}

// mostMarked leaves room for the points of a curve and the last few moves of a slider.
const mostMarked = 16

// scoringOf is the same for rule sets that differ only in the net, the cap and the match line.
func scoringOf(set *rules.Set) string {
	scoring := *set
	scoring.Search.Net, scoring.Search.Cap, scoring.Verdicts.Match = 0, 0, 0
	return scoring.Fingerprint()
}

// Mark counts a rule set's errors, as checking every applicant afresh would. A slider changes few
// searches, so most applicants are only ranked again, and unless a weight has moved most not even that.
func (p *Population) Mark(ctx context.Context, set *rules.Set) (marks.Tally, error) {
	return p.mark(ctx, set, true)
}

// mark keeps its new searches if the next set is likely to be close to this one.
func (p *Population) mark(ctx context.Context, set *rules.Set, keep bool) (sum marks.Tally, _ error) {
	fingerprint := set.Fingerprint()
	if known, ok := p.tallyCache.Load(fingerprint); ok {
		return known.(marks.Tally), nil
	}
	matcher := identify.New(set.Clone(), nil).KeepingChoices()
	scoring := scoringOf(set)
	each := make([]marks.Tally, len(p.applicants))
	err := parallel.Each(ctx, len(each), func(ctx context.Context, i int) error {
		s, err := p.search(ctx, matcher, &p.applicants[i], keep)
		if err == nil {
			each[i] = s.mark(matcher.Scorer(), scoring, &p.applicants[i].truth)
		}
		return err
	})
	if err != nil {
		return sum, err
	}
	for _, one := range each {
		sum.Merge(one)
	}
	p.tallyCache.Store(fingerprint, sum)
	return sum, nil
}

// search returns an applicant's last search if this matcher's would be the same, and otherwise a new one.
func (p *Population) search(ctx context.Context, matcher *identify.Matcher, a *applicant, keep bool) (*search, error) {
	last := &a.underEvidence
	if matcher.Scorer().Rules().Method == rules.WeightedSum {
		last = &a.underSum
	}
	if s := last.Load(); s != nil && matcher.SearchStands(s.trace) {
		return s, nil
	}
	view, err := p.store.Search(ctx)
	if err != nil {
		return nil, err
	}
	t, err := matcher.Search(ctx, view, &a.Applicant, p.Today)
	err = errors.Join(err, view.Close())
	if err != nil {
		return nil, err
	}
	s := &search{trace: t}
	if keep {
		last.Store(s)
	}
	return s, nil
}

func (s *search) people(scorer *score.Scorer) []group.Person {
	return group.People(&s.trace.Input, &s.trace.Comparer, scorer)
}

func (s *search) mark(scorer *score.Scorer, scoring string, truth *marks.Truth) marks.Tally {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range s.marked {
		if m.scoring == scoring && m.leeway.Allows(scorer.Rules().Verdicts.Match) {
			return m.tally
		}
	}
	m := marked{scoring: scoring}
	scorer, m.leeway = scorer.WithLeeway()
	m.tally.Add(verdictsOn(s.trace, s.people(scorer)), truth)
	s.marked = append(s.marked[max(len(s.marked)+1-mostMarked, 0):], m)
	return m.tally
}

// verdictsOn is as much of an answer as marking reads.
func verdictsOn(t *identify.Trace, people []group.Person) *answer.Answer {
	a := new(answer.Answer)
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
