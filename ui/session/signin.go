package session

import (
	"context"
	"errors"

	"namesake/app"
	"namesake/app/serve/access"
	"namesake/app/serve/connect"
	"namesake/app/serve/login"
)

// OnSignInEnded calls a function whenever something that the user asked for fails for want of a sign-in.
func (s *Session) OnSignInEnded(listen func()) { s.onSignInEnded = append(s.onSignInEnded, listen) }

// NeedsSignIn reports whether the store is a service to which nobody is signed in.
func (s *Session) NeedsSignIn() bool { return s.signInEnded || errors.Is(s.Err, connect.ErrNoToken) }

// noteSignIn learns from the outcome of work on the store that the sign-in has ended.
// Work that nobody asked for must not interrupt someone who is typing.
func (s *Session) noteSignIn(err error, asked bool) {
	if !errors.Is(err, login.ErrEnded) {
		return
	}
	if !s.signInEnded {
		s.signInEnded = true
		tell(s.onStatus)
	}
	if asked {
		tell(s.onSignInEnded)
	}
}

// SignIn signs in to a service, and makes it the store. It calls show with the address of the sign-in page.
// If the same person has come back with the same role, the screens keep all that they hold.
func (s *Session) SignIn(job *Job, service string, show func(address string), done func(error)) {
	Do(s, job, func(ctx context.Context) (*access.Grant, error) {
		return login.SignIn(ctx, service, func(address string) {
			s.post(func() {
				if ctx.Err() == nil {
					show(address)
				}
			})
		})
	}, func(grant *access.Grant, err error) {
		switch {
		case err != nil:
			done(err)
		case service == s.Options.Location && isSame(grant, s.Status.Grant):
			s.signInEnded = false
			s.Refresh()
			done(nil)
		default:
			s.reopen(job, app.StoreOptions{Location: service}, done)
		}
	})
}

func isSame(a, b *access.Grant) bool {
	return b != nil && a.ID == b.ID && a.Role == b.Role && a.Bank == b.Bank
}

// SignOut forgets the sign-in, and has the screens forget what they read with it.
func (s *Session) SignOut(job *Job, done func(login.SignedOut, error)) {
	service := s.Options.Location
	Do(s, job, func(ctx context.Context) (login.SignedOut, error) {
		return connect.SignOut(ctx, service)
	}, func(out login.SignedOut, err error) {
		if err == nil {
			s.reopen(job, app.StoreOptions{Location: service}, func(error) {})
		}
		done(out, err)
	})
}
