package session

import "namesake/app/settings"

// Remember changes the user's settings in the background, after any earlier change.
func (s *Session) Remember(change func(*settings.Settings), failed func(error)) {
	earlier, saved := s.saved, make(chan struct{})
	s.saved = saved
	s.background.Go(func() {
		defer close(saved)
		if earlier != nil {
			<-earlier
		}
		if err := settings.Update(change); err != nil {
			s.post(func() { failed(err) })
		}
	})
}
