package train

import (
	"context"
	"time"

	"namesake/app/train/lesson"
	"namesake/ui/session"
)

// state is the open lesson and what the pipeline makes of it. It never asks the session for its store.
type state struct {
	session *session.Session
	changed func()

	lesson *lesson.Lesson
	// try is the place of the thing to try that is on show, and tried says that Show me has done it.
	try    int
	tried  bool
	setup  *lesson.Setup
	runs   []lesson.Run
	err    error
	job    session.Job
	played time.Time

	errors *errorCounts
}

func newState(s *session.Session, changed, counted func()) *state {
	st := &state{session: s, changed: changed, errors: newErrorCounts(s, counted)}
	s.OnSwitch(func() {
		if st.setup != nil {
			st.play() // The switch dropped whatever was running.
		}
	})
	return st
}

// open starts a lesson afresh, with the built-in rules.
func (s *state) open(l *lesson.Lesson) error {
	setup, err := l.Open()
	if err != nil {
		return err
	}
	if l != s.lesson {
		s.runs = nil
	}
	s.lesson, s.setup, s.errors.listed = l, setup, nil
	s.try, s.tried = 0, false
	s.play()
	return nil
}

func (s *state) suggestion() *lesson.Scene { return &s.lesson.Tries[s.try] }

// offersNext reports whether what is on show has been tried, and the lesson has more to try.
func (s *state) offersNext() bool { return s.tried && s.try+1 < len(s.lesson.Tries) }

// advance makes the suggested change or, once that is made, suggests the next. A class thus guesses before it sees.
func (s *state) advance() {
	if s.offersNext() {
		s.try, s.tried = s.try+1, false
		return
	}
	s.setup.Apply(s.suggestion())
	s.tried = true
}

// play runs the setup as it now stands.
func (s *state) play() {
	setup := s.setup.Clone()
	session.Do(s.session, &s.job, func(ctx context.Context) ([]lesson.Run, error) { return setup.Play(ctx) },
		func(runs []lesson.Run, err error) {
			s.runs, s.err = runs, err
			s.changed()
		})
	s.errors.follow(setup.Shown(), setup.Step == lesson.Errors)
	// One change is drawn with its result. A drag or a held key is never kept waiting.
	const pause, countTime = 200 * time.Millisecond, 50 * time.Millisecond
	switch {
	case time.Since(s.played) < pause:
	case s.errors.inView:
		s.errors.counting.CatchWithin(countTime)
	default:
		s.job.Catch()
	}
	s.played = time.Now()
}
