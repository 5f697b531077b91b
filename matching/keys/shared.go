package keys

import (
	"iter"

	"namesake/matching/normalise"
)

const (
	// Shorter document numbers and phones are shared by chance.
	shortestDocument = 4
	shortestPhone    = 8
	// A phone is filed by its end, which is the same with or without a country code.
	phoneDigits = 10
)

// SharedValues yields the keys that link whoever shares them: see Kind.Shared.
func SharedValues(id *normalise.Identity) iter.Seq[Key] {
	return func(yield func(Key) bool) { sharedValues(id, yield) }
}

func sharedValues(id *normalise.Identity, yield func(Key) bool) {
	if digits := id.TaxID.Digits; len(digits) > 4 && !yield(Key{Kind: TaxID, A: digits}) {
		return
	}
	for _, document := range id.Documents {
		if len(document) >= shortestDocument && !yield(Key{Kind: Document, A: document}) {
			return
		}
	}
	for _, phone := range id.Phones {
		if len(phone) >= shortestPhone && !yield(OfPhone(phone)) {
			return
		}
	}
	for _, email := range id.Emails {
		if !yield(Key{Kind: Email, A: email}) {
			return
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

// OfPhone returns the key of a phone.
func OfPhone(digits string) Key { return Key{Kind: Phone, A: lastDigits(digits, phoneDigits)} }

// OfAddress appends the keys of an address: one by ZIP code and one by city, as either may be missing.
func OfAddress(into []Key, a *normalise.Address) []Key {
	if a.Number != "" && a.Street != "" {
		into = ofDoor(into, a.Number, a.Street, a)
	}
	if a.Box != "" {
		into = ofDoor(into, a.Box, "", a)
	}
	return into
}

func ofDoor(into []Key, number, street string, a *normalise.Address) []Key {
	if a.ZIP != "" || a.City == "" {
		into = append(into, Key{Address, number, street, a.ZIP})
	}
	if a.City != "" {
		into = append(into, Key{Address, number, street, a.City})
	}
	return into
}
