package chain

import (
	"bytes"
	"context"
	"encoding/hex"
	"time"

	"namesake/app/serve/access"
	"namesake/store"
	"namesake/store/stored"
)

// Request asks for the trail to be verified.
type Request struct {
	// Checkpoints were taken earlier. Without one, a store that was rolled back passes.
	Checkpoints []Checkpoint `json:"checkpoints,omitempty"`
}

// Verify closes the chain, and holds every entry to it, and it to the checkpoints. What is wrong is in the report.
// An error says only that the work could not be done.
func Verify(ctx context.Context, s *store.Store, request Request) (Report, error) {
	if !access.From(ctx).SeesAll() {
		return Report{}, errOneBank
	}
	for _, c := range request.Checkpoints {
		if err := c.validate(); err != nil {
			return Report{}, err
		}
	}
	before, err := findEnd(ctx, s)
	if err != nil {
		return Report{}, err
	}
	end, err := closeSettled(ctx, s)
	if err != nil {
		return Report{}, err
	}
	var report Report
	// What another desk's retention removes during one pass is explained in the next.
	for known := -1; !report.Sound; {
		removals, count, err := readRemovals(ctx, s)
		if err != nil || count == known {
			return report, err
		}
		known = count
		v := verifier{store: s, removals: removals, end: end, report: Report{Faults: []Fault{}}}
		if err := v.run(ctx, request.Checkpoints); err != nil {
			return Report{}, err
		}
		report = v.report
		report.JustChained = max(end.Events-before.Events, 0)
	}
	return report, nil
}

// verifier is one pass over the chain and the logs.
type verifier struct {
	store    *store.Store
	removals map[int][]removal
	// end is the last span to check.
	end stored.ChainEnd
	now time.Time
	// previous is the last span that could be read.
	previous link
	// hashes are those of the spans that checkpoints name.
	hashes map[int]string
	report Report
}

func (v *verifier) run(ctx context.Context, checkpoints []Checkpoint) error {
	now, err := v.store.Time(ctx)
	if err != nil {
		return err
	}
	v.now, v.hashes = now.Told, map[int]string{}
	for _, c := range checkpoints {
		v.hashes[c.Span] = ""
	}
	if err := v.walk(ctx); err != nil {
		return err
	}
	v.holdTo(checkpoints)
	v.report.Spans, v.report.Sound = v.end.Number, len(v.report.Faults) == 0
	return nil
}

func (v *verifier) walk(ctx context.Context) error {
	trail := readTrail(ctx, v.store, store.Cursor{})
	defer trail.close()
	for l, err := range links(ctx, v.store) {
		if err != nil {
			return err
		}
		if l.hash == nil {
			continue
		}
		if l.Number > v.end.Number {
			break
		}
		found, err := trail.takeSpan(&l.ChainSpan)
		if err != nil {
			return err
		}
		v.checkLink(l)
		v.checkEntries(l, found)
		v.previous = *l
	}
	switch {
	case v.previous.Number < v.end.Number:
		v.noteLost(v.end.Number, v.now)
	case !bytes.Equal(v.previous.hash, v.end.Hash):
		v.noteRewritten()
	}
	return nil
}

// noteLost reports the spans after the previous one, through a number.
func (v *verifier) noteLost(through int, closed time.Time) {
	v.report.add(Fault{
		Kind: SpanLost, Span: v.previous.Number + 1, Count: through - v.previous.Number,
		From: v.report.Through, Through: closed,
	})
}

func (v *verifier) noteRewritten() {
	from, through := periodOf(&v.previous)
	v.report.add(Fault{Kind: SpanRewritten, Span: v.previous.Number, Count: 1, From: from, Through: through})
}

func (v *verifier) checkLink(l *link) {
	switch {
	case l.Number > v.previous.Number+1:
		from, _ := periodOf(l)
		v.noteLost(l.Number-1, from)
	case !bytes.Equal(l.Previous, v.previous.hash) || !bytes.Equal(l.After, v.previous.Through):
		v.noteRewritten()
	}
	if _, isWanted := v.hashes[l.Number]; isWanted {
		v.hashes[l.Number] = hex.EncodeToString(l.hash)
	}
	if v.report.Begun.IsZero() {
		v.report.Begun = l.Closed.Read()
	}
	if len(l.Marks) > 0 {
		_, v.report.Through = periodOf(l)
	}
}

// periodOf returns when a span's first and last entries were recorded.
func periodOf(l *link) (from, through time.Time) {
	if len(l.Marks) == 0 {
		return l.Closed.Read(), l.Closed.Read()
	}
	return l.Marks[0].Recorded.Read(), l.Marks[len(l.Marks)-1].Recorded.Read()
}

func (v *verifier) checkEntries(l *link, found []stored.ChainMark) {
	present, wrong := byKey(found), map[FaultKind][]*stored.ChainMark{}
	for i := range l.Marks {
		mark := &l.Marks[i]
		now := present[keyOf(mark)]
		delete(present, keyOf(mark))
		switch {
		case isIntact(mark, now):
			v.report.count(mark)
		case now != nil:
			wrong[Changed] = append(wrong[Changed], mark)
		default:
			if kind := v.explainAbsence(l, i); kind != "" {
				wrong[kind] = append(wrong[kind], mark)
			}
		}
	}
	for i := range found {
		if present[keyOf(&found[i])] != nil {
			wrong[Inserted] = append(wrong[Inserted], &found[i])
		}
	}
	for _, kind := range FaultKinds {
		if marks := wrong[kind]; len(marks) > 0 {
			from, through := periodOf(l)
			v.report.add(Fault{
				Kind: kind, Span: l.Number, Count: len(marks), From: from, Through: through, Events: eventsOf(marks),
			})
		}
	}
}

// explainAbsence counts an entry that retention removed in its time, and otherwise says what is wrong.
func (v *verifier) explainAbsence(l *link, place int) FaultKind {
	kind, mark := Removed, &l.Marks[place]
	for _, r := range v.removals[l.Number] {
		if r.places.Bit(place) == 0 {
			continue
		}
		if r.wasDue(mark, v.now) {
			v.report.countExpired(mark, r.years)
			return ""
		}
		kind = RemovedEarly
	}
	return kind
}

func (v *verifier) holdTo(checkpoints []Checkpoint) {
	var failed *Checkpoint
	for _, c := range checkpoints {
		switch {
		case v.hashes[c.Span] == c.Hash:
			v.report.Checkpoints++
			if c.Taken.After(v.report.CheckpointTaken) {
				v.report.CheckpointTaken = c.Taken
			}
		case failed == nil || c.Span < failed.Span:
			failed = &c
		}
	}
	if failed == nil {
		return
	}
	fault := Fault{
		Kind: RolledBack, Span: failed.Span, Count: len(checkpoints) - v.report.Checkpoints, Through: failed.Taken,
	}
	if failed.Store != v.store.Manifest().ID {
		fault.Kind = OtherStore
	}
	fault.Reason = fault.describe()
	v.report.Faults = append([]Fault{fault}, v.report.Faults...)
}
