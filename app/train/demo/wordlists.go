package demo

import (
	"strings"

	"namesake/assets"
)

// wordLists reads a table of assets/demo into its lists, by heading.
func wordLists(table string) map[string][]string {
	lists := map[string][]string{}
	for heading, row := range assets.Rows(table) {
		for word := range strings.FieldsSeq(row) {
			lists[heading] = append(lists[heading], strings.ReplaceAll(word, "_", " "))
		}
	}
	return lists
}
