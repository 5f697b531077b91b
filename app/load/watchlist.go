package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"namesake/app"
	"namesake/app/intake"
	"namesake/app/ofac"
	"namesake/matching/watchlist"
)

// OwnWatchlist names a bank's own list by default. It is not the file's name, so that next month's file replaces it.
const OwnWatchlist = "Own list"

// MaxWatchlistEntries bounds a bank's own list, which every desk holds in memory.
const MaxWatchlistEntries = 100_000

// WatchlistOptions say how to read a watchlist.
type WatchlistOptions struct {
	// Options apply to a bank's own list, which Source names.
	intake.Options
	// Date is the edition's day. Zero means the day on which its file was written.
	Date time.Time
}

// Watchlists reads a folder of OFAC's files, any one file in such a folder, or a bank's own list
// in the usual columns. It reads a list whole or not at all. The notices are for the user.
func Watchlists(ctx context.Context, path string, options WatchlistOptions) (editions []app.Watchlist, notices []string, err error) {
	written := time.Now()
	if path != intake.StandardInput {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, nil, err
		case info.IsDir():
			return options.readOFAC(path)
		case ofac.IsFile(filepath.Base(path)):
			return options.readOFAC(filepath.Dir(path))
		}
		written = info.ModTime()
	}
	reader, err := intake.Open(ctx, path, options.Options)
	if err != nil {
		return nil, nil, err
	}
	entries, notices, err := readEntries(ctx, reader)
	if err = errors.Join(err, reader.Close()); err != nil {
		return nil, nil, err
	}
	return []app.Watchlist{{Name: cmp.Or(options.Source, OwnWatchlist), Date: options.day(written), Entries: entries}}, notices, nil
}

func (o *WatchlistOptions) day(written time.Time) string {
	if !o.Date.IsZero() {
		written = o.Date
	}
	return written.Format(time.DateOnly)
}

func (o *WatchlistOptions) readOFAC(folder string) (editions []app.Watchlist, notices []string, err error) {
	lists, err := ofac.Read(os.DirFS(folder))
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", folder, err)
	}
	for _, list := range lists {
		editions = append(editions, app.Watchlist{Name: list.Name, Date: o.day(list.Modified), Entries: list.Entries, Whole: true})
		if list.Craft > 0 {
			notices = append(notices, fmt.Sprintf("%s: vessels and aircraft (%d) open no accounts, and are left out.", list.Name, list.Craft))
		}
	}
	return editions, notices, nil
}

func readEntries(ctx context.Context, reader *intake.Reader) (entries []watchlist.Entry, notices []string, err error) {
	if err := intake.CheckMap(reader); err != nil {
		return nil, nil, err
	}
	places := map[string]int{}
	unreadBirths := 0
	for rows := 0; ; rows++ {
		var row intake.Row
		switch err := reader.Next(ctx, &row); {
		case errors.Is(err, io.EOF) && rows == 0:
			return nil, nil, fmt.Errorf("%s is empty", reader.Name())
		case errors.Is(err, io.EOF):
			if unreadBirths > 0 {
				notices = append(notices, fmt.Sprintf("%s: birth dates that could not be read (%d) clear nobody.", reader.Name(), unreadBirths))
			}
			return entries, notices, nil
		case err != nil:
			return nil, nil, err
		case rows == MaxWatchlistEntries:
			return nil, nil, fmt.Errorf("%s has more than %d rows, the most that a watchlist may", reader.Name(), MaxWatchlistEntries)
		case row.Refusal != "":
			return nil, nil, fmt.Errorf("%s, line %d: %s", reader.Name(), row.Line, row.Refusal)
		}
		entry := watchlist.FromRecord(&row.Record)
		if !entry.CanBeHit() {
			return nil, nil, fmt.Errorf("%s, line %d: no name or ID number to screen against", reader.Name(), row.Line)
		}
		if row.Record.BirthDate != "" && len(entry.Born) == 0 {
			unreadBirths++
		}
		// Rows with one ID are one entry's aliases: dropping either would let someone through.
		if place, seen := places[entry.ID]; seen {
			entries[place].Merge(&entry)
		} else {
			places[entry.ID], entries = len(entries), append(entries, entry)
		}
	}
}
