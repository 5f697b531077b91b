package storetest

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"time"

	"namesake/matching/keys"
	"namesake/matching/record"
	"namesake/store"
)

// Full is a record with every field filled.
var Full = record.Record{
	Source: "BANK", ID: "full", Alert: "freeze", Expires: "2099-01-02",
	Identity: record.Identity{
		Names:     []record.Name{{First: "Zoë", Middle: "Ann", Last: "Quillfeather", Suffix: "Jr"}, {Full: "李明"}},
		Companies: []string{"Quillfeather LLC"}, BirthDate: "03/04/1980", TaxID: "536-90-4399",
		Documents: []string{"WDL123456", "P99"},
		Addresses: []record.Address{{Line: "12 Larkspur Way", City: "Tacoma", State: "WA", ZIP: "98402"}},
		Phones:    []string{"253-440-1111"}, Emails: []string{"zoe@example.org"}, DayFirst: true,
	},
	Account: record.Account{
		ID: "A1", Type: "checking", Opened: "2020-01-01", Closed: "2021-01-01", Status: "closed",
		ClosureReason: "fraud", AmountOwed: "12.50",
	},
	Other: []record.Column{{Name: "note", Value: "a\x00b"}},
}

func recordsComeBack(t *testing.T, s *store.Store) {
	nameless := Person(0, 7)
	nameless.ID = ""
	for range 2 {
		Put(t, s, Full, Person(1, 1), Person(1, 2), nameless, nameless)
		Equal(t, "count", Must(s.Count(t.Context()))(t), 3)
	}
	got := Must(s.Get(t.Context(), []record.Ref{{Source: "BANK", ID: "none"}, Full.Ref()}))(t)
	Equal(t, "absent record", got[0] == nil, true)
	Equal(t, "record", *got[1], Full)
	Equal(t, "the earlier of two", WithPhone(t, s, 1), []string{})
	Equal(t, "the later of two", WithPhone(t, s, 2), []string{"1"})
	Equal(t, "a row with no ID", len(WithPhone(t, s, 7)), 1)
	Equal(t, "all", len(Collect(t, s.All(t.Context()))), 3)

	search := Must(s.Search(t.Context()))(t)
	defer func() { OK(t, search.Close()) }()
	postings := Must(search.Find(t.Context(), Keys(Full), 10))(t)
	for _, posting := range postings {
		Equal(t, "one record has one handle", posting, store.Posting{Handles: postings[0].Handles[:1]})
	}
	Equal(t, "size", search.Size(), 3)
}

func overTheCap(t *testing.T, s *store.Store) {
	for id := range 5 {
		Put(t, s, Person(id, 1))
	}
	search := Must(s.Search(t.Context()))(t)
	defer func() { OK(t, search.Close()) }()
	wanted := []keys.Key{Keys(Person(0, 1))[0], Keys(Person(0, 2))[0]}
	at := Must(search.Find(t.Context(), wanted, 5))(t)
	Equal(t, "at the cap", []any{len(at[0].Handles), at[0].OverLimit}, []any{5, false})
	Equal(t, "over the cap", Must(search.Find(t.Context(), wanted, 4))(t), []store.Posting{{OverLimit: true}, {}})
}

func tombstones(t *testing.T, s *store.Store) {
	Put(t, s, Person(1, 1), Person(2, 1))
	Delete(t, s, 1)
	Equal(t, "after deleting", WithPhone(t, s, 1), []string{"2"})
	Equal(t, "held back", Put(t, s, Person(1, 1), Person(2, 1), Person(3, 1)), 1)
	Equal(t, "after loading again", WithPhone(t, s, 1), []string{"2", "3"})
	Equal(t, "count", Must(s.Count(t.Context()))(t), 2)
	Must(s.Put(t.Context(), []record.Record{Person(1, 1)}, true))(t)
	Equal(t, "after restoring", WithPhone(t, s, 1), []string{"1", "2", "3"})
	Equal(t, "held back after restoring", Put(t, s, Person(1, 2)), 0)
}

