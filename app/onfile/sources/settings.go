package sources

import (
	"context"
	"errors"
	"fmt"

	"namesake/app/files/intake"
	"namesake/app/logs/audit"
	"namesake/app/serve/access"
	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

// ErrSettings says that a source's settings make no sense.
var ErrSettings = errors.New("those settings can't be used")

// Settings change how a source is treated. What is left out stays as it is.
type Settings struct {
	Source string `json:"source"`
	// Forget first drops the profile, and what the source has learned of its files' columns.
	Forget  bool           `json:"forget,omitempty"`
	Profile intake.Profile `json:"profile,omitzero"`
	// StaleAfterDays may be Never, or 0 to go by the source's habits.
	StaleAfterDays *int `json:"stale_after_days,omitempty"`
}

func (s *Settings) check(grant *access.Grant) error {
	const mostDays = 3660
	switch days := s.StaleAfterDays; {
	case days == nil:
	case !grant.SeesAll():
		return fmt.Errorf("%w: only an operator says when a source is stale", ErrSettings)
	case *days < Never || *days > mostDays:
		return fmt.Errorf("%w: a source goes stale after 1 to %d days", ErrSettings, mostDays)
	}
	if err := s.Profile.Check(); err != nil {
		return fmt.Errorf("%w: %w", ErrSettings, err)
	}
	return nil
}

func (s *Settings) applyTo(kept *stored.Source) {
	if s.Forget {
		kept.Profile, kept.Kinds = stored.Profile{}, nil
	}
	kept.Profile = StoredProfile(ReadProfile(&kept.Profile).With(s.Profile))
	if s.StaleAfterDays != nil {
		kept.StaleDays = *s.StaleAfterDays
	}
}

func (s *Settings) describe(name string) string {
	changes := words.Present(s.Profile.String())
	if s.Forget {
		changes = append(changes, "forgot how its earlier files were read")
	}
	if s.StaleAfterDays != nil {
		changes = append(changes, "when it goes stale")
	}
	return "Changed the settings of the source " + name + ": " + words.JoinWith("; ", changes...)
}

// Set changes a source's settings.
func Set(ctx context.Context, s *store.Store, settings Settings) error {
	if err := settings.check(access.From(ctx)); err != nil {
		return err
	}
	source, err := NewCatalog(s).InUse(ctx, settings.Source)
	if err != nil {
		return err
	}
	entry, err := audit.Event{Action: audit.Load, Detail: settings.describe(source.Name)}.Entry(ctx)
	if err != nil {
		return err
	}
	return Change(ctx, s, source.Name, settings.applyTo, entry)
}
