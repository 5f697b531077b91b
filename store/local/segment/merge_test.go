package segment

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/RoaringBitmap/roaring/v2"

	"namesake/store"
	st "namesake/store/storetest"
)

func TestAMergeThatDropsMostItemsStillFilesTheRest(t *testing.T) {
	const total, kept = 2000, 200
	random, items := rand.New(rand.NewPCG(1, 2)), make([]store.Item, total)
	for i := range items {
		le.PutUint64(items[i].Key[:], random.Uint64())
		items[i].Sealed = []byte{1}
		for range 10 {
			items[i].Terms = append(items[i].Terms, store.Term(random.Uint64N(1<<store.TermBits)))
		}
	}
	drops := roaring.New()
	drops.AddRange(kept, total)
	var out bytes.Buffer
	m := merger{inputs: []*Segment{st.Must(Build(items))(t)}, drops: []*roaring.Bitmap{drops}, out: &out}
	st.OK(t, m.merge())

	merged := Segment{footer: m.footer, data: out.Bytes()}
	missing := 0
	for number := range uint32(kept) {
		for _, term := range items[number].Terms {
			if !merged.Files(number, term) {
				missing++
			}
		}
	}
	st.Equal(t, "terms that do not lead to their items", missing, 0)
}
