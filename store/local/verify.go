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

// Verify implements store.Backend. A file that cannot be opened at all counts as one unreadable item.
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

func (b *Backend) verifyShelf(ctx context.Context, shelf store.Shelf, termsOf store.TermsOf, repair bool) (report store.Report, _ error) {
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
	reader := rereader{shelf, termsOf}
	for i := range now.pieces {
		found, err := reader.verify(ctx, now, &now.pieces[i])
		if report.Add(found); err != nil {
			return report, err
		}
	}
	if !repair || report.Sound() {
		return report, nil
	}
	return report, b.rebuild(ctx, now, reader)
}

// rereader works out again the terms of a shelf's items.
type rereader struct {
	shelf   store.Shelf
	termsOf store.TermsOf
}

// read returns the items numbered from one number up to another, with their terms.
// It gives the zero Item for one that was replaced or is unreadable, and counts the latter.
func (r rereader) read(p *piece, from, to int) (items []store.Item, unreadable int) {
	if items, _ = p.Range(from, to); items == nil {
		items = make([]store.Item, to-from)
	}
	for i := range items {
		var err error
		if !p.holds(uint32(from + i)) {
			items[i] = store.Item{}
		} else if items[i].Terms, err = r.termsOf(r.shelf, items[i]); err != nil {
			items[i] = store.Item{}
			unreadable++
		}
	}
	return items, unreadable
}

func (r rereader) verify(ctx context.Context, now *snapshot, p *piece) (total store.Report, _ error) {
	var mu sync.Mutex
	var filed atomic.Int64
	err := parallel.Ranges(ctx, int(p.Items), func(from, to int) error {
		var report store.Report
		var items []store.Item
		items, report.Unreadable = r.read(p, from, to)
		for i, item := range items {
			if item.Live(now.now) {
				report.Records++
			}
			found := countFiled(p, uint32(from+i), item.Terms)
			report.MissingTerms += len(item.Terms) - found
			filed.Add(int64(found))
		}
		mu.Lock()
		defer mu.Unlock()
		total.Add(report)
		return nil
	})
	if entries, damage := p.CountEntries(p.holds); damage != nil {
		total.MissingTerms = max(total.MissingTerms, 1)
	} else {
		total.StaleTerms = entries - int(filed.Load())
	}
	return total, err
}

// countFiled counts the terms that lead to an item. Those in a damaged bucket do not.
func countFiled(p *piece, number uint32, terms []store.Term) (filed int) {
	for _, term := range terms {
		if p.Files(number, term) {
			filed++
		}
	}
	return filed
}

// rebuild writes every readable item to a new index, which then takes the old one's place in one step.
func (b *Backend) rebuild(ctx context.Context, now *snapshot, reader rereader) error {
	state, err := b.journal.indexState(reader.shelf)
	if err != nil {
		return err
	}
	rebuilt := &index{folder: b.indexFolder(reader.shelf, state.Generation+1)}
	if err = reader.copyInto(ctx, now, rebuilt); err == nil {
		err = b.journal.changeIndexState(reader.shelf, func(s *indexState) { *s = indexState{s.Generation + 1, rebuilt.commits} })
	}
	unwanted := rebuilt
	if err == nil {
		unwanted = b.shelves[reader.shelf].index.Swap(rebuilt)
	}
	return errors.Join(err, now.Close(), unwanted.close(), os.RemoveAll(unwanted.folder))
}

func (r rereader) copyInto(ctx context.Context, now *snapshot, rebuilt *index) error {
	const batch = 1 << 16
	if err := rebuilt.makeWritable(); err != nil {
		return err
	}
	for i := range now.pieces {
		p := &now.pieces[i]
		for start := 0; start < int(p.Items); start += batch {
			items := make([]store.Item, min(batch, int(p.Items)-start))
			err := parallel.Ranges(ctx, len(items), func(from, to int) error {
				read, _ := r.read(p, start+from, start+to)
				copy(items[from:], read)
				return nil
			})
			if err == nil {
				err = rebuilt.write(slices.DeleteFunc(items, isRemoval), nil)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
