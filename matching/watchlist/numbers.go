package watchlist

import (
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// A shorter number is shared by chance: some registry somewhere has issued every one of them.
const shortestNumber = 5

const shownOfNumber = 4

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
	var spellings []string
	for _, number := range normalise.Of(&record.Identity{Documents: written}).Documents {
		if trimmed := strings.TrimLeft(number, "0"); len(number) >= shortestNumber && len(trimmed) >= shownOfNumber {
			spellings = append(spellings, trimmed)
		}
	}
	return spellings
}

// masked shows only the end of a number, since it may be a tax ID.
func masked(number string) string { return "…" + number[len(number)-shownOfNumber:] }
