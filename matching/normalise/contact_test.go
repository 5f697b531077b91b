package normalise

import (
	"strings"
	"testing"

	"namesake/matching/record"
)

func checkSpellings(t *testing.T, spellings map[string][]string, read func(written string) []string) {
	t.Helper()
	for want, values := range spellings {
		for _, written := range values {
			if got := strings.Join(read(written), " "); got != want {
				t.Errorf("%q is read as %q, want %q", written, got, want)
			}
		}
	}
}

func TestPhones(t *testing.T) {
	checkSpellings(t, map[string][]string{
		"3055550112": {
			"305-555-0112", "+1 (305) 555 0112", "13055550112", "305.555.0112 x204",
			"305-555-0112, ext. 4", "cell 3055550112", "3055550112.0",
		},
		"5550112":               {"555-0112"},
		"442079460958":          {"+44 20 7946 0958", "011 44 20 7946 0958", "0044 (0)20 7946 0958"},
		"2079460958":            {"020 7946 0958", "020/79460958"},
		"3055550112 2085550143": {"305-555-0112; 208-555-0143", "3055550112 / 2085550143"},
		"": {
			"555-555-5555", "0000000000", "123-456-7890", "305-000-0000", "305-555-1212", "none", "0112",
		},
	}, func(written string) []string { return Of(&record.Identity{Phones: []string{written}}).Phones })
}

func TestEmails(t *testing.T) {
	checkSpellings(t, map[string][]string{
		"ann.h@example.org": {
			" Ann.H@Example.org ", `"Holt, Ann" <ann.h@example.org>`, "Ann<ann.h@example.org>",
			"mailto:ann.h@example.org", "ann.h+bank@example.org",
		},
		"annh@gmail.com":              {"Ann.H+2@gmail.com", "a.n.n.h@googlemail.com"},
		"a@example.org b@example.org": {"a@example.org; b@example.org", "a@example.org, b@example.org"},
		"": {
			"none@none.com", "noemail@bank.example", "ann@noemail.com", "N/A", "ann", "ann@", "@example.org",
		},
	}, func(written string) []string { return Of(&record.Identity{Emails: []string{written}}).Emails })
}

func TestDocuments(t *testing.T) {
	checkSpellings(t, map[string][]string{
		"k58372046": {"K5837 2046", "k-5837-2046"},
		"":          {"58", "passport", "000000", "123456789", "N/A"},
	}, func(written string) []string { return Of(&record.Identity{Documents: []string{written}}).Documents })
}
