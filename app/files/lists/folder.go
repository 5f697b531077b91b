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
)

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
		if err := f.classify(ctx, file); err != nil {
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

// classify reads a file that is a whole list, and notes what any other is.
func (f *folder) classify(ctx context.Context, entry fs.DirEntry) error {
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
	read := file.reader()
	role := ofacRole(name, file.head)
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
	f.lists = append(f.lists, list)
	f.files = append(f.files, file)
	return nil
}
