package cluster

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
)

// posting says that a term leads to a key.
type posting [termBytes + len(store.Key{})]byte

func postingOf(term store.Term, key store.Key) (p posting) {
	be.PutUint64(p[:], uint64(term)<<(64-store.TermBits))
	copy(p[termBytes:], key[:])
	return p
}

func (p *posting) key() store.Key { return store.Key(p[termBytes:]) }

// filing is a posting that is yet to be written.
type filing struct {
	term      store.Term
	item, ttl int32
}

// filings returns the postings of items, with those of each bucket together.
func filings(shelf store.Shelf, items []store.Item, now time.Time) []filing {
	each := func(visit func(filing)) {
		for i := range items {
			if seconds := ttl(items[i].Expires, 0, now); seconds >= 0 {
				for _, term := range items[i].Terms {
					visit(filing{term, int32(i), int32(seconds)})
				}
			}
		}
	}
	var all []filing
	if len(items) < buckets || shelf == store.Notes {
		each(func(f filing) { all = append(all, f) })
		slices.SortFunc(all, func(a, b filing) int { return cmp.Compare(a.term, b.term) })
		return all
	}
	next := make([]int, buckets+1) // a load has a million, which are quicker to count than to sort
	each(func(f filing) { next[termBucket(shelf, f.term)+1]++ })
	for i := range buckets {
		next[i+1] += next[i]
	}
	all = make([]filing, next[buckets])
	each(func(f filing) {
		place := &next[termBucket(shelf, f.term)]
		all[*place] = f
		*place++
	})
	return all
}

func (b *Backend) writePostings(
	ctx context.Context, limits timeouts, shelf store.Shelf, items []store.Item, at writeTime,
) error {
	groups := runs(filings(shelf, items, at.now), 1024, func(f *filing) int64 { return termBucket(shelf, f.term) })
	statement := "UPDATE " + postingTable(shelf) + " USING TTL ? SET cell = 0x WHERE bucket = ? AND posting IN ?"
	return each(ctx, len(groups), func(ctx context.Context, i int) error {
		// Cassandra sorts each list, and does so sooner if it is in order.
		slices.SortFunc(groups[i], func(a, b filing) int {
			return cmp.Or(cmp.Compare(a.ttl, b.ttl), cmp.Compare(a.term, b.term))
		})
		var statements []gocql.BatchEntry
		for _, group := range runs(groups[i], len(groups[i]), func(r *filing) int32 { return r.ttl }) {
			list := newBlobList(len(group), len(posting{}))
			for _, r := range group {
				one := postingOf(r.term, items[r.item].Key)
				list = list.add(one[:])
			}
			bucket := termBucket(shelf, group[0].term)
			statements = append(statements, gocql.BatchEntry{Stmt: statement, Args: []any{group[0].ttl, bucket, list}})
		}
		return b.do(ctx, limits, func(ctx context.Context, session *gocql.Session) error {
			return send(ctx, session, at.stamp, statements)
		})
	})
}

const inPostingRange = " WHERE bucket = ? AND posting >= ? AND posting < ? LIMIT ?"

var termSlicers = [...]*slicer[[]byte]{
	store.Records: blobSlicer("SELECT posting FROM postings" + inPostingRange),
	store.Notes:   blobSlicer("SELECT posting FROM note_postings" + inPostingRange),
}

// findEach asks for each term's slice of its bucket, straight from a node that holds it.
func (b *Backend) findEach(
	ctx context.Context, shelf store.Shelf, terms []store.Term, limit int,
) ([]store.Posting, error) {
	postings := make([]store.Posting, len(terms))
	return postings, each(ctx, len(terms), func(ctx context.Context, i int) error {
		first, last := postingOf(terms[i], store.Key{}), postingOf(terms[i], store.Key(afterAll))
		filed := termSlicers[shelf].between(first[:], justAfter(last[:]), oneOver(limit), termBucket(shelf, terms[i]))
		for found, err := range filed.pages(ctx, b.connection, prompt, pageSizeFor(limit)) {
			for _, one := range found {
				addHandle(&postings[i], one, limit)
			}
			if err != nil || postings[i].OverLimit {
				return err
			}
		}
		return nil
	})
}

// findNotes asks for all the terms at once.
func (b *Backend) findNotes(ctx context.Context, terms []store.Term, limit int) ([]store.Posting, error) {
	const statement = "SELECT posting FROM note_postings WHERE bucket IN ? PER PARTITION LIMIT ?"
	wanted := make([]int64, len(terms))
	for i, term := range terms {
		wanted[i] = termBucket(store.Notes, term)
	}
	filed := column[[]byte](statement, wanted, oneOver(limit))
	found, err := collect(filed.pages(ctx, b.connection, prompt, pageSizeFor(len(terms)*oneOver(limit))))
	if metTombstoneLimit(err) {
		return b.findEach(ctx, store.Notes, terms, limit)
	}
	postings := make([]store.Posting, len(terms))
	for _, one := range found {
		for i, bucket := range wanted {
			if bucket == bucketOf(store.Notes, one) {
				addHandle(&postings[i], one, limit)
			}
		}
	}
	return postings, err
}

func oneOver(limit int) int { return min(limit, noLimit-1) + 1 }

func addHandle(to *store.Posting, posting []byte, limit int) {
	to.OverLimit = len(to.Handles) == limit
	if !to.OverLimit {
		to.Handles = append(to.Handles, store.Handle(posting[termBytes:]))
	}
}
