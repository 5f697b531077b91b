package help

import (
	"os"
	"slices"
	"strings"
	"testing"

	"namesake/assets"
)

func TestATermComesBeforeTheEntriesThatMentionIt(t *testing.T) {
	for query, want := range map[string]string{
		"hold": "Hold", " TAX id ": "Tax ID", "itin": "ITIN", "watchl": "Watchlist", "social security number": "SSN",
		"match": "Match", "review": "Review", "flag": "Flag", "velocity": "Velocity", "case": "Case", "party": "Party",
		"practice": "Practice", "outcome": "Outcome", "correction": "Correction", "person id": "Person ID",
	} {
		if got := search(glossary(), query); len(got) == 0 || got[0].term != want {
			t.Errorf("%q finds %v, want %s first", query, got, want)
		}
	}
	if got := search(glossary(), "hold zebra"); len(got) != 0 {
		t.Errorf("a word that no entry has finds %v", got)
	}
}

func TestTheGlossaryExplainsEveryFlagInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(manual), "| Code | Level | Raised when |\n|---|---|---|\n")
	table, _, _ = strings.Cut(table, "\n\n")
	var listed, explained []string
	for row := range strings.Lines(table) {
		listed = append(listed, strings.Fields(strings.NewReplacer("`", "", ",", "").Replace(strings.Split(row, "|")[1]))...)
	}
	for code := range assets.Rows(assets.FlagMeanings) {
		explained = append(explained, code)
	}
	slices.Sort(listed)
	if len(listed) == 0 || !slices.Equal(listed, explained) {
		t.Errorf("the manual lists the flags\n%v\nand assets/help/flags.txt has\n%v", listed, explained)
	}
	if got := search(glossary(), "shared tax id"); len(got) == 0 || got[0].term != "Shared tax ID (a flag)" {
		t.Errorf("a flag's name finds %v", got)
	}
}
