package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"namesake/app/logs/audit"
	"namesake/store"
	"namesake/store/cluster"
	"namesake/store/replica"
)

// The secret is for whoever holds it to look after, so these are no use cases, and a service has no route for them.

// Keyring as a StoreOptions.KeyFile keeps the secret in the system keyring.
const Keyring = store.Keyring

// InKeyring says whether a key file's name stands for an entry of the system keyring.
func InKeyring(keyFile string) bool { return store.SecretPlace(keyFile).InKeyring() }

// RotateSecret gives a store a new secret, or finishes doing so. progress hears what share is done, from any goroutine.
func RotateSecret(ctx context.Context, options StoreOptions, progress func(done float64)) (store.Rotation, error) {
	event, err := audit.Event{Action: audit.Secret, Detail: "Replaced the store's secret"}.Entry(ctx)
	if err != nil {
		return store.Rotation{}, err
	}
	options.Create = false
	backend, err := openUnreplicated(ctx, options)
	if err != nil {
		return store.Rotation{}, err
	}
	return store.Rotate(ctx, backend, options.forStore(), event, progress)
}

func openUnreplicated(ctx context.Context, options StoreOptions) (store.Backend, error) {
	if IsCluster(options.Location) {
		return dialCluster(ctx, options.Location, cluster.Options{})
	}
	folder, err := openFolder(options)
	if err != nil {
		return nil, sayToClose(err)
	}
	copied, err := replica.Of(ctx, folder)
	if copied != nil {
		err = fmt.Errorf("%w, then run `namesake sync` with the new secret", ErrReplica)
	}
	if err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return folder, nil
}

func sayToClose(err error) error {
	if errors.Is(err, ErrInUse) {
		return fmt.Errorf("%w: close the window or stop the service first", ErrInUse)
	}
	return err
}

// MoveSecret moves a store's secret into the system keyring, or back to its file, and returns where it is then.
func MoveSecret(ctx context.Context, options StoreOptions, toKeyring bool) (keyFile string, err error) {
	options.Create, options.Replica = false, ""
	o, err := OpenStore(ctx, options)
	if err != nil {
		return "", sayToClose(err)
	}
	defer func() { err = errors.Join(err, o.Close()) }()
	if InKeyring(o.KeyFile()) == toKeyring {
		return o.KeyFile(), nil
	}
	move, detail := o.store.MoveSecretToFile, "Moved a copy of the secret from the system keyring to a file"
	if toKeyring {
		move, detail = o.store.MoveSecretToKeyring, "Moved a copy of the secret from a file to the system keyring"
	}
	if err := move(); err != nil {
		return "", err
	}
	return o.KeyFile(), audit.Record(ctx, o.store, audit.Secret, detail)
}

// CopySecret writes the secret of the store that a status describes to a new file.
func CopySecret(status Status, path string) error {
	if status.KeyFile == "" {
		return errors.New("a service does not give out its store's secret: run this where the service runs")
	}
	if !IsCluster(status.Location) && within(status.Location, path) {
		return errSecretInStore
	}
	secret, err := store.SecretPlace(status.KeyFile).Read()
	if err != nil {
		return err
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return err
	}
	// Making the folder could put the copy on this disk, where another should have been mounted.
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("there is no folder %s to put the copy in: make or mount it first", filepath.Dir(path))
	}
	return store.SecretPlace(path).Keep(secret)
}
