package decision

import (
	"context"
	"iter"
	"maps"
	"slices"
	"time"

	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store"
)

// BetweenRecords holds the decisions that stand on whether records are one person's. It is safe for concurrent use.
type BetweenRecords struct {
	store *store.Store
	// on leads to them from every reference that their records have had.
	on map[record.Ref][]*filed
}

// Pair is two records that were ruled on.
type Pair struct {
	Subject, Other record.Ref
	Ruling         answer.Ruling
	At             time.Time
}

// ReadBetweenRecords reads every docket.
func ReadBetweenRecords(ctx context.Context, s *store.Store) (*BetweenRecords, error) {
	b := &BetweenRecords{store: s, on: map[record.Ref][]*filed{}}
	for d, err := range allDockets(ctx, s) {
		if err != nil {
			return nil, err
		}
		for i := range d.Decisions {
			f := &d.Decisions[i]
			if f.State != Standing || !f.isBetweenRecords() {
				continue
			}
			for _, ref := range f.everyRef() {
				b.on[ref] = append(b.on[ref], f)
			}
		}
	}
	return b, nil
}

// Records yields each record that a decision concerns, or once did.
func (b *BetweenRecords) Records() iter.Seq[record.Ref] { return maps.Keys(b.on) }

// Concerned returns the records whose decisions could end with a change to one record.
func (b *BetweenRecords) Concerned(ref record.Ref) (refs []record.Ref) {
	for _, f := range b.on[ref] {
		refs = append(refs, f.everyRef()...)
	}
	return refs
}

// PairsWith returns the pairs that a record is in today. Of two on the same records, the later counts.
func (b *BetweenRecords) PairsWith(ctx context.Context, ref record.Ref) (pairs []Pair, _ error) {
	for _, f := range b.on[ref] {
		now, err := f.current(ctx, b.store)
		if err != nil {
			return nil, err
		}
		if now.outdated {
			continue
		}
		for _, d := range now.perSubject() {
			for _, other := range d.Records {
				pairs = append(pairs, Pair{Subject: d.Record, Other: other, Ruling: d.Ruling, At: d.At})
			}
		}
	}
	return slices.DeleteFunc(pairs, func(p Pair) bool { return p.Subject != ref && p.Other != ref }), nil
}

// Beside returns the one of the pair that is not a given record.
func (p *Pair) Beside(ref record.Ref) record.Ref {
	if p.Subject == ref {
		return p.Other
	}
	return p.Subject
}
