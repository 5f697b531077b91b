package session

import (
	"namesake/app"
	"namesake/app/serve/access"
	"namesake/app/serve/connect"
)

// May reports whether the user's role allows an operation, so that a screen can hide what it doesn't. Until a
// service has said what the role is, it is taken for an officer's. Whoever holds the secret may do anything.
func (s *Session) May(route *app.UseCase) bool {
	if grant := s.Status.Grant; grant != nil {
		return route.Allows(grant.Role)
	}
	return !connect.IsService(s.Options.Location) || route.Allows(access.Officer)
}

type hideable interface {
	Show()
	Hide()
}

// Offer shows a control only while the user's role allows its operation.
func (s *Session) Offer(control hideable, route *app.UseCase) {
	s.OnStatus(func() {
		if s.May(route) {
			control.Show()
		} else {
			control.Hide()
		}
	})
}
