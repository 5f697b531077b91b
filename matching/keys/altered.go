package keys

import (
	"slices"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// OfRecord appends every key under which a record is filed, given how its identity reads.
func OfRecord(into []Key, r *record.Record, id *normalise.Identity) []Key {
	into = Filed(into, id)
	// Few records have a bad history, and theirs are the people who come back with their details changed.
	if account := normalise.History(r); account.IsAdverse() {
		into = Altered(into, id)
	}
	return into
}

// Altered appends the keys that are left when a name, a birth date and a tax ID have each been changed a little.
// Two slips leave a third of the number whole, so each third is paired with each part of the rest.
func Altered(into []Key, id *normalise.Identity) []Key {
	// The start of a name outlasts most typos, and most ways of shortening it.
	const taxIDLength, third, nameStart = 9, 3, 3
	digits := id.TaxID.Digits
	if len(digits) != taxIDLength {
		return into
	}
	f := newFiler(into, id)
	parts := make([]string, 0, 4)
	if f.born != "" {
		parts = append(parts, f.born[:2], f.born[2:])
	}
	for i := range id.Names {
		name := &id.Names[i]
		for _, word := range slices.Concat([]string{name.Given}, familyWords(name)) {
			if len(word) > 1 {
				parts = append(parts, word[:min(len(word), nameStart)])
			}
		}
	}
	for i, place := range [...]string{"first", "middle", "last"} {
		for _, part := range parts {
			f.put(Key{Kind: AlteredIdentity, A: digits[i*third : (i+1)*third], B: place, C: part})
		}
	}
	return f.keys
}
