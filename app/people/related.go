// Package people works out which records on file are one person's, and tells other systems when that changes.
package people

import (
	"context"
	"slices"

	"namesake/app/check"
	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/parallel"
)

// grouping leads from a record to all the records of its person.
type grouping map[record.Ref][]record.Ref

// scope says whose records may show that two records are one person's.
type scope uint8

const (
	everySource scope = iota
	// ownSource is for a loader. If a rival's record could join two of its own, it could load guesses at that
	// record's values and see which were right.
	ownSource
)

// Past so many waiting records, which take some 60 MB, a person is worked out again for each of theirs.
const mostMet = 500_000

// related returns, for each record that is not nil, the other records of its person. It takes what it can from
// the people met before, and leaves there the records that are still to come.
func (f *Feed) related(
	ctx context.Context, records []*record.Record, met grouping, sees scope,
) ([][]record.Ref, error) {
	matcher, err := f.checker.Matcher(ctx, check.Options{})
	if err != nil {
		return nil, err
	}
	matcher = matcher.Screening(nil)
	// A person's records often lie close together in a file, so each few wait for the few before.
	const atOnce = 64
	related := make([][]record.Ref, 0, len(records))
	for some := range slices.Chunk(records, atOnce) {
		persons, err := f.othersOf(ctx, matcher, some, met, sees)
		if err != nil {
			return nil, err
		}
		related = append(related, persons...)
	}
	return related, nil
}

func (f *Feed) othersOf(
	ctx context.Context, matcher *identify.Matcher, records []*record.Record, met grouping, sees scope,
) ([][]record.Ref, error) {
	persons := make([][]record.Ref, len(records))
	err := parallel.Each(ctx, len(records), func(ctx context.Context, i int) error {
		if records[i] == nil || met[records[i].Ref()] != nil {
			return nil
		}
		matcher := matcher
		if sees == ownSource {
			matcher = matcher.Within(records[i].Source)
		}
		e, err := f.checker.ExamineRecord(ctx, matcher, records[i])
		if err == nil {
			persons[i] = matched(&e.Trace.Answer)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, r := range records {
		if r != nil && persons[i] == nil {
			persons[i] = met[r.Ref()]
		} else if len(met) < mostMet {
			for _, ref := range persons[i] {
				met[ref] = persons[i]
			}
		}
	}
	for i, r := range records {
		if r != nil {
			delete(met, r.Ref())
			persons[i] = slices.DeleteFunc(slices.Clone(persons[i]), func(ref record.Ref) bool { return ref == r.Ref() })
		}
	}
	return persons, nil
}

// TombstonesOf returns what the tombstones of some records, which are on file, are to keep.
func (f *Feed) TombstonesOf(ctx context.Context, records []*record.Record) ([]store.Deletion, error) {
	related, err := f.related(ctx, records, grouping{}, everySource)
	if err != nil {
		return nil, err
	}
	withSiblings := slices.Clone(records)
	for i, r := range records {
		if !slices.ContainsFunc(related[i], func(ref record.Ref) bool { return ref.Source == r.Source }) {
			withSiblings[i] = nil
		}
	}
	inSource, err := f.related(ctx, withSiblings, grouping{}, ownSource)
	if err != nil {
		return nil, err
	}
	deletions := make([]store.Deletion, len(records))
	for i, r := range records {
		deletions[i] = store.Deletion{Ref: r.Ref(), Related: related[i], RelatedInSource: inSource[i]}
	}
	return deletions, nil
}

// matched returns copies, which do not keep the rest of their records in memory.
func matched(a *answer.Answer) (refs []record.Ref) {
	for _, candidate := range a.Candidates {
		if candidate.Verdict != answer.Match {
			continue
		}
		for i := range candidate.Records {
			refs = append(refs, candidate.Records[i].Ref().Clone())
		}
	}
	return refs
}
