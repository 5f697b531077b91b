package cluster

import (
	"context"
	"hash/maphash"
	"math/bits"
	"slices"
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
	"namesake/store/parallel"
)

// Verify implements store.Backend. A posting that may belong to a write under way is neither counted nor
// removed. Other writes made meanwhile may be miscounted, but are never harmed.
func (b *Backend) Verify(ctx context.Context, termsOf store.TermsOf, repair bool) (total store.Report, _ error) {
	defer b.size.forget()
	// Every write of records that has finished has a lower stamp than this, and every one not yet listed a higher.
	at, err := b.nextWrite(ctx, prompt, allStampRows(store.Records))
	if err != nil {
		return total, err
	}
	if err := b.recordStamp(ctx, prompt, allStampRows(store.Records), at.stamp); err != nil {
		return total, err
	}
	now := at.now
	oldest := store.CursorAt(now.Add(-longestLoad))
	loads, err := members(loadListing, oldest[:], afterAll).all(ctx, b.connection, prompt)
	if err != nil {
		return total, err
	}
	horizons := [...]time.Time{store.Records: time.UnixMicro(at.stamp), store.Notes: now.Add(-longestLoad)}
	if len(loads) > 0 && store.Cursor(loads[0]).Time().Before(horizons[store.Records]) {
		horizons[store.Records] = store.Cursor(loads[0]).Time()
	}
	size, err := b.sample(ctx)
	if err != nil {
		return total, err
	}
	for _, shelf := range store.Shelves {
		v := verification{Backend: b, shelf: shelf, termsOf: termsOf, repair: repair, began: now, horizon: horizons[shelf]}
		v.seed = maphash.MakeSeed()
		v.cells = make([]uint32, 1<<min(25, max(16, bits.Len(uint(size*32)))))
		if err := v.run(ctx); err != nil {
			return total, err
		}
		total.Add(v.Report)
	}
	return total, nil
}

// verification compares one shelf's items and postings without holding either. Each posting that should exist
// adds its hash to a cell and each that does subtracts it, so only the cells left uneven need looking into.
type verification struct {
	*Backend
	store.Report
	shelf          store.Shelf
	termsOf        store.TermsOf
	repair         bool
	began, horizon time.Time

	seed  maphash.Seed
	cells []uint32
}

func (v *verification) cell(p posting) (cell *uint32, hash uint32) {
	sum := maphash.Bytes(v.seed, p[:])
	return &v.cells[sum%uint64(len(v.cells))], uint32(sum>>32) | 1
}

func (v *verification) uneven(p posting) bool {
	cell, _ := v.cell(p)
	return *cell != 0
}

func (v *verification) run(ctx context.Context) error {
	if err := v.eachItem(ctx, v.addExpected); err != nil {
		return err
	}
	err := v.eachPosting(ctx, v.shelf, func(_ context.Context, rows []postingRow) error {
		for _, row := range rows {
			cell, hash := v.cell(row.posting)
			*cell -= hash
		}
		v.MissingTerms -= len(rows)
		return nil
	})
	if err != nil || !slices.ContainsFunc(v.cells, func(cell uint32) bool { return cell != 0 }) {
		return err
	}
	if err := v.eachPosting(ctx, v.shelf, v.findStale); err != nil {
		return err
	}
	v.MissingTerms = max(0, v.MissingTerms)
	if !v.repair {
		return nil
	}
	return v.eachItem(ctx, v.writeMissing)
}

// fillTerms gives each item the terms under which it should have postings, and returns those that will not open.
func (v *verification) fillTerms(ctx context.Context, items []store.Item) (unreadable []store.Item, _ error) {
	failed := make([]bool, len(items))
	err := parallel.Ranges(ctx, len(items), func(from, to int) error {
		for i := from; i < to; i++ {
			if len(items[i].Sealed) == 0 {
				continue
			}
			terms, err := v.termsOf(v.shelf, items[i])
			failed[i] = err != nil
			if ttl(items[i].Expires, 0, v.began) >= 0 {
				items[i].Terms = terms
			}
		}
		return nil
	})
	for i := range items {
		if failed[i] {
			unreadable = append(unreadable, store.Item{Key: items[i].Key})
			items[i] = store.Item{}
		}
	}
	return unreadable, err
}

