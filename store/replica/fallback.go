package replica

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"namesake/store"
)

// Fallback is a back end that uses a cluster while it can be reached and its replica while it cannot.
// Its Link is what notices the cluster's return.
type Fallback struct{ link *Link }

// NewFallback returns a back end over both ends of a link. Closing it closes the replica.
func NewFallback(link *Link) *Fallback { return &Fallback{link} }

// either asks the cluster, and the replica if the cluster cannot be reached.
func either[T any](f *Fallback, ask func(store.Backend) (T, error)) (none T, _ error) {
	if cluster := f.link.Cluster(); cluster != nil {
		answer, err := ask(cluster)
		if !errors.Is(err, store.ErrUnreachable) {
			return answer, err
		}
		f.link.note(err)
	}
	if err := f.link.replica.Ready(); err != nil {
		return none, fmt.Errorf("%w, and %w", store.ErrUnreachable, err)
	}
	answer, err := ask(f.link.replica)
	if errors.Is(err, store.ErrReplica) {
		err = fmt.Errorf("%w, and until it can, %w", store.ErrUnreachable, err)
	}
	return answer, err
}

// eitherSequence is either for a sequence, which cannot change sides once it has begun.
func eitherSequence[T any](f *Fallback, ask func(store.Backend) iter.Seq2[T, error]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		_, err := either(f, func(side store.Backend) (begun bool, _ error) {
			for one, err := range ask(side) {
				if err != nil && !begun {
					return begun, err
				}
				begun = true
				if !yield(one, err) {
					break
				}
			}
			return begun, nil
		})
		if err != nil {
			yield(*new(T), err)
		}
	}
}

// Put implements store.Backend.
func (f *Fallback) Put(ctx context.Context, items []store.Item, overwrite bool) (int, error) {
	return either(f, func(b store.Backend) (int, error) { return b.Put(ctx, items, overwrite) })
}

// Get implements store.Backend.
func (f *Fallback) Get(ctx context.Context, shelf store.Shelf, keys []store.Key) ([]store.Item, error) {
	return either(f, func(b store.Backend) ([]store.Item, error) { return b.Get(ctx, shelf, keys) })
}

// Scan implements store.Backend.
func (f *Fallback) Scan(ctx context.Context, shelf store.Shelf) iter.Seq2[[]store.Item, error] {
	return eitherSequence(f, func(b store.Backend) iter.Seq2[[]store.Item, error] { return b.Scan(ctx, shelf) })
}

// Count implements store.Backend.
func (f *Fallback) Count(ctx context.Context) (int, error) {
	return either(f, func(b store.Backend) (int, error) { return b.Count(ctx) })
}

// Verify implements store.Backend.
func (f *Fallback) Verify(ctx context.Context, termsOf store.TermsOf, repair bool) (store.Report, error) {
	return either(f, func(b store.Backend) (store.Report, error) { return b.Verify(ctx, termsOf, repair) })
}

// Rewrite implements store.Rewriter.
func (f *Fallback) Rewrite(ctx context.Context, upgrade store.Upgrade) error {
	_, err := either(f, func(b store.Backend) (any, error) { return nil, b.(store.Rewriter).Rewrite(ctx, upgrade) })
	return err
}

// Sweep implements store.Backend. Only the replica needs it.
func (f *Fallback) Sweep(ctx context.Context, now time.Time) error {
	return f.link.replica.Sweep(ctx, now)
}

// Commit implements store.Backend.
func (f *Fallback) Commit(ctx context.Context, batch store.Batch) (store.Receipt, error) {
	return either(f, func(b store.Backend) (store.Receipt, error) { return b.Commit(ctx, batch) })
}

// Read implements store.Backend.
func (f *Fallback) Read(
	ctx context.Context, log store.Log, from store.Cursor, backward bool,
) iter.Seq2[store.LogEntry, error] {
	return eitherSequence(f, func(b store.Backend) iter.Seq2[store.LogEntry, error] {
		return b.Read(ctx, log, from, backward)
	})
}

// Entry implements store.Backend.
func (f *Fallback) Entry(ctx context.Context, log store.Log, id store.ID) (*store.LogEntry, error) {
	return either(f, func(b store.Backend) (*store.LogEntry, error) { return b.Entry(ctx, log, id) })
}

// Trim implements store.Backend.
func (f *Fallback) Trim(ctx context.Context, log store.Log, spans ...store.Span) error {
	_, err := either(f, func(b store.Backend) (any, error) { return nil, b.Trim(ctx, log, spans...) })
	return err
}

// Now implements store.Backend.
func (f *Fallback) Now(ctx context.Context) (store.Cursor, error) {
	return either(f, func(b store.Backend) (store.Cursor, error) { return b.Now(ctx) })
}

// Value implements store.Backend.
func (f *Fallback) Value(ctx context.Context, name string) (store.Value, error) {
	return either(f, func(b store.Backend) (store.Value, error) { return b.Value(ctx, name) })
}

// Version implements store.Backend.
func (f *Fallback) Version(ctx context.Context, name string) (store.Version, error) {
	return either(f, func(b store.Backend) (store.Version, error) { return b.Version(ctx, name) })
}

// Values implements store.Backend.
func (f *Fallback) Values(ctx context.Context, prefix string) iter.Seq2[store.Value, error] {
	return eitherSequence(f, func(b store.Backend) iter.Seq2[store.Value, error] { return b.Values(ctx, prefix) })
}

// Spaces implements store.Backend.
func (f *Fallback) Spaces(ctx context.Context) ([]string, error) {
	return either(f, func(b store.Backend) ([]string, error) { return b.Spaces(ctx) })
}

// Close implements store.Backend.
func (f *Fallback) Close() error { return f.link.replica.Close() }

// View implements store.Backend.
func (f *Fallback) View(ctx context.Context, shelf store.Shelf) (store.View, error) {
	return either(f, func(b store.Backend) (store.View, error) {
		view, err := b.View(ctx, shelf)
		if err != nil || b == f.link.replica {
			return view, err
		}
		return fallbackView{view, f, shelf}, nil
	})
}

// fallbackView is a view of the cluster that the replica finishes if need be. Its handles are keys.
type fallbackView struct {
	store.View
	fallback *Fallback
	shelf    store.Shelf
}

func (v fallbackView) Find(ctx context.Context, terms []store.Term, limit int) ([]store.Posting, error) {
	return either(v.fallback, func(b store.Backend) ([]store.Posting, error) {
		if b != v.fallback.link.replica {
			return v.View.Find(ctx, terms, limit)
		}
		view, err := b.View(ctx, v.shelf)
		if err != nil {
			return nil, err
		}
		defer func() { _ = view.Close() }()
		postings, err := view.Find(ctx, terms, limit)
		for i := 0; i < len(postings) && err == nil; i++ {
			var items []store.Item
			items, err = view.Items(ctx, postings[i].Handles)
			for j, item := range items {
				postings[i].Handles[j] = store.Handle(item.Key)
			}
		}
		return postings, err
	})
}

func (v fallbackView) Items(ctx context.Context, handles []store.Handle) ([]store.Item, error) {
	return v.fallback.Get(ctx, v.shelf, store.KeysOf(handles))
}
