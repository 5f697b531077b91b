package check

import (
	"context"
	"errors"
	"testing"

	"namesake/app"
	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/ui/session/sessiontest"
)

// flakyDesk is an empty store whose checks can be made to fail.
type flakyDesk struct {
	*app.Desk
	failure  error
	practice bool
	corrects string
}

func (d *flakyDesk) CheckApplication(
	ctx context.Context, parties []record.Applicant, options check.Options,
) (*answer.Answer, error) {
	d.practice, d.corrects = options.Practice, options.Corrects
	if d.failure != nil {
		return nil, d.failure
	}
	return d.Desk.CheckApplication(ctx, parties, options)
}

func named(name string) []record.Applicant {
	return []record.Applicant{{Identity: record.Identity{Names: []record.Name{{Full: name}}, BirthDate: "1970-05-06"}}}
}

// checking returns a state whose first check is on its way.
func checking(t *testing.T) (*state, *sessiontest.Loop, *flakyDesk) {
	t.Helper()
	desk := &flakyDesk{Desk: app.OpenMemory()}
	loop := sessiontest.StartOn(t, desk)
	s := newState(loop.Session, func() {})
	s.edit(named("Ann Lee"), true)
	s.check()
	return s, loop, desk
}

func answered(s *state, loop *sessiontest.Loop) { loop.Until(func() bool { return !s.job.Busy() }) }

func TestAnAnswerIsStaleWhileTheFormDiffers(t *testing.T) {
	s, loop, desk := checking(t)
	s.edit(named("Ann Leeds"), true)
	answered(s, loop)
	if s.answer == nil || !s.stale() || !desk.practice {
		t.Fatalf("answer %v, stale %t, practice %t; want a practice answer that arrived stale",
			s.answer, s.stale(), desk.practice)
	}
	s.edit(named("Ann Lee"), true)
	if s.stale() {
		t.Error("still stale after the edit was taken back")
	}
	s.edit(named("Ann Lee"), false)
	if !s.stale() {
		t.Error("a practice answer passes for a real one")
	}
}

func TestClearDropsAnAnswerOnItsWay(t *testing.T) {
	s, loop, _ := checking(t)
	s.forget()
	loop.Next()
	if s.answer != nil || s.err != nil {
		t.Errorf("answer %v and error %v after Clear", s.answer, s.err)
	}
}

func TestAFailureTakesTheOldAnswerAway(t *testing.T) {
	s, loop, desk := checking(t)
	answered(s, loop)
	desk.failure = errors.New("the disk is gone")
	s.check()
	answered(s, loop)
	if s.answer != nil || !errors.Is(s.err, desk.failure) {
		t.Errorf("answer %v and error %v; want the error alone", s.answer, s.err)
	}
}

type stuckHandler struct{ app.Handler }

func (stuckHandler) Handle(ctx context.Context, _ app.Call) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestTheLastAnswerStaysStaleThroughASlowCheck(t *testing.T) {
	s, loop, desk := checking(t)
	answered(s, loop)
	desk.Desk = &app.Desk{Handler: stuckHandler{desk.Desk}}
	s.edit(named("Bo Chen"), true)
	s.check()
	loop.Until(s.waiting)
	if !s.stale() {
		t.Error("Ann's answer passes for Bo's")
	}
}

func TestClearIsUndoneWithItsAnswerUntilSomethingElseIsTyped(t *testing.T) {
	s, loop, _ := checking(t)
	answered(s, loop)
	first := s.answer
	setForm := func(parties ...record.Applicant) { s.edit(parties, true) }
	for range 2 { // A second Esc must not lose it.
		s.clear(func() { setForm() })
	}
	s.undoClear(setForm)
	if s.current() != first || s.cleared != nil {
		t.Fatalf("the answer is %v after Undo", s.current())
	}
	s.clear(func() { setForm() })
	setForm(named("Bo Chen")...)
	s.undoClear(setForm)
	if s.answer != nil || s.typed.parties[0].Title() != "Bo Chen" {
		t.Error("Undo replaced the next applicant")
	}
}

func TestOnlyACorrectionReplacesTheLastCheck(t *testing.T) {
	s, loop, desk := checking(t)
	answered(s, loop)
	s.edit(named("Ann Lea"), false)
	if s.mayCorrect() {
		t.Error("a practice check can be corrected")
	}
	s.check()
	answered(s, loop)
	mistake := s.answer.InquiryID
	if desk.corrects != "" || s.corrected {
		t.Errorf("a new check corrects %q", desk.corrects)
	}
	s.edit(named("Ann Lee"), false)
	s.correct()
	answered(s, loop)
	if desk.corrects != mistake || !s.corrected {
		t.Errorf("the correction replaces %q, with the error %v; want %q", desk.corrects, s.err, mistake)
	}
}
