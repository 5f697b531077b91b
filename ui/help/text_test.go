package help

import "testing"

func TestATermComesBeforeTheEntriesThatMentionIt(t *testing.T) {
	for query, want := range map[string]string{
		"hold": "Hold", " TAX id ": "Tax ID", "itin": "ITIN", "watch": "Watchlist", "social security": "SSN",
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
