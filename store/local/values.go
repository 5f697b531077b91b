package local

import (
	"bytes"
	"context"
	"iter"
	"strings"

	"go.etcd.io/bbolt"

	"namesake/store"
)

// Each space has a bucket of its own, so that writing a small value never rewrites a large neighbor.
// A value is kept as its version, then its body.
const valueBucketPrefix = "values:"

func valueBucket(name string) []byte { return []byte(valueBucketPrefix + store.SpaceOf(name)) }

func heldValue(version store.Version, body []byte) []byte {
	return append(be.AppendUint64(nil, uint64(version)), body...)
}

func versionOf(held []byte) store.Version {
	if held == nil {
		return store.Absent
	}
	return store.Version(be.Uint64(held))
}

func valueOf(name string, held []byte) store.Value {
	return store.Value{Name: name, Version: versionOf(held), Body: bytes.Clone(held[min(8, len(held)):])}
}

func swap(tx *bbolt.Tx, r *store.Replacement) (conflict bool, _ error) {
	bucket, err := tx.CreateBucketIfNotExists(valueBucket(r.Name))
	if err != nil {
		return false, err
	}
	switch name := []byte(r.Name); {
	case !r.Allowed(versionOf(bucket.Get(name))):
		return true, nil
	case r.New == store.Absent:
		return false, bucket.Delete(name)
	default:
		return false, bucket.Put(name, heldValue(r.New, r.Body))
	}
}

// Value implements store.Backend.
func (b *Backend) Value(_ context.Context, name string) (store.Value, error) {
	value := store.Value{Name: name}
	err := b.journal.view(valueBucket(name), func(bucket *bbolt.Bucket) error {
		value = valueOf(name, bucket.Get([]byte(name)))
		return nil
	})
	return value, err
}

// Version implements store.Backend.
func (b *Backend) Version(_ context.Context, name string) (version store.Version, err error) {
	err = b.journal.view(valueBucket(name), func(bucket *bbolt.Bucket) error {
		version = versionOf(bucket.Get([]byte(name)))
		return nil
	})
	return version, err
}

// Values implements store.Backend.
func (b *Backend) Values(ctx context.Context, prefix string) iter.Seq2[store.Value, error] {
	return paged(ctx, []byte(prefix), func(from []byte, size int) (page []store.Value, last []byte, err error) {
		if string(from) == prefix { // a page starts after its key, and the prefix may be a name itself
			value, err := b.Value(ctx, prefix)
			if err != nil {
				return nil, nil, err
			}
			if value.Version != store.Absent {
				page = append(page, value)
			}
		}
		last, err = b.journal.page(valueBucket(prefix), from, false, size, func(key, held []byte) bool {
			name := string(key)
			if strings.HasPrefix(name, prefix) {
				page = append(page, valueOf(name, held))
			}
			return strings.HasPrefix(name, prefix)
		})
		return page, last, err
	})
}

// Spaces implements store.Backend.
func (b *Backend) Spaces(context.Context) (spaces []string, err error) {
	err = b.journal.view(stateBucket, func(state *bbolt.Bucket) error {
		return state.Tx().ForEach(func(name []byte, _ *bbolt.Bucket) error {
			if space, isValues := strings.CutPrefix(string(name), valueBucketPrefix); isValues {
				spaces = append(spaces, space)
			}
			return nil
		})
	})
	return spaces, err
}
