// Package check is the officer's screen: type an applicant, and see who they are and what should worry the bank.
package check

import (
	"context"
	"errors"
	"reflect"
	"time"

	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/ui/session"
)

// slowAfter is about when a wait begins to be noticed.
const slowAfter = 150 * time.Millisecond

// state is the Check screen without its widgets.
type state struct {
	session *session.Session
	changed func()
	job     session.Job

	// typed is what the form says now, and asked what it said for the answer or the error.
	typed, asked request
	answer       *answer.Answer
	err          error
	// slow says that the check under way has taken long enough to be remarked on.
	slow bool
	// checks counts those asked for.
	checks int
}

type request struct {
	applicant record.Applicant
	practice  bool
}

func newState(s *session.Session, changed func()) *state {
	st := &state{session: s, changed: changed}
	s.OnSwitch(st.forget)
	return st
}

// warm checks nobody, so that the rules and word tables are ready before the first applicant is.
func (s *state) warm() {
	session.Run(s.session, new(session.Job), func(ctx context.Context, desk screenDesk) ([]answer.Answer, error) {
		return desk.Check(ctx, nil, check.Options{Practice: true})
	}, func([]answer.Answer, error) {})
}

// stale says that the answer is not for what the form says now.
func (s *state) stale() bool { return s.answer != nil && !reflect.DeepEqual(s.typed, s.asked) }

func (s *state) edit(applicant record.Applicant, practice bool) {
	s.typed = request{applicant, practice}
	s.changed()
}

func (s *state) check() {
	asked := s.typed
	session.Run(s.session, &s.job, func(ctx context.Context, desk screenDesk) (*answer.Answer, error) {
		answers, err := desk.Check(ctx, []record.Applicant{asked.applicant}, check.Options{Practice: asked.practice})
		if err != nil {
			return nil, err
		}
		if answers[0].Error != "" {
			return nil, errors.New(answers[0].Error)
		}
		return &answers[0], nil
	}, func(a *answer.Answer, err error) {
		s.asked, s.answer, s.err = asked, a, err
		s.changed()
	})
	s.checks++
	s.slow = false
	s.session.IfSlow(&s.job, slowAfter, func() {
		s.slow = true
		s.changed()
	})
}

// waiting says that the officer should be told that a check is under way.
func (s *state) waiting() bool { return s.slow && s.job.Busy() }

// forget drops the answer, and any that is on its way.
func (s *state) forget() {
	s.job.Drop()
	s.asked, s.answer, s.err = request{}, nil, nil
	s.changed()
}
