package resolve

import (
	"slices"

	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/store"
)

// Key is a search key's term and kind, with nothing personal in it.
type Key uint64

const kindBits = 8

func (k Key) term() store.Term { return store.Term(k >> kindBits) }
func (k Key) kind() keys.Kind  { return keys.Kind(k & (1<<kindBits - 1)) }

const (
	// Two records are compared if the keys that they share weigh this much together.
	enoughWeight = 2
	// Those that share so much are nearly always alike, so they are neighbors at once, and compared when grouped.
	ampleWeight = 8
)

// weights is zero for the kinds that only a check's wider net needs.
var weights = [keys.KindLimit]int{
	keys.TaxID: 2, keys.Document: 2, keys.Phone: 2, keys.Email: 2, keys.Address: 2, keys.Name: 2,
	keys.StreetAndName: 2, keys.BirthAndZIP: 2, keys.BirthAndLastFour: 2, keys.LastFourAndName: 2,
	keys.BirthAndName: 1, keys.BirthAndInitials: 1,
}

// mostCompared is the most records under a key that are each compared with each, which takes time as their square.
func mostCompared(kind keys.Kind) int {
	if kind == keys.Name {
		return compare.FewestNamesakes - 1
	}
	return mostComparedOfAny
}

// This is more than a large family has, and is about what the grouping takes whole.
const mostComparedOfAny = 48

// isNaming says which keys tell apart the many holders of one value, such as a shelter's address.
func isNaming(kind keys.Kind) bool { return kind == keys.Name || kind == keys.BirthAndName }

// keysOf returns the keys that link a record to others, as they are and hashed.
func keysOf(s *store.Store, id *normalise.Identity) ([]keys.Key, []Key) {
	const usual = 16
	plain := keys.Filed(make([]keys.Key, 0, usual), id)
	plain = slices.DeleteFunc(plain, func(key keys.Key) bool { return weights[key.Kind] == 0 })
	hashed := make([]Key, len(plain))
	for i, term := range s.TermsFor(plain) {
		hashed[i] = Key(term)<<kindBits | Key(plain[i].Kind)
	}
	return plain, hashed
}

// KeysOf returns the keys whose Count could change when a record is added.
func KeysOf(s *store.Store, id *normalise.Identity) []Key {
	_, hashed := keysOf(s, id)
	return hashed
}

func termsOf(wanted []Key) []store.Term {
	terms := make([]store.Term, len(wanted))
	for i, key := range wanted {
		terms[i] = key.term()
	}
	return terms
}
