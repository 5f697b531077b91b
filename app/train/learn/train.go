package learn

import (
	"cmp"
	"context"
	"hash/crc64"
	"math/rand/v2"
	"slices"

	"namesake/app/casework/decision"
	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/rules"
	"namesake/matching/score"
	"namesake/matching/train"
	"namesake/store"
)

const (
	// More records than this would cost time and move no number by much.
	sampledRecords = 20_000
	// Each sampled record is compared with this many others, to see how strangers agree.
	strangersEach = 25
	// Without a truth, each round learns from the verdicts of the round before.
	roundsWithoutTruth = 3
)

// Training says what to fit a rule set to.
type Training struct {
	Start   *rules.Set
	Aliases [][2]string
	// Questions may have known answers. Without any questions, the store's records are checked against each other.
	Questions []Question
	// Known are further pairs whose truth is known, such as those that people have decided.
	Known []train.Pair
}

// TrainWithDecisions is Train, with the pairs that investigators have ruled on as those that are Known.
func TrainWithDecisions(
	ctx context.Context, s *store.Store, t Training, nicknames *names.Book,
) (_ *rules.Set, err error) {
	if err := t.Start.Validate(); err != nil {
		return nil, err
	}
	t.Known, err = decision.Pairs(ctx, s, nicknames)
	if err != nil {
		return nil, err
	}
	return Train(ctx, s, t)
}

// Train fits a rule set to a store. The same records and questions always give the same numbers.
func Train(ctx context.Context, s *store.Store, t Training) (*rules.Set, error) {
	if t.Start.Method != rules.Evidence {
		return nil, train.ErrNotEvidence
	}
	records, size, err := sampleRecords(ctx, s)
	if err != nil {
		return nil, err
	}
	prepared, err := prepare(ctx, s, t.Questions)
	if err != nil {
		return nil, err
	}
	if len(prepared) == 0 {
		for _, r := range records {
			prepared = append(prepared, preparedQuestion{applicant: record.Applicant{Identity: r.Identity}, self: r})
		}
	}
	rounds := 1
	if slices.ContainsFunc(prepared, func(q preparedQuestion) bool { return q.truth == nil }) {
		rounds = roundsWithoutTruth
	}
	sample := train.Sample{Records: size, Applicants: len(prepared), Strangers: strangers(records, t.Start, size)}
	fitted := t.Start
	for range rounds {
		found := make([][]train.Pair, len(prepared))
		err := checkAll(ctx, s, identify.New(fitted, t.Aliases), prepared, func(i int, trace *identify.Trace) {
			found[i] = pairs(trace, &prepared[i])
		})
		if err != nil {
			return nil, err
		}
		sample.Pairs = slices.Concat(append(found, t.Known)...)
		fitted, err = train.Fit(t.Start, &sample)
		if err != nil {
			return nil, err
		}
	}
	return fitted, nil
}

// pairs compares an applicant with each record found, labeled by the truth or else by the check itself.
func pairs(t *identify.Trace, q *preparedQuestion) []train.Pair {
	var found []train.Pair
	for i := range t.People {
		for _, member := range t.People[i].Members {
			reading := t.Records[member.Record]
			pair := train.Pair{Comparison: t.Comparer.Identities(&t.Applicant.Read, &reading.Read)}
			switch {
			case q.truth == nil:
				pair.Same = belief(&t.People[i], member)
			case q.truth.Owns(reading.Written.Ref()):
				pair.Same = 1
			}
			found = append(found, pair)
		}
	}
	return found
}

func belief(person *group.Person, member group.Member) float64 {
	if person.Verdict == answer.Different {
		return 0
	}
	return min(score.Of(person.Odds), member.Score)
}

// sampleRecords picks records by a hash of who they are, so the pick does not depend on the store's order.
func sampleRecords(ctx context.Context, s *store.Store) (_ []*record.Record, size int, _ error) {
	type hashedRecord struct {
		hash   uint64
		record *record.Record
	}
	var held []hashedRecord
	keepLowest := func() {
		slices.SortFunc(held, func(a, b hashedRecord) int { return cmp.Compare(a.hash, b.hash) })
		held = held[:min(len(held), sampledRecords)]
	}
	table := crc64.MakeTable(crc64.ECMA)
	for r, err := range s.All(ctx) {
		if err != nil {
			return nil, 0, err
		}
		size++
		// A copy lets go of the batch that the record was read in.
		kept := *r
		held = append(held, hashedRecord{crc64.Checksum([]byte(r.Title()+r.BirthDate+r.Ref().String()), table), &kept})
		if len(held) == 2*sampledRecords {
			keepLowest()
		}
	}
	keepLowest()
	records := make([]*record.Record, len(held))
	for i := range held {
		records[i] = held[i].record
	}
	return records, size, nil
}

// strangers counts the levels between records picked at random, leaving out those that are linked.
func strangers(records []*record.Record, set *rules.Set, size int) train.Counts {
	read := make([]normalise.Identity, len(records))
	for i, r := range records {
		read[i] = normalise.Of(&r.Identity)
	}
	comparer := compare.Comparer{Names: names.Builtin(), Census: compare.NewCensus(size)}
	scorer := score.New(set)
	random := rand.New(rand.NewPCG(1, 1))
	var counts train.Counts
	for i := range read {
		for range strangersEach {
			c := comparer.Identities(&read[i], &read[random.IntN(len(read))])
			if !c[compare.Address].Level.Agrees() && scorer.Judge(&c, size).Odds < 1 {
				counts.Add(&c, 1)
			}
		}
	}
	return counts
}
