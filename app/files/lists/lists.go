// Package lists reads watchlists: sanctions lists exactly as their publishers offer them, and a bank's own.
//
// A file's format is recognized from its content. An XML element and a CSV row both become a node, so one
// function reads a publisher's entries in either form, and whatever it does not ask for is reported as unused.
// A list is read whole or not at all.
package lists

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"namesake/app/files/intake"
	"namesake/matching/watchlist"
	"namesake/matching/words"
)

// List is an edition of a list, as its files give it.
type List struct {
	Name string
	// NameIsGuess says that a different list could be given the same name, and FixedName that it takes no other.
	NameIsGuess, FixedName bool
	// Date is the day that the file states, as 2021-07-23, if it states one.
	Date    string
	Entries []watchlist.Entry
	// Whole says that the files showed themselves to be complete.
	Whole bool
	// Notices say what screening cannot use.
	Notices []string
}

// Found is what a path holds.
type Found struct {
	Lists []List
	// Notice names whatever else is in a folder.
	Notice string
}

// Read reads the list in a file, or every published list in a folder. One of OFAC's CSV files stands for all of
// those in its folder.
func Read(ctx context.Context, path string, options intake.Options) (Found, error) {
	if info, err := os.Stat(path); path != intake.StandardInput && err == nil && info.IsDir() {
		return readFolder(ctx, path, options, true)
	}
	f, err := open(path, options)
	if err != nil {
		return Found{}, err
	}
	defer f.close()
	var list List
	read := f.reader()
	switch {
	case read != nil:
		list, err = f.read(ctx, read)
	case ofacRole(filepath.Base(path), f.head) < 0:
		list, err = readOwn(ctx, f, options)
	case !f.regular:
		err = errors.New("this is one of OFAC's CSV files, which are read together: name their folder")
	default:
		return readFolder(ctx, filepath.Dir(path), options, false)
	}
	if err != nil {
		return Found{}, err
	}
	return Found{Lists: []List{list}}, nil
}

// IsPublished reports whether a file is a published list, or a part of one.
func IsPublished(path string) bool {
	f, err := open(path, intake.Options{})
	if err != nil {
		return false
	}
	defer f.close()
	return f.reader() != nil || ofacRole(filepath.Base(path), f.head) >= 0
}

// listSome quotes names for a notice, and cuts a long list of them short.
func listSome(names []string) string {
	const most = 40
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%.60q", name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("%d more", len(names)-most))
	}
	return words.List(quoted)
}
