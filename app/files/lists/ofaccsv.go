package lists

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"namesake/matching/words"
)

// maxOFACFileBytes is some ten times the size of OFAC's largest CSV file.
const maxOFACFileBytes = 64 << 20

// remarksLength is where OFAC cuts an entry's remarks, to continue them in the file of comments.
const remarksLength = 1000

// OFAC publishes a list as four CSV files with no header, which their numbers of columns tell apart.
const (
	mainFile = iota
	aliasFile
	addressFile
	commentFile
)

var (
	ofacColumns = [...]int{mainFile: 12, aliasFile: 5, addressFile: 6, commentFile: 2}
	sdnFiles    = []string{"sdn.csv", "alt.csv", "add.csv", "sdn_comments.csv"}
	nonSDNFiles = []string{"cons_prim.csv", "cons_alt.csv", "cons_add.csv", "cons_comments.csv"}
)

// ofacRole says which of OFAC's four files this is, or returns -1. A file under OFAC's own name for it
// counts whatever it holds, so that a failed download is reported.
func ofacRole(name string, head []byte) int {
	name = strings.ToLower(name)
	if role := max(slices.Index(sdnFiles, name), slices.Index(nonSDNFiles, name)); role >= 0 {
		return role
	}
	row, err := csv.NewReader(bytes.NewReader(head)).Read()
	if err != nil || !bytes.Contains(head, []byte("-0-")) && !strings.Contains(name, "comments") {
		return -1
	}
	if _, err := strconv.Atoi(row[0]); err != nil {
		return -1
	}
	return slices.Index(ofacColumns[:], len(row))
}

// ofacFiles are the files of one list, by their roles.
type ofacFiles struct {
	usualNames []string
	sheets     [len(ofacColumns)]sheet
}

// sheet is one file's rows, each led by the number of its entry.
type sheet struct {
	name     string
	rows     [][]string
	modified time.Time
	// ended says that the file has OFAC's end-of-file mark, which an editor may have dropped.
	ended bool
}

func (f *ofacFiles) add(name string, role int) error {
	if other := f.sheets[role].name; other != "" {
		return fmt.Errorf("%s and %s are both OFAC's %s, perhaps of two editions: keep only the newer one",
			other, name, f.usualNames[role])
	}
	f.sheets[role].name = name
	return nil
}

func (f *ofacFiles) isEmpty() bool {
	return !slices.ContainsFunc(f.sheets[:], func(s sheet) bool { return s.name != "" })
}

func (f *ofacFiles) read(files fs.FS) (List, error) {
	main, aliases, addresses := &f.sheets[mainFile], &f.sheets[aliasFile], &f.sheets[addressFile]
	switch {
	case main.name == "":
		return List{}, fmt.Errorf("%s is missing: download it from OFAC", f.usualNames[mainFile])
	case aliases.name == "":
		return List{}, fmt.Errorf("%s is missing, so no alias would be screened: put it beside %s",
			f.usualNames[aliasFile], main.name)
	}
	for role := range f.sheets {
		if err := f.sheets[role].read(files, ofacColumns[role]); err != nil {
			return List{}, err
		}
	}
	if err := checkWhole(main, aliases, addresses); err != nil {
		return List{}, err
	}
	if err := f.checkOneEdition(); err != nil {
		return List{}, err
	}
	b := newBuilder()
	if err := f.addEntries(b); err != nil {
		return List{}, err
	}
	b.nameOFAC(main.name)
	b.list.Whole, b.list.FixedName = true, !b.list.NameIsGuess
	return b.finish()
}

func (f *ofacFiles) addEntries(b *builder) error {
	aliasesOf := f.sheets[aliasFile].byEntry()
	addressesOf := f.sheets[addressFile].byEntry()
	commentsOf := f.sheets[commentFile].byEntry()
	for _, row := range f.sheets[mainFile].rows {
		id, name, sdnType, programmes, title, remarks := row[0], row[1], row[2], row[3], row[4], row[11]
		entry := b.start(id, cmp.Or(sdnType, "entity"))
		if entry == nil {
			continue
		}
		if len(remarks) == remarksLength && !strings.HasSuffix(remarks, ".") && len(commentsOf[id]) == 0 {
			return fmt.Errorf("the remarks of entry %s continue in %s, which is missing or cut short",
				id, f.usualNames[commentFile])
		}
		for _, comment := range commentsOf[id] {
			remarks += comment[1]
		}
		entry.addName(name, false)
		for _, alias := range aliasesOf[id] {
			entry.addName(alias[3], false)
		}
		for _, address := range addressesOf[id] {
			entry.addAddress(address[2:5]...)
		}
		entry.addProgrammes(strings.Split(programmes, "] [")...)
		entry.Remarks = remarks
		readRemarks(entry)
		entry.Remarks = words.JoinWith(" ", remarks, words.Labelled("Title:", title))
		b.add(entry)
	}
	return nil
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

// checkOneEdition notices files that were not published together. They state no date, so it goes by their entries.
func (f *ofacFiles) checkOneEdition() error {
	main := &f.sheets[mainFile]
	entries := main.byEntry()
	for role := aliasFile; role < len(f.sheets); role++ {
		companion, sign := &f.sheets[role], ""
		stray := slices.IndexFunc(companion.rows, func(row []string) bool { return entries[row[0]] == nil })
		switch {
		case stray >= 0:
			sign = fmt.Sprintf("entry %s is only in the second", companion.rows[stray][0])
		case role != commentFile && companion.name != "" && companion.stopsBefore(main):
			sign = "the newest entries are only in the first"
		case role == aliasFile && main.modified.Sub(companion.modified) > 24*time.Hour:
			sign = "the second was saved over a day before the first"
		default:
			continue
		}
		return fmt.Errorf("%s and %s are of two editions, since %s: download all of OFAC's files again",
			main.name, companion.name, sign)
	}
	return nil
}

// stopsBefore reports whether a sheet says nothing of the last entries, for far longer than of any before them.
// In OFAC's own files, every entry has a row among the addresses, if only a blank one.
func (s *sheet) stopsBefore(main *sheet) bool {
	const fewestToJudgeBy = 100
	rows := s.byEntry()
	gap, longestGap := 0, 0
	for _, entry := range main.rows {
		if rows[entry[0]] == nil {
			gap++
		} else {
			gap, longestGap = 0, max(longestGap, gap)
		}
	}
	return len(rows) >= fewestToJudgeBy && gap > 3*longestGap
}

func cutShort(name string) error { return fmt.Errorf("%s is cut short: download it again", name) }

// read leaves the sheet blank where the folder has no such file.
func (s *sheet) read(files fs.FS, columns int) error {
	name := s.name
	if name == "" {
		return nil
	}
	info, err := fs.Stat(files, name)
	if err != nil {
		return err
	}
	if info.Size() > maxOFACFileBytes {
		return fmt.Errorf("%s is larger than %d MB", name, maxOFACFileBytes>>20)
	}
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	s.modified = info.ModTime()
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	text, ended := bytes.CutSuffix(bytes.TrimRight(data, "\r\n"), []byte{0x1a})
	s.ended = ended
	switch {
	case !ended && len(text) == 0 && columns > 2:
		return fmt.Errorf("%s is empty", name)
	case !ended && len(text) == len(data) && len(text) > 0:
		return cutShort(name)
	}
	return s.parse(text, columns)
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
			return fmt.Errorf("%s is not as OFAC publishes it: line %d does not start with an entry's number",
				s.name, line)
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