func (v *verification) eachItem(
	ctx context.Context, visit func(ctx context.Context, items, unreadable []store.Item) error,
) error {
	for items, err := range v.Scan(ctx, v.shelf) {
		var unreadable []store.Item
		if err == nil {
			unreadable, err = v.fillTerms(ctx, items)
		}
		if err == nil {
			err = visit(ctx, items, unreadable)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (v *verification) addExpected(ctx context.Context, items, unreadable []store.Item) error {
	for i := range items {
		if v.shelf == store.Records && items[i].Live(v.began) {
			v.Records++
		}
		for _, term := range items[i].Terms {
			cell, hash := v.cell(postingOf(term, items[i].Key))
			*cell += hash
		}
		v.MissingTerms += len(items[i].Terms)
	}
	v.Unreadable += len(unreadable)
	if !v.repair || len(unreadable) == 0 {
		return nil
	}
	damaged := map[store.Key]bool{} // the damage may be in a tombstone
	for _, item := range unreadable {
		damaged[item.Key] = true
	}
	return v.writeItems(ctx, bulk, v.shelf, unreadable, damaged)
}

func (v *verification) writeMissing(ctx context.Context, items, _ []store.Item) error {
	for i := range items {
		isFiled := func(term store.Term) bool { return !v.uneven(postingOf(term, items[i].Key)) }
		items[i].Terms = slices.DeleteFunc(items[i].Terms, isFiled)
	}
	stamps := stampRowsOf(v.shelf, items)
	at, err := v.nextWrite(ctx, bulk, stamps)
	if err != nil {
		return err
	}
	if err := v.recordStamp(ctx, bulk, stamps, at.stamp); err != nil {
		return err
	}
	return v.writePostings(ctx, bulk, v.shelf, items, at)
}

type postingRow struct {
	posting
	written int64
}

func (b *Backend) eachPosting(
	ctx context.Context, shelf store.Shelf, visit func(context.Context, []postingRow) error,
) error {
	var blob []byte
	scan := func(page *gocql.Iter, row *postingRow) bool {
		ok := page.Scan(&blob, &row.written)
		copy(row.posting[:], blob)
		return ok
	}
	selection := "SELECT posting, writetime(cell) FROM " + postingTable(shelf)
	place := func(row *postingRow) []byte { return row.posting[:] }
	postings := scanner[postingRow]{shelf, selection, "posting", scan, place}
	for part := range Parts {
		for rows, err := range postings.part(part).pages(ctx, b.connection, bulk, 20_000) {
			if err == nil {
				err = visit(ctx, rows)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (v *verification) findStale(ctx context.Context, rows []postingRow) error {
	rows = slices.DeleteFunc(rows, func(row postingRow) bool { return !v.uneven(row.posting) })
	keys := make([]store.Key, len(rows))
	for i := range rows {
		keys[i] = rows[i].key()
	}
	items, err := v.Get(ctx, v.shelf, keys)
	if err != nil {
		return err
	}
	if _, err := v.fillTerms(ctx, items); err != nil {
		return err
	}
	var stale []postingRow
	for i, row := range rows {
		givesPosting := func(term store.Term) bool { return postingOf(term, keys[i]) == row.posting }
		if slices.ContainsFunc(items[i].Terms, givesPosting) {
			continue
		}
		// Having been counted as one of those expected, it hid one that is missing.
		v.MissingTerms++
		if row.written < v.horizon.UnixMicro() {
			stale = append(stale, row)
		}
	}
	v.StaleTerms += len(stale)
	if !v.repair {
		return nil
	}
	// Deleting at the posting's own time spares it if it has been written again since.
	statement := "DELETE FROM " + postingTable(v.shelf) + " USING TIMESTAMP ? WHERE bucket = ? AND posting = ?"
	return each(ctx, len(stale), func(ctx context.Context, i int) error {
		return v.exec(ctx, bulk, statement, stale[i].written, bucketOf(v.shelf, stale[i].posting[:]), stale[i].posting[:])
	})
}
