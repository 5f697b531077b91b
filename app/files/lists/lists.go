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
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
	switch read := f.reader(); {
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

// folder gathers the lists among some files.
type folder struct {
	path    string
	options intake.Options
	// everyList is false where only OFAC's CSV files are wanted.
	everyList   bool
	sdn, nonSDN ofacFiles
	lists       []List
	// files has the name of each list's file, and leftOut those of the files that hold no list.
	files, leftOut []string
}

func readFolder(ctx context.Context, path string, options intake.Options, everyList bool) (Found, error) {
	f := folder{path: path, options: options, everyList: everyList}
	f.sdn.usualNames, f.nonSDN.usualNames = sdnFiles, nonSDNFiles
	if err := f.read(ctx); err != nil {
		return Found{}, fmt.Errorf("%s: %w", path, err)
	}
	found := Found{Lists: f.lists}
	if everyList && len(f.leftOut) > 0 {
		found.Notice = "The folder also holds " + listSome(f.leftOut) + ", which this load left out."
	}
	return found, nil
}

func (f *folder) read(ctx context.Context) error {
	listing, err := os.ReadDir(f.path)
	if err != nil {
		return err
	}
	for _, file := range listing {
		if err := f.sort(ctx, file); err != nil {
			return err
		}
	}
	for _, files := range []*ofacFiles{&f.sdn, &f.nonSDN} {
		if files.isEmpty() {
			continue
		}
		list, err := files.read(os.DirFS(f.path))
		if err != nil {
			return err
		}
		if err := f.add(list, files.sheets[mainFile].name); err != nil {
			return err
		}
	}
	if len(f.lists) == 0 {
		return errors.New("the folder holds no published list, such as OFAC's sdn.csv; " +
			"for your own list, name its file")
	}
	return nil
}

// sort reads a file that is a whole list, and notes what any other is.
func (f *folder) sort(ctx context.Context, entry fs.DirEntry) error {
	name := entry.Name()
	path, lower := filepath.Join(f.path, name), strings.ToLower(name)
	extension := filepath.Ext(strings.TrimSuffix(lower, ".gz"))
	switch {
	case strings.HasPrefix(name, "."):
		return nil
	case entry.IsDir(), extension != ".csv" && (extension != ".xml" || !f.everyList):
		f.leftOut = append(f.leftOut, name)
		return nil
	}
	file, err := open(path, f.options)
	if err != nil {
		return err
	}
	defer file.close()
	read, role := file.reader(), ofacRole(name, file.head)
	switch {
	case read != nil && f.everyList:
		list, err := file.read(ctx, read)
		if errors.Is(err, errOtherForm) {
			f.leftOut = append(f.leftOut, name)
			return nil
		}
		if err != nil {
			return err
		}
		return f.add(list, name)
	case role >= 0 && strings.Contains(lower, "cons"):
		return f.nonSDN.add(name, role)
	case role >= 0:
		return f.sdn.add(name, role)
	}
	f.leftOut = append(f.leftOut, name)
	return nil
}

func (f *folder) add(list List, file string) error {
	if i := slices.IndexFunc(f.lists, func(other List) bool { return other.Name == list.Name }); i >= 0 {
		return fmt.Errorf("%s and %s are both the list %s, perhaps of two editions: "+
			"name the file to load, or keep only one",
			f.files[i], file, list.Name)
	}
	f.lists, f.files = append(f.lists, list), append(f.files, file)
	return nil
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
