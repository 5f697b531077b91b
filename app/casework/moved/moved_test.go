package moved_test

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/moved"
	"namesake/app/casework/queue"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

const (
	ada      = "name=Ada Quillfeather; dob=1981-03-14; tax_id=531-27-6408"
	adaLater = "name=Ada Quillfeather; dob=1983-07-02; tax_id=531-27-6408"
	bo       = "name=Bo Reed; dob=1960-11-23; tax_id=412-55-9031"
	cleo     = "name=Cleo Marsh; dob=1974-05-30"
)

func TestEveryKindOfDecisionHoldsThroughARenameAndItsUndo(t *testing.T) {
	for _, ruling := range []answer.Ruling{answer.RuledSame, answer.RuledDifferent, answer.RuledUnsure} {
		b := newBench(t, memory.New())
		b.put("OLD/1", ada)
		b.put("OLD/2", bo)
		b.put("X/3", cleo)
		applicant := b.apply(ada, "First")
		b.decide(applicant, ruling, "OLD/1")
		b.decide(onRecord("OLD/2"), ruling, "X/3")
		b.decide(onRecord("X/3"), ruling, "OLD/1")
		b.decide(applicant, answer.RuledDisputed, "OLD/1")
		before := b.seen(applicant, onRecord("OLD/1"), onRecord("OLD/2"), onRecord("X/3"))

		undo := b.move("OLD")
		st.Equal(t, "after the move", b.seen(applicant, onRecord("NEW/1"), onRecord("NEW/2"), onRecord("X/3")), before)
		for _, d := range st.Collect(t, decision.All(b.ctx, b.store)) {
			for _, named := range append(d.Records, d.Record) {
				st.Equal(t, "an exported decision names a record that is gone", named.Source == "OLD", false)
			}
		}
		undo()
		st.Equal(t, "after its undo", b.seen(applicant, onRecord("OLD/1"), onRecord("OLD/2"), onRecord("X/3")), before)
	}
}

func TestADecisionOnARecordWithANewIDIsOverruledOnlyIfSeenAndCanBeUndone(t *testing.T) {
	b := newBench(t, memory.New())
	b.put("OLD/1", ada)
	b.put("X/2", bo)
	id := b.decide(onRecord("OLD/1"), answer.RuledSame, "X/2")
	b.put("NEW/9", ada)
	to := func(r record.Ref) (record.Ref, bool) { return ref("NEW/9"), r == ref("OLD/1") }
	st.OK(t, moved.Follow(b.ctx, b.store, to))
	b.remove(b.recordsOf("OLD"))

	for _, pair := range [][2]string{{"NEW/9", "X/2"}, {"X/2", "NEW/9"}} {
		matter := decision.Matter{Record: ref(pair[0]), Records: []record.Ref{ref(pair[1])}}
		_, err := queue.Decide(b.ctx, b.store, decision.Request{Matter: matter, Ruling: answer.RuledDifferent}, nil)
		st.Equal(t, "overruling it unseen is a conflict", errors.Is(err, store.ErrConflict), true)
	}
	st.Equal(t, "the undone decision's record", st.Must(decision.Undo(b.ctx, b.store, id))(t).Record, ref("NEW/9"))
	st.Equal(t, "decisions", b.decisions(onRecord("NEW/9")), "undone same [NEW/9 X/2]")
}

func TestAMovedDecisionLapsesAsAfterAnyLoadAndItsCaseFollows(t *testing.T) {
	for name, change := range map[string]func(*bench) (undo func()){
		"a later load": func(b *bench) func() {
			undo := b.move("OLD")
			st.Equal(b, "cases after the move", len(b.cases()), 0)
			b.put("NEW/1", adaLater)
			return undo
		},
		"an earlier load": func(b *bench) func() {
			b.put("OLD/1", adaLater)
			b.cases()
			return b.move("OLD")
		},
		"a merge that keeps the other record": func(b *bench) func() {
			b.put("NEW/1", adaLater)
			st.OK(b, moved.Follow(b.ctx, b.store, sourceTo("OLD", "NEW")))
			b.cases()
			b.remove(b.recordsOf("OLD"))
			return nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, memory.New())
			b.put("OLD/1", ada)
			b.put("X/2", bo)
			b.decide(onRecord("OLD/1"), answer.RuledDifferent, "X/2")
			b.cases()
			undo := change(b)
			caseIsOn := func(name string) {
				listed := b.cases()[0]
				file := b.dossier(dossier.Subject{ID: listed.ID})
				st.Equal(t, "the case", []any{listed.Record, file.Record, file.Gone}, []any{ref(name), ref(name), false})
			}
			st.Equal(t, "decisions", b.decisions(onRecord("NEW/1")), "lapsed different [NEW/1 X/2]")
			caseIsOn("NEW/1")
			if undo != nil {
				taken := queue.Change{Case: b.cases()[0].ID, Version: b.cases()[0].Version, Action: queue.Take}
				st.Must(queue.Apply(b.ctx, b.store, taken, nil))(t)
				undo()
				caseIsOn("OLD/1")
			}
		})
	}
}

