package store

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"

	"namesake/matching/keys"
)

// Format is the version of everything that a store holds. A store of a later format is refused.
const Format = 1

// ManifestName names the one value that is not sealed.
const ManifestName = "store/manifest"

// Store seals and keys what it is given, and keeps it on a back end. It is safe for concurrent use.
type Store struct {
	backend   Backend
	sealer    *sealer
	manifest  Manifest
	keyFile   string
	newSecret bool
	noteKeys  NoteKeys
}

// Manifest says what a store is, and can be read without the secret.
type Manifest struct {
	Format int    `json:"format"`
	ID     string `json:"id"`
	// Check is derived from the secret, and says nothing about it.
	Check     string `json:"check"`
	KeyScheme string `json:"key_scheme"`
	Demo      bool   `json:"demo,omitempty"`
}

// Options say how to open a store.
type Options struct {
	// KeyFile holds the secret. Empty means this store's file in the user's configuration folder.
	KeyFile string
	// Secret, if set, is used in place of any file.
	Secret *Secret
	// Create makes an empty back end into a store, with a new secret unless the file exists.
	Create bool
	// Demo marks a store that is created as holding invented people.
	Demo bool
	// ForLoad marks a store that is created as not yet Filled.
	ForLoad bool
	// NoteKeys re-keys the notes along with the records. Without it they keep the keys that they have.
	NoteKeys NoteKeys
}

// Open unlocks the store on a back end, and re-keys it if it was filed under another key scheme.
// The Store owns the back end, and closes it if it cannot be opened.
func Open(ctx context.Context, backend Backend, options Options) (*Store, error) {
	s := &Store{backend: backend, keyFile: options.KeyFile, noteKeys: options.NoteKeys}
	if err := s.unlock(ctx, options); err != nil {
		return nil, errors.Join(err, backend.Close())
	}
	return s, nil
}

func (s *Store) unlock(ctx context.Context, options Options) error {
	manifest, version, err := ReadManifest(ctx, s.backend)
	if errors.Is(err, ErrNoStore) && options.Create {
		if err := s.create(ctx, options); err != nil && !errors.Is(err, ErrConflict) {
			return err
		}
		manifest, version, err = ReadManifest(ctx, s.backend) // another desk may have been first
	}
	if err != nil {
		return err
	}
	s.manifest = manifest
	if err := s.deriveKeys(options, false); err != nil {
		return err
	}
	if s.sealer.check != manifest.Check {
		return fmt.Errorf("%w: %s belongs to another store. Name the right file with --key-file", ErrWrongSecret, s.keyFile)
	}
	if manifest.KeyScheme == keys.Scheme {
		return nil
	}
	return s.rekey(ctx, version)
}

func (s *Store) create(ctx context.Context, options Options) error {
	s.manifest = Manifest{Format: Format, ID: rand.Text(), KeyScheme: keys.Scheme, Demo: options.Demo}
	if err := s.deriveKeys(options, true); err != nil {
		return err
	}
	s.manifest.Check = s.sealer.check
	if !options.ForLoad {
		return s.writeManifest(ctx, Absent)
	}
	unfilled, err := s.sealSwap(&Swap{Name: unfilledName, Body: []byte{1}})
	if err != nil {
		return err
	}
	return s.writeManifest(ctx, Absent, unfilled)
}

func (s *Store) deriveKeys(options Options, create bool) (err error) {
	if options.Secret != nil {
		s.sealer, err = newSealer(*options.Secret, s.manifest.ID)
		return err
	}
	if options.KeyFile == "" {
		if s.keyFile, err = defaultKeyFile(s.manifest.ID); err != nil {
			return err
		}
	}
	if create {
		if s.newSecret, err = makeSecret(s.keyFile); err != nil {
			return fmt.Errorf("making the store's secret: %w", err)
		}
	}
	secret, err := readSecret(s.keyFile)
	if err == nil {
		s.sealer, err = newSealer(secret, s.manifest.ID)
	}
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
	body, err := json.Marshal(s.manifest)
	if err != nil {
		return err
	}
	manifest := Replacement{Swap{Name: ManifestName, Old: old, Body: body}, newVersion()}
	receipt, err := s.backend.Commit(ctx, Batch{Swaps: append([]Replacement{manifest}, with...)})
	if err == nil && receipt.Conflicts[0] {
		return ErrConflict
	}
	return err
}

// Manifest describes the store.
func (s *Store) Manifest() Manifest { return s.manifest }

// KeyFile returns the path of the secret, and whether it was made just now and so needs backing up.
func (s *Store) KeyFile() (path string, isNew bool) { return s.keyFile, s.newSecret }

// Backend returns what the store is kept on, for what only one kind can do, such as a backup.
func (s *Store) Backend() Backend { return s.backend }

// On returns the same store on another back end, which holds the same sealed bytes.
func (s *Store) On(backend Backend) *Store {
	same := *s
	same.backend = backend
	return &same
}

// Close closes the back end.
func (s *Store) Close() error { return s.backend.Close() }
