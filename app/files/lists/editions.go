package lists

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"time"

	"namesake/app/files/download"
	"namesake/app/files/intake"
	"namesake/app/onfile/watchlists"
	"namesake/matching/words"
)

// EditionOptions say how to read a watchlist.
type EditionOptions struct {
	// Options say how to read the file. Their Source names the list.
	intake.Options
	// Date is the edition's day, for a file that states none. It may be zero.
	Date time.Time
}

// Editions reads the lists in a file or a folder, or at a URL, whole or not at all. The notices are for the user.
func Editions(
	ctx context.Context, path string, options EditionOptions,
) (editions []watchlists.Edition, notices []string, err error) {
	found, file, err := readAny(ctx, path, options.Options)
	if err != nil {
		return nil, nil, err
	}
	givenDate := ""
	if !options.Date.IsZero() {
		givenDate = options.Date.Format(time.DateOnly)
	}
	for _, list := range found.Lists {
		edition := watchlists.Edition{
			Name: list.Name, NameIsGuess: list.NameIsGuess, File: file,
			Date: cmp.Or(list.Date, givenDate), Entries: list.Entries, Whole: list.Whole,
		}
		switch {
		case options.Source == "":
		case list.FixedName || len(found.Lists) > 1:
			list.Notices = append(list.Notices, "The list keeps its own name, and not the one that was given.")
		default:
			edition.Name, edition.NameIsGuess = options.Source, false
		}
		if givenDate != "" && edition.Date != givenDate {
			list.Notices = append(list.Notices, "The file states its own date, so the one given is not used.")
		}
		for _, notice := range list.Notices {
			notices = append(notices, fmt.Sprintf("%s: %s", edition.Name, notice))
		}
		editions = append(editions, edition)
	}
	return editions, append(notices, words.Present(found.Notice)...), nil
}

// readAny also returns the full path of what it read, if that has one.
func readAny(ctx context.Context, path string, options intake.Options) (found Found, file string, _ error) {
	if download.IsURL(path) {
		address, err := download.Parse(path)
		if err == nil {
			found, err = Download(ctx, address, options)
		}
		return found, "", err
	}
	found, err := Read(ctx, path, options)
	if err == nil && path != intake.StandardInput {
		file, err = filepath.Abs(path)
	}
	return found, file, err
}
