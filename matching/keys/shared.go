package keys

import (
	"iter"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// SharedValues yields the keys that link whoever shares them: see Kind.Shared.
func SharedValues(id *normalise.Identity) iter.Seq[Key] {
	return func(yield func(Key) bool) { sharedValues(id, yield) }
}

func sharedValues(id *normalise.Identity, yield func(Key) bool) {
	if digits := id.TaxID.Digits; len(digits) > 4 && !yield(Key{Kind: TaxID, A: digits}) {
		return
	}
	for field := range record.PlainFields {
		for _, value := range *id.List(field) {
			if len(value) >= plainKeys[field].shortest && !yield(OfPlain(field, value)) {
				return
			}
		}
	}
	var room [4]Key
	for i := range id.Addresses {
		for _, key := range OfAddress(room[:0], &id.Addresses[i]) {
			if !yield(key) {
				return
			}
		}
	}
}

// Holds reports whether an identity has a shared value.
func Holds(id *normalise.Identity, value Key) bool {
	for key := range SharedValues(id) {
		if key == value {
			return true
		}
	}
	return false
}

// OfAddress appends the keys of an address: one by ZIP code and one by city, as either may be missing.
func OfAddress(into []Key, a *normalise.Address) []Key {
	if a.Number != "" && a.Street != "" {
		into = ofPlace(into, a.Number, a.Street, a)
	}
	if a.Box != "" {
		into = ofPlace(into, a.Box, "", a)
	}
	return into
}

func ofPlace(into []Key, number, street string, a *normalise.Address) []Key {
	if a.ZIP != "" || a.City == "" {
		into = append(into, Key{Address, number, street, a.ZIP})
	}
	if a.City != "" {
		into = append(into, Key{Address, number, street, a.City})
	}
	return into
}
