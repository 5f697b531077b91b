package watchlists

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/matching/answer"
	"namesake/matching/watchlist"
	"namesake/store"
	"namesake/store/memory"
)

var loading = audit.Event{Caller: caller.Product, Action: audit.Load}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// listOf returns a list that takes about so many bytes.
func listOf(t *testing.T, date string, bytes int) *watchlist.List {
	t.Helper()
	noise := make([]byte, bytes)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // It never fails.
	entry := watchlist.Entry{ID: "1", Names: []watchlist.Name{{Text: "Ivo Brandt"}}, Remarks: fmt.Sprintf("%x", noise)}
	list, err := watchlist.Prepare(answer.Watchlist{Name: "List", Date: date}, []watchlist.Entry{entry})
	must(t, err)
	return list
}

func only(list *watchlist.List) Change {
	return func([]*Edition) ([]*Edition, error) { return []*Edition{NewEdition(list, "")}, nil }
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
	s, large := memory.Store(), listOf(t, "2026-12-01", store.MaxBodyBytes)
	must(t, Update(t.Context(), s, loading, only(large)))
	lists, err := new(Cache).Lists(t.Context(), s, true)
	if must(t, err); string(lists[0].Encode()) != string(large.Encode()) {
		t.Error("the list came back changed")
	}
	must(t, Update(t.Context(), s, loading, only(listOf(t, "2026-12-02", 0))))
	if parts, uploads := count(t, s, partSpace), count(t, s, uploadSpace); parts != 1 || uploads != 1 {
		t.Errorf("%d parts of %d editions are left", parts, uploads)
	}
}

func TestAReaderAlwaysGetsAWholeEdition(t *testing.T) {
	s := memory.Store()
	editions := []*watchlist.List{listOf(t, "2026-12-01", partBytes), listOf(t, "2026-12-02", 0)}
	must(t, Update(t.Context(), s, loading, only(editions[0])))
	var desks errgroup.Group
	for range 4 {
		desks.Go(func() (err error) {
			for i := 0; i < 40 && err == nil; i++ {
				_, err = new(Cache).Lists(t.Context(), s, true)
			}
			return err
		})
	}
	for i := range 40 {
		must(t, Update(t.Context(), s, loading, only(editions[i%2])))
	}
	must(t, desks.Wait())
}

func TestAMissingPartIsDamageUntilTheListIsLoadedAgain(t *testing.T) {
	s, list := memory.Store(), listOf(t, "2026-12-01", 0)
	must(t, Update(t.Context(), s, loading, only(list)))
	held, err := readCatalog(t.Context(), s)
	must(t, err)
	must(t, put(t.Context(), s, partName(held.Editions[0].ID, 0), nil))
	var cache Cache
	if _, err := cache.Lists(t.Context(), s, true); !errors.Is(err, store.ErrDamaged) {
		t.Errorf("got %v", err)
	}
	must(t, Update(t.Context(), s, loading, only(list)))
	_, err = cache.Lists(t.Context(), s, true)
	must(t, err)
}

func TestOnlyAnAbandonedUploadIsSwept(t *testing.T) {
	s := memory.Store()
	for id, age := range map[string]time.Duration{"failed": 2 * abandonedAfter, "running": time.Hour} {
		body, err := json.Marshal(upload{ID: id, Bytes: 1, Started: time.Now().Add(-age)})
		must(t, errors.Join(err, put(t.Context(), s, uploadSpace+id, body), put(t.Context(), s, partName(id, 0), []byte{1})))
	}
	must(t, Update(t.Context(), s, loading, only(listOf(t, "2026-12-01", 0))))
	if count(t, s, partSpace+"failed") != 0 || count(t, s, partSpace+"running") != 1 {
		t.Error("the wrong parts are left")
	}
}