func TestARulingBetweenRecordsThatBecomeOneRestsUntilTheyPart(t *testing.T) {
	for _, other := range []string{ada, adaLater} {
		b := newBench(t, memory.New())
		b.put("OLD/1", ada)
		b.put("NEW/1", other)
		b.decide(onRecord("OLD/1"), answer.RuledDifferent, "NEW/1")
		undo := b.move("OLD")
		st.Equal(t, "decisions", b.decisions(onRecord("NEW/1")), "")
		st.Equal(t, "cases", len(b.cases()), 0)
		st.Equal(t, "verdict", b.dossier(b.apply(ada, "First")).Now.Verdict, answer.Match)
		undo()
		st.Equal(t, "decisions once apart", b.decisions(onRecord("NEW/1")), "standing different [OLD/1 NEW/1]")
	}
}

func TestUndoingAMergeGivesEachRecordItsOwnDecisions(t *testing.T) {
	b := newBench(t, memory.New())
	for _, name := range []string{"A/1", "B/1", "NEW/1"} {
		b.put(name, ada)
	}
	applicant := b.apply(ada, "First")
	b.decide(applicant, answer.RuledUnsure, "B/1")
	b.decide(applicant, answer.RuledDisputed, "NEW/1")
	before := b.seen(applicant)
	undo := b.move("A", "B")
	st.Equal(t, "merged", b.decisions(applicant), "standing unsure [NEW/1], standing disputed [NEW/1]")
	undo()
	st.Equal(t, "apart", b.decisions(applicant), "standing unsure [B/1], standing disputed [NEW/1]")
	st.Equal(t, "the dossier", b.seen(applicant), before)
}

func TestADecisionMadeSinceAMergeHoldsForEveryRecordThatComesBack(t *testing.T) {
	b := newBench(t, memory.New())
	b.put("A/1", ada)
	b.put("B/1", ada)
	undo := b.move("A", "B")
	applicant := b.apply(ada, "First")
	b.decide(applicant, answer.RuledSame, "NEW/1")
	b.decide(applicant, answer.RuledDisputed, "NEW/1")
	undo()
	st.Equal(t, "decisions", b.decisions(applicant), "standing same [A/1 B/1], standing disputed [A/1]")
	records := b.dossier(applicant).Now.Candidates[0].Records
	st.Equal(t, "both are disputed", records[0].Dispute != nil && records[1].Dispute != nil, true)
}

func TestWhenTheMergedRecordStaysItKeepsItsCaseButNotWhatWasRuledOnTheOther(t *testing.T) {
	b := newBench(t, memory.New())
	b.put("OLD/1", ada)
	b.put("NEW/1", ada)
	b.put("X/2", bo)
	b.decide(onRecord("NEW/1"), answer.RuledDifferent, "X/2")
	b.put("NEW/1", adaLater)
	st.Equal(t, "cases", len(b.cases()), 1)
	undo := b.move("OLD")
	b.decide(onRecord("X/2"), answer.RuledSame, "NEW/1")
	undo()
	st.Equal(t, "the case's record", b.cases()[0].Record, ref("NEW/1"))
	decisions := b.decisions(onRecord("OLD/1"))
	st.Equal(t, "the decision made since stands", strings.HasSuffix(decisions, "standing same [X/2 OLD/1]"), true)
}

func TestAStrangerUnderTheOldNameInheritsNothing(t *testing.T) {
	b := newBench(t, memory.New())
	b.put("OLD/1", ada)
	b.put("X/2", cleo)
	b.apply(ada, "First")
	b.decide(onRecord("OLD/1"), answer.RuledDisputed, "OLD/1")
	b.put("OLD/1", adaLater)
	b.decide(onRecord("OLD/1"), answer.RuledSame, "X/2")
	b.move("OLD")
	b.put("OLD/1", bo)
	st.Equal(t, "the stranger's decisions", b.decisions(onRecord("OLD/1")), "")
	st.Equal(t, "the stranger's applications", len(b.dossier(onRecord("OLD/1")).Applications), 0)
	st.Equal(t, "decisions", b.decisions(onRecord("NEW/1")), "standing disputed [NEW/1], standing same [NEW/1 X/2]")
}

