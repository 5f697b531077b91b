package app

import (
	"context"
	"errors"

	"namesake/app/logs/audit"
	"namesake/app/logs/retention"
	"namesake/app/onfile"
	"namesake/app/serve/access"
)

// Status describes the store.
func (d *Desk) Status(ctx context.Context) (Status, error) { return GetStatus.Ask(ctx, d, None{}) }

// GetStatus is the use case of [Desk.Status].
var GetStatus = declare(
	UseCase{
		Route: "GET /v1/status", Summary: "Describe the store, and your token",
		Roles: access.Roles, Repeatable: true, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, _ None) (Status, error) { return o.status(ctx) })

// Verify checks that records and search keys agree, and with repair makes them.
func (d *Desk) Verify(ctx context.Context, repair bool) (onfile.Verification, error) {
	return Verify.Ask(ctx, d, verifyRequest{repair})
}

type verifyRequest struct {
	Repair bool `json:"repair,omitempty"`
}

// Verify is the use case of [Desk.Verify].
var Verify = declare(
	UseCase{
		Route: "POST /v1/verify", Summary: "Check that records and search keys agree",
		Roles: operators, Limits: wholeStoreLimits,
	},
	func(ctx context.Context, o *Opened, request verifyRequest) (onfile.Verification, error) {
		found, err := o.records.Verify(ctx, request.Repair)
		found.Leftovers = found.StaleKeys > 0 && o.answering() == ClusterStore
		return found, err
	})

// AcceptLoss ends the caveat that every answer has once a repair has removed damaged records.
func (d *Desk) AcceptLoss(ctx context.Context) error { return AcceptLoss.do(ctx, d, None{}) }

// AcceptLoss is the use case of [Desk.AcceptLoss].
var AcceptLoss = declareAction(
	UseCase{
		Route: "POST /v1/verify/accept-loss", Summary: "Accept the store as whole after a repair",
		Roles: operators, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, _ None) error { return o.records.AcceptLoss(ctx) })

// Tidy removes the inquiries, cases and audit events older than the store's period, and takes them and all deleted,
// replaced and expired data out of the store's files. An open store also does so by itself, about once a day.
func (d *Desk) Tidy(ctx context.Context, options retention.Options) (retention.Kept, error) {
	return tidy.Ask(ctx, d, options)
}

var tidy = declare(
	UseCase{Route: "POST /v1/tidy", Summary: "Remove expired data", Roles: operators, Limits: wholeStoreLimits},
	func(ctx context.Context, o *Opened, options retention.Options) (retention.Kept, error) {
		return o.tidy(ctx, options)
	})

// Backup copies a local store, as it is at one moment, to a new folder that is itself a store.
func (d *Desk) Backup(ctx context.Context, folder string) error {
	return Backup.do(ctx, d, BackupRequest{folder})
}

// BackupRequest names a folder on the store's own machine.
type BackupRequest struct {
	Folder string `json:"folder"`
}

// Backup is the use case of [Desk.Backup]. No role may use it.
var Backup = declareAction(
	UseCase{Route: "POST /v1/backup", Summary: "Copy the store to a folder on its own machine", Limits: wholeStoreLimits},
	func(ctx context.Context, o *Opened, request BackupRequest) error {
		backend, isFolder := o.store.Backend().(folderBackend)
		if !isFolder {
			return errors.New("only a local store can be backed up this way: on a cluster, use `nodetool snapshot`")
		}
		if within(o.location, request.Folder) {
			return errors.New("keep a backup outside the store's folder, or the two would be lost together")
		}
		o.tidyIfDue(ctx, 0)
		event := audit.Event{Action: audit.Backup, Detail: "Copied the store to " + request.Folder}
		return audit.Around(ctx, o.store, event, func() error { return backend.Backup(request.Folder) })
	})

// folderBackend is a back end whose files are on this machine.
type folderBackend interface {
	Backup(folder string) error
	DiskBytes() (int64, error)
}
