// Package webhooks sends each bank its notices, signed as the Standard Webhooks specification says.
//
// The log store.Notices is the queue. Each address has a place in it, which moves only past what the address has
// accepted, so a kill can repeat a notice and never lose one.
package webhooks

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"namesake/app/byid"
	"namesake/app/logs/audit"
	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

// The failures that a caller may want to tell apart. None of them holds a URL.
var (
	ErrRegistration = errors.New("that webhook cannot be added")
	ErrUnknown      = errors.New("there is no such webhook")
	ErrWaiting      = errors.New("notices are still waiting for that webhook")
)

const (
	space = "webhook/"
	// FormerSecretLife is how long a replaced secret goes on signing, so that a receiver can change over.
	FormerSecretLife = 24 * time.Hour
)

// Registration asks that a bank's notices be sent to a URL.
type Registration struct {
	Bank string `json:"bank"`
	URL  string `json:"url"`
	// Since, if set, also has the notices from that time until now sent.
	Since time.Time `json:"since,omitzero"`
}

// Check returns an ErrRegistration for one that cannot be used.
func (r *Registration) Check() error {
	problem := problemWithURL(r.URL)
	switch {
	case r.Bank == "":
		problem = "it needs a bank"
	case r.Bank != strings.TrimSpace(r.Bank) || strings.ContainsFunc(r.Bank, unicode.IsControl):
		problem = "a bank's name is one line, with no space around it"
	case strings.Contains(r.Bank, "://"):
		problem = "the bank is given by its name, not by a URL"
	case r.Since.After(time.Now()):
		problem = "it cannot start in the future"
	}
	if problem != "" {
		return fmt.Errorf("%w: %s", ErrRegistration, problem)
	}
	return nil
}

// Keyed is a webhook with its new secret, which is never shown again.
type Keyed struct {
	Webhook
	Secret string `json:"secret"`
}

// Add registers an address, or fails with ErrRegistration.
func Add(ctx context.Context, s *store.Store, r Registration) (Keyed, error) {
	if err := r.Check(); err != nil {
		return Keyed{}, err
	}
	others, err := readAll(ctx, s)
	if err != nil {
		return Keyed{}, err
	}
	for _, other := range others {
		if other.Bank == r.Bank && other.URL == r.URL {
			return Keyed{}, fmt.Errorf("%w: the bank already has that address, as %s", ErrRegistration, other.ID)
		}
	}
	start, err := s.Now(ctx)
	if err != nil {
		return Keyed{}, err
	}
	if since := store.CursorAt(r.Since); !r.Since.IsZero() && since.Compare(start) < 0 {
		start = since
	}
	hook := &registered{Webhook: stored.Webhook{
		ID: "wh_" + strings.ToLower(rand.Text()[:8]), Bank: r.Bank, URL: r.URL, Secret: newSecret(),
		Added: stored.TimeOf(time.Now()), Start: start[:],
	}}
	detail := "Added " + hook.String()
	if !r.Since.IsZero() {
		detail += ", with the notices since " + words.Day(r.Since)
	}
	return hook.saveWithNewSecret(ctx, s, detail)
}

// Rekey gives a webhook a new secret.
func Rekey(ctx context.Context, s *store.Store, id string) (Keyed, error) {
	hook, err := read(ctx, s, id)
	if err != nil {
		return Keyed{}, err
	}
	hook.FormerSecret, hook.FormerUntil = hook.Secret, stored.TimeOf(time.Now().Add(FormerSecretLife))
	hook.Secret = newSecret()
	return hook.saveWithNewSecret(ctx, s, "Replaced the secret of "+hook.String())
}

// Removal names a webhook to remove.
type Removal struct {
	ID string `json:"webhook_id"`
	// Discard gives up the notices that are waiting for it.
	Discard bool `json:"discard,omitempty"`
}

// Remove ends a webhook, and returns how it stood. It fails with ErrWaiting rather than drop a notice unasked.
func Remove(ctx context.Context, s *store.Store, r Removal) (Webhook, error) {
	hook, err := read(ctx, s, r.ID)
	if err != nil {
		return Webhook{}, err
	}
	described, err := hook.describe(ctx, s)
	if err != nil {
		return Webhook{}, err
	}
	detail := "Removed " + hook.String()
	if described.Waiting > 0 {
		if !r.Discard {
			return Webhook{}, fmt.Errorf("%w: send them first, or give up %s with --discard",
				ErrWaiting, words.Count(described.Waiting, "notice"))
		}
		detail += fmt.Sprintf(", and gave up %s, waiting since %s",
			words.Count(described.Waiting, "notice"), words.Day(described.WaitingSince))
	}
	event := audit.Event{Action: audit.Webhook, Detail: detail}
	if _, err := audit.Swap(ctx, s, event, store.Swap{Name: space + hook.ID, Old: hook.version}); err != nil {
		return Webhook{}, err
	}
	_, err = s.Swap(ctx, progressSpace+hook.ID, store.AnyVersion, nil)
	return described, err
}

// registered is a webhook as the store holds it, secrets and all.
type registered struct {
	stored.Webhook
	version store.Version
}

// String is safe for the audit trail.
func (h *registered) String() string {
	return fmt.Sprintf("webhook %s of %s, at %s", h.ID, h.Bank, withoutCredentials(h.URL))
}

// saveWithNewSecret writes last, so that no later failure can keep the stored secret from being shown.
func (h *registered) saveWithNewSecret(ctx context.Context, s *store.Store, detail string) (Keyed, error) {
	described, err := h.describe(ctx, s)
	if err != nil {
		return Keyed{}, err
	}
	swap := store.Swap{Name: space + h.ID, Old: h.version, Body: stored.Encode(&h.Webhook)}
	if _, err := audit.Swap(ctx, s, audit.Event{Action: audit.Webhook, Detail: detail}, swap); err != nil {
		return Keyed{}, err
	}
	return Keyed{Webhook: described, Secret: h.Secret}, nil
}

func decode(value store.Value) (*registered, error) {
	hook := &registered{version: value.Version}
	return hook, stored.Decode(value.Body, &hook.Webhook)
}

func read(ctx context.Context, s *store.Store, id string) (*registered, error) {
	value, err := byid.Read(ctx, s, space, id, ErrUnknown)
	if err != nil {
		return nil, err
	}
	return decode(value)
}

// readAll returns the oldest first.
func readAll(ctx context.Context, s *store.Store) (hooks []*registered, _ error) {
	for hook, err := range store.Converted(s.Values(ctx, space), decode) {
		if err != nil {
			return nil, err
		}
		hooks = append(hooks, hook)
	}
	slices.SortStableFunc(hooks, func(a, b *registered) int { return a.Added.Read().Compare(b.Added.Read()) })
	return hooks, nil
}
