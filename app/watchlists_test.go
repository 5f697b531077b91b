package app

import (
	"errors"
	"fmt"
	"testing"

	"golang.org/x/sync/errgroup"

	"namesake/app/check"
	"namesake/app/onfile/watchlists"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/watchlist"
	"namesake/store"
	"namesake/store/memory"
)

func listOf(list, name string) []watchlists.Edition {
	entries := []watchlist.Entry{{ID: "1", Names: []watchlist.Name{{Text: name}}}}
	return []watchlists.Edition{{Name: list, Date: "2026-12-01", Entries: entries}}
}

func screenBrenkovar(t *testing.T, d *Desk) (answer.Screening, error) {
	applicant := record.Applicant{Identity: record.Identity{Names: []record.Name{{Full: "Stanimir Brenkovar"}}}}
	answers, err := d.Check(t.Context(), []record.Applicant{applicant}, check.Options{Practice: true})
	if err != nil {
		return answer.Screening{}, err
	}
	return answers[0].Watchlist, nil
}

func TestDesksThatLoadListsAtOnceLoseNone(t *testing.T) {
	const desks = 8
	shared := memory.Store()
	watcher := deskOn(shared)
	if got, err := screenBrenkovar(t, watcher); got.Status != answer.NotScreened {
		t.Fatalf("before any list: %v, %v", got, err)
	}
	var loads errgroup.Group
	for i := range desks {
		loads.Go(func() error {
			return deskOn(shared).PutWatchlists(t.Context(), listOf(fmt.Sprint("List ", i), "BRENKOVAR, Stanimir"))
		})
	}
	if err := loads.Wait(); err != nil {
		t.Fatal(err)
	}
	if got, err := screenBrenkovar(t, watcher); len(got.Hits) != desks {
		t.Errorf("%v, %v; want a hit on each of %d lists", got, err, desks)
	}
}

func TestADamagedWatchlistFailsEveryCheckUntilItIsLoadedAgain(t *testing.T) {
	d := deskOn(memory.Store())
	if _, err := StoreOf(d).Swap(t.Context(), "watchlist/all", store.Absent, []byte("not a list")); err != nil {
		t.Fatal(err)
	}
	if _, err := screenBrenkovar(t, d); !errors.Is(err, ErrDamaged) {
		t.Errorf("a check gave %v", err)
	}
	if status, err := d.Status(t.Context()); !status.WatchlistsDamaged {
		t.Errorf("status = %+v, %v", status, err)
	}
	if err := d.PutWatchlists(t.Context(), listOf("List", "BRENKOVAR, Stanimir")); err != nil {
		t.Fatal(err)
	}
	if got, err := screenBrenkovar(t, d); got.Status != answer.HasHits {
		t.Errorf("after loading again: %v, %v", got, err)
	}
}
