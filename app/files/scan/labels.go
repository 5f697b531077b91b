package scan

import (
	"slices"
	"strings"
)

var (
	// gap divides the parts of a line: a tab, a wide space, or the dots that lead from a label to its value.
	gap = pattern(`\s*\t\s*|\s*\.{3,}\s*|(?: \.){2,}\s*| {2,}`)
	// spaceInAddress is a wide space that divides nothing.
	spaceInAddress = pattern(`(\pL,? [A-Z]{2}) +(\d{5}\b)`)
	afterLabel     = pattern(`\s*[:=]\s*`)
	labelShape     = pattern(`^\pL[\pL\d #/().'’_-]{0,40}$`)
)

const mostLabelWords = 4

// otherLabels end the labels that would otherwise have the shape of a name.
var otherLabels = strings.Fields("spouse employer occupation branch officer status balance type number date since")

// part is a label or a value within a line.
type part struct {
	text string
	// isLabel is set where a colon says so. Otherwise only its place and its words can tell.
	isLabel bool
}

// cellsOfLines reads labels with their values beside or under them, and values with no label.
func cellsOfLines(text string) (cells []cell) {
	for i, line := range strings.Split(text, "\n") {
		found := cellsOfLine(partsOf(line), i+1)
		if len(found) == 0 {
			continue
		}
		if last := len(cells) - 1; last >= 0 && isValueOf(cells[last], found[0]) {
			cells[last].value, cells[last].line = found[0].value, found[0].line
			found = found[1:]
		}
		cells = append(cells, found...)
	}
	return cells
}

// isValueOf is true of a bare value on the line after a known label that has none.
func isValueOf(above, c cell) bool {
	field := fieldUnder(above.label)
	isAnothers := field != "email" && emailShape().MatchString(c.value) ||
		field == "email" && phoneShape().MatchString(c.value)
	return above.value == "" && field != "" && c.label == "" && c.line == above.line+1 && !isAnothers
}

func cellsOfLine(parts []part, line int) (cells []cell) {
	for i, p := range parts {
		last := len(cells) - 1
		isLabeled := last >= 0 && cells[last].label != ""
		// After a label comes its value, even one that spells a label, as the state MI does.
		mayBeLabel := i == 0 || isLabeled && cells[last].value != "" && i < len(parts)-1
		isUnit := unitShape().MatchString(p.text) && strings.Contains(p.text, " ") // Apt 4 is no heading.
		opening, isOpened := cutOpeningLabel(p.text, line)
		switch {
		case isOpened && !p.isLabel && (!isLabeled || cells[last].value != ""):
			cells = append(cells, opening)
		case p.isLabel || mayBeLabel && !isUnit && fieldUnder(p.text) != "":
			cells = append(cells, cell{label: p.text, line: line})
		case isLabeled && (cells[last].value == "" || continues(cells[last], p.text)):
			cells[last].value = strings.TrimSpace(cells[last].value + " " + p.text)
		case i == 0 && len(parts) == 2 && isLabelOfUnknown(p.text):
			cells = append(cells, cell{label: p.text, line: line})
		default:
			cells = append(cells, cell{value: p.text, line: line})
		}
	}
	return cells
}

// cutOpeningLabel divides "Cell (502) 555-0133", where only the value's shape shows that a label is before it.
func cutOpeningLabel(text string, line int) (_ cell, found bool) {
	words := strings.Fields(text)
	for n := 1; n < len(words) && n <= mostLabelWords; n++ {
		c := cell{strings.Join(words[:n], " "), strings.TrimLeft(strings.Join(words[n:], " "), "-–# "), line}
		if hasShapeOf(fieldUnder(c.label), c.value) {
			return c, true
		}
	}
	return cell{}, false
}

func hasShapeOf(field, value string) bool {
	switch field {
	case "phone":
		return phoneShape().MatchString(value)
	case "email":
		return emailShape().MatchString(value)
	case "tax_id":
		return taxIDShape().MatchString(value)
	case "dob", "document_expires":
		return isDate(value)
	case "document":
		return documentShape().MatchString(value)
	}
	return false
}

// continues is true of the rest of a value that has a wide space in it.
func continues(c cell, text string) bool {
	field := fieldUnder(c.label)
	return field == "" || isAddressLine(field) || strings.HasSuffix(field, "name") && isName(text)
}

// isLabelOfUnknown is true of a label such as Spouse Name, which the form has no box for.
func isLabelOfUnknown(text string) bool {
	words := strings.Fields(text)
	last := strings.ToLower(words[len(words)-1])
	return labelShape().MatchString(text) && (slices.Contains(otherLabels, last) || fieldUnder(last) != "")
}

func partsOf(line string) (parts []part) {
	add := func(text string, isLabel bool) {
		if text = strings.Trim(text, ` "•,;`); strings.Trim(text, "-_=*. ") != "" {
			parts = append(parts, part{text, isLabel})
		}
	}
	for _, chunk := range gap().Split(spaceInAddress().ReplaceAllString(line, "$1 $2"), -1) {
		pieces := afterLabel().Split(chunk, -1)
		value := ""
		for i, piece := range pieces {
			before, label := cutLabel(strings.TrimRight(piece, ". "), i == 0)
			switch {
			case i == 0 && piece == "" && len(parts) > 0 && len(pieces) > 1: // The colon stood apart from its label.
				parts[len(parts)-1].isLabel = true
			case i == len(pieces)-1:
				add(value+piece, false)
			case label == "": // The colon is part of a value, such as a time.
				value += piece + ":"
			default:
				add(value+before, false)
				add(label, true)
				value = ""
			}
		}
	}
	return parts
}

// cutLabel divides what is before a colon into the value of an earlier label, if there can be one, and a label.
func cutLabel(text string, isFirst bool) (before, label string) {
	if _, hasValue := cutOpeningLabel(beforeLastWord(text), 0); isFirst && !hasValue {
		if text = strings.TrimLeft(text, `-*•" `); !labelShape().MatchString(strings.TrimSuffix(text, `"`)) {
			return "", ""
		}
		return "", text
	}
	words := strings.Fields(text)
	for from := max(0, len(words)-mostLabelWords); from < len(words); from++ {
		label = strings.Join(words[from:], " ")
		if labelShape().MatchString(label) && (fieldUnder(label) != "" || from == len(words)-1) {
			return strings.Join(words[:from], " "), label
		}
	}
	return "", ""
}

func beforeLastWord(text string) string { return text[:max(0, strings.LastIndex(text, " "))] }
