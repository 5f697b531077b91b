package answer

import (
	"encoding/json"
	"testing"
)

func TestAnAnswerFromTheFirstReleaseIsAllClearOnlyIfItWasComplete(t *testing.T) {
	const screened = `"watchlist":{"status":"no hit"}`
	for rest, want := range map[string]string{
		screened:                                "",
		`"watchlist":{"status":"not screened"}`: "Not screened",
		screened + `,"caveats":["The store holds no records."]`:                    "Incomplete",
		screened + `,"problems":[{"column":"dob","cause":"is no date"}]`:           "Not understood",
		screened + `,"problems":[{"column":"note","cause":"is unused"}],"gaps":[]`: "",
	} {
		var a Answer
		if err := json.Unmarshal([]byte(`{"verdict":"no_file","risk":"none",`+rest+`}`), &a); err != nil {
			t.Fatal(err)
		}
		if a.Pending() != want || a.AllClear() != (want == "") {
			t.Errorf("%s: pending %q, want %q", rest, a.Pending(), want)
		}
	}
}
