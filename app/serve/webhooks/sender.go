package webhooks

import (
	"context"
	"errors"
	"sync"
	"time"

	"namesake/app/logs/audit"
	"namesake/store"
)

const (
	// A command that is exiting gives each receiver exitPatience to answer, and all of them exitLimit.
	exitPatience = 5 * time.Second
	exitLimit    = 20 * time.Second
)

// Sender delivers a store's notices. Each webhook is sent to apart, so that none waits for another.
// It is safe for concurrent use.
type Sender struct {
	// Shared says that other desks may be sending too.
	Shared bool
	// turns holds, by a webhook's ID, a channel that is full while it has a round.
	turns sync.Map
	// errs holds, by a webhook's ID, the error of its last round in the background.
	errs sync.Map
}

func (sender *Sender) turnOf(hook *registered) chan struct{} {
	turn, _ := sender.turns.LoadOrStore(hook.ID, make(chan struct{}, 1))
	return turn.(chan struct{})
}

func (sender *Sender) makeRound(ctx context.Context, s *store.Store, hook *registered, m manner) error {
	r := round{manner: m, store: s, shared: sender.Shared, hook: hook}
	return r.run(ctx)
}

// Start begins a round for each webhook that is not in one, with spawn, and waits for none.
// It returns the errors that the last such rounds met in the store.
func (sender *Sender) Start(ctx context.Context, s *store.Store, spawn func(func())) error {
	hooks, failures := readAll(ctx, s)
	for _, hook := range hooks {
		last, _ := sender.errs.Load(hook.ID)
		if err, failed := last.(error); failed {
			failures = errors.Join(failures, err)
		}
		turn := sender.turnOf(hook)
		select {
		case turn <- struct{}{}:
			spawn(func() {
				sender.errs.Store(hook.ID, sender.makeRound(ctx, s, hook, manner{patience: usualPatience}))
				<-turn
			})
		default:
		}
	}
	return failures
}

// SendBeforeExit sends what it can in a short time. The rest goes on waiting.
func (sender *Sender) SendBeforeExit(ctx context.Context, s *store.Store) error {
	hooks, err := readAll(ctx, s)
	if err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, exitLimit)
	defer cancel()
	err = sender.sendTo(limited, s, hooks, manner{patience: exitPatience})
	if limited.Err() != nil {
		return ctx.Err()
	}
	return err
}

// Send sends all that is waiting now, whatever the pause, and says how the webhooks then stand.
// An empty ID means every webhook.
func (sender *Sender) Send(ctx context.Context, s *store.Store, id string) ([]Webhook, error) {
	hooks, subject, err := choose(ctx, s, id)
	if err != nil {
		return nil, err
	}
	if err := audit.Record(ctx, s, audit.Webhook, "Asked to send what is waiting for "+subject); err != nil {
		return nil, err
	}
	if err := sender.sendTo(ctx, s, hooks, manner{patience: usualPatience, insists: true}); err != nil {
		return nil, err
	}
	return describeAll(ctx, s, hooks)
}

func choose(ctx context.Context, s *store.Store, id string) (hooks []*registered, subject string, err error) {
	if id == "" {
		hooks, err = readAll(ctx, s)
		return hooks, "every webhook", err
	}
	hook, err := read(ctx, s, id)
	if err != nil {
		return nil, "", err
	}
	return []*registered{hook}, hook.String(), nil
}

func (sender *Sender) sendTo(ctx context.Context, s *store.Store, hooks []*registered, m manner) error {
	errs := make([]error, len(hooks))
	var rounds sync.WaitGroup
	for i, hook := range hooks {
		rounds.Go(func() {
			turn := sender.turnOf(hook)
			select {
			case turn <- struct{}{}:
				errs[i] = sender.makeRound(ctx, s, hook, m)
				<-turn
			case <-ctx.Done():
				errs[i] = ctx.Err()
			}
		})
	}
	rounds.Wait()
	return errors.Join(errs...)
}

// Trial is what came of a test message.
type Trial struct {
	ID       string `json:"webhook_id"`
	Accepted bool   `json:"accepted"`
	Trouble  string `json:"trouble,omitempty"`
}

// Test sends a webhook one signed message that tells of no customer.
func Test(ctx context.Context, s *store.Store, id string) (Trial, error) {
	hook, err := read(ctx, s, id)
	if err != nil {
		return Trial{}, err
	}
	m, err := hook.testMessage()
	if err != nil {
		return Trial{}, err
	}
	if err := audit.Record(ctx, s, audit.Webhook, "Tested "+hook.String()); err != nil {
		return Trial{}, err
	}
	if failed := hook.post(ctx, m, usualPatience); failed != nil {
		return Trial{ID: id, Trouble: failed.why}, ctx.Err()
	}
	return Trial{ID: id, Accepted: true}, nil
}
