package app

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"namesake/app/serve/webhooks"
	"namesake/store"
)

// AddWebhook registers an address for a bank's notices, or fails with webhooks.ErrRegistration.
func (d *Desk) AddWebhook(ctx context.Context, registration webhooks.Registration) (webhooks.Keyed, error) {
	return AddWebhook.Ask(ctx, d, registration)
}

// AddWebhook is the use case of [Desk.AddWebhook].
var AddWebhook = declare(
	UseCase{
		Route: "POST /v1/webhooks", Summary: "Register an address for a bank's notices",
		Roles: operators, NeedsStoreItself: true, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, registration webhooks.Registration) (webhooks.Keyed, error) {
		return webhooks.Add(ctx, o.store, registration)
	})

// Webhooks describes each webhook and what is waiting for it, oldest first.
func (d *Desk) Webhooks(ctx context.Context) ([]webhooks.Webhook, error) {
	return ListWebhooks.Ask(ctx, d, None{})
}

// ListWebhooks is the use case of [Desk.Webhooks].
var ListWebhooks = declare(
	UseCase{Route: "GET /v1/webhooks", Summary: "List webhooks", Roles: operators, Unmasked: true},
	func(ctx context.Context, o *Opened, _ None) ([]webhooks.Webhook, error) {
		return webhooks.List(ctx, o.store)
	})

type webhookRequest struct {
	ID string `json:"webhook_id,omitempty"`
}

// TestWebhook sends a test message. A receiver's failure is in the result, and is no error.
func (d *Desk) TestWebhook(ctx context.Context, id string) (webhooks.Trial, error) {
	return testWebhook.Ask(ctx, d, webhookRequest{id})
}

var testWebhook = declare(
	UseCase{
		Route: "POST /v1/webhooks/test", Summary: "Send a webhook a test message",
		Roles: operators, NeedsStoreItself: true, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, request webhookRequest) (webhooks.Trial, error) {
		return webhooks.Test(ctx, o.store, request.ID)
	})

// SendWebhooks sends now what is waiting for a webhook or, with no ID, for every one. It says how they then stand.
func (d *Desk) SendWebhooks(ctx context.Context, id string) ([]webhooks.Webhook, error) {
	return sendWebhooks.Ask(ctx, d, webhookRequest{id})
}

var sendWebhooks = declare(
	UseCase{
		Route: "POST /v1/webhooks/send", Summary: "Send the notices that are waiting",
		Roles: operators, Limits: wholeStoreLimits, NeedsStoreItself: true, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, request webhookRequest) ([]webhooks.Webhook, error) {
		s, err := o.storeItself()
		if err != nil {
			return nil, err
		}
		return o.sender.Send(ctx, s, request.ID)
	})

// RekeyWebhook replaces a webhook's secret. The old one also signs for webhooks.FormerSecretLife.
func (d *Desk) RekeyWebhook(ctx context.Context, id string) (webhooks.Keyed, error) {
	return rekeyWebhook.Ask(ctx, d, webhookRequest{id})
}

var rekeyWebhook = declare(
	UseCase{
		Route: "POST /v1/webhooks/rekey", Summary: "Replace a webhook's secret",
		Roles: operators, NeedsStoreItself: true, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, request webhookRequest) (webhooks.Keyed, error) {
		return webhooks.Rekey(ctx, o.store, request.ID)
	})

// RemoveWebhook ends a webhook and says how it stood, or fails with webhooks.ErrWaiting.
func (d *Desk) RemoveWebhook(ctx context.Context, removal webhooks.Removal) (webhooks.Webhook, error) {
	return removeWebhook.Ask(ctx, d, removal)
}

var removeWebhook = declare(
	UseCase{
		Route: "POST /v1/webhooks/remove", Summary: "Remove a webhook",
		Roles: operators, NeedsStoreItself: true, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, removal webhooks.Removal) (webhooks.Webhook, error) {
		return webhooks.Remove(ctx, o.store, removal)
	})

// storeItself never falls back to a replica, whose log has its own order, so an outage cannot move a webhook's place.
func (c *connection) storeItself() (*store.Store, error) {
	if c.link == nil {
		return c.store, nil
	}
	cluster := c.link.Cluster()
	if cluster == nil {
		return nil, c.errReadOnly()
	}
	return c.store.On(cluster), nil
}

func (o *Opened) webhooksJob() job {
	return job{
		name: "webhooks", failure: "Notices could not be sent to webhooks", every: 2 * time.Second, afterChanges: true,
		run: o.startSending, runAtExit: o.sendBeforeExit,
	}
}

func (o *Opened) startSending(ctx context.Context) error {
	s, err := o.storeItself()
	if err != nil {
		return err
	}
	return o.sender.Start(ctx, s, o.upkeep.running.Go)
}

// sendBeforeExit tells whoever ran the command of what it leaves waiting.
func (o *Opened) sendBeforeExit(ctx context.Context) error {
	s, err := o.storeItself()
	if err != nil {
		return err
	}
	if err := o.sender.SendBeforeExit(ctx, s); err != nil {
		return err
	}
	status, err := webhooks.StatusOf(ctx, s)
	if status != nil && status.Waiting > 0 {
		slog.Warn("Some alerts or case outcomes have yet to reach a bank's webhook. See `namesake webhooks list`.")
	}
	return err
}

func (o *Opened) describeWebhooks(ctx context.Context, status *Status) (err error) {
	status.Webhooks, err = webhooks.StatusOf(ctx, o.store)
	if errors.Is(err, ErrDamaged) { // Checks go on without webhooks, and they need the status.
		status.Troubles = append(status.Troubles, "The webhooks cannot be read: "+err.Error()+".")
		return nil
	}
	return err
}
