package scan

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"namesake/app/files/intake"
	"namesake/matching/record"
	"namesake/matching/words"
)

var (
	errSeveralRows  = errors.New("the text has more than one row; paste one applicant at a time")
	errOnlyHeadings = errors.New("the text has only headings; copy the applicant's row as well")
)

// cell is a value, under its label if it has one.
type cell struct {
	label, value string
	line         int
}

// fieldUnder returns the name of the field that a label stands for, if the form has a box for it.
// Where and when someone applies is never taken from a paste, in which it would be about an earlier account.
func fieldUnder(label string) string {
	const mostDigits = 3 // More are a value's, as in Cell 555-0133.
	field, known := intake.ApplicantField(label)
	if !known || len(record.Digits(label)) > mostDigits ||
		field.Group != intake.Identity && !strings.HasPrefix(field.Name, "document_") {
		return ""
	}
	return field.Name
}

func readPasted(text string) (Result, error) {
	text = strings.Map(plainly, strings.ReplaceAll(text, "\r\n", "\n"))
	cells, err := cellsOfTable(text)
	if err != nil {
		return Result{}, err
	}
	if cells == nil {
		cells = cellsOfLines(text)
	}
	if len(cells) > mostCells {
		return Result{}, ErrTooLong
	}
	if hasSeveralRows(cells) {
		return Result{}, errSeveralRows
	}
	r := Result{What: "pasted text"}
	values, left := r.place(divideDocuments(cells))
	if len(values) == 0 {
		return Result{}, ErrUnknown
	}
	if err := refuseTwoPeople(values); err != nil {
		return Result{}, err
	}
	if r.Applicant, err = intake.ApplicantOf(values, ""); err != nil {
		return Result{}, err
	}
	for i := range r.Applicant.Addresses {
		divideAddress(&r.Applicant.Addresses[i])
	}
	r.reportLeft(left)
	return r, nil
}

// plainly leaves tabs and line ends as the only characters that cannot be seen.
func plainly(r rune) rune {
	switch {
	case r == '\r' || r == '\n' || r == '\u2028':
		return '\n'
	case r == '\t':
		return r
	case unicode.IsSpace(r) || unicode.IsControl(r):
		return ' '
	case unicode.Is(unicode.Cf, r):
		return -1
	}
	return r
}

// cellsOfTable reads a row under a row of headings. It returns nothing if the text has no such headings.
func cellsOfTable(text string) (cells []cell, _ error) {
	for _, delimiter := range "\t,;|" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = delimiter, -1, true
		rows, _ := reader.ReadAll() // What is no table is read as lines.
		rows = slices.DeleteFunc(rows, func(row []string) bool { return strings.Trim(strings.Join(row, ""), " -") == "" })
		at := slices.IndexFunc(rows, isHeader)
		switch {
		case at < 0, isLabelsAndValues(rows[at:]):
			continue
		case len(rows) == at+1:
			return nil, errOnlyHeadings
		case len(rows) > at+2:
			return nil, errSeveralRows
		}
		for _, title := range rows[:at] {
			cells = append(cells, cell{label: "the title", value: strings.Join(title, " ")})
		}
		for i, value := range rows[at+1] {
			label := fmt.Sprint("column ", i+1)
			if i < len(rows[at]) && strings.TrimSpace(rows[at][i]) != "" {
				label = singleSpaced(rows[at][i])
			}
			cells = append(cells, cell{label: label, value: strings.ReplaceAll(value, "\n", ", ")})
		}
		return cells, nil
	}
	return nil, nil
}

// isHeader tells headings from a row with a value that spells one, as Mobile and MI do.
func isHeader(row []string) bool {
	known := 0
	for _, text := range row {
		switch {
		case fieldUnder(text) != "" && !strings.Contains(text, ":"):
			known++
		case len(record.Digits(text)) > 2:
			return false
		}
	}
	isLabelAndValue := len(row) == 2 && slices.Contains([]string{"city", "state"}, fieldUnder(row[0]))
	return known >= 2 && !isLabelAndValue
}

// isLabelsAndValues is true of rows whose first only looks like a header, since it has several labels.
func isLabelsAndValues(rows [][]string) bool {
	if len(rows) == 1 {
		return fieldUnder(rows[0][1]) == ""
	}
	return fieldUnder(rows[1][0]) != ""
}

// hasSeveralRows is true of more than one line that has no label, and opens with a name and goes on to a number.
func hasSeveralRows(cells []cell) bool {
	rows := map[int]bool{}
	var first cell
	for _, c := range cells {
		if c.line != first.line {
			first = c
		}
		if first.label+c.label == "" && isName(first.value) && (isDate(c.value) || taxIDShape().MatchString(c.value)) {
			rows[c.line] = true
		}
	}
	return len(rows) > 1
}

// refuseTwoPeople keeps a second person's name from being taken for the first's former one.
func refuseTwoPeople(values []record.Column) error {
	seen := map[string]string{}
	for _, value := range values {
		field := fieldUnder(value.Name)
		if !strings.HasSuffix(field, "name") {
			continue
		}
		label := intake.Fold(value.Name)
		if earlier, found := seen[label]; found && !strings.EqualFold(earlier, value.Value) {
			return fmt.Errorf("the text gives %q twice; paste one person at a time", value.Name)
		}
		seen[label] = value.Value
	}
	return nil
}

// reportLeft tells once of each cell that went nowhere. Those that may say who someone is are left with the applicant,
// so that no answer counts as complete without them, and the rest are a doubt.
func (r *Result) reportLeft(left []cell) {
	const mostNamed, longest = 6, 40
	var named []string
	for _, c := range left {
		shown, column := c.label, record.Column{Name: c.label, Value: c.value}
		if c.label == "" {
			shown, column.Name = record.MaskLongNumbers(c.value), fmt.Sprint("the text on line ", c.line)
			if isName(c.value) {
				column.Name = fmt.Sprint("the name on line ", c.line)
			}
		}
		if field := fieldUnder(c.label); field != "" {
			column.Name = "the " + words.Phrase(field) + " under " + c.label
		}
		column.Name, column.Value = words.Shorten(record.Masked(column.Name), longest), record.Masked(column.Value)
		if unused := intake.UnusedIdentity([]record.Column{column}); len(unused) > 0 {
			r.Applicant.Unused = append(r.Applicant.Unused, unused...)
		} else {
			named = append(named, "“"+words.Shorten(record.Masked(shown), longest)+"”")
		}
	}
	if len(named) > mostNamed {
		named = append(named[:mostNamed], fmt.Sprint(len(named)-mostNamed, " more"))
	}
	if len(named) > 0 {
		r.doubt("The form has no place for %s. Type anything that belongs on it.", words.List(named))
	}
}
