package alerts

import (
	"context"
	"slices"

	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/onfile/news"
	"namesake/app/onfile/sources"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/store"
	"namesake/store/stored"
)

// Watcher raises and withdraws the alerts that follow from loads, cases and decisions.
// It is for its caller to run one CatchUp at a time. Other desks may be running theirs.
type Watcher struct {
	Store   *store.Store
	Checker *check.Checker
	Queue   *queue.Queue
	// previewed holds the news of unfinished loads that has been worked through, and need not be again until they end.
	previewed map[store.Version]bool
}

// CatchUp works through all that has happened since any desk last did. Every step can be repeated.
func (w *Watcher) CatchUp(ctx context.Context) error {
	if err := w.followRecords(ctx); err != nil {
		return err
	}
	if err := w.followLog(ctx, store.Notices, w.readNotice); err != nil {
		return err
	}
	return w.followLog(ctx, store.Decisions, w.readDecision)
}

func (w *Watcher) followRecords(ctx context.Context) error {
	var due, settled []*news.Batch
	previewed := map[store.Version]bool{}
	for batch, err := range news.Waiting(ctx, w.Store) {
		if err != nil {
			return err
		}
		isSettled, err := batch.IsSettled(ctx, w.Store)
		if err != nil {
			return err
		}
		if isSettled {
			settled = append(settled, batch)
		} else {
			previewed[batch.Version()] = !batch.Writing
		}
		if isSettled || !w.previewed[batch.Version()] {
			due = append(due, batch)
		}
	}
	for _, batch := range due {
		if err := w.workThrough(ctx, batch); err != nil {
			return err
		}
		if !slices.Contains(settled, batch) {
			continue
		}
		if err := batch.Drop(ctx, w.Store); err != nil {
			return err
		}
	}
	w.previewed = previewed
	return nil
}

func (w *Watcher) workThrough(ctx context.Context, batch *news.Batch) error {
	// A source may have been renamed since.
	catalog, refs := sources.NewCatalog(w.Store), make([]record.Ref, len(batch.Items))
	for i, item := range batch.Items {
		source, err := catalog.Find(ctx, item.Source)
		if err != nil {
			return err
		}
		refs[i] = record.Ref{Source: source.Name, ID: item.ID}
	}
	records, err := w.Store.Get(ctx, refs)
	if err != nil {
		return err
	}
	changes := changes{reports: refs}
	for i, r := range records {
		if r == nil {
			continue
		}
		for _, code := range risk.Reported(r) {
			if slices.Contains(batch.Items[i].Gained, code) {
				changes.events = append(changes.events, event{record: r, code: code, load: batch.Load})
			}
		}
	}
	return w.apply(ctx, &changes)
}

// followLog applies what the entries of a log have changed, from where any desk last left off.
func (w *Watcher) followLog(
	ctx context.Context, log store.Log, read func(context.Context, *store.LogEntry, *changes) error,
) error {
	name := "alerts/" + string(log)
	progress, _, err := store.Read[stored.LogProgress](ctx, w.Store, name)
	if err != nil {
		return err
	}
	var began store.Cursor
	copy(began[:], progress.Cursor)
	reached, allSettled := began, true
	var changed changes
	for entry, err := range w.Store.Entries(ctx, log, began) {
		if err != nil {
			return err
		}
		if err := read(ctx, &entry, &changed); err != nil {
			return err
		}
		allSettled = allSettled && entry.Settled
		if allSettled {
			reached = entry.Cursor()
		}
	}
	if err := w.apply(ctx, &changed); err != nil || reached == began {
		return err
	}
	// Setting another desk back only has it repeat some work.
	_, err = w.Store.Swap(ctx, name, store.AnyVersion, stored.Encode(stored.LogProgress{Cursor: reached[:]}))
	return err
}
