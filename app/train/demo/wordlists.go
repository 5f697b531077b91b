package demo

import (
	"strings"
)

// wordLists reads a table of assets/demo into its lists, by heading.
func wordLists(table string) map[string][]string {
	lists, heading := map[string][]string{}, ""
	for line := range strings.Lines(table) {
		switch line[0] {
		case '#':
		case '[':
			heading = strings.Trim(line, "[]\r\n")
		default:
			for word := range strings.FieldsSeq(line) {
				lists[heading] = append(lists[heading], strings.ReplaceAll(word, "_", " "))
			}
		}
	}
	return lists
}