func removals(t *testing.T, s *store.Store) {
	one, two := record.Ref{Source: "BANK", ID: "1"}, record.Ref{Source: "BANK", ID: "2"}
	Put(t, s, Person(1, 1), Person(2, 1), Person(3, 1))
	Delete(t, s, 2)
	OK(t, s.Remove(t.Context(), []store.Deletion{{Ref: one}, {Ref: two}}))
	Equal(t, "after removing", WithPhone(t, s, 1), []string{"3"})
	Equal(t, "count", Must(s.Count(t.Context()))(t), 1)
	Equal(t, "held", Must(s.Look(t.Context(), []record.Ref{one, two}))(t), []store.Held{{}, {Deleted: true}})
	Equal(t, "deleted", Collect(t, s.Deleted(t.Context())), []record.Ref{two})
	changes, _ := changedRecords(t, s, store.Cursor{})
	Equal(t, "the feed names it", slices.Contains(changes, "1 gone"), true)

	Equal(t, "held back", Put(t, s, Person(1, 1), Person(2, 1)), 1)
	Equal(t, "after loading again", WithPhone(t, s, 1), []string{"1", "3"})
}

func expiring(r record.Record, days int) record.Record {
	r.Expires = time.Now().UTC().AddDate(0, 0, days).Format(time.DateOnly)
	return r
}

func expiry(t *testing.T, s *store.Store) {
	Put(t, s, Person(1, 1), expiring(Person(2, 1), 2), expiring(Person(3, 1), 0), expiring(Person(4, 1), -400))
	Equal(t, "found", WithPhone(t, s, 1), []string{"1", "2"})
	Put(t, s, expiring(Person(1, 1), -1), Person(3, 1))
	OK(t, s.Sweep(t.Context(), time.Now()))
	Equal(t, "found after changing dates", WithPhone(t, s, 1), []string{"2", "3"})
	Equal(t, "count", Must(s.Count(t.Context()))(t), 2)
	for _, items := range Collect(t, s.Backend().Scan(t.Context(), store.Records)) {
		for _, item := range items {
			Equal(t, "kept long after expiring", store.Expired(item.Expires, time.Now().Add(-store.ExpiredGrace)), false)
		}
	}
}

// misfile files every record under one wrong term, as another key scheme might have.
func misfile(t *testing.T, s *store.Store) {
	wrongTerm := func(store.Shelf, store.Item) ([]store.Term, error) { return []store.Term{42}, nil }
	Must(s.Backend().Verify(t.Context(), wrongTerm, true))(t)
	Equal(t, "found when misfiled", WithPhone(t, s, 3), []string{})
}

func verifyAndRepair(t *testing.T, s *store.Store) {
	Put(t, s, People(0, 11)...)
	Equal(t, "a sound store", Must(s.Verify(t.Context(), false))(t), store.Report{Records: 11})
	Delete(t, s, 10)
	misfile(t, s)
	Must(s.Backend().Put(t.Context(), []store.Item{{Key: store.Key{9}, Sealed: []byte("not sealed at all")}}, false))(t)
	for _, repair := range []bool{false, true} {
		report := Must(s.Verify(t.Context(), repair))(t)
		report.StaleTerms = min(report.StaleTerms, 10) // the tombstone may have one too
		want := store.Report{Records: 10, Unreadable: 1, MissingTerms: 10 * len(Keys(Person(0, 0))), StaleTerms: 10}
		Equal(t, "report", report, want)
	}
	Equal(t, "after repair", Must(s.Verify(t.Context(), false))(t), store.Report{Records: 10})
	Equal(t, "found after repair", WithPhone(t, s, 3), []string{"3"})
	Equal(t, "held back after repair", Put(t, s, Person(10, 10)), 1)
}

// shared is a back end that a second store can open without closing it.
type shared struct{ store.Backend }

func (shared) Close() error { return nil }

