package service

import (
	"net/http"

	"namesake/app/serve/signon"
)

// nameProvider tells anyone where to sign in, and nothing of the groups.
func (s *service) nameProvider(x *exchange) error {
	settings, err := s.desk.SignOn(x.Context())
	if err != nil {
		return err
	}
	if settings.Issuer == "" {
		return signon.ErrOff
	}
	return x.sendJSON(http.StatusOK, settings.Client)
}
