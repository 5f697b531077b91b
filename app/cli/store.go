package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime"

	"namesake/app"
	"namesake/app/serve/connect"
)

// storeOptions names the store that the flags or the environment ask for.
func (s *shell) storeOptions() app.StoreOptions {
	return app.StoreOptions{
		Location: cmp.Or(s.store, os.Getenv("NAMESAKE_STORE")),
		KeyFile:  cmp.Or(s.keyFile, os.Getenv("NAMESAKE_KEY_FILE")),
		Replica:  cmp.Or(s.replica, os.Getenv("NAMESAKE_REPLICA")),
		Token:    os.Getenv("NAMESAKE_TOKEN"), TokenFile: s.tokenFile,
		OnUpgrade: s.showUpgrade(),
	}
}

// withDesk opens the store, which must exist, for as long as use runs.
func (s *shell) withDesk(ctx context.Context, use func(context.Context, *app.Desk) error) error {
	desk, err := connect.Open(ctx, s.storeOptions())
	if err != nil {
		return err
	}
	err = use(ctx, desk)
	if err == nil && s.storeOptions().Replica != "" {
		s.warnOfUnreadyReplica(ctx, desk)
	}
	return closeAfter(desk, err)
}

// warnOfUnreadyReplica speaks up before the outage does: a command is over too soon to make the first copy.
func (s *shell) warnOfUnreadyReplica(ctx context.Context, desk statusReader) {
	if status, err := desk.Status(ctx); err == nil && status.Replica != nil && status.Replica.Synced.IsZero() {
		s.warnf("The replica cannot stand in until its first copy is made: namesake sync --from CLUSTER --store %s",
			status.Replica.Folder)
	}
}

// createDesk opens the store, creating it if need be, and tells the user of a new secret.
func (s *shell) createDesk(ctx context.Context, forLoad bool) (*app.Desk, error) {
	options := s.storeOptions()
	options.Create, options.ForLoad = true, forLoad
	desk, err := connect.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	status, err := desk.Status(ctx)
	if err != nil {
		return nil, closeAfter(desk, err)
	}
	s.warnOfNewSecret(status)
	return desk, nil
}

func (s *shell) warnOfNewSecret(status app.Status) {
	if !status.NewSecret {
		return
	}
	if app.InKeyring(status.KeyFile) {
		s.warnf(`Created the store %s, sealed with a new secret in the system keyring.
Back it up with "namesake secret copy FILE": without it the store can't be read.`, status.Location)
		return
	}
	s.warnf(`Created the store %s, sealed with a new secret:
  %s
Back that file up: without it the store can't be read. For a second desk, copy it there and name it with --key-file.`,
		status.Location, status.KeyFile)
	const othersRead = 0o044
	if info, err := os.Stat(status.KeyFile); err == nil && info.Mode()&othersRead != 0 && runtime.GOOS != "windows" {
		s.warnf("That disk has no file permissions, so other users can read the secret. Move it to one that has.")
	}
}

// closeAfter closes a desk. A failure to close outranks refused rows, which would otherwise hide it.
func closeAfter(desk *app.Desk, err error) error {
	closeErr := desk.Close()
	if closeErr != nil && errors.Is(err, errSomeRefused) {
		return closeErr
	}
	return errors.Join(err, closeErr)
}
