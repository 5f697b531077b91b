package cluster

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/gocql/gocql"

	"namesake/store"
)

// Each value is a partition, so swaps of different names never contend. A listing for each space has the names.
const spaceListing = "spaces"

func nameListing(name string) string { return "names/" + store.SpaceOf(name) }

// newRemovedVersion is what a value has from its removal until a day after that removal's entries are logged.
// Absent would not say which of two removals was made.
func newRemovedVersion() store.Version {
	return store.AnyVersion - 1 - store.Version(rand.Int64N(1<<62))
}

// visible returns a row's version as the store is to see it.
func visible(version store.Version) store.Version { return max(version, store.Absent) }

func (b *Backend) swapAll(ctx context.Context, swaps []store.Replacement, conflicts []bool) error {
	if len(swaps) == 0 {
		return nil
	}
	// Swaps of one name go in their order.
	var names []string
	places := map[string][]int{}
	for i, swap := range swaps {
		places[swap.Name] = append(places[swap.Name], i)
		if len(places[swap.Name]) == 1 {
			names = append(names, swap.Name)
		}
	}
	change := store.LogEntry{Log: store.ValueChanges, ID: store.NewID(), Body: store.PackNames(names)}
	return b.announced(ctx, change, len(names), func(ctx context.Context, n int, a *announcement) (err error) {
		for _, i := range places[names[n]] {
			if len(swaps[i].Entries) > 0 {
				conflicts[i], err = b.swapWithEntries(ctx, a, swaps[i])
			} else {
				conflicts[i], err = b.swap(ctx, a, swaps[i])
			}
			if err != nil {
				break
			}
		}
		return err
	})
}

func (b *Backend) swap(ctx context.Context, a *announcement, r store.Replacement) (conflict bool, _ error) {
	replaceAny := r.Old == store.AnyVersion
	if replaceAny {
		r.Old = store.Absent
	}
	for {
		if r.Old != store.Absent {
			if _, err := b.keepPromiseIfDue(ctx, promiseRow(r.Name, r.Old), gocql.Quorum); err != nil {
				return false, err
			}
		}
		if r.Old == store.Absent && visible(r.New) != store.Absent {
			if err := b.listOnce(ctx, spaceListing, []byte(store.SpaceOf(r.Name))); err != nil {
				return false, err
			}
			if err := b.list(ctx, nameListing(r.Name), []byte(r.Name)); err != nil {
				return false, err
			}
		}
		found, err := b.compareAndSwap(ctx, a, &r)
		if err != nil || found == r.Old {
			return false, err
		}
		if !replaceAny && visible(found) != visible(r.Old) {
			return true, nil
		}
		r.Old = found
	}
}

func valueQuery(name string) query[store.Value] {
	return query[store.Value]{
		"SELECT name, version, body FROM named_values WHERE name = ?", []any{name},
		func(page *gocql.Iter, v *store.Value) bool { return page.Scan(&v.Name, (*int64)(&v.Version), &v.Body) },
	}
}

// Value implements store.Backend.
func (b *Backend) Value(ctx context.Context, name string) (store.Value, error) {
	found, err := valueQuery(name).few(ctx, b.connection, prompt)
	if len(found) == 0 {
		return store.Value{Name: name}, err
	}
	found[0].Version = visible(found[0].Version)
	return found[0], nil
}

// Version implements store.Backend.
func (b *Backend) Version(ctx context.Context, name string) (store.Version, error) {
	found, err := column[int64]("SELECT version FROM named_values WHERE name = ?", name).few(ctx, b.connection, prompt)
	if len(found) == 0 {
		return store.Absent, err
	}
	return visible(store.Version(found[0])), nil
}

// Values implements store.Backend.
func (b *Backend) Values(ctx context.Context, prefix string) iter.Seq2[store.Value, error] {
	return store.Flatten(b.valuePages(ctx, prefix), func(page []store.Value) ([]store.Value, error) { return page, nil })
}

func (b *Backend) valuePages(ctx context.Context, prefix string) iter.Seq2[[]store.Value, error] {
	return func(yield func([]store.Value, error) bool) {
		listed := members(nameListing(prefix), []byte(prefix), slices.Concat([]byte(prefix), afterAll))
		for names, err := range listed.pages(ctx, b.connection, prompt, 256) {
			values := make([]store.Value, len(names))
			if err == nil {
				err = each(ctx, len(names), func(ctx context.Context, i int) (err error) {
					values[i], err = b.Value(ctx, string(names[i]))
					return err
				})
			}
			values = slices.DeleteFunc(values, func(value store.Value) bool { return value.Version == store.Absent })
			if !yield(values, err) || err != nil {
				return
			}
		}
	}
}

// Spaces implements store.Backend.
func (b *Backend) Spaces(ctx context.Context) (spaces []string, _ error) {
	listed, err := members(spaceListing, []byte{0}, afterAll).all(ctx, b.connection, prompt)
	for _, space := range listed {
		spaces = append(spaces, string(space))
	}
	return spaces, err
}
