package intake

import (
	"fmt"
	"slices"
	"strings"

	"namesake/matching/update"
)

// grid is what delimited text and workbooks share: a header, and cells by position under it.
type grid struct {
	header   []string
	bindings []binding
	given    *update.Columns
}

func (g *grid) setHeader(cells []string, h *headings) error {
	if len(cells) > maxColumns {
		return fmt.Errorf("the header has more than the limit of %d columns", maxColumns)
	}
	if long := slices.IndexFunc(cells, func(cell string) bool { return len(cell) > maxHeadingBytes }); long >= 0 {
		return fmt.Errorf("the heading of column %d is longer than the limit of %d bytes", long+1, maxHeadingBytes)
	}
	g.header, g.bindings = slices.Clone(cells), h.bindRow(cells)
	g.given = h.describe(g.bindings)
	return nil
}

// columns leaves out those without a heading, unless the user has given them a field.
func (g *grid) columns() []Column {
	var named []binding
	for i, column := range g.bindings {
		if column.field != kept || !isBlank(g.header[i:i+1]) {
			named = append(named, column)
		}
	}
	return columnsOf(named)
}

// hasUnheadedColumn passes over the empty headings that a delimiter at the end of the header makes.
func (g *grid) hasUnheadedColumn() bool {
	for i, column := range g.bindings {
		if column.field == kept && !column.understood && isBlank(g.header[i:i+1]) && !isBlank(g.header[i:]) {
			return true
		}
	}
	return false
}

// isFiller says that a row is empty, a report's total, or the header again, as in a report of many pages or
// files joined together.
func (g *grid) isFiller(cells []string) bool {
	return isBlank(cells) || g.isTotal(cells) || slices.EqualFunc(cells, g.header, func(cell, heading string) bool {
		return strings.TrimPrefix(cell, "\ufeff") == heading
	})
}

// isTotal is true of a row that starts with the word, and has no birth date, ID number or contact detail.
func (g *grid) isTotal(cells []string) bool {
	first := slices.IndexFunc(cells, func(cell string) bool { return cell != "" })
	label := strings.TrimSpace(cells[first])
	// Every row comes here, and nearly all are ruled out by their first letter.
	mayBeLabel := len(label) >= len("total") && strings.ContainsAny(label[:1], "TtGgSs")
	if first >= len(g.bindings) || !mayBeLabel || !isTotalLabel(label) {
		return false
	}
	for i, cell := range cells[:min(len(cells), len(g.bindings))] {
		field := g.bindings[i].field
		isDetail := fields[field].Group == Identity && !field.isName() && field != company
		if isDetail && strings.TrimSpace(cell) != "" {
			return false
		}
	}
	// Alone in a column of names, it is one.
	return filled(cells) > 1 || fields[g.bindings[first].field].Group != Identity
}

func isTotalLabel(label string) bool {
	label = strings.ToLower(label)
	for _, word := range [...]string{"totals", "total", "grand total", "subtotal"} {
		if rest, found := strings.CutPrefix(label, word); found {
			return rest == "" || rest == ":" || strings.HasPrefix(rest, " for ")
		}
	}
	return false
}

func (g *grid) fill(row *draft, cells []string) {
	row.columns = g.given
	for i, cell := range cells[:min(len(cells), len(g.bindings))] {
		if cell != "" {
			row.set(&g.bindings[i], cell)
		}
	}
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimFunc(cell, isPadding) != "" })
}
