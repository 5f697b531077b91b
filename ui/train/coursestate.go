package train

import (
	"context"

	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/app/train/course"
	"namesake/matching/answer"
	"namesake/ui/session"
)

// courseState is an officer's round of questions, and the answer to the one on show. It never asks the session for
// its store.
type courseState struct {
	session *session.Session
	changed func()

	round course.Round
	// answer is nil until the question's applicant has been checked.
	answer *answer.Answer
	err    error
	job    session.Job
}

// restart begins the whole course.
func (s *courseState) restart() {
	questions, err := course.Questions()
	if err != nil {
		s.err = err
		s.changed()
		return
	}
	s.begin(questions)
}

func (s *courseState) begin(questions []course.Question) {
	s.round = course.Round{Questions: questions}
	s.check()
}

func (s *courseState) choose(place int) {
	if s.answer != nil && s.round.Choose(place) {
		s.changed()
	}
}

func (s *courseState) turn(by int) {
	if s.round.Turn(by) {
		s.check()
	}
}

// check finds the answer to the question on show.
func (s *courseState) check() {
	s.answer, s.err = nil, nil
	s.changed()
	if s.round.Over() {
		return
	}
	question, grant := s.round.Question(), s.session.Status.Grant
	session.Do(s.session, &s.job, func(ctx context.Context) (*answer.Answer, error) {
		return answerFor(ctx, question, grant)
	}, func(a *answer.Answer, err error) {
		s.answer, s.err = a, err
		s.changed()
	})
	s.job.Catch()
}

// answerFor withholds what the user's token would, so that they practice on what their own desk shows.
func answerFor(ctx context.Context, question *course.Question, grant *access.Grant) (*answer.Answer, error) {
	whole, err := question.Answer(ctx)
	if err != nil || grant == nil {
		return whole, err
	}
	shown, err := api.Shown(grant, whole)
	a, _ := shown.(*answer.Answer)
	return a, err
}
