package intake

import (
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

// ReadLayout reads a CSV file of heading,start,length,decimals, with or without that header.
func ReadLayout(ctx context.Context, path string) (layout []FixedColumn, _ error) {
	err := readSmallTable(ctx, path, func(cells []string) error {
		isHeader := len(layout) == 0 && !strings.ContainsAny(strings.Join(cells[1:], ""), "0123456789")
		if isHeader {
			return checkLayoutHeader(cells)
		}
		column, err := parseFixedColumn(cells)
		layout = append(layout, column)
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

// checkLayoutHeader keeps a column of ends from being read as lengths.
func checkLayoutHeader(cells []string) error {
	isEnd := func(cell string) bool { return slices.Contains([]string{"end", "to", "stop", "last"}, Fold(cell)) }
	if slices.ContainsFunc(cells, isEnd) {
		return errors.New("give each column's length, and not its end: " + layoutAdvice)
	}
	return nil
}

func parseFixedColumn(cells []string) (FixedColumn, error) {
	column := FixedColumn{Heading: strings.TrimSpace(cells[0])}
	numbers := []*int{&column.Start, &column.Length, &column.Decimals}
	for i, cell := range cells[1:] {
		cell = strings.TrimSpace(cell)
		if cell == "" {
			continue
		}
		number, err := strconv.Atoi(cell)
		if err != nil || i >= len(numbers) {
			return column, errors.New(layoutAdvice)
		}
		*numbers[i] = number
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
