// Package ofac reads the sanctions lists that the US Treasury's Office of Foreign Assets Control
// publishes as CSV files, exactly as they are downloaded.
package ofac

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"namesake/matching/watchlist"
)

// MaxFileBytes is the size of the largest file that is read, some ten times that of OFAC's largest.
const MaxFileBytes = 64 << 20

// remarksLength is where OFAC cuts an entry's remarks, to continue them in the file of comments.
const remarksLength = 1000

// layout names the files of one of OFAC's lists.
type layout struct{ list, entries, aliases, addresses, comments string }

var layouts = []layout{
	{"OFAC SDN", "sdn.csv", "alt.csv", "add.csv", "sdn_comments.csv"},
	{"OFAC non-SDN", "cons_prim.csv", "cons_alt.csv", "cons_add.csv", "cons_comments.csv"},
}

// List is one of OFAC's lists.
type List struct {
	Name string
	// Modified is when its main file was written; the files themselves give no date.
	Modified time.Time
	// Entries are the people and organisations.
	Entries []watchlist.Entry
	// Craft counts the vessels and aircraft, which open no accounts and are left out.
	Craft int
}

// IsFile reports whether OFAC publishes a file of that name.
func IsFile(name string) bool {
	return slices.ContainsFunc(layouts, func(l layout) bool {
		return slices.Contains([]string{l.entries, l.aliases, l.addresses, l.comments}, strings.ToLower(name))
	})
}

// Read reads the lists in a folder. If any file is incomplete it returns none.
func Read(files fs.FS) ([]List, error) {
	listing, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, err
	}
	f := folder{files, map[string]string{}}
	for _, file := range listing {
		f.names[strings.ToLower(file.Name())] = file.Name()
	}
	var lists []List
	for _, l := range layouts {
		if f.names[l.entries] == "" {
			continue
		}
		list, err := f.list(l)
		if err != nil {
			return nil, err
		}
		lists = append(lists, list)
	}
	if len(lists) == 0 {
		return nil, errors.New("the folder holds no sdn.csv: download it from OFAC, with alt.csv, add.csv and sdn_comments.csv")
	}
	return lists, nil
}

// folder finds files whatever the case of their names.
type folder struct {
	files fs.FS
	names map[string]string
}

// sheet is one file's rows, each led by the number of its entry.
type sheet struct {
	name     string
	rows     [][]string
	modified time.Time
	// ended says that the file has OFAC's end-of-file mark, which an editor may have dropped.
	ended bool
}

func (f folder) list(l layout) (List, error) {
	if f.names[l.aliases] == "" {
		return List{}, fmt.Errorf("%s is missing, so no alias would be screened: put it beside %s", l.aliases, l.entries)
	}
	var main, aliases, addresses, comments sheet
	if err := errors.Join(
		f.read(l.entries, 12, &main), f.read(l.aliases, 5, &aliases), f.read(l.addresses, 6, &addresses), f.read(l.comments, 2, &comments),
	); err != nil {
		return List{}, err
	}
	if err := checkWhole(&main, &aliases, &addresses); err != nil {
		return List{}, err
	}

	list := List{Name: l.list, Modified: main.modified}
	aliasesOf, addressesOf, commentsOf := aliases.byEntry(), addresses.byEntry(), comments.byEntry()
	for _, row := range main.rows {
		id, name, kind, programmes, remarks := row[0], row[1], row[2], row[3], row[11]
		if kind == "vessel" || kind == "aircraft" {
			list.Craft++
			continue
		}
		if len(remarks) == remarksLength && !strings.HasSuffix(remarks, ".") && len(commentsOf[id]) == 0 {
			return List{}, fmt.Errorf("the remarks of entry %s continue in %s, which is missing or cut short", id, l.comments)
		}
		for _, comment := range commentsOf[id] {
			remarks += comment[1]
		}
		entry := watchlist.Entry{ID: id, Programmes: strings.Split(programmes, "] ["), Remarks: remarks}
		organisation := kind != "individual"
		entry.Names = []watchlist.Name{{Text: name, Organisation: organisation}}
		for _, alias := range aliasesOf[id] {
			entry.Names = append(entry.Names, watchlist.Name{Text: alias[3], Organisation: organisation})
		}
		for _, address := range addressesOf[id] {
			if parts := slices.DeleteFunc(address[2:5], func(part string) bool { return part == "" }); len(parts) > 0 {
				entry.Addresses = append(entry.Addresses, strings.Join(parts, ", "))
			}
		}
		readRemarks(&entry, organisation)
		list.Entries = append(list.Entries, entry)
	}
	return list, nil
}

// checkWhole notices a download that stopped at the end of a line.
func checkWhole(main *sheet, companions ...*sheet) error {
	if len(main.rows) == 0 {
		return fmt.Errorf("%s is empty", main.name)
	}
	for _, companion := range companions {
		switch {
		case companion.name == "":
		case main.ended && !companion.ended:
			return cutShort(companion.name)
		case !main.ended && companion.highestEntry() > main.highestEntry():
			return cutShort(main.name)
		}
	}
	return nil
}

func cutShort(name string) error { return fmt.Errorf("%s is cut short: download it again", name) }

// read leaves the sheet blank where the folder has no such file.
func (f folder) read(name string, columns int, into *sheet) error {
	if name = f.names[name]; name == "" {
		return nil
	}
	info, err := fs.Stat(f.files, name)
	if err != nil {
		return err
	}
	if info.Size() > MaxFileBytes {
		return fmt.Errorf("%s is larger than %d MB", name, MaxFileBytes>>20)
	}
	data, err := fs.ReadFile(f.files, name)
	if err != nil {
		return err
	}
	*into = sheet{name: name, modified: info.ModTime()}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	text, ended := bytes.CutSuffix(bytes.TrimRight(data, "\r\n"), []byte{0x1a})
	switch into.ended = ended; {
	case !ended && len(text) == 0 && columns > 2:
		return fmt.Errorf("%s is empty", name)
	case !ended && len(text) == len(data) && len(text) > 0:
		return cutShort(name)
	}
	return into.parse(text, columns)
}

func (s *sheet) parse(text []byte, columns int) error {
	lines := csv.NewReader(bytes.NewReader(text))
	lines.FieldsPerRecord = columns
	for {
		row, err := lines.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("%s is cut short, or not as OFAC publishes it: %w", s.name, err)
		}
		if _, err := strconv.Atoi(row[0]); err != nil {
			line, _ := lines.FieldPos(0)
			return fmt.Errorf("%s is not as OFAC publishes it: line %d does not start with an entry's number", s.name, line)
		}
		for i, cell := range row {
			if strings.TrimSpace(cell) == "-0-" {
				row[i] = ""
			}
		}
		s.rows = append(s.rows, row)
	}
}

func (s *sheet) byEntry() map[string][][]string {
	rows := map[string][][]string{}
	for _, row := range s.rows {
		rows[row[0]] = append(rows[row[0]], row)
	}
	return rows
}

func (s *sheet) highestEntry() (highest int) {
	for _, row := range s.rows {
		number, _ := strconv.Atoi(row[0]) // checked by parse
		highest = max(highest, number)
	}
	return highest
}
