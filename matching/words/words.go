// Package words writes numbers, codes and lists as the window, the terminal and a PDF all show them.
package words

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Number writes 1234567 as 1,234,567.
func Number[Whole int | int64](n Whole) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes a number and a noun, which is a person or has a regular plural.
func Count(n int, noun string) string {
	stem, endsInY := strings.CutSuffix(noun, "y")
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "person"):
		noun = strings.TrimSuffix(noun, "person") + "people"
	case strings.HasSuffix(noun, "ss"):
		noun += "es"
	case endsInY && !strings.ContainsAny(stem[max(len(stem)-1, 0):], "aeiou"):
		noun = stem + "ies"
	default:
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Day writes a date as March 14, 1981.
func Day(t time.Time) string { return t.Format("January 2, 2006") }

// ShortDay writes a date as Mar 14, 1981, for a table or a narrow place.
func ShortDay(t time.Time) string { return t.Format("Jan 2, 2006") }

// Moment writes a date and its time of day as Mar 14, 2027, 3:04 PM.
func Moment(t time.Time) string { return t.Format("Jan 2, 2006, 3:04 PM") }

// Dollars writes an amount, with its cents only where it has any.
func Dollars(cents int64) string {
	if cents%100 == 0 {
		return "$" + Number(cents/100)
	}
	return fmt.Sprintf("$%s.%02d", Number(cents/100), cents%100)
}

// Bytes writes a size on disk.
func Bytes(n int64) string {
	switch {
	case n < 1e6:
		return Number((n+999)/1e3) + " kB"
	case n < 1e9:
		return fmt.Sprintf("%.1f MB", float64(n)/1e6)
	}
	return fmt.Sprintf("%.2f GB", float64(n)/1e9)
}

// Phrase writes a code such as one_typo as "one typo".
func Phrase[Code ~string](code Code) string { return phrasing.Replace(string(code)) }

var phrasing = strings.NewReplacer(
	"tax_id", "tax ID", "reused_id", "reused ID", "same_zip", "same ZIP", "zip_outside", "ZIP outside", "po_box", "PO box",
	"identity_misused", "possible victim", // Beside a name, the code's own words would read as a charge.
	"_", " ",
)

// Capital starts text with a capital letter.
func Capital(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// Labelled puts a label before a value, unless there is no value.
func Labelled(label, value string) string {
	if value == "" {
		return ""
	}
	return label + " " + value
}

// Present drops the values that are empty.
func Present(values ...string) []string {
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == "" })
}

// Join joins the parts that are not empty with a middle dot.
func Join(parts ...string) string { return JoinWith(" · ", parts...) }

// JoinWith joins the parts that are not empty.
func JoinWith(separator string, parts ...string) string {
	var line strings.Builder
	for _, part := range parts {
		if part == "" {
			continue
		}
		if line.Len() > 0 {
			line.WriteString(separator)
		}
		line.WriteString(part)
	}
	return line.String()
}

// List joins items as in "a, b and c".
func List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Shorten ends a text with an ellipsis if it has more than some characters, so that it has just that many.
func Shorten(text string, most int) string {
	characters := []rune(text)
	if len(characters) <= most {
		return text
	}
	return string(characters[:most-1]) + "…"
}
