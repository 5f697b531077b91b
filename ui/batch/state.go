package batch

import (
	"context"
	"errors"
	"maps"

	"namesake/app/files/intake"
	"namesake/ui/preview"
	"namesake/ui/session"
)

var errSwitched = errors.New("another store was opened, so checking stopped and its answers were put away")

// state is the way of a file through the screen, without its widgets: chosen, previewed, checked.
type state struct {
	session *session.Session
	changed func()

	path     string
	options  intake.Options
	practice bool
	// sample is nil until the file has been read, and trouble says why it can't be.
	sample     *intake.Sample
	trouble    error
	previewing session.Job

	// run is nil until the file is checked.
	run     *run
	running session.Job
}

func newState(s *session.Session, changed func()) *state {
	st := &state{session: s, changed: changed}
	s.OnSwitch(func() {
		// The answers are another store's, and may be another user's.
		interrupted := st.isRunning()
		st.run = nil
		st.choose("")
		if interrupted {
			st.fail(errSwitched)
		}
	})
	return st
}

func (s *state) isRunning() bool { return s.run != nil && s.run.results == nil }

func (s *state) hasResults() bool { return s.run != nil && s.run.results != nil }

func (s *state) isReady() bool {
	isRead := s.sample != nil && !s.previewing.Busy()
	return s.run == nil && isRead && s.sample.Refusal == "" && len(s.sample.Rows) > 0 && s.session.Err == nil
}

// choose starts afresh with a file, or with none.
func (s *state) choose(path string) {
	if !s.isRunning() {
		s.path, s.options, s.sample, s.run = path, intake.Options{Applicants: true}, nil, nil
		s.preview()
	}
}

// fail says why no file is chosen.
func (s *state) fail(err error) {
	if !s.isRunning() {
		s.choose("")
		s.trouble = err
		s.changed()
	}
}

// adjust changes how the file is read.
func (s *state) adjust(change func(*intake.Options)) {
	// Work in the background may still be reading the old map.
	columns := map[string]string{}
	maps.Copy(columns, s.options.Map)
	s.options.Map = columns
	change(&s.options)
	s.preview()
}

func (s *state) preview() {
	defer s.changed()
	s.previewing.Drop()
	s.trouble = nil
	if s.path == "" {
		return
	}
	path, options := s.path, s.options
	session.Do(s.session, &s.previewing, func(ctx context.Context) (intake.Sample, error) {
		return intake.Preview(ctx, path, options, preview.SampleRows)
	}, func(sample intake.Sample, err error) {
		s.sample, s.trouble = &sample, err
		if err != nil {
			s.sample = nil
		}
		s.changed()
	})
}

func (s *state) start() {
	if !s.isReady() {
		return
	}
	r := &run{path: s.path, practice: s.practice}
	s.run = r
	options := s.options
	session.Run(s.session, &s.running, func(ctx context.Context, desk screenDesk) (*results, error) {
		return r.check(ctx, desk, options, func(now progress) {
			s.session.Post(func() {
				r.progress = now
				s.changed()
			})
		})
	}, func(found *results, err error) {
		r.end(found, err)
		s.session.Refresh()
		s.changed()
	})
	s.changed()
}

// stop lets the rows that are being checked finish, so that it is known just which have been logged.
func (s *state) stop() {
	if s.isRunning() {
		s.run.stopping.Store(true)
		s.changed()
	}
}

// leaveResults keeps the file chosen only if it has yet to be checked for real, so that none is logged twice by a slip.
func (s *state) leaveResults() {
	if !s.hasResults() {
		return
	}
	if s.run.practice || s.run.results.logged == 0 {
		s.run = nil
		s.preview()
	} else {
		s.choose("")
	}
}
