package session

import "time"

// Every runs a function on the window's goroutine, again and again, until the session is closed.
func (s *Session) Every(interval time.Duration, f func()) {
	time.AfterFunc(interval, func() {
		s.post(func() {
			if s.current.ctx.Err() == nil {
				s.unasked = true
				f()
				s.unasked = false
				s.Every(interval, f)
			}
		})
	})
}
