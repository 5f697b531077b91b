package webhooks

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"namesake/app/logs/audit"
	"namesake/app/onfile/sources"
	"namesake/matching/words"
	"namesake/store"
)

// Webhook is an address and how it stands. It holds no credential.
type Webhook struct {
	ID   string `json:"webhook_id"`
	Bank string `json:"bank"`
	// Address is the URL's scheme and host.
	Address       string    `json:"address"`
	Added         time.Time `json:"added"`
	Delivered     int       `json:"delivered"`
	LastDelivered time.Time `json:"last_delivered,omitzero"`
	Waiting       int       `json:"waiting"`
	WaitingSince  time.Time `json:"waiting_since,omitzero"`
	// SetAside are the IDs of those waiting notices that the receiver keeps refusing, and that later ones have passed.
	SetAside []string `json:"set_aside,omitempty"`
	// Trouble is why the last attempt failed.
	Trouble string    `json:"trouble,omitempty"`
	NextTry time.Time `json:"next_try,omitzero"`
	// Stopped says that the receiver answered 410 Gone, and is sent nothing until an operator asks.
	Stopped bool `json:"stopped,omitempty"`
	// NoSource says that no source has the bank's name, and RenamedTo that its records are now under another.
	NoSource  bool   `json:"no_source,omitempty"`
	RenamedTo string `json:"renamed_to,omitempty"`

	// countIsCut says that more are waiting than were counted.
	countIsCut bool
}

func minuteOf(t time.Time) string { return words.Day(t.Local()) + " at " + words.Clock(t.Local()) }

// Backlog says in sentences what is waiting, since when and why. It is empty if nothing is.
func (w *Webhook) Backlog() string {
	if w.Waiting == 0 {
		return ""
	}
	subject := words.Count(w.Waiting, "notice") + " have"
	switch {
	case w.countIsCut:
		subject = "More than " + subject
	case w.Waiting == 1:
		subject = "1 notice has"
	}
	said := subject + " been waiting since " + minuteOf(w.WaitingSince)
	if w.Trouble == "" {
		return said + ", for a desk to send."
	}
	said += ", because " + w.Trouble + "."
	if len(w.SetAside) > 0 {
		said += " Later notices go ahead of the " + words.Number(len(w.SetAside)) + " that it keeps refusing."
	}
	switch {
	case w.Stopped:
		said += " Nothing more is sent until an operator asks."
	case w.NextTry.After(time.Now()):
		said += " The next try is on " + minuteOf(w.NextTry) + "."
	}
	return said
}

// Caveat says why the bank's name may be the wrong one, or nothing.
func (w *Webhook) Caveat() string {
	switch {
	case w.RenamedTo != "":
		return fmt.Sprintf("The records of %s are now under %s, whose alerts need a webhook of that name.",
			w.Bank, w.RenamedTo)
	case w.NoSource:
		return fmt.Sprintf("No source is named exactly %s, so check the spelling if you expect alerts.", w.Bank)
	}
	return ""
}

// List describes every webhook, oldest first.
func List(ctx context.Context, s *store.Store) ([]Webhook, error) {
	hooks, err := readAll(ctx, s)
	if err != nil {
		return nil, err
	}
	if err := audit.Record(ctx, s, audit.Webhook, "Listed the webhooks"); err != nil {
		return nil, err
	}
	return describeAll(ctx, s, hooks)
}

func describeAll(ctx context.Context, s *store.Store, hooks []*registered) (all []Webhook, err error) {
	all = make([]Webhook, len(hooks))
	for i, hook := range hooks {
		all[i], err = hook.describe(ctx, s)
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (h *registered) describe(ctx context.Context, s *store.Store) (Webhook, error) {
	return h.describeUpTo(ctx, s, math.MaxInt)
}

func (h *registered) describeUpTo(ctx context.Context, s *store.Store, mostCounted int) (Webhook, error) {
	p, err := h.readProgress(ctx, s)
	if err != nil {
		return Webhook{}, err
	}
	w := Webhook{
		ID: h.ID, Bank: h.Bank, Address: withoutCredentials(h.URL), Added: h.Added.Read(),
		Delivered: p.delivered, LastDelivered: p.lastDelivered, Trouble: p.trouble, Stopped: p.stopped,
	}
	if len(p.setAside) > 0 {
		w.Trouble, w.NextTry = cmp.Or(p.trouble, p.refusal), p.retrySetAside
	}
	if p.trouble != "" {
		w.NextTry = p.nextTry
	}
	if p.stopped {
		w.NextTry = time.Time{}
	}
	for _, place := range p.setAside {
		w.SetAside = append(w.SetAside, place.ID().String())
	}
	for n, err := range h.waiting(ctx, s, p) {
		if err != nil {
			return Webhook{}, err
		}
		if w.Waiting == mostCounted {
			w.countIsCut = true
			break
		}
		w.Waiting++
		w.WaitingSince = cmp.Or(w.WaitingSince, n.entry.Recorded)
	}
	source, err := sources.Exactly(ctx, s, h.Bank)
	w.NoSource, w.RenamedTo = !sources.IsInUse(source), source.MovedTo
	return w, err
}

// Status sums up a store's webhooks.
type Status struct {
	Webhooks int `json:"webhooks"`
	// Waiting counts at most 1,000 for each webhook.
	Waiting      int       `json:"waiting"`
	WaitingSince time.Time `json:"waiting_since,omitzero"`
	// Warnings name the banks that need someone's attention. Only those who may see everything are told.
	Warnings []string `json:"warnings,omitempty"`
}

// StatusOf returns nil for a store that has no webhook.
func StatusOf(ctx context.Context, s *store.Store) (*Status, error) {
	const mostCounted = 1000
	hooks, err := readAll(ctx, s)
	if len(hooks) == 0 {
		return nil, err
	}
	status := &Status{Webhooks: len(hooks)}
	for _, hook := range hooks {
		w, err := hook.describeUpTo(ctx, s, mostCounted)
		if err != nil {
			return nil, err
		}
		status.add(&w)
	}
	return status, nil
}

func (s *Status) add(w *Webhook) {
	if w.RenamedTo != "" {
		s.Warnings = append(s.Warnings, w.Caveat())
	}
	if w.Waiting == 0 {
		return
	}
	if s.Waiting == 0 || w.WaitingSince.Before(s.WaitingSince) {
		s.WaitingSince = w.WaitingSince
	}
	s.Waiting += w.Waiting
	s.Warnings = append(s.Warnings, fmt.Sprintf("%s (%s): %s", w.Bank, w.ID, w.Backlog()))
}

// String describes the webhooks in a line, and no webhook in none.
func (s *Status) String() string {
	switch {
	case s == nil:
		return ""
	case s.Waiting == 0:
		return words.Count(s.Webhooks, "webhook") + ", with nothing waiting."
	}
	return words.Count(s.Webhooks, "webhook") + ", with notices waiting since " + minuteOf(s.WaitingSince) + "."
}
