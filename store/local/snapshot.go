package local

import (
	"context"
	"encoding/binary"
	"errors"
	"iter"
	"time"

	"github.com/RoaringBitmap/roaring/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"

	"namesake/store"
	"namesake/store/local/segment"
)

// snapshot is an index at one moment. It implements store.View.
type snapshot struct {
	reader *scorch.IndexSnapshot
	pieces []piece
	now    time.Time
}

// piece is a segment less the items that later ones replaced.
type piece struct {
	*segment.Segment
	replaced *roaring.Bitmap
}

func (p *piece) holds(number uint32) bool { return p.replaced == nil || !p.replaced.Contains(number) }

func (p *piece) size() int {
	if p.replaced == nil {
		return int(p.Items)
	}
	return int(p.Items - p.replaced.GetCardinality())
}

func (p *piece) hasExpired(now time.Time) bool { return store.Expired(uint32(p.FirstExpiry), now) }

// snapshot fails if any part of the index could not be opened.
func (x *index) snapshot() (*snapshot, error) {
	s, err := x.salvage()
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// salvage returns what can be read of the index, and why that is not all.
func (x *index) salvage() (*snapshot, error) {
	x.mu.RLock()
	defer x.mu.RUnlock()
	s, err := x.readablePieces()
	return s, graver(x.failure, err)
}

// readablePieces leaves out the segments that could not be opened, and says why. The caller holds mu.
func (x *index) readablePieces() (_ *snapshot, failure error) {
	s := &snapshot{now: time.Now()}
	if x.engine == nil {
		return s, nil
	}
	reader, err := x.engine.Reader()
	if err != nil {
		return s, err
	}
	s.reader = reader.(*scorch.IndexSnapshot)
	s.pieces = make([]piece, 0, len(s.reader.Segments()))
	for _, held := range s.reader.Segments() {
		p := piece{segment.Of(held.Segment()), held.Deleted()}
		if p.Broken() != nil {
			failure = graver(failure, p.Broken())
			continue
		}
		s.pieces = append(s.pieces, p)
	}
	return s, failure
}

// graver picks one of two failures. Any other outranks damage, which would let a repair go on without the file.
func graver(first, second error) error {
	if first == nil || second != nil && errors.Is(first, store.ErrDamaged) {
		return second
	}
	return first
}

func (s *snapshot) Close() error {
	reader := s.reader
	s.reader, s.pieces = nil, nil
	if reader == nil {
		return nil
	}
	return reader.Close()
}

func (s *snapshot) Size() (size int) {
	for i := range s.pieces {
		size += s.pieces[i].size() - int(s.pieces[i].Tombstones)
	}
	return max(size, 0)
}

func (s *snapshot) HasStalePostings() bool { return false }

func handleOf(piece int, number uint32) (handle store.Handle) {
	binary.BigEndian.PutUint64(handle[:], uint64(piece)<<32|uint64(number))
	return handle
}

func (s *snapshot) item(handle store.Handle) (store.Item, error) {
	return s.pieces[binary.BigEndian.Uint32(handle[:])].Item(binary.BigEndian.Uint32(handle[4:]))
}

func (s *snapshot) Find(_ context.Context, terms []store.Term, limit int) ([]store.Posting, error) {
	postings := make([]store.Posting, len(terms))
	return postings, s.findInto(postings, terms, limit, nil)
}

// findInto adds to postings the live items under each term, apart from any that are hidden.
func (s *snapshot) findInto(
	postings []store.Posting, terms []store.Term, limit int, hidden func(store.Key) bool,
) error {
	const usual = 4 // handles a term; room for that many comes from one allocation
	var room []store.Handle
	var failure error
	for i := range s.pieces {
		p := &s.pieces[i]
		mustRead := hidden != nil || p.hasExpired(s.now)
		err := p.Find(terms, func(place int, number uint32) bool {
			if !p.holds(number) || mustRead && !s.shows(p, number, hidden, &failure) {
				return true
			}
			posting := &postings[place]
			posting.OverLimit = len(posting.Handles) == limit
			if posting.OverLimit {
				return false
			}
			if posting.Handles == nil {
				if len(room) == 0 {
					room = make([]store.Handle, 16*usual)
				}
				posting.Handles, room = room[:0:usual], room[usual:]
			}
			posting.Handles = append(posting.Handles, handleOf(i, number))
			return true
		})
		if err != nil {
			return err
		}
	}
	return failure
}

func (s *snapshot) shows(p *piece, number uint32, hidden func(store.Key) bool, failure *error) bool {
	item, err := p.Item(number)
	if err != nil {
		*failure = err
	}
	return item.Live(s.now) && (hidden == nil || !hidden(item.Key))
}

func (s *snapshot) Items(_ context.Context, handles []store.Handle) (_ []store.Item, err error) {
	items := make([]store.Item, len(handles))
	for i, handle := range handles {
		items[i], err = s.item(handle)
		if err != nil {
			return nil, err
		}
	}
	return items, nil
}

// locate visits the item under each key that has one.
func (s *snapshot) locate(keys []store.Key, visit func(place int, p *piece, number uint32) error) error {
	var failure error
	for i := range s.pieces {
		p := &s.pieces[i]
		err := p.Locate(keys, func(place int, number uint32) {
			if failure == nil && p.holds(number) {
				failure = visit(place, p, number)
			}
		})
		if err != nil {
			return err
		}
	}
	return failure
}

// get returns copies of the items under keys.
func (s *snapshot) get(keys []store.Key) ([]store.Item, error) {
	items := make([]store.Item, len(keys))
	return items, s.locate(keys, func(place int, p *piece, number uint32) (err error) {
		items[place], err = p.Item(number)
		items[place].Sealed = append([]byte(nil), items[place].Sealed...)
		return err
	})
}

// scan yields the items of each piece that include accepts.
func (s *snapshot) scan(ctx context.Context, include func(*piece) bool) iter.Seq2[[]store.Item, error] {
	const batch = 2048
	return func(yield func([]store.Item, error) bool) {
		for i := range s.pieces {
			p := &s.pieces[i]
			for from := 0; from < int(p.Items) && include(p); from += batch {
				items, err := p.Range(from, min(from+batch, int(p.Items)))
				held := items[:0]
				for j, item := range items {
					if p.holds(uint32(from + j)) {
						held = append(held, item)
					}
				}
				err = errors.Join(err, ctx.Err())
				if !yield(held, err) || err != nil {
					return
				}
			}
		}
	}
}
