package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// A rotation has these steps, and whichever one a kill interrupts, running it again goes on:
//
//  1. The next secret and a copy of the present one are kept beside it. The store still opens as it did.
//  2. The manifest names the next secret, and says which it is leaving. From here on the store opens for nobody.
//  3. The next secret takes the present one's place.
//  4. The back end seals everything again.
//  5. The manifest stops naming the old secret as one that it is leaving, in one step with the audit event.

// Resealer is a back end whose store can change its secret.
type Resealer interface {
	// Reseal replaces everything that a Resealing changes, and removes what it replaces. It keeps each version, cursor
	// and expiry, and reports nothing in the change logs. Nothing else uses the store meanwhile.
	// After a failure, or after success, it may be called again with a Resealing of the same ID.
	Reseal(ctx context.Context, resealing Resealing) error
}

// Resealing moves sealed bytes, keys and names from one secret to another. Its functions may be called from several
// goroutines, and return nil for what the old secret does not open.
type Resealing struct {
	// ID is that of no other rotation.
	ID string
	// Key returns the new key for an old one.
	Key func(Key) Key
	// Item gives an item its new key, and returns its new sealed bytes.
	Item func(item *Item) []byte
	// Entry must be given each entry of ChangeLogs only once, since those are not sealed.
	Entry func(log Log, id ID, body []byte) []byte
	Value func(name string, body []byte) (newName string, sealed []byte)
	// TermsOf takes an item that has been moved.
	TermsOf TermsOf
	// NoteLoss must be called before any damaged item is dropped.
	NoteLoss func() error
	Progress func(done float64)
}

// Rotation says where the secrets are after Rotate.
type Rotation struct {
	// Secret holds the new secret, and Retired the old one, which earlier backups need.
	Secret  SecretPlace `json:"key_file"`
	Retired SecretPlace `json:"retired_key_file,omitempty"`
	// Resumed says that an earlier run had begun the rotation.
	Resumed bool `json:"resumed"`
}

// Rotate gives the store on a back end a new secret, or finishes doing so, and logs an audit event as it ends.
// It closes the back end. progress is told what share is done, from any goroutine.
func Rotate(
	ctx context.Context, backend Backend, options Options, event LogEntry, progress func(done float64),
) (done Rotation, err error) {
	defer func() { err = errors.Join(err, backend.Close()) }()
	s := newStore(backend, options)
	s.manifest, _, err = ReadManifest(ctx, backend)
	if err != nil {
		return done, err
	}
	done.Resumed = s.manifest.Leaving != ""
	if !done.Resumed {
		if err := s.unlock(ctx, options); err != nil {
			return done, err
		}
		if err := s.beginRotation(ctx); err != nil {
			return done, err
		}
	}
	err = s.takeNextSecret(options)
	if err == nil {
		err = s.finishRotation(ctx, progress, event)
	}
	if err != nil {
		return done, fmt.Errorf("%w. The store stays shut until `namesake secret rotate` is run again", err)
	}
	done.Secret = s.place
	done.Retired, _ = s.place.findRetired(func(secret Secret) bool { return secret == s.secrets[len(s.secrets)-2] })
	return done, nil
}

func (s *Store) beginRotation(ctx context.Context) error {
	if err := s.checkSeals(ctx); err != nil {
		return fmt.Errorf("the secret was not replaced: %w", err)
	}
	manifest, version, err := ReadManifest(ctx, s.backend)
	if err != nil {
		return err
	}
	if manifest.Check != s.manifest.Check {
		return ErrOpenedBeforeRotation
	}
	next, err := s.place.resolved().prepareRotation(s.secrets)
	if err != nil {
		return fmt.Errorf("the secret was not replaced, since a new one could not be kept: %w", err)
	}
	s.manifest, err = manifest.rotated(s.secrets, next)
	if err != nil {
		return err
	}
	s.unfence()
	return s.writeManifest(ctx, version)
}

// checkSeals finds damage while it can still be repaired, or a backup restored, under the present secret.
func (s *Store) checkSeals(ctx context.Context) error {
	var plain []byte
	for _, shelf := range Shelves {
		for items, err := range s.backend.Scan(ctx, shelf) {
			for i := 0; i < len(items) && err == nil; i++ {
				plain, err = s.sealer.open(plain[:0], &items[i].Key, items[i].Sealed)
			}
			if err != nil {
				return err
			}
		}
	}
	return s.checkRenamedValues(ctx)
}

