package watchlists

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"namesake/app/logs/caller"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/rules"
	"namesake/matching/watchlist"
	"namesake/store"
	"namesake/store/memory"
	"namesake/store/stored"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// load puts in force a list that takes about so many bytes.
func load(t *testing.T, s *store.Store, date string, bytes int) {
	t.Helper()
	noise := make([]byte, bytes)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // It never fails.
	entry := watchlist.Entry{ID: "1", Names: []watchlist.Name{{Text: "Ivo Brandt"}}, Remarks: fmt.Sprintf("%x", noise)}
	edition := Edition{Name: "List", Date: date, Entries: []watchlist.Entry{entry}}
	must(t, Put(caller.With(t.Context(), caller.Product), s, []Edition{edition}))
}

func newCache() *Cache { return NewCache(func() bool { return true }) }

// remarksOnHit screens the one name on the list.
func remarksOnHit(t *testing.T, s *store.Store) string {
	t.Helper()
	lists, err := newCache().Lists(t.Context(), s)
	must(t, err)
	set, err := rules.Resolve("")
	must(t, err)
	ivo := record.Identity{Names: []record.Name{{Full: "Ivo Brandt"}}}
	screener := watchlist.Screener{Lists: lists, Limits: set.Watchlist, Names: names.Builtin()}
	return screener.Screen(&ivo, new(normalise.Of(&ivo))).Hits[0].Remarks
}

func count(t *testing.T, s *store.Store, space string) (values int) {
	t.Helper()
	for _, err := range s.Values(t.Context(), space) {
		must(t, err)
		values++
	}
	return values
}

func TestAListLargerThanAValueIsKeptAndLeavesNothingBehind(t *testing.T) {
	s := memory.Store()
	load(t, s, "2026-12-01", store.MaxBodyBytes)
	if len(remarksOnHit(t, s)) != 2*store.MaxBodyBytes {
		t.Error("the list came back changed")
	}
	load(t, s, "2026-12-02", 0)
	if parts, uploads := count(t, s, partSpace), count(t, s, uploadSpace); parts != 1 || uploads != 1 {
		t.Errorf("%d parts of %d editions are left", parts, uploads)
	}
}

func TestAListWithNoPresentIndexIsIndexedAndStoredAgain(t *testing.T) {
	s := memory.Store()
	entries := []watchlist.Entry{{ID: "1", Names: []watchlist.Name{{Text: "Ivo Brandt"}}, Remarks: "kept"}}
	carried := stored.CatalogLine{
		Edition: stored.Edition{Name: "List", Entries: 1}, Whole: &stored.List{Blocks: stored.BlocksOf(entries)},
	}
	must(t, put(t.Context(), s, catalogName, stored.Encode(stored.Catalog{Lists: []stored.CatalogLine{carried}})))
	for range 2 {
		if remarks, parts := remarksOnHit(t, s), count(t, s, partSpace); remarks != "kept" || parts != 1 {
			t.Errorf("the hit says %q, from %d parts", remarks, parts)
		}
	}
}

func TestAReaderAlwaysGetsAWholeEdition(t *testing.T) {
	s := memory.Store()
	load(t, s, "2026-12-01", partBytes)
	var desks errgroup.Group
	for range 4 {
		desks.Go(func() (err error) {
			for i := 0; i < 40 && err == nil; i++ {
				_, err = newCache().Lists(t.Context(), s)
			}
			return err
		})
	}
	for i := range 10 {
		load(t, s, "2026-12-02", i%2*partBytes)
	}
	must(t, desks.Wait())
}

func TestAMissingPartIsDamageUntilTheListIsLoadedAgain(t *testing.T) {
	s, cache := memory.Store(), newCache()
	load(t, s, "2026-12-01", 0)
	held, err := readCatalog(t.Context(), s)
	must(t, err)
	must(t, put(t.Context(), s, partName(held.lines[0].ID, 0), nil))
	if _, err := cache.Lists(t.Context(), s); !errors.Is(err, store.ErrDamaged) {
		t.Errorf("got %v", err)
	}
	load(t, s, "2026-12-01", 0)
	_, err = cache.Lists(t.Context(), s)
	must(t, err)
}

func TestOnlyAnAbandonedUploadIsSwept(t *testing.T) {
	s := memory.Store()
	for id, age := range map[string]time.Duration{"failed": 2 * abandonedAfter, "running": time.Hour} {
		upload := stored.Upload{ID: id, Bytes: 1, Started: stored.TimeOf(time.Now().Add(-age))}
		must(t, put(t.Context(), s, uploadSpace+id, stored.Encode(upload)))
		must(t, put(t.Context(), s, partName(id, 0), []byte{1}))
	}
	load(t, s, "2026-12-01", 0)
	if count(t, s, partSpace+"failed") != 0 || count(t, s, partSpace+"running") != 1 {
		t.Error("the wrong parts are left")
	}
}
