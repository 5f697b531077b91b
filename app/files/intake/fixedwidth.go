package intake

import (
	"errors"
	"io"
	"slices"
	"strings"
)

// fixedWidth reads lines whose cells are told apart by their places alone.
type fixedWidth struct {
	grid
	lines  *lines
	layout []FixedColumn
	text   string
	cells  []string
}

func openFixedWidth(text io.Reader, layout []FixedColumn, h *headings) (*fixedWidth, error) {
	f := &fixedWidth{lines: newLines(text), layout: layout, cells: make([]string, len(layout))}
	for i, column := range layout {
		f.cells[i] = column.Heading
	}
	return f, f.setHeader(f.cells, h)
}

func (f *fixedWidth) describe() string { return "fixed-width text" }
func (f *fixedWidth) raw() string      { return f.text }

func (f *fixedWidth) next(row *draft) (line int, _ error) {
	for {
		text, err := f.lines.next()
		f.text = string(text)
		switch {
		case errors.Is(err, errLongRow):
			row.refuse("%v", err)
		case err != nil:
			return 0, err
		case !isText(text):
			row.refuse(notUTF8)
		case isControlLine(f.text):
			continue
		default:
			f.cut(row)
			if f.isFiller(f.cells) {
				row.reset()
				continue
			}
			f.fill(row, f.cells)
		}
		return f.lines.number, nil
	}
}

// isControlLine is true of the header and the trailer that a core system puts around its rows.
func isControlLine(line string) bool {
	startsLine := func(word string) bool {
		rest, found := strings.CutPrefix(line, word)
		return found && (rest == "" || strings.ContainsAny(rest[:1], " 0123456789"))
	}
	return slices.ContainsFunc([]string{"HDR", "HEADER", "TRL", "TLR", "TRAILER"}, startsLine)
}

// cut divides the line into cells. It may end early, since programs drop the spaces at the end of a line.
func (f *fixedWidth) cut(row *draft) {
	characters := []rune(f.text)
	for i, column := range f.layout {
		from := min(column.Start-1, len(characters))
		to := min(from+column.Length, len(characters))
		f.cells[i] = strings.TrimSpace(string(characters[from:to]))
		if column.Decimals == 0 || f.cells[i] == "" {
			continue
		}
		if to-from < column.Length {
			row.refuse("the line ends within the column %.60q, so its amount may be cut short", column.Heading)
		}
		f.cells[i] = withDecimalPoint(f.cells[i], column.Decimals)
	}
}

// withDecimalPoint writes 000124000 as 1240.00. Anything but a whole number is left as it is.
func withDecimalPoint(cell string, decimals int) string {
	digits, isNegative := withoutSign(cell)
	if !isNumber(digits) {
		return cell
	}
	digits = strings.TrimLeft(digits, "0")
	digits = strings.Repeat("0", max(0, decimals+1-len(digits))) + digits
	point := len(digits) - decimals
	amount := digits[:point] + "." + digits[point:]
	// With three decimals it could be taken for 12.000, as in twelve thousand.
	if decimals == len("000") {
		amount += "0"
	}
	if isNegative {
		return "-" + amount
	}
	return amount
}

// withoutSign also reads COBOL's zoned decimals, whose last character stands for both a digit and the sign.
func withoutSign(cell string) (digits string, isNegative bool) {
	const positives, negatives = "{ABCDEFGHI", "}JKLMNOPQR"
	last := len(cell) - 1
	if place := strings.IndexByte(positives+negatives, cell[last]); place >= 0 {
		return cell[:last] + string(rune('0'+place%len(positives))), place >= len(positives)
	}
	return strings.Trim(cell, "+- "), strings.Contains(cell, "-")
}
