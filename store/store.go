package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"namesake/matching/keys"
	"namesake/store/stored"
)

// Format is the version of everything that a store holds. A store of an earlier format is upgraded when it is
// opened, and one of a later format is refused. A new field needs no new format: see package stored.
const Format = 2

// ManifestName names a value that is not sealed. It is JSON in every format, so that any release can read it.
const ManifestName = "store/manifest"

// Store seals and keys what it is given, and keeps it on a back end. It is safe for concurrent use.
type Store struct {
	backend  Backend
	sealer   *sealer
	manifest Manifest
	place    SecretPlace
	// secrets are all that the store has had, oldest first.
	secrets   []Secret
	newSecret bool
	noteKeys  NoteKeys
	gaps      *gapsCache
}

// Manifest says what a store is, and can be read without the secret.
type Manifest struct {
	Format int    `json:"format"`
	ID     string `json:"id"`
	// Check is derived from the secret, and says nothing about it.
	Check     string `json:"check"`
	KeyScheme string `json:"key_scheme"`
	Demo      bool   `json:"demo,omitempty"`
	// Upgrading says that some of the store may still be in an earlier format.
	Upgrading bool `json:"upgrading,omitempty"`
	// RetiredChecks are those of the store's earlier secrets, oldest first, and Retired is those secrets, sealed.
	RetiredChecks []string `json:"retired_checks,omitempty"`
	Retired       []byte   `json:"retired,omitempty"`
	// Leaving is the check of a retired secret under which some of the store may still be sealed.
	Leaving string `json:"leaving,omitempty"`
}

// Encode returns the body of the manifest's value.
func (m Manifest) Encode() []byte {
	body, _ := json.Marshal(m) // It holds only plain values.
	return body
}

// Options say how to open a store.
type Options struct {
	// KeyFile is the SecretPlace. Empty means this store's file in the user's configuration folder.
	KeyFile string
	// Secret, if set, is used in place of any file.
	Secret *Secret
	// Create makes an empty back end into a store, with a new secret unless the file exists.
	Create bool
	// Demo marks a store that is created as holding invented people.
	Demo bool
	// ForLoad marks a store that is created as unfilled: see Gaps.
	ForLoad bool
	// NoteKeys re-keys the notes along with the records. Without it they keep the keys that they have.
	NoteKeys NoteKeys
	// OnUpgrade, if set, is told what share of an upgrade is done, from any goroutine.
	OnUpgrade func(done float64)
}

// Open unlocks the store on a back end, and upgrades it if it has an earlier format or key scheme.
// The Store owns the back end, and closes it if it cannot be opened.
func Open(ctx context.Context, backend Backend, options Options) (*Store, error) {
	s := newStore(backend, options)
	if err := s.unlock(ctx, options); err != nil {
		return nil, errors.Join(err, backend.Close())
	}
	return s, nil
}

func newStore(backend Backend, options Options) *Store {
	return &Store{backend: backend, noteKeys: options.NoteKeys, gaps: newGapsCache()}
}

func (s *Store) unlock(ctx context.Context, options Options) error {
	manifest, _, err := ReadManifest(ctx, s.backend)
	if errors.Is(err, ErrNoStore) && options.Create {
		if err := s.create(ctx, options); err != nil && !errors.Is(err, ErrConflict) {
			return err
		}
		manifest, _, err = ReadManifest(ctx, s.backend) // another desk may have been first
	}
	if err != nil {
		return err
	}
	if manifest.Leaving != "" {
		return errUnfinished
	}
	s.manifest = manifest
	secret, err := s.findSecret(options)
	if err != nil {
		return err
	}
	if err := s.useSecret(secret); err != nil {
		return err
	}
	s.fence()
	return s.upgrade(ctx, options.OnUpgrade)
}

