package intake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// FixedColumn is one column of a fixed-width file. Its heading is read like any other.
type FixedColumn struct {
	Heading string `json:"heading"`
	// Start counts characters from 1.
	Start  int `json:"start"`
	Length int `json:"length"`
	// Decimals is how many of the last digits stand after a decimal point that is not written.
	Decimals int `json:"decimals,omitempty"`
}

const layoutAdvice = "each line needs a heading, a start and a length, and may end with the decimals, " +
	"as in amount_owed,81,9,2"

// layoutHeadings are the ways of heading a layout's own four columns.
var layoutHeadings = [...][]string{
	strings.Fields("heading name column field fieldname columnname"),
	strings.Fields("start from position pos begin startposition"),
	strings.Fields("length len width size"),
	strings.Fields("decimals decimal scale implieddecimals"),
}

// layoutOrder holds the place of each of those in a line, or -1.
type layoutOrder [len(layoutHeadings)]int

// ReadLayout reads a CSV file of heading,start,length,decimals. Under a header they may come in any order.
func ReadLayout(ctx context.Context, path string) (layout []FixedColumn, _ error) {
	order := layoutOrder{0, 1, 2, 3}
	err := readSmallTable(ctx, path, func(cells []string) (err error) {
		isWhole := func(cell string) bool { return isNumber(clean(houseNumber, cell)) }
		switch {
		case len(layout) > 0 || slices.ContainsFunc(cells, isWhole):
			column, err := order.read(cells)
			layout = append(layout, column)
			return err
		case filled(cells) > 1: // One cell alone is a title.
			order, err = orderOfLayout(cells)
		}
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case len(layout) == 0:
		return nil, fmt.Errorf("%s describes no columns: %s", path, layoutAdvice)
	}
	return layout, checkLayout(layout)
}

func orderOfLayout(header []string) (order layoutOrder, _ error) {
	for i, headings := range layoutHeadings {
		order[i] = slices.IndexFunc(header, func(cell string) bool { return slices.Contains(headings, Fold(cell)) })
	}
	if slices.Contains(order[:len(order)-1], -1) {
		return order, errors.New("the header needs heading, start and length (not end), and may have decimals")
	}
	return order, nil
}

func (o layoutOrder) read(cells []string) (column FixedColumn, err error) {
	cellOf := func(part int) string {
		if o[part] < 0 || o[part] >= len(cells) {
			return ""
		}
		return clean(houseNumber, cells[o[part]])
	}
	column.Heading = cellOf(0)
	for i, number := range []*int{&column.Start, &column.Length, &column.Decimals} {
		*number, err = strconv.Atoi(cmp.Or(cellOf(i+1), "0"))
		if err != nil {
			return column, errors.New(layoutAdvice)
		}
	}
	return column, nil
}

func checkLayout(layout []FixedColumn) error {
	if len(layout) > maxColumns {
		return fmt.Errorf("--layout: there are more than the limit of %d columns", maxColumns)
	}
	end := 0
	byStart := func(a, b FixedColumn) int { return a.Start - b.Start }
	for _, c := range slices.SortedFunc(slices.Values(layout), byStart) {
		fits := c.Start >= 1 && c.Start <= maxRowBytes && c.Length >= 1 && c.Length <= maxRowBytes
		switch {
		case c.Heading == "" || !fits || c.Decimals < 0 || c.Decimals > c.Length:
			return fmt.Errorf("--layout: the column %.60q can't be read: %s. The first character is 1", c.Heading, layoutAdvice)
		case c.Start <= end:
			return fmt.Errorf("--layout: the column %.60q starts before the one before it ends", c.Heading)
		}
		end = c.Start + c.Length - 1
	}
	return nil
}
