// Package check is the officer's screen: type an applicant, and see who they are and what should worry the bank.
package check

import (
	"context"
	"errors"
	"reflect"
	"time"

	"namesake/app/check"
	"namesake/app/logs/inquiry"
	"namesake/app/rights/purpose"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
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
	// correcting is the logged check that the next one replaces, if the officer has chosen one.
	correcting *inquiry.Inquiry
	// corrected says that the answer replaced an earlier one, whose ID is mistake.
	corrected bool
	mistake   string
	// cleared is what Clear took away, until the next edit.
	cleared *cleared
}

// cleared is a form, and the answer that it had.
type cleared struct {
	typed, asked request
	answer       *answer.Answer
	correcting   *inquiry.Inquiry
}

type request struct {
	parties  []record.Applicant
	practice bool
	// purpose is empty for the default.
	purpose purpose.Purpose
}

func newState(s *session.Session, changed func()) *state {
	st := &state{session: s, changed: changed}
	s.OnSwitch(func() {
		st.cleared = nil
		st.forget()
	})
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

func (s *state) edit(parties []record.Applicant, practice bool) {
	typed := request{parties, practice, s.typed.purpose}
	if !reflect.DeepEqual(typed, s.typed) {
		s.typed, s.cleared = typed, nil
	}
	s.changed()
}

// setPurpose holds until it is set again.
func (s *state) setPurpose(why purpose.Purpose) {
	if why == purpose.AccountOpening {
		why = ""
	}
	s.typed.purpose = why
	s.changed()
}

// current returns the answer on show, unless the form has moved on from it.
func (s *state) current() *answer.Answer {
	if s.stale() {
		return nil
	}
	return s.answer
}

// mayCorrect says that the form has changed since a real check, which the next could replace.
func (s *state) mayCorrect() bool {
	return s.stale() && !s.asked.practice && !s.typed.practice && s.answer.InquiryID != "" &&
		s.asked.purpose == s.typed.purpose
}

// correct checks the form in place of the check whose answer is on show.
func (s *state) correct() {
	if s.mayCorrect() {
		s.ask(s.answer.InquiryID)
	}
}

func (s *state) check() {
	var corrects string
	if s.correcting != nil && !s.typed.practice {
		corrects = s.correcting.ID
	}
	s.ask(corrects)
}

func (s *state) ask(corrects string) {
	asked := s.typed
	session.Run(s.session, &s.job, func(ctx context.Context, desk screenDesk) (*answer.Answer, error) {
		options := check.Options{Practice: asked.practice, Purpose: asked.purpose, Corrects: corrects}
		a, err := desk.CheckApplication(ctx, asked.parties, options)
		if err == nil && a.Error != "" {
			return nil, errors.New(a.Error)
		}
		return a, err
	}, func(a *answer.Answer, err error) {
		s.asked, s.answer, s.err = asked, a, err
		s.corrected = err == nil && corrects != "" && !risk.IsWithheld(a)
		if s.corrected {
			s.correcting, s.mistake = nil, corrects
		}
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
	s.asked, s.answer, s.err, s.correcting, s.corrected = request{}, nil, nil, nil, false
	s.changed()
}

// clear forgets the answer and has the form emptied, in a way that can be undone.
func (s *state) clear(emptyForm func()) {
	before := &cleared{s.typed, s.asked, s.answer, s.correcting}
	s.forget()
	emptyForm()
	if !reflect.DeepEqual(before.typed, s.typed) {
		s.cleared = before
	}
	s.changed()
}

// undoClear brings back what clear took away, and checks nobody again.
func (s *state) undoClear(setForm func(...record.Applicant)) {
	before := s.cleared
	if before == nil {
		return
	}
	setForm(before.typed.parties...)
	s.asked, s.answer, s.correcting = before.asked, before.answer, before.correcting
	s.changed()
}