func (s *Store) upgrade(ctx context.Context, progress func(done float64)) error {
	manifest := s.manifest
	if manifest.isCurrent() {
		return nil
	}
	// Schemes are numbered, and going back would have two desks undo each other's work.
	if cmp.Or(cmp.Compare(len(manifest.KeyScheme), len(keys.Scheme)), cmp.Compare(manifest.KeyScheme, keys.Scheme)) > 0 {
		return fmt.Errorf("%w (it is filed under %s, and this one knows %s)", ErrNewerFormat, manifest.KeyScheme, keys.Scheme)
	}
	if progress == nil {
		progress = func(float64) {}
	}
	progress(0)
	if err := s.bringUpToDate(ctx, progress); err != nil {
		return fmt.Errorf("upgrading the store, which goes on when it is next opened: %w", err)
	}
	progress(1)
	return nil
}

func (s *Store) create(ctx context.Context, options Options) error {
	s.manifest = Manifest{Format: Format, ID: rand.Text(), KeyScheme: keys.Scheme, Demo: options.Demo}
	if options.Secret == nil {
		var err error
		s.newSecret, err = makeSecret(options.KeyFile, s.manifest.ID)
		if err != nil {
			return fmt.Errorf("making the store's secret: %w", err)
		}
	}
	secret, err := s.findSecret(options)
	if err != nil {
		return err
	}
	s.sealer, err = newSealer([]Secret{secret}, s.manifest.ID)
	if err != nil {
		return err
	}
	s.manifest.Check = s.sealer.check
	if !options.ForLoad {
		return s.writeManifest(ctx, Absent)
	}
	unfilled, err := s.sealSwap(&Swap{Name: unfilledName, Body: stored.Encode(stored.Mark{})})
	if err != nil {
		return err
	}
	return s.writeManifest(ctx, Absent, unfilled)
}

func (s *Store) findSecret(options Options) (_ Secret, err error) {
	if options.Secret != nil {
		return *options.Secret, nil
	}
	s.place, err = placeOf(options.KeyFile, s.manifest.ID)
	if err != nil {
		return Secret{}, err
	}
	return s.place.Read()
}

// useSecret derives the keys, if the secret is the one that the manifest asks for.
func (s *Store) useSecret(secret Secret) (err error) {
	if !s.manifest.hasSecret(secret) {
		return s.manifest.refuse(secret, s.place.resolved())
	}
	retired, err := s.manifest.openRetired(secret)
	if err != nil {
		return err
	}
	s.secrets = slices.Concat(retired, []Secret{secret})
	s.sealer, err = newSealer(s.secrets, s.manifest.ID)
	return err
}

// ReadManifest returns what a back end says of its store, or ErrNoStore.
func ReadManifest(ctx context.Context, backend Backend) (manifest Manifest, _ Version, _ error) {
	value, err := backend.Value(ctx, ManifestName)
	if err != nil {
		return manifest, Absent, err
	}
	if value.Version == Absent {
		return manifest, Absent, ErrNoStore
	}
	err = json.Unmarshal(value.Body, &manifest)
	switch {
	case manifest.Format > Format:
		err = fmt.Errorf("%w (it has format %d, and this one reads %d)", ErrNewerFormat, manifest.Format, Format)
	case err != nil:
		err = fmt.Errorf("%w (its manifest cannot be read)", ErrDamaged)
	}
	return manifest, value.Version, err
}

func (s *Store) writeManifest(ctx context.Context, old Version, with ...Replacement) error {
	manifest := Replacement{Swap{Name: ManifestName, Old: old, Body: s.manifest.Encode()}, newVersion()}
	receipt, err := s.backend.Commit(ctx, Batch{Swaps: append([]Replacement{manifest}, with...)})
	if err == nil && receipt.Conflicts[0] {
		return ErrConflict
	}
	return err
}

// Manifest describes the store.
func (s *Store) Manifest() Manifest { return s.manifest }

// KeyFile returns where the secret is kept, and whether it was made just now and so needs backing up.
func (s *Store) KeyFile() (place SecretPlace, isNew bool) { return s.place.Followed(), s.newSecret }

// Backend returns what the store is kept on, for what only one kind can do, such as a backup.
func (s *Store) Backend() Backend { return s.backend }

// On returns the same store on another back end, which holds the same sealed bytes.
func (s *Store) On(backend Backend) *Store {
	same := *s
	same.backend, same.gaps = backend, newGapsCache()
	return &same
}

// Close closes the back end.
func (s *Store) Close() error { return s.backend.Close() }
