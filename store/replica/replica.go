// Package replica keeps a local copy of a cluster, and answers from it when the cluster cannot.
//
// A replica holds the cluster's own sealed bytes, versions and times of recording, so the same secret opens
// both, and a cursor or a version from one is good on the other.
package replica

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"namesake/store"
	"namesake/store/local"
)

// stateName is in the store's own space, which is never copied.
const (
	ownSpace  = "store/"
	stateName = ownSpace + "replica"
)

// ErrIncomplete says that a replica would miss records if it answered.
var ErrIncomplete = errors.New("this replica's first copy is not finished: run `namesake sync`")

// State is how far a replica has come.
type State struct {
	// Source is the cluster's address, without credentials.
	Source string
	// Synced is when the replica last had everything that the cluster had. It is zero until the first copy ends.
	Synced time.Time
	// Copy is set while the whole cluster is being copied.
	Copy *Copy
	// Cursors say how far each of the cluster's logs has been read, and each outbox sent.
	Cursors map[store.Log]store.Cursor
}

// Copy is how far a copy has come.
type Copy struct {
	// Parts counts the token ranges that are done, through one shelf after another.
	Parts int
	// Again says that the replica was not empty, and may hold what the cluster no longer does.
	Again bool
}

// Backend is a local back end that only a Follower may change. What a check writes waits in its outbox.
type Backend struct {
	*local.Backend
	// OnSent, if set, is told of the notes that have just reached the cluster. If it fails, they are sent again.
	OnSent func(ctx context.Context, cluster *store.Store, notes []store.Note) error

	state atomic.Pointer[State]
	// isShut is set once the cluster is known to have left the secret that the replica was opened with.
	isShut atomic.Bool
}

// Of returns the replica in a local back end, or nil if that is not one.
func Of(ctx context.Context, folder *local.Backend) (*Backend, error) {
	value, err := folder.Value(ctx, stateName)
	if err != nil || value.Version == store.Absent {
		return nil, err
	}
	state, err := decodeState(value.Body)
	if err != nil {
		return nil, err
	}
	folder.TrustMachineClock()
	b := &Backend{Backend: folder}
	b.state.Store(&state)
	return b, nil
}

// Make returns the replica of a store that is in a local back end, making it if the back end is empty.
func Make(ctx context.Context, folder *local.Backend, source string, of store.Manifest) (*Backend, error) {
	manifest, _, err := store.ReadManifest(ctx, folder)
	if errors.Is(err, store.ErrNoStore) {
		manifest = of
		err = writeValues(ctx, folder, unsealed(store.ManifestName, of.Encode()), stateSwap(&State{Source: source}))
	}
	if err != nil {
		return nil, err
	}
	b, err := Of(ctx, folder)
	if err == nil && (b == nil || manifest.ID != of.ID) {
		return nil, anotherStore(folder)
	}
	return b, err
}

func anotherStore(folder *local.Backend) error {
	return fmt.Errorf("%s holds another store, not a replica of this cluster: name an empty folder", folder.Folder())
}

// writeValues takes one commit, so all are written or none.
func writeValues(ctx context.Context, folder *local.Backend, values ...store.Replacement) error {
	_, err := folder.Commit(ctx, store.Batch{Swaps: values})
	return err
}

func unsealed(name string, body []byte) store.Replacement {
	return store.Replacement{Swap: store.Swap{Name: name, Old: store.AnyVersion, Body: body}, New: 1}
}

// State returns how far the replica has come. The caller must not change it.
func (b *Backend) State() *State { return b.state.Load() }

// Ready returns ErrIncomplete until the first copy ends, or why the replica may no longer answer.
func (b *Backend) Ready() error {
	if b.isShut.Load() {
		return store.ErrOpenedBeforeRotation
	}
	if b.State().Synced.IsZero() {
		return ErrIncomplete
	}
	return nil
}

// Put refuses, since the next sync could not tell the load from damage.
func (b *Backend) Put(context.Context, []store.Item, bool) (int, error) { return 0, store.ErrReplica }

// View implements store.Backend.
func (b *Backend) View(ctx context.Context, shelf store.Shelf) (store.View, error) {
	if err := b.Ready(); err != nil {
		return nil, err
	}
	return b.Backend.View(ctx, shelf)
}

// Verify implements store.Backend. After a repair that lost items, the next sync copies everything again.
func (b *Backend) Verify(ctx context.Context, termsOf store.TermsOf, repair bool) (store.Report, error) {
	report, err := b.Backend.Verify(ctx, termsOf, false)
	if err != nil || !repair || report.Sound() {
		return report, err
	}
	if report.Unreadable > 0 {
		if err := b.copyAgain(ctx); err != nil {
			return report, err
		}
	}
	return b.Backend.Verify(ctx, termsOf, true)
}

// copyAgain keeps the replica from answering until the next sync has copied everything.
func (b *Backend) copyAgain(ctx context.Context) error {
	state := *b.State()
	state.Synced, state.Copy = time.Time{}, nil
	if err := writeValues(ctx, b.Backend, stateSwap(&state)); err != nil {
		return err
	}
	b.state.Store(&state)
	return nil
}
