package evidence_test

import (
	"strings"
	"testing"
	"time"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/people/alerts"
	"namesake/app/testing/desktest"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

const ada = "name=Ada Quillfeather; dob=1981-03-14; tax_id=531-27-6408; phone=208-555-0143; " +
	"address=220 Oak St, Boise, ID 83702"

// withDebts has Ada's three accounts at two banks, one of them sent twice, and a stranger who has her phone.
func withDebts(t *testing.T) (*desktest.Bench, dossier.Subject) {
	b, closed := desktest.InMemory(t), "; closed="+time.Now().AddDate(0, -5, 0).Format(time.DateOnly)
	var records []record.Record
	for _, line := range []string{
		"source=Harbor; record_id=1; account_id=A1; closure_reason=fraud; amount_owed=1240; " + ada + closed,
		"source=Harbor; record_id=2; account_id=A1; closure_reason=fraud; amount_owed=1240; " + ada + closed,
		"source=Summit; record_id=3; account_id=S1; closure_reason=overdraft; amount_owed=600; " + ada + closed,
		"source=Summit; record_id=4; account_id=S2; status=open; " + ada,
		"source=Summit; record_id=5; name=Ivo Brandt; dob=1950-01-02; phone=208-555-0143; closure_reason=fraud; " +
			"amount_owed=9000" + closed,
	} {
		records = append(records, *recordtest.Record(line))
	}
	_, err := b.Desk.Put(b.As("lou", ""), records)
	b.OK(err)
	return b, dossier.Subject{ID: b.Check(ada).InquiryID}
}

func inOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, next := range parts {
		_, rest, found := strings.Cut(text, next)
		if !found {
			t.Fatalf("%q does not come next in %q", next, text)
		}
		text = rest
	}
}

func TestACaseOpensWithItsSummaryAndEndsWithTheArithmetic(t *testing.T) {
	b, subject := withDebts(t)
	c := b.Dossier(subject).Case
	_, err := b.Desk.ChangeCase(b.As("ines", ""), queue.Change{
		Case: c.ID, Version: c.Version, Action: queue.Close, Outcome: answer.Confirmed,
		Note: "Called Harbor:\n- the closure stands\n\n\n- nothing was repaid",
	})
	b.OK(err)
	file := b.Dossier(subject)
	inOrder(t, written(b, file),
		"Summary", "Ada Quillfeather, born Mar 14, 1981, applied at", "Found High risk.",
		"Closed for fraud", "ines closed the case: Concern confirmed.", "Accounts Banks Money owed Applications",
		"3 2 $1,840 1", "1 open, 2 closed Harbor, Summit", "Links", "555-0143", "Ivo Brandt", "Page 1 of",
		"Decisions and history", "Page", "Appendix: How the score adds up", "Total")
	var lines []string
	for line := range strings.Lines(laidOut(b, file)) {
		lines = append(lines, strings.TrimSpace(line))
	}
	inOrder(t, strings.Join(lines, "|"), "|Called Harbor:|- the closure stands|", "|- nothing was repaid|")
}

func TestTheTotalsLeaveOutWhoeverIsRuledAnotherPerson(t *testing.T) {
	b, subject := withDebts(t)
	var theirs []record.Ref
	for _, r := range b.Dossier(subject).Now.Candidates[0].Records {
		theirs = append(theirs, r.Ref())
	}
	b.Decide(subject, answer.RuledDifferent, theirs...)
	inOrder(t, saved(b, subject), "A check today says otherwise", "ines ruled: Ada Quillfeather is not", "0 0 $0 1")
}

func TestWhatGoesWithACaseIsListed(t *testing.T) {
	b, subject := withDebts(t)
	file := b.Dossier(subject)
	c, hash := file.Case, strings.Repeat("5e", 32)
	c.State, c.Owner, c.Due = queue.AwaitingID, "ines", "2020-03-04"
	c.Wanted = &queue.Wanted{Ask: "A passport", Until: "2040-01-02"}
	c.Attachments = []queue.Attachment{{Name: "license.jpg", Size: 4096, SHA256: hash, At: time.Now(), By: "ines"}}
	c.Links = []queue.Link{{Case: c.ID, Name: "Bo Reed", Bank: "Summit"}}
	inOrder(t, written(b, file), "It is with ines.", "until January 2, 2040", "due on March 4, 2020",
		"1 attachment and 1 linked case", "Attachments", "license.jpg", hash, "Linked cases", "Bo Reed Summit")
}

func TestAnAlertOpensWithWhatHappened(t *testing.T) {
	b := desktest.InMemory(t)
	b.Load("1; status=open; " + ada)
	b.Report("Summit/9; closure_reason=fraud; amount_owed=700; closed=" + time.Now().Format(time.DateOnly) + "; " + ada)
	inOrder(t, saved(b, dossier.Subject{ID: b.Alerts(alerts.Query{})[0].ID}),
		"is on file at B, as record 1.", "Alert: fraud closure", "was told on", "nobody has taken it", "2 2 $700 0",
		"Checked today")
}
