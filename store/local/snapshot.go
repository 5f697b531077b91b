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
	reader   *scorch.IndexSnapshot
	segments []liveSegment
	now      time.Time
}

// liveSegment is a segment less the items that later ones replaced.
type liveSegment struct {
	*segment.Segment
	replaced *roaring.Bitmap
}

func (live *liveSegment) holds(number uint32) bool {
	return live.replaced == nil || !live.replaced.Contains(number)
}

func (live *liveSegment) size() int {
	if live.replaced == nil {
		return int(live.Items)
	}
	return int(live.Items - live.replaced.GetCardinality())
}

func (live *liveSegment) hasExpired(now time.Time) bool {
	return store.Expired(live.FirstExpiry, now)
}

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
	s, err := x.readableSegments()
	return s, graver(x.failure, err)
}

// readableSegments leaves out the segments that could not be opened, and says why. The caller holds mu.
func (x *index) readableSegments() (_ *snapshot, failure error) {
	s := &snapshot{now: time.Now()}
	if x.engine == nil {
		return s, nil
	}
	reader, err := x.engine.Reader()
	if err != nil {
		return s, err
	}
	s.reader = reader.(*scorch.IndexSnapshot)
	s.segments = make([]liveSegment, 0, len(s.reader.Segments()))
	for _, held := range s.reader.Segments() {
		live := liveSegment{segment.Of(held.Segment()), held.Deleted()}
		if live.Broken() != nil {
			failure = graver(failure, live.Broken())
			continue
		}
		s.segments = append(s.segments, live)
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
	s.reader, s.segments = nil, nil
	if reader == nil {
		return nil
	}
	return reader.Close()
}

func (s *snapshot) Size() (size int) {
	for i := range s.segments {
		size += s.segments[i].size() - int(s.segments[i].Tombstones)
	}
	return max(size, 0)
}

func (s *snapshot) HasStalePostings() bool { return false }

func handleOf(position int, number uint32) (handle store.Handle) {
	binary.BigEndian.PutUint64(handle[:], uint64(position)<<32|uint64(number))
	return handle
}

func (s *snapshot) item(handle store.Handle) (store.Item, error) {
	return s.segments[binary.BigEndian.Uint32(handle[:])].Item(binary.BigEndian.Uint32(handle[4:]))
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
	for i := range s.segments {
		live := &s.segments[i]
		mustRead := hidden != nil || live.hasExpired(s.now)
		err := live.Find(terms, func(place int, number uint32) bool {
			if !live.holds(number) || mustRead && !s.shows(live, number, hidden, &failure) {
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

func (s *snapshot) shows(live *liveSegment, number uint32, hidden func(store.Key) bool, failure *error) bool {
	item, err := live.Item(number)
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
func (s *snapshot) locate(keys []store.Key, visit func(place int, live *liveSegment, number uint32) error) error {
	var failure error
	for i := range s.segments {
		live := &s.segments[i]
		err := live.Locate(keys, func(place int, number uint32) {
			if failure == nil && live.holds(number) {
				failure = visit(place, live, number)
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
	return items, s.locate(keys, func(place int, live *liveSegment, number uint32) (err error) {
		items[place], err = live.Item(number)
		items[place].Sealed = append([]byte(nil), items[place].Sealed...)
		return err
	})
}

// scan yields the items of each segment that include accepts.
func (s *snapshot) scan(ctx context.Context, include func(*liveSegment) bool) iter.Seq2[[]store.Item, error] {
	const batch = 2048
	return func(yield func([]store.Item, error) bool) {
		for i := range s.segments {
			live := &s.segments[i]
			for from := 0; from < int(live.Items) && include(live); from += batch {
				items, err := live.Range(from, min(from+batch, int(live.Items)))
				held := items[:0]
				for j, item := range items {
					if live.holds(uint32(from + j)) {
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
