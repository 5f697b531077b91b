package demo

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// claim is what a story says of its answer.
type claim struct {
	verdict        answer.Verdict
	matched, flags string
}

var claims = map[string]claim{
	"A nickname and a move": {
		answer.Match, "ROBERT-1 ROBERT-2 ROBERT-3", "address_differs fraud_closure unpaid_closure",
	},
	"Twins":                    {answer.Match, "MAYA-1", ""},
	"A married name":           {answer.Match, "KATHERINE-1 KATHERINE-2", "unpaid_closure"},
	"A borrowed SSN":           {answer.NoFile, "", "shared_tax_id"},
	"A name in another script": {answer.Match, "NATALYA-1 NATALYA-2", ""},
	"A company":                {answer.Match, "TIDEWRACK-1 TIDEWRACK-2", "unpaid_closure"},
	"A new customer":           {answer.NoFile, "", ""},
	"A name on the watchlist":  {answer.NoFile, "", "watchlist_hit"},
	"A fraud ring":             {answer.Match, "TRENT-1", "crowded_contact fraud_linked_contact"},
}

func claimOf(a answer.Answer) claim {
	var matched, flags []string
	for _, c := range a.Candidates {
		for _, r := range c.Records {
			if c.Verdict == answer.Match {
				matched = append(matched, r.ID)
			}
		}
	}
	for _, f := range a.Flags {
		flags = append(flags, f.Code)
	}
	slices.Sort(matched)
	slices.Sort(flags)
	return claim{a.Verdict, strings.Join(matched, " "), strings.Join(slices.Compact(flags), " ")}
}

func TestEachExampleGivesTheAnswerItsStoryClaims(t *testing.T) {
	desk, err := openIn(t.Context(), t.TempDir(), today)
	must(t, err)
	defer func() { must(t, desk.Close()) }()
	if status, err := desk.Status(t.Context()); err != nil || !status.Demo || status.Records != storeRecords {
		t.Errorf("status %+v, %v", status, err)
	}
	for _, e := range Examples() {
		answers, err := desk.Check(t.Context(), []record.Applicant{e.Applicant}, check.Options{AsOf: today, Practice: true})
		must(t, err)
		if got := claimOf(answers[0]); got != claims[e.Title] {
			t.Errorf("%s: got %+v, want %+v", e.Title, got, claims[e.Title])
		}
	}
}

func TestExamplesContactsAreFictional(t *testing.T) {
	var identities []record.Identity
	for _, e := range Examples() {
		identities = append(identities, e.Applicant.Identity)
	}
	for _, r := range ExampleRecords(today) {
		identities = append(identities, r.Identity)
	}
	for _, id := range identities {
		for _, contact := range slices.Concat(id.Phones, id.Emails) {
			if !strings.Contains(contact, "555-01") && !strings.Contains(contact, "@example.") {
				t.Errorf("%s could be someone's", contact)
			}
		}
	}
}

func TestAnOldStoreIsReplacedUnlessRecordsWereLoadedIntoIt(t *testing.T) {
	parent := t.TempDir()
	use := func(months int, load ...record.Record) (folder string) {
		desk, err := openIn(t.Context(), parent, today.AddDate(0, months, 0))
		must(t, err)
		_, err = desk.Put(t.Context(), load)
		must(t, err)
		status, err := desk.Status(t.Context())
		must(t, err)
		must(t, desk.Close())
		folder = filepath.Dir(status.Location)
		longAgo := time.Now().AddDate(0, -1, 0)
		must(t, os.Chtimes(folder, longAgo, longAgo))
		return folder
	}
	loaded := use(0, record.Record{Source: "mine", ID: "1", Identity: details{name: "Ada Quill"}.person()})
	if again := use(0); again != loaded {
		t.Errorf("the store moved from %s to %s within a month", loaded, again)
	}
	untouched, current := use(1), use(2)
	if !exists(loaded) || exists(untouched) || !exists(current) {
		t.Errorf("kept: loaded %v, untouched %v, current %v", exists(loaded), exists(untouched), exists(current))
	}
}

func TestAnInterruptedFirstUseLeavesNothing(t *testing.T) {
	parent := t.TempDir()
	if _, err := openIn(cancelled(t), parent, today); err == nil {
		t.Fatal("no error")
	}
	if left, err := os.ReadDir(parent); err != nil || len(left) > 0 {
		t.Errorf("left %v, %v", left, err)
	}
}

func BenchmarkFirstUse(b *testing.B) {
	for b.Loop() {
		desk, err := openIn(b.Context(), b.TempDir(), today)
		must(b, err)
		must(b, desk.Close())
	}
}
