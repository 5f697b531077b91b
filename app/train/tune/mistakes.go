package tune

import (
	"context"
	"slices"

	"namesake/app/check/identify"
	"namesake/app/check/whynot"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/rules"
	"namesake/store/parallel"
)

// Mistake is a record that was wrongly matched or missed.
type Mistake struct {
	Applicant record.Identity
	OnFile    record.Identity
	// Kind is what makes the applicant hard, such as twin.
	Kind  string
	Wrong bool
	whynot.Finding
}

// Mistakes lists the errors that Mark counts, in the order of the applicants.
func (p *Population) Mistakes(ctx context.Context, set *rules.Set) ([]Mistake, error) {
	matcher := identify.New(set.Clone(), nil)
	each := make([][]Mistake, len(p.applicants))
	err := parallel.Each(ctx, len(each), func(ctx context.Context, i int) (err error) {
		each[i], err = p.mistakesAbout(ctx, matcher, &p.applicants[i])
		return err
	})
	return slices.Concat(each...), err
}

func (p *Population) mistakesAbout(ctx context.Context, matcher *identify.Matcher, a *applicant) ([]Mistake, error) {
	s, err := p.search(ctx, matcher, a, true)
	if err != nil {
		return nil, err
	}
	people := s.people(matcher.Scorer())
	t := *s.trace
	t.People = people
	var matched []record.Ref
	if len(people) > 0 && people[0].Verdict == answer.Match {
		for _, member := range people[0].Members {
			matched = append(matched, t.Records[member.Record].Written.Ref())
		}
	}
	wrong := slices.DeleteFunc(slices.Clone(matched), a.truth.Owns)
	isMatched := func(own record.Ref) bool { return slices.Contains(matched, own) }
	missed := slices.DeleteFunc(slices.Clone(a.truth.Own), isMatched)
	records, err := p.store.Get(ctx, slices.Concat(wrong, missed))
	mistakes := make([]Mistake, len(records))
	for i, r := range records {
		mistakes[i] = Mistake{a.Identity, r.Identity, a.truth.Kind, i < len(wrong), whynot.Follow(matcher, &t, r)}
	}
	return mistakes, err
}