func TestFormsThatShareOnlyARecordStayOneApplicant(t *testing.T) {
	const married = "name=Ada Thornbury; phone=208-555-0143; email=ada@example.com"
	b := newBench(t, memory.New())
	b.put("OLD/1", ada+"; "+married)
	b.apply(ada, "First")
	second := b.apply(married, "Second")
	st.Equal(t, "applications before", len(b.dossier(second).Applications), 2)
	undo := b.move("OLD")
	st.Equal(t, "after the move", len(b.dossier(second).Applications), 2)
	undo()
	st.Equal(t, "after its undo", len(b.dossier(second).Applications), 2)
}

// interrupted calls a function before each commit, and gives up on its error.
type interrupted struct {
	store.Backend
	before func(store.Batch) error
}

func (i *interrupted) Commit(ctx context.Context, batch store.Batch) (store.Receipt, error) {
	if i.before != nil {
		if err := i.before(batch); err != nil {
			return store.Receipt{}, err
		}
	}
	return i.Backend.Commit(ctx, batch)
}

func TestAFollowThatIsCutShortAnywhereIsFinishedByTheNext(t *testing.T) {
	errKilled := errors.New("killed")
	for commits, finished := int64(0), false; !finished; commits++ {
		backend := &interrupted{Backend: memory.New()}
		b := newBench(t, backend)
		b.put("OLD/1", ada)
		applicant := b.apply(ada, "First")
		b.decide(applicant, answer.RuledSame, "OLD/1")
		b.decide(applicant, answer.RuledDisputed, "OLD/1")
		before := b.seen(applicant)
		b.put("NEW/1", ada)
		var made atomic.Int64
		backend.before = func(store.Batch) error {
			if made.Add(1) > commits {
				return errKilled
			}
			return nil
		}
		finished = moved.Follow(b.ctx, b.store, sourceTo("OLD", "NEW")) == nil
		backend.before = nil
		b.move("OLD")
		st.Equal(t, "the dossier", b.seen(applicant), before)

		backend.before = func(store.Batch) error { return errors.New("a repeated Follow wrote something") }
		st.OK(t, moved.Follow(b.ctx, b.store, sourceTo("OLD", "NEW")))
	}
}

func TestFollowIsAuditedOnceAndKeepsADecisionMadeMeanwhile(t *testing.T) {
	backend := &interrupted{Backend: memory.New()}
	b := newBench(t, backend)
	b.put("OLD/1", ada)
	b.put("NEW/1", ada)
	b.put("X/2", bo)
	b.decide(onRecord("OLD/1"), answer.RuledDisputed, "OLD/1")
	request := b.dossier(onRecord("OLD/1")).Request(answer.RuledSame, "", ref("X/2"))
	events := len(st.Events(t, b.store))
	backend.before = func(batch store.Batch) (err error) {
		if len(batch.Swaps) > 0 {
			backend.before = nil
			_, err = queue.Decide(b.ctx, b.store, request, nil)
		}
		return err
	}
	st.OK(t, moved.Follow(b.ctx, b.store, sourceTo("OLD", "NEW")))
	st.Equal(t, "entries for the decision, and for Follow's start and end", len(st.Events(t, b.store))-events, 3)
	b.remove(b.recordsOf("OLD"))
	st.Equal(t, "decisions", b.decisions(onRecord("NEW/1")), "standing disputed [NEW/1], standing same [NEW/1 X/2]")
}

func TestADecisionThatLosesToAFollowLeavesTheDocketFindable(t *testing.T) {
	backend := &interrupted{Backend: memory.New()}
	b := newBench(t, backend)
	b.put("OLD/1", ada)
	b.put("NEW/1", ada)
	b.put("X/2", bo)
	b.decide(onRecord("OLD/1"), answer.RuledDisputed, "OLD/1")
	request := b.dossier(onRecord("OLD/1")).Request(answer.RuledSame, "", ref("X/2"))
	backend.before = func(store.Batch) error {
		backend.before = nil
		return moved.Follow(b.ctx, b.store, sourceTo("OLD", "NEW"))
	}
	_, err := queue.Decide(b.ctx, b.store, request, nil)
	st.Equal(t, "a conflict", errors.Is(err, store.ErrConflict), true)
	b.remove(b.recordsOf("OLD"))
	st.Equal(t, "decisions", b.decisions(onRecord("NEW/1")), "standing disputed [NEW/1]")
}
