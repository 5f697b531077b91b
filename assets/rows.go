package assets

import (
	"iter"
	"strings"
)

// Rows yields each line of a word table with the [heading] that it stands under, leaving out blanks and # comments.
func Rows(table string) iter.Seq2[string, string] {
	return func(yield func(heading, row string) bool) {
		heading := ""
		for line := range strings.Lines(table) {
			line = strings.TrimSpace(line)
			switch {
			case line == "" || line[0] == '#':
			case line[0] == '[':
				heading = strings.Trim(line, "[]")
			case !yield(heading, line):
				return
			}
		}
	}
}
