package lists

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// tableFormat is a list that is published as CSV with a header.
type tableFormat struct {
	name string
	// nameIsGuess says that the publisher offers several lists in this format.
	nameIsGuess bool
	// headings are folded, and together tell the format from every other.
	headings []string
	// title reads a line above the header, if the format has one.
	title func(b *builder, line string)
	// part divides a heading such as NameAlias_WholeName, if the format groups its columns as its XML does.
	part  func(heading string) (group, key string)
	entry func(b *builder, row *node)
}

var tableFormats = []tableFormat{
	{name: ukList, headings: []string{"name1", "name6", "uniqueid"}, title: readUKTitle, entry: readUKEntry},
	{name: ofsiList, headings: []string{"name1", "name6", "groupid"}, title: readUKTitle, entry: readUKEntry},
	{name: euList, headings: []string{"entitylogicalid", "namealiaswholename"}, part: euPart, entry: readEUEntry},
	{name: euList, headings: []string{"entitylogicalid", "naalwholename"}, part: euPart, entry: readEUEntry},
	{name: cslList, headings: []string{"source", "programs", "name", "altnames"}, entry: readCSLEntry},
	{
		name: openSanctionsList, nameIsGuess: true,
		headings: []string{"id", "schema", "name", "aliases"}, entry: readOpenSanctionsEntry,
	},
}

// formatOf returns the published format that has these headings, or nil.
func formatOf(header []string) *tableFormat {
	folded := map[string]bool{}
	for _, heading := range header {
		folded[fold(heading)] = true
	}
	for i := range tableFormats {
		if !slices.ContainsFunc(tableFormats[i].headings, func(heading string) bool { return !folded[heading] }) {
			return &tableFormats[i]
		}
	}
	return nil
}

// table is where a file's header is, and what it says.
type table struct {
	*tableFormat
	delimiter rune
	titleRows int
}

// tableReader returns what reads a file with this head, or nil if it has no published format's header.
func tableReader(head []byte) formatReader {
	const mostTitleRows = 10
	// A spreadsheet may have saved the file again with another delimiter.
	for _, delimiter := range ",;\t|" {
		rows := newRows(bytes.NewReader(head), delimiter)
		for i := range mostTitleRows {
			cells, _ := rows.Read() // A broken row is no header.
			if format := formatOf(cells); format != nil {
				return table{format, delimiter, i}.read
			}
		}
	}
	return nil
}

func newRows(text io.Reader, delimiter rune) *csv.Reader {
	rows := csv.NewReader(text)
	rows.Comma, rows.FieldsPerRecord, rows.ReuseRecord = delimiter, -1, true
	// A quotation mark that is never closed still shows, as a row of the wrong width.
	rows.LazyQuotes, rows.TrimLeadingSpace = true, delimiter != '\t'
	return rows
}

func (t table) read(ctx context.Context, text io.Reader, b *builder) error {
	b.list.Name, b.list.NameIsGuess = t.name, t.nameIsGuess
	rows := newRows(text, t.delimiter)
	for range t.titleRows {
		cells, _ := rows.Read()
		if t.title != nil {
			t.title(b, strings.Join(cells, " "))
		}
	}
	header, err := rows.Read()
	if err != nil {
		return err
	}
	if strings.Contains(strings.Join(header, ""), "\r") {
		return errors.New("its lines end as on an old Mac, so it was saved again: load the list as it is published")
	}
	header = slices.Clone(withoutBlankEnd(header))
	layout := t.layOut(header)
	for b.failure == nil && ctx.Err() == nil {
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("the file is damaged or cut short: %w", err)
		}
		filled := withoutBlankEnd(cells)
		line, _ := rows.FieldPos(0)
		switch {
		case len(filled) == 0, slices.Equal(filled, header):
			continue
		case len(cells) < len(header) || len(filled) > len(header):
			return fmt.Errorf("line %d has %d cells and the header has %d, so the file is cut short or was changed: "+
				"download it again", line, len(cells), len(header))
		case slices.ContainsFunc(cells, func(cell string) bool { return !utf8.ValidString(cell) }):
			return fmt.Errorf("line %d is not UTF-8, as the list is when published: "+
				"download it again, or say what it is with --encoding", line)
		}
		t.entry(b, layout.fill(cells))
		if b.failure != nil {
			return fmt.Errorf("line %d: %w", line, b.failure)
		}
	}
	return ctx.Err()
}

func withoutBlankEnd(cells []string) []string {
	for len(cells) > 0 && strings.Trim(cells[len(cells)-1], " \t\x1a") == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// rowLayout makes nodes of a table's rows.
type rowLayout struct {
	// columns has each column's node without its value, and groups the key of the node that holds it, if any.
	columns []node
	groups  []string
}

func (t table) layOut(header []string) rowLayout {
	var layout rowLayout
	for _, heading := range header {
		group, key := "", fold(heading)
		if t.part != nil {
			group, key = t.part(heading)
		}
		layout.columns = append(layout.columns, node{name: strings.TrimSpace(heading), key: key})
		layout.groups = append(layout.groups, group)
	}
	return layout
}

func (l rowLayout) fill(cells []string) *node {
	row := &node{children: make([]node, 0, len(l.columns))}
	for i, cell := range l.columns {
		cell.value = strings.TrimSpace(cells[i])
		if cell.value == "" {
			continue
		}
		parent := row
		if group := l.groups[i]; group != "" {
			if len(row.find(group)) == 0 {
				row.children = append(row.children, node{key: group})
			}
			parent = row.find(group)[0]
		}
		parent.children = append(parent.children, cell)
	}
	return row
}
