// Package words writes numbers and codes as the window shows them.
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"namesake/matching/answer"
)

var english = message.NewPrinter(language.English)

// Number writes 1234567 as 1,234,567.
func Number(n int) string { return english.Sprintf("%d", n) }

// Count writes a number and a noun that takes an s in the plural.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Dollars writes an amount, with its cents only where it has any.
func Dollars(cents int64) string {
	if cents%100 == 0 {
		return english.Sprintf("$%d", cents/100)
	}
	return english.Sprintf("$%d.%02d", cents/100, cents%100)
}

// Bytes writes a size on disk.
func Bytes(n int64) string {
	switch {
	case n < 1e6:
		return english.Sprintf("%d kB", (n+999)/1e3)
	case n < 1e9:
		return english.Sprintf("%.1f MB", float64(n)/1e6)
	}
	return english.Sprintf("%.2f GB", float64(n)/1e9)
}

// Phrase writes a code such as one_typo as "one typo".
func Phrase(code string) string { return strings.ReplaceAll(code, "_", " ") }

// Capital starts text with a capital letter.
func Capital(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// Column writes a column's name, such as first_name or dob, as a title.
func Column(name string) string { return answer.Title(name) }

// Join joins the parts that are not empty with a middle dot.
func Join(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " · ")
}
