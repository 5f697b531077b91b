package local

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"namesake/store"
	"namesake/store/parallel"
)

// Verify implements store.Backend. A file that is too damaged to open counts as one unreadable item.
// One that the system would not read is an error, and stops a repair.
func (b *Backend) Verify(ctx context.Context, termsOf store.TermsOf, repair bool) (total store.Report, _ error) {
	for _, shelf := range store.Shelves {
		report, err := b.verifyShelf(ctx, shelf, termsOf, repair)
		if err != nil {
			return total, err
		}
		if shelf == store.Notes {
			report.Records = 0
		}
		total.Add(report)
	}
	return total, nil
}

func (b *Backend) verifyShelf(
	ctx context.Context, shelf store.Shelf, termsOf store.TermsOf, repair bool,
) (report store.Report, _ error) {
	if repair {
		b.shelves[shelf].writing.Lock()
		defer b.shelves[shelf].writing.Unlock()
	}
	now, err := b.index(shelf).salvage()
	defer func() { _ = now.Close() }()
	if errors.Is(err, store.ErrDamaged) {
		report.Unreadable++
	} else if err != nil {
		return report, err
	}
	reader := rereader{shelf: shelf, termsOf: termsOf}
	for i := range now.segments {
		found, err := reader.verify(ctx, now, &now.segments[i])
		report.Add(found)
		if err != nil {
			return report, err
		}
	}
	if !repair || report.Sound() {
		return report, nil
	}
	return report, b.rebuild(ctx, now, reader, func(unreadable int) (whole bool, _ error) {
		if report.Unreadable == 0 && unreadable > 0 {
			return false, errors.New("two readings of the index differ, so nothing was repaired: check the disk")
		}
		return report.Unreadable == 0, nil
	})
}

// rereader works out again the terms of a shelf's items.
type rereader struct {
	shelf   store.Shelf
	termsOf store.TermsOf
	// convert and onRead are set for an upgrade or a rotation, in which convert also changes the item's key.
	convert func(store.Shelf, *store.Item) []byte
	onRead  func(items int)
}

// read returns the items numbered from one number up to another, with their terms.
// It gives the zero Item for one that was replaced or is damaged, and counts the latter.
func (r rereader) read(live *liveSegment, from, to int) (items []store.Item, unreadable int, _ error) {
	items, err := live.Range(from, to)
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		return nil, 0, err
	}
	if items == nil {
		items = make([]store.Item, to-from)
	}
	for i := range items {
		if !live.holds(uint32(from + i)) {
			items[i] = store.Item{}
			continue
		}
		if r.convert != nil {
			items[i].Sealed = r.convert(r.shelf, &items[i])
		}
		items[i].Terms, err = r.termsOf(r.shelf, items[i])
		if err != nil {
			items[i] = store.Item{}
			unreadable++
		}
	}
	return items, unreadable, nil
}

func (r rereader) verify(ctx context.Context, now *snapshot, live *liveSegment) (total store.Report, _ error) {
	var mu sync.Mutex
	var filed atomic.Int64
	err := parallel.Ranges(ctx, int(live.Items), func(from, to int) error {
		items, unreadable, err := r.read(live, from, to)
		if err != nil {
			return err
		}
		report := store.Report{Unreadable: unreadable}
		for i, item := range items {
			if item.Live(now.now) {
				report.Records++
			}
			found := countFiled(live, uint32(from+i), item.Terms)
			report.MissingTerms += len(item.Terms) - found
			filed.Add(int64(found))
		}
		mu.Lock()
		defer mu.Unlock()
		total.Add(report)
		return nil
	})
	if err != nil {
		return total, err
	}
	entries, err := live.CountEntries(live.holds)
	if errors.Is(err, store.ErrDamaged) {
		total.MissingTerms = max(total.MissingTerms, 1)
		return total, nil
	}
	total.StaleTerms = entries - int(filed.Load())
	return total, err
}

// countFiled counts the terms that lead to an item. Those in a damaged bucket do not.
func countFiled(live *liveSegment, number uint32, terms []store.Term) (filed int) {
	for _, term := range terms {
		if live.Files(number, term) {
			filed++
		}
	}
	return filed
}

// rebuild writes every readable item to a new index, which then takes the old one's place in one step.
// Before that, judge is told how many could not be read. The old index is deleted if it was whole, and else set aside.
func (b *Backend) rebuild(
	ctx context.Context, now *snapshot, reader rereader, judge func(unreadable int) (whole bool, _ error),
) error {
	state, err := b.journal.indexState(reader.shelf)
	if err != nil {
		return err
	}
	rebuilt := &index{folder: b.indexFolder(reader.shelf, state.Generation+1)}
	if err := rebuilt.makeWritable(); err != nil {
		return errors.Join(err, rebuilt.close())
	}
	var whole bool
	unreadable, err := reader.copyInto(ctx, now, rebuilt)
	if err == nil {
		whole, err = judge(unreadable)
	}
	if err != nil {
		return errors.Join(err, rebuilt.close(), os.RemoveAll(rebuilt.folder))
	}
	err = b.journal.changeIndexState(reader.shelf, func(s *indexState) {
		*s = indexState{s.Generation + 1, rebuilt.commits}
	})
	if err != nil { // The switch may be on disk all the same, so both indexes stay.
		return errors.Join(err, rebuilt.close())
	}
	old := b.shelves[reader.shelf].index.Swap(rebuilt)
	err = errors.Join(now.Close(), old.close())
	if whole {
		return errors.Join(err, os.RemoveAll(old.folder))
	}
	return errors.Join(err, setAside(old.folder))
}

func (r rereader) copyInto(ctx context.Context, now *snapshot, rebuilt *index) (unreadable int, _ error) {
	const batch = 1 << 16
	var failures atomic.Int64
	for i := range now.segments {
		live := &now.segments[i]
		for start := 0; start < int(live.Items); start += batch {
			items := make([]store.Item, min(batch, int(live.Items)-start))
			err := parallel.Ranges(ctx, len(items), func(from, to int) error {
				read, failed, err := r.read(live, start+from, start+to)
				failures.Add(int64(failed))
				copy(items[from:], read)
				return err
			})
			if err != nil {
				return 0, err
			}
			items = slices.DeleteFunc(items, isRemoval)
			if err := rebuilt.write(items, nil); err != nil {
				return 0, err
			}
			if r.onRead != nil {
				r.onRead(len(items))
			}
		}
	}
	return int(failures.Load()), nil
}
