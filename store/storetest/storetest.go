// Package storetest holds every back end to the contract of store.Backend.
package storetest

import (
	"fmt"
	"iter"
	"slices"
	"testing"

	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
)

// Run tests a kind of back end. Each call of empty returns a new one, which the test closes.
func Run(t *testing.T, empty func(*testing.T) store.Backend) {
	for name, test := range map[string]func(*testing.T, *store.Store){
		"records come back as written":        recordsComeBack,
		"a key over the cap says so":          overTheCap,
		"deleted records stay deleted":        tombstones,
		"removed records can come back":       removals,
		"expired records are gone":            expiry,
		"verify finds and mends wrong keys":   verifyAndRepair,
		"another key scheme is re-keyed":      rekeying,
		"changes name what was written":       changeFeed,
		"logs keep each entry once, in order": logs,
		"a log is read exactly once":          exactlyOnce,
		"old entries are trimmed":             retention,
		"values are swapped whole":            values,
		"only a swap that is made is logged":  swapEntries,
		"no swap is lost":                     contendedSwaps,
		"notes are found by their keys":       notes,
		"random work agrees with a model":     againstModel,
	} {
		t.Run(name, func(t *testing.T) { test(t, Open(t, empty(t))) })
	}
}

// Secret is the one that Open uses.
var Secret = store.Secret{1, 2, 3}

// Open makes or opens a store on a back end, and closes it when the test ends.
func Open(t testing.TB, backend store.Backend) *store.Store {
	t.Helper()
	s := Must(store.Open(t.Context(), backend, store.Options{Secret: &Secret, Create: true}))(t)
	t.Cleanup(func() { OK(t, s.Close()) })
	return s
}

// OK ends the test on an error.
func OK(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must is OK for a call that also has a result: Must(f())(t).
func Must[T any](result T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		OK(t, err)
		return result
	}
}

// Collect gathers a sequence, and ends the test on an error.
func Collect[T any](t testing.TB, sequence iter.Seq2[T, error]) (all []T) {
	t.Helper()
	for one, err := range sequence {
		OK(t, err)
		all = append(all, one)
	}
	return all
}

// Equal ends the test unless two things print alike.
func Equal(t testing.TB, what string, got, want any) {
	t.Helper()
	if got, want := fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want); got != want {
		t.Fatalf("%s:\n got %.600s\nwant %.600s", what, got, want)
	}
}

// Person returns a record with a numbered ID, whose only search key is a numbered phone.
func Person(id, phone int) record.Record {
	identity := record.Identity{Phones: []string{fmt.Sprint(2064400000 + phone)}}
	return record.Record{Source: "BANK", ID: fmt.Sprint(id), Identity: identity}
}

// People returns Person(i, i) for each i from one number up to another.
func People(from, to int) (records []record.Record) {
	for i := from; i < to; i++ {
		records = append(records, Person(i, i))
	}
	return records
}

// Keys returns the search keys of a record.
func Keys(r record.Record) []keys.Key { return keys.OfRecord(nil, &r, new(normalise.Of(&r.Identity))) }

// WithPhone returns, sorted, the IDs of the records that a search finds with a numbered phone.
func WithPhone(t testing.TB, s *store.Store, phone int) (ids []string) {
	t.Helper()
	wanted := Person(0, phone)
	search := Must(s.Search(t.Context()))(t)
	defer func() { OK(t, search.Close()) }()
	postings := Must(search.Find(t.Context(), Keys(wanted)[:1], 1000))(t)
	for _, r := range Must(search.Records(t.Context(), postings[0].Handles))(t) {
		if r != nil && slices.Equal(r.Phones, wanted.Phones) {
			ids = append(ids, r.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

// Put loads records, and returns how many were held back.
func Put(t testing.TB, s *store.Store, records ...record.Record) (heldBack int) {
	t.Helper()
	return Must(s.Put(t.Context(), records, false))(t).HeldBack
}

// Delete deletes the Person with a numbered ID.
func Delete(t testing.TB, s *store.Store, id int) {
	t.Helper()
	OK(t, s.Delete(t.Context(), []store.Deletion{{Ref: new(Person(id, 0)).Ref()}}))
}
