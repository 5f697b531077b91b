package desktest

import (
	"crypto/rand"
	"strconv"

	"namesake/app/check"
	"namesake/app/onfile/watchlists"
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
