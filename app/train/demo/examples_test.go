package demo

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"namesake/app"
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
		answer.Match, "ROBERT-1 ROBERT-2 ROBERT-3", "address_differs:low fraud_closure:high unpaid_closure:medium",
	},
	"Twins":                    {answer.Match, "MAYA-1", ""},
	"A married name":           {answer.Match, "KATHERINE-1 KATHERINE-2", "unpaid_closure:medium"},
	"A name in another script": {answer.Match, "NATALYA-1 NATALYA-2", ""},
	"A company":                {answer.Match, "TIDEWRACK-1 TIDEWRACK-2", "unpaid_closure:medium"},
	"A new customer":           {answer.NoFile, "", ""},
	"A name on the watchlist":  {answer.NoFile, "", "watchlist_hit:hold"},

	"A fraud ring": {answer.Match, "TRENT-1", "crowded_contact:medium fraud_linked_contact:medium"},
	"A thief's phone": {
		answer.Match, "JUDITH-1", "address_differs:low new_contacts:medium shared_contact:high",
	},
	"A company with a fraudster's phone": {answer.NoFile, "", "fraud_linked_contact:high"},
	"A borrowed SSN":                     {answer.NoFile, "", "shared_tax_id:high"},
	"A child's SSN":                      {answer.NoFile, "", "shared_tax_id:hold"},
	"A dead man's papers":                {answer.NoFile, "", "shared_document:hold shared_tax_id:hold"},
	"A tax ID for sale":                  {answer.NoFile, "", "reused_id:high"},
	"A second tax ID":                    {answer.NoFile, "", "changing_tax_id:high"},
	"A fraudster in disguise":            {answer.NoFile, "", "altered_identity:high"},

	"A confirmed fraud's phone": {answer.NoFile, "", "confirmed_fraud:high"},
	"An impostor returns": {
		answer.NoFile, "", "confirmed_fraud:high identity_misused:high impostor:hold shared_tax_id:high",
	},
	"The impostor's victim": {answer.Match, "ELEANOR-1", "identity_misused:low"},

	"A family with one phone": {answer.NoFile, "", ""},
	"A workplace":             {answer.NoFile, "", ""},
	"A clerk's slip":          {answer.Match, "PAUL-1 PAUL-2 PAUL-3", "multiple_tax_ids:low shared_tax_id:low"},
	"A form in a hurry": {
		answer.Match, "YVONNE-1",
		"document_mismatch:medium expired_document:medium near_miss:low unlikely_age:medium zip_outside_state:low",
	},
	"A teenager with a PO box": {answer.NoFile, "", "minor:low missing_details:low po_box_only:low"},

	"A couple":                 {answer.NoFile, "", ""},
	"A company and its owners": {answer.NoFile, "", "watchlist_hit:hold"},
}

// claimOf leaves out a low flag that a story passes over, unless the story says that there is no flag.
func claimOf(a answer.Answer, story claim) claim {
	var matched, flags []string
	for _, c := range a.Candidates {
		for _, r := range c.Records {
			if c.Verdict == answer.Match {
				matched = append(matched, r.ID)
			}
		}
	}
	for _, f := range a.Flags {
		if f.Level != answer.Low || story.flags == "" || strings.Contains(story.flags, f.Code) {
			flags = append(flags, f.Code+":"+string(f.Level))
		}
	}
	slices.Sort(matched)
	slices.Sort(flags)
	return claim{a.Verdict, strings.Join(matched, " "), strings.Join(flags, " ")}
}

// A demo store serves for a month, and these are the first and last days of one.
var firstDay, lastDay = today.AddDate(0, -1, 0), today.AddDate(0, 0, -1)

func openDemo(t *testing.T) *app.Desk {
	t.Helper()
	desk, err := openIn(t.Context(), t.TempDir(), firstDay)
	must(t, err)
	t.Cleanup(func() { must(t, desk.Close()) })
	return desk
}

// try checks an example on a day as the window does, so that it counts in later checks.
func try(t *testing.T, desk *app.Desk, e Example, on time.Time) answer.Answer {
	t.Helper()
	parties := e.Applicants()
	parties[0].AppliedAt = day(on, 0)
	result, err := desk.CheckApplication(as(t.Context(), "dana", ""), parties, check.Options{AsOf: on})
	must(t, err)
	return *result
}

func TestEachExampleGivesTheAnswerItsStoryClaimsAllMonth(t *testing.T) {
	desk := openDemo(t)
	if status, err := desk.Status(t.Context()); err != nil || !status.Demo || status.Records != storeRecords {
		t.Errorf("status %+v, %v", status, err)
	}
	for _, on := range []time.Time{firstDay, lastDay} {
		for _, e := range examplesOn(on) {
			if got := claimOf(try(t, desk, e, on), claims[e.Title]); got != claims[e.Title] {
				t.Errorf("%s on %s: got %+v, want %+v", e.Title, day(on, 0), got, claims[e.Title])
			}
		}
	}
}

func TestExamplesContactsAreFictional(t *testing.T) {
	var identities []record.Identity
	for _, e := range Examples() {
		for _, party := range e.Applicants() {
			identities = append(identities, party.Identity)
		}
	}
	for _, r := range ExampleRecords(today) {
		identities = append(identities, r.Identity)
	}
	for _, a := range storyApplications() {
		identities = append(identities, a.person())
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