func rewriteManifest(t *testing.T, s *store.Store, change func(*store.Manifest)) {
	// A cluster's desk would stop itself in the middle of this write, on seeing a later format.
	if backend, isFenced := s.Backend().(interface {
		Fence(func(store.Manifest) error)
	}); isFenced {
		backend.Fence(nil)
	}
	manifest := s.Manifest()
	change(&manifest)
	swap := store.Swap{Name: store.ManifestName, Old: store.AnyVersion, Body: Must(json.Marshal(manifest))(t)}
	Must(s.Backend().Commit(t.Context(), store.Batch{Swaps: []store.Replacement{{Swap: swap, New: 1}}}))(t)
}

func rekeying(t *testing.T, s *store.Store) {
	Put(t, s, People(0, 10)...)
	misfile(t, s)
	rewriteManifest(t, s, func(m *store.Manifest) { m.KeyScheme = "keys-0" })
	_, err := store.Open(t.Context(), shared{s.Backend()}, store.Options{Secret: &store.Secret{9}})
	Equal(t, "a wrong secret is refused", errors.Is(err, store.ErrWrongSecret), true)
	Equal(t, "found", WithPhone(t, Open(t, shared{s.Backend()}), 3), []string{"3"})
	manifest, _, err := store.ReadManifest(t.Context(), s.Backend())
	Equal(t, "scheme", []any{manifest.KeyScheme, err}, []any{keys.Scheme, nil})

	for _, newer := range []func(*store.Manifest){
		func(m *store.Manifest) { m.Format++ },
		func(m *store.Manifest) { m.KeyScheme += "0" },
	} {
		rewriteManifest(t, s, newer)
		_, err = store.Open(t.Context(), shared{s.Backend()}, store.Options{Secret: &Secret})
		Equal(t, "a newer store is refused", errors.Is(err, store.ErrNewerFormat), true)
	}
}

func changedRecords(t *testing.T, s *store.Store, after store.Cursor) (changes []string, resume store.Cursor) {
	for _, group := range Collect(t, s.ChangedRecords(t.Context(), after)) {
		for _, change := range group.Things {
			if change.Record == nil {
				change.ID += " gone"
			}
			for _, related := range change.Related {
				change.ID += " from " + related.ID
			}
			changes = append(changes, change.ID)
		}
		resume = group.Cursor
	}
	slices.Sort(changes)
	return changes, resume
}

// AwaitSettling returns when everything written so far has settled.
func AwaitSettling(t testing.TB, s *store.Store) {
	t.Helper()
	for _, log := range slices.Concat(store.Logs, store.ChangeLogs) {
		for settled := false; !settled; {
			settled = true
			for entry, err := range s.Backend().Read(t.Context(), log, store.End, true) {
				OK(t, err)
				if !entry.Settled {
					settled = false
					time.Sleep(50 * time.Millisecond)
				}
				break
			}
		}
	}
}

func changeFeed(t *testing.T, s *store.Store) {
	Put(t, s, People(1, 4)...)
	changes, _ := changedRecords(t, s, store.Cursor{})
	Equal(t, "changes at once", changes, []string{"1", "2", "3"})
	AwaitSettling(t, s)
	_, first := changedRecords(t, s, store.Cursor{})

	Put(t, s, Person(2, 9), expiring(Person(3, 3), -1))
	deletion := store.Deletion{Ref: record.Ref{Source: "BANK", ID: "1"}, Related: []record.Ref{{Source: "BANK", ID: "2"}}}
	OK(t, s.Delete(t.Context(), []store.Deletion{deletion}))
	AwaitSettling(t, s)
	changes, second := changedRecords(t, s, first)
	Equal(t, "changes since", changes, []string{"1 gone from 2", "2", "3 gone"})

	OK(t, s.Sweep(t.Context(), time.Now().Add(store.ChangeRetention+time.Minute)))
	changes, _ = changedRecords(t, s, second)
	Equal(t, "changes for one who kept up", changes, []string{})
	var failure error
	for _, failure = range s.ChangedRecords(t.Context(), first) {
		continue
	}
	Equal(t, "one who fell behind", failure, store.ErrBehind)
}
