package segment

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/RoaringBitmap/roaring/v2"

	"namesake/store"
	st "namesake/store/storetest"
)

func randomItems(random *rand.Rand, count, terms, longest int, expires uint32) []store.Item {
	items := make([]store.Item, count)
	for i := range items {
		item := &items[i]
		le.PutUint64(item.Key[:], random.Uint64())
		item.Sealed = bytes.Repeat([]byte{byte(i)}, 1+random.IntN(longest))
		item.Tombstone, item.Expires = i%3 == 0, expires*uint32(i%2)
		for range terms {
			item.Terms = append(item.Terms, store.Term(random.Uint64N(1<<store.TermBits)))
		}
	}
	return items
}

func segmentOf(data []byte) (*Segment, error) {
	s := &Segment{data: data, source: bytes.NewReader(data)}
	return s, s.readFooter()
}

// holdsExactly reports whether each item comes back by its number, its key and its terms, and by no term a bit away.
func holdsExactly(s *Segment, items []store.Item) (bool, error) {
	for i, want := range items {
		var found []uint32
		terms := slices.Clone(want.Terms)
		for _, term := range want.Terms {
			terms = append(terms, term^1<<(i%store.TermBits))
		}
		got, readErr := s.Item(uint32(i))
		locateErr := s.Locate([]store.Key{want.Key}, func(_ int, number uint32) { found = append(found, number) })
		findErr := s.Find(terms, func(_ int, number uint32) bool {
			found = append(found, number)
			return true
		})
		if err := errors.Join(readErr, locateErr, findErr); err != nil {
			return false, err
		}
		same := got.Key == want.Key && got.Tombstone == want.Tombstone && got.Expires == want.Expires
		if !same || !bytes.Equal(got.Sealed, want.Sealed) ||
			!slices.Equal(found, slices.Repeat([]uint32{uint32(i)}, 1+len(want.Terms))) {
			return false, nil
		}
	}
	return true, nil
}

func TestSegmentsOfEveryWidthHoldTheirItemsAndMerge(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var all []store.Item
	var out bytes.Buffer
	m := merger{out: &out}
	for _, items := range [][]store.Item{
		randomItems(random, 1, 1, 1, 0),
		randomItems(random, 3, 2000, store.MaxItemBytes, 7),
		randomItems(random, 256, 0, 300, 0),
		randomItems(random, 4096, 14, 300, 7),
		randomItems(random, 70_000, 1, 3, 0),
	} {
		built := st.Must(segmentOf(st.Must(Build(items))(t).data))(t)
		st.Equal(t, "a segment holds its items", st.Must(holdsExactly(built, items))(t), true)
		m.inputs, m.drops = append(m.inputs, built), append(m.drops, (*roaring.Bitmap)(nil))
		all = append(all, items...)
	}
	st.OK(t, m.merge())
	merged := st.Must(segmentOf(out.Bytes()))(t)
	st.Equal(t, "the merged segment holds them all", st.Must(holdsExactly(merged, all))(t), true)
}

func TestTheLargestSegmentsFieldsFitTheirWidths(t *testing.T) {
	for _, entries := range []int{0, MaxItems, 100 * MaxItems} {
		largest := tableFor(0, entries, MaxItems)
		format := largest.format()
		st.Equal(t, "the greatest number", format.numberMask, uint64(MaxItems))
		if kept := 8*format.bytes - format.numberBits + uint64(largest.BucketBits); kept < store.TermBits {
			t.Errorf("%d entries keep %d bits of a hash", entries, kept)
		}
	}
}

func TestAChangedByteAfterTheSealedOnesIsAnErrorOrHarmless(t *testing.T) {
	items := randomItems(rand.New(rand.NewPCG(1, 2)), 20, 14, 200, 7)
	sound := st.Must(Build(items))(t)
	for at := int(sound.Rows); at < len(sound.data); at++ {
		data := slices.Clone(sound.data)
		data[at] ^= 1 << (at % 8)
		s, err := segmentOf(data)
		if err != nil {
			continue
		}
		if holds, err := holdsExactly(s, items); !holds && !errors.Is(err, store.ErrDamaged) {
			t.Fatalf("a change to byte %d gave another answer, with error %v", at, err)
		}
	}
}
