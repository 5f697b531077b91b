package desktest

import (
	"crypto/rand"
	"strconv"
	"time"

	"namesake/app/check"
	"namesake/app/files/lists/liststest"
	"namesake/app/onfile/watchlists"
	"namesake/app/onfile/watchlists/refresh"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/watchlist"
)

// largeWatchlist has remarks that do not compress, so that a few entries take several of the store's values.
func largeWatchlist(b *Bench) {
	entries := make([]watchlist.Entry, 50)
	for i := range entries {
		var remarks []byte
		for len(remarks) < 100<<10 {
			remarks = append(remarks, rand.Text()...)
		}
		names := []watchlist.Name{{Text: "Bureau " + strconv.Itoa(i)}}
		entries[i] = watchlist.Entry{ID: strconv.Itoa(i), Names: names, Remarks: string(remarks)}
	}
	last := record.Applicant{Identity: record.Identity{Companies: []string{"Bureau 49"}}}
	for _, edition := range []struct {
		entries int
		want    string
	}{{50, ": 1 hit"}, {49, ": no hit"}} {
		list := watchlists.Edition{Name: "List", Entries: entries[:edition.entries]}
		b.OK(b.Desk.PutWatchlists(b.investigator(), []watchlists.Edition{list}))
		answers, err := b.Other.Check(b.investigator(), []record.Applicant{last}, check.Options{Practice: true})
		b.OK(err)
		b.Says(answers[0].Watchlist, edition.want)
	}
}

func watchlistFromURL(b *Bench) {
	publisher := liststest.NewPublisher(b)
	publisher.Publish("barred.csv", liststest.Own(100))
	_, err := b.Desk.LoadWatchlistURL(b.operator(), refresh.URLRequest{URL: publisher.URL("barred.csv"), Name: "Barred"})
	b.OK(err)
	refreshed := func(acceptShrink bool) refresh.Outcome {
		results, err := b.Other.RefreshWatchlists(b.operator(), refresh.Request{
			Names: []string{"Barred"}, AcceptShrink: acceptShrink,
		})
		b.OK(err)
		return results[0].Outcome
	}
	screenedAfter := func(days int) []any {
		options := check.Options{Practice: true, AsOf: time.Now().AddDate(0, 0, days)}
		answers, err := b.Other.Check(b.investigator(), []record.Applicant{Applicant("company=Bureau 99", "", "")}, options)
		b.OK(err)
		return []any{answers[0].Watchlist.Lists[0].Entries, answers[0].HasGap(answer.WatchlistStale)}
	}
	b.Is("the same file again", refreshed(false), refresh.Unchanged)
	b.Is("entries, and whether they are stale", screenedAfter(3), "[100 false]")
	b.Is("unconfirmed for too long", screenedAfter(10), "[100 true]")

	publisher.Publish("barred.csv", liststest.Own(90))
	b.Is("a shorter file", refreshed(false), refresh.Failed)
	b.Is("just after a failure", screenedAfter(0), "[100 false]")
	b.Is("overdue after a failure", screenedAfter(3), "[100 true]")
	status, err := b.Desk.Status(b.operator())
	b.OK(err)
	b.Says(status.Refresh.Lists[0].Trouble(), "would shrink from 100 entries to 90")

	b.Is("once that is accepted", refreshed(true), refresh.Replaced)
	b.Is("the accepted edition", screenedAfter(3), "[90 false]")
	b.OK(b.Other.ForgetWatchlistURL(b.operator(), "Barred"))
	b.Is("a list with no URL", screenedAfter(1000), "[90 false]")
}
