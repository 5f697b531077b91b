package decision

import (
	"context"
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/train"
	"namesake/store"
)

// Pairs returns each pair that stands ruled the same or different, as it was when it was ruled on.
func Pairs(ctx context.Context, s *store.Store, book *names.Book) ([]train.Pair, error) {
	size, err := s.Count(ctx)
	if err != nil {
		return nil, err
	}
	comparer := &compare.Comparer{Names: book, Census: compare.NewCensus(size)}
	var pairs []train.Pair
	for d, err := range allDockets(ctx, s) {
		if err != nil {
			return nil, err
		}
		pairs = d.pairs(pairs, comparer)
	}
	return pairs, nil
}

func (d *docket) pairs(into []train.Pair, comparer *compare.Comparer) []train.Pair {
	var ruled []record.Ref
	for _, f := range slices.Backward(d.Decisions) {
		if f.State != Standing || len(f.Records) == 0 {
			continue
		}
		subject, others := &f.Identities[0], f.Identities[1:]
		if d.Applicant != nil {
			subject, others = &d.Applicant.Identity, f.Identities
		}
		for i, ref := range f.Records {
			refs := f.Moves.everyRef(ref)
			overruled := slices.ContainsFunc(refs, func(ref record.Ref) bool { return slices.Contains(ruled, ref) })
			// An impostor's form is a copy of the record, and would teach that nothing on a form can be trusted.
			if teaches := f.Ruling == answer.RuledSame || f.Ruling == answer.RuledDifferent; teaches && !overruled {
				pair := train.Pair{Comparison: comparer.Identities(new(normalise.Of(subject)), new(normalise.Of(&others[i])))}
				if f.Ruling == answer.RuledSame {
					pair.Same = 1
				}
				into = append(into, pair)
			}
			ruled = append(ruled, refs...)
		}
	}
	return into
}
