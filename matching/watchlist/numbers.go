package watchlist

import (
	"slices"
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// A shorter number is shared by chance: some registry somewhere has issued every one of them.
const shortestNumber = 5

// wholeTaxID returns a tax ID that can be compared, even a foreign one that the normaliser cannot read.
func wholeTaxID(written *record.Identity, read normalise.TaxID) string {
	switch read.Kind {
	case normalise.LastFour, normalise.Placeholder:
		return ""
	case normalise.NoTaxID:
		return written.TaxID
	}
	return read.Digits
}

// spellingsOfNumber returns the forms under which a number is compared: its letters and digits
// without leading zeros, and the same without a series that stands apart, as in "RL 0451877".
func spellingsOfNumber(value string) []string {
	written := []string{value}
	if series, rest, found := strings.Cut(value, " "); found && !strings.ContainsAny(series, "0123456789") {
		written = append(written, rest)
	}
	spellings := normalise.Of(&record.Identity{Documents: written}).Documents
	for i := range spellings {
		spellings[i] = strings.TrimLeft(spellings[i], "0")
	}
	return slices.DeleteFunc(spellings, func(number string) bool { return len(number) < shortestNumber })
}

// masked shows a number's last four characters, since it may be a tax ID.
func masked(number string) string { return "…" + number[len(number)-4:] }