// checkRenamedValues is for the values whose names will change. One that is damaged would be left under its old name,
// and pass for absent. Any other stays as it is, and is still reported as damaged.
func (s *Store) checkRenamedValues(ctx context.Context) error {
	spaces, err := s.backend.Spaces(ctx)
	if err != nil {
		return err
	}
	for _, space := range spaces {
		for value, err := range s.backend.Values(ctx, space) {
			if err == nil && holdsID(value.Name) {
				value.Name = s.sealer.veil.showName(value.Name)
				_, err = s.openValue(value)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// takeNextSecret puts the secret that the manifest names in its place, unless it is there, and derives its keys.
func (s *Store) takeNextSecret(options Options) error {
	place, err := placeOf(options.KeyFile, s.manifest.ID)
	if err != nil {
		return err
	}
	s.place = place.resolved()
	next, err := s.place.next().Read()
	switch {
	case err == nil && s.manifest.hasSecret(next):
		if err := s.place.promote(next); err != nil {
			return err
		}
	case err != nil && !errors.Is(err, ErrNoSecret):
		return err
	}
	secret, err := s.place.Read()
	if err != nil {
		return err
	}
	return s.useSecret(secret)
}

func (s *Store) finishRotation(ctx context.Context, progress func(done float64), events ...LogEntry) error {
	backend, canReseal := s.backend.(Resealer)
	had := 1 + slices.Index(s.manifest.RetiredChecks, s.manifest.Leaving)
	if !canReseal || had == 0 {
		return errors.New("this store cannot change its secret")
	}
	old, err := newSealer(s.secrets[:had], s.manifest.ID)
	if err != nil {
		return err
	}
	s.fence()
	move := resealer{from: old, to: s.sealer}
	err = backend.Reseal(ctx, Resealing{
		ID: s.manifest.Check, Key: move.key, Item: move.item, Entry: move.entry, Value: move.value, TermsOf: s.TermsOf,
		NoteLoss: func() error { return s.NoteLoss(ctx) }, Progress: progress,
	})
	if err != nil {
		return err
	}
	return s.endRotation(ctx, events)
}

func (s *Store) endRotation(ctx context.Context, events []LogEntry) error {
	manifest, version, err := ReadManifest(ctx, s.backend)
	if err != nil || manifest.Check != s.manifest.Check || manifest.Leaving == "" { // Another desk has finished it.
		return err
	}
	sealed, err := sealEach(ctx, events, s.sealEntry)
	if err != nil {
		return err
	}
	s.unfence()
	manifest.Leaving = ""
	swap := Swap{Name: ManifestName, Old: version, Body: manifest.Encode(), Entries: sealed}
	_, err = s.backend.Commit(ctx, Batch{Swaps: []Replacement{{swap, newVersion()}}})
	return err
}

// unfence is for the process that is about to change the manifest itself.
func (s *Store) unfence() {
	if backend, isShared := s.backend.(fenced); isShared {
		backend.Fence(nil)
	}
}

// resealer has the functions of a Resealing.
type resealer struct{ from, to *sealer }

func (r resealer) key(old Key) Key { return r.to.veil.hide(r.from.veil.show(old)) }

func (r resealer) item(item *Item) []byte {
	key := r.key(item.Key)
	sealed := r.reseal(&item.Key, &key, item.Sealed)
	if sealed != nil {
		item.Key = key
	}
	return sealed
}

func (r resealer) entry(log Log, id ID, body []byte) []byte {
	if !slices.Contains(ChangeLogs, log) {
		key := r.to.entryKey(&LogEntry{Log: log, ID: id})
		return r.reseal(key, key, body)
	}
	moved, err := moveChange(log, body, r.from.veil, r.to.veil)
	if err != nil {
		return nil
	}
	return moved
}

func (r resealer) value(name string, body []byte) (string, []byte) {
	name = r.from.veil.showName(name)
	key := r.to.valueKey(name)
	return r.to.veil.hideName(name), r.reseal(key, key, body)
}

func (r resealer) reseal(oldKey, newKey *Key, sealed []byte) []byte {
	plain, opened := openWith(r.from.aead, nil, oldKey, sealed)
	if !opened {
		return nil
	}
	return r.to.seal(make([]byte, 0, len(sealed)), newKey, plain)
}
