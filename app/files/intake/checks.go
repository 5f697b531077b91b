package intake

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"namesake/matching/record"
)

// ErrNoNames says that names may be in a column that was not recognized. Nobody could be found, or screened, by them.
var ErrNoNames = errors.New("no column of names (name, company, or first_name with last_name) was recognized")

const (
	mapAdvice   = `name one with --map, as in --map "Holder=name"`
	namesAdvice = mapAdvice + ", or give --no-names if there is none"
)

// checkColumns refuses a file whose rows would be of no use, or would seem to be of more use than they are.
func (r *Reader) checkColumns() error {
	if objects, ok := r.format.(*jsonRows); ok && objects.isEmpty {
		return nil
	}
	columns := r.Columns()
	identities := 0
	for _, column := range columns {
		if fields[fieldNamed(column.Field)].Group == Identity {
			identities++
		}
	}
	switch {
	case r.updatesOnly():
		return nil
	case identities > 0 && (r.options.List || r.options.NoNames || !r.mayHideNames()):
		return nil
	case hasNames(columns):
		return r.checkFirstRows()
	case len(columns) == 1 && identities == 0 && strings.Count(strings.TrimSpace(columns[0].Heading), " ") > 3:
		return errors.New("the first line is one long cell, as in a fixed-width file; " +
			"describe its columns with --layout, or export it with commas, tabs or pipes between the cells")
	// A first row with numbers or emails in it is someone's details, which errors never repeat.
	case identities <= 1 && slices.ContainsFunc(columns, func(c Column) bool { return looksPersonal(c.Heading) }):
		return errors.New("no column of names was recognized, and the file seems to have no header; " +
			"add one, such as name,dob,tax_id")
	case identities == 0:
		return fmt.Errorf("no identity column, such as name, dob or tax_id, was recognized among %s; %s",
			ListHeadings(columns), mapAdvice)
	}
	return fmt.Errorf("%w among %s; %s", ErrNoNames, ListHeadings(columns), namesAdvice)
}

// updatesOnly reports whether the file has record IDs and something to say of them, but not who anyone is.
func (r *Reader) updatesOnly() bool {
	columns := r.Columns()
	isWho := func(c Column) bool {
		field := fieldNamed(c.Field)
		return field.isName() || field == company || field == dob || field == taxID || field == document
	}
	isDetail := func(c Column) bool { return c.Field != Keep && !fieldNamed(c.Field).isID() }
	return r.options.MayUpdate && hasField(columns, recordID) &&
		slices.ContainsFunc(columns, isDetail) && !slices.ContainsFunc(columns, isWho)
}

// checkFirstRows refuses a file whose columns of names are mostly empty, as where only its companies' is recognized.
func (r *Reader) checkFirstRows() error {
	const enoughNamed, mostRows = 20, 2000
	rows, _, err := r.startPass()
	if err != nil {
		return err
	}
	var row draft
	named, nameless := 0, 0
	for named+nameless < mostRows && (named < enoughNamed || named < nameless) {
		row.reset()
		// Reading the rows with Next will say what is wrong with any of them.
		if _, err := rows.next(&row); err != nil {
			break
		}
		if len(row.names) > 0 || len(row.list(company)) > 0 {
			named++
		} else if row.identityValues > 0 {
			nameless++
		}
	}
	if named >= nameless {
		return nil
	}
	return fmt.Errorf("most of the first rows have no name, and %w among %s; %s",
		ErrNoNames, ListHeadings(r.Unrecognised()), namesAdvice)
}

// CheckNames is the check that Open makes of a file's names, for records that came from ParseRecord.
func CheckNames(records []record.Record) error {
	for i := range records {
		isUsable := func(name record.Name) bool { return name.Full != "" || name.Last != "" }
		if len(records[i].Companies) > 0 || slices.ContainsFunc(records[i].Names, isUsable) {
			return nil
		}
	}
	var unknown []Column
	seen := map[string]bool{}
	for i := range records {
		for _, column := range records[i].Other {
			heading, _ := column.UnreadHeading()
			if !seen[heading] && !recognise(heading).understood {
				unknown = append(unknown, Column{Heading: heading})
			}
			seen[heading] = true
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	return fmt.Errorf("%w among %s", ErrNoNames, ListHeadings(unknown))
}

// mayHideNames reports whether any column is unaccounted for, with a heading or without.
// Beside surnames, only one that seems to hold the rest of the name counts.
func (r *Reader) mayHideNames() bool {
	if hasField(r.Columns(), lastName) {
		return slices.ContainsFunc(r.Unrecognised(), func(c Column) bool {
			return strings.Contains(Fold(c.Heading), "nam") || strings.Contains(Fold(c.Heading), "nm")
		})
	}
	table, ok := r.format.(interface{ hasUnheadedColumn() bool })
	return len(r.Unrecognised()) > 0 || ok && table.hasUnheadedColumn()
}

func looksPersonal(heading string) bool {
	const mostInAHeading = 3
	digits := 0
	for _, r := range heading {
		if r >= '0' && r <= '9' {
			digits++
		}
	}
	return digits > mostInAHeading || strings.Contains(heading, "@")
}

// ListHeadings quotes the columns' headings for a message, and cuts a long list short.
func ListHeadings(columns []Column) string {
	const most = 40
	var quoted []string
	for _, column := range columns[:min(len(columns), most)] {
		quoted = append(quoted, fmt.Sprintf("%.60q", column.Heading))
	}
	if len(columns) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(columns)-most))
	}
	return cmp.Or(strings.Join(quoted, ", "), "no columns")
}

// CheckMap refuses a heading in a Map that none of the files has: mistyped, it would quietly leave a column out.
func CheckMap(options Options, files ...*Reader) error {
	if len(files) == 0 {
		return nil
	}
	for _, heading := range slices.Sorted(maps.Keys(options.Map)) {
		if !slices.ContainsFunc(files, func(r *Reader) bool { return r.mayHave(heading) }) {
			return files[0].named(fmt.Errorf("--map: there is no column %q among %s", heading, ListHeadings(files[0].Columns())))
		}
	}
	for _, code := range options.Codes {
		if !slices.ContainsFunc(files, func(r *Reader) bool { return r.mayRead(recognise(code.Field).field) }) {
			return files[0].named(fmt.Errorf("--code: no column is read as %s; name one with --map", code.Field))
		}
	}
	return nil
}

func (r *Reader) mayRead(field fieldID) bool {
	_, headerless := r.format.(*jsonRows)
	return headerless || hasField(r.Columns(), field)
}

func (r *Reader) mayHave(heading string) bool {
	_, headerless := r.format.(*jsonRows)
	isIt := func(c Column) bool { return choiceKey(c.Heading) == choiceKey(heading) }
	return headerless || slices.ContainsFunc(r.Columns(), isIt)
}
