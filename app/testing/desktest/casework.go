package desktest

import (
	"bytes"
	"encoding/csv"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"namesake/app"
	"namesake/app/casework/attachment"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/files/export"
	"namesake/app/logs/audit"
	"namesake/matching/answer"
	"namesake/matching/watchlist"
)

var working = queue.Query{States: []queue.State{queue.Open, queue.Taken}}

func inDays(days int) string { return time.Now().AddDate(0, 0, days).Format(time.DateOnly) }

// ReferredCase has olga check an applicant and refer them.
func (b *Bench) ReferredCase(form string) *queue.Case {
	b.Helper()
	referral, err := b.Desk.Refer(b.olga(), b.Check(form).InquiryID, "")
	b.OK(err)
	return b.caseNow(referral.Case)
}

func (b *Bench) caseNow(id string) *queue.Case { return b.Dossier(dossier.Subject{ID: id}).Case }

func (b *Bench) refusesChange(c *queue.Case, change queue.Change, why string) {
	b.Helper()
	change.Case, change.Version = c.ID, c.Version
	_, err := b.Other.ChangeCase(b.investigator(), change)
	b.Says(err, why)
	b.Is("the version after a refusal", b.caseNow(c.ID).Version, c.Version)
}

func (b *Bench) trailSays(action audit.Action, words string) {
	b.Helper()
	page, err := b.Desk.AuditTrail(b.investigator(), audit.Query{Actions: []audit.Action{action}})
	b.OK(err)
	b.Says(page.Events, words)
}

func casesAreAssignedAndDated(b *Bench) {
	c, other := b.ReferredCase(ada), b.ReferredCase(bo)
	b.refusesChange(c, queue.Change{Action: queue.Assign, To: "ivan"}, `nobody called "ivan"`)
	_, err := b.Desk.Queue(b.As("ivan", ""), queue.Query{})
	b.OK(err)
	b.refusesChange(c, queue.Change{Action: queue.Assign, To: "iavn"}, "ivan")
	c = b.change(c, queue.Change{Action: queue.Assign, To: "Ivan"})
	b.Is("assigned", c.Standing(), "Taken by ivan")
	his, err := b.Desk.Queue(b.As("ivan", ""), queue.Query{Mine: true})
	b.OK(err)
	b.Is("his and hers", []int{his.Total, b.Queue(queue.Query{Mine: true}).Total}, "[1 0]")
	b.trailSays(audit.Case, "Assigned to ivan (Ada Quillfeather)")

	late := func() []int {
		return []int{b.Queue(queue.Query{Overdue: true}).Total, b.Queue(queue.Query{DueSoon: true}).Total}
	}
	b.refusesChange(c, queue.Change{Action: queue.SetDue, Day: "2027-02-30"}, "YYYY-MM-DD")
	b.refusesChange(c, queue.Change{Action: queue.SetDue, Day: inDays(4000)}, "more than a year")
	for days, want := range map[int]string{-1: "[1 1]", 0: "[0 1]", 2: "[0 1]", 3: "[0 0]"} {
		other = b.change(other, queue.Change{Action: queue.SetDue, Day: inDays(days)})
		b.Is("overdue and due soon on "+other.Due, late(), want)
	}
	b.Is("due first", b.Queue(queue.Query{Order: queue.DueFirst}).Cases[0].Name, "Bo Reed")
	other = b.change(other, queue.Change{Action: queue.SetDue})
	c = b.change(c, queue.Change{Action: queue.SetDue, Day: inDays(-1)})
	b.change(c, queue.Change{Action: queue.Close, Outcome: answer.Cleared})
	b.Is("after clearing one date and closing the other case", []any{other.Due, late()}, "[ [0 0]]")
}

func aCaseWaitsForID(b *Bench) {
	c := b.ReferredCase(ada)
	wait := queue.Change{Action: queue.Wait, Note: "A passport,\r\nor a state ID."}
	officerSees := func() string {
		referrals, err := b.Desk.Referrals(b.olga())
		b.OK(err)
		return referrals[0].Standing() + "/" + referrals[0].Says()
	}
	b.refusesChange(c, queue.Change{Action: queue.Wait}, "what the officer should ask for")
	b.refusesChange(c, queue.Change{Action: queue.Wait, Note: "ID", Day: inDays(-1)}, "has passed")
	b.refusesChange(c, queue.Change{Action: queue.Resume}, "not waiting")

	for way, comeBack := range map[string]func(){
		"by hand":    func() { b.change(c, queue.Change{Action: queue.Resume}) },
		"a check":    func() { b.Check(ada + "; document=X1234567") },
		"a referral": func() { _, _ = b.Desk.Refer(b.olga(), c.Inquiry, "She has brought it.") },
	} {
		c = b.change(b.caseNow(c.ID), wait)
		b.Is("waiting", []any{c.Wanted.Until, b.Queue(working).Total}, []any{inDays(7), 0})
		b.Is("the officer sees", officerSees(), "More ID wanted/A passport,\nor a state ID.")
		comeBack()
		b.Is("after "+way, []any{b.caseNow(c.ID).Standing(), officerSees()}, "[Taken by ines With an investigator/]")
	}

	b.change(b.caseNow(c.ID), wait)
	fixed := b.Correct(c.Inquiry, ada+"; email=ada@example.org")
	c = b.caseNow(c.ID)
	b.Is("after a correction", []any{c.Standing(), c.Last(queue.Resume).Other}, []any{"Taken by ines", fixed.InquiryID})
}

func aReturnOnAnotherDayStaysWithItsInvestigator(b *Bench) {
	b.list(watchlist.Entry{ID: "1", Names: []watchlist.Name{{Text: "Ada Quillfeather"}}})
	first := b.CheckAll(check.Options{}, Applicant(ada, "", inDays(-3)))[0].CaseID
	b.change(b.caseNow(first), queue.Change{Action: queue.Wait, Note: "A passport."})
	second := b.Check(ada + "; document=X1234567").CaseID
	for id, other := range map[string]string{first: second, second: first} {
		c := b.caseNow(id)
		b.Is("a case", []any{c.Standing(), c.LinkedCases()}, []any{"Taken by ines", []string{other}})
	}
}

func aHoldStandsWhileItsCaseWaits(b *Bench) {
	b.list(watchlist.Entry{ID: "1", Names: []watchlist.Name{{Text: "Ada Quillfeather"}}})
	held := b.Check(ada)
	b.change(b.caseNow(held.CaseID), queue.Change{Action: queue.Wait, Note: "A passport."})
	b.refuses("hold", held.InquiryID, ada+"; email=ada@example.org")
	b.Is("checked again", []any{b.Check(ada).Risk, b.caseNow(held.CaseID).State}, []any{answer.Hold, queue.Taken})
}

func casesAreLinked(b *Bench) {
	one, other := b.ReferredCase(ada), b.ReferredCase(bo)
	links := func() [][]string {
		return [][]string{b.caseNow(one.ID).LinkedCases(), b.caseNow(other.ID).LinkedCases()}
	}
	b.refusesChange(one, queue.Change{Action: queue.AddLink, Other: one.ID}, "itself")
	b.refusesChange(one, queue.Change{Action: queue.AddLink, Other: "nonsense"}, "no such case")
	b.refusesChange(one, queue.Change{Action: queue.RemoveLink, Other: other.ID}, "not linked")
	one = b.change(one, queue.Change{Action: queue.AddLink, Other: other.ID})
	b.Is("linked", links(), [][]string{{other.ID}, {one.ID}})
	b.refusesChange(one, queue.Change{Action: queue.AddLink, Other: other.ID}, "linked already")
	b.change(b.caseNow(other.ID), queue.Change{Action: queue.RemoveLink, Other: one.ID})
	b.Is("unlinked from the other end", links(), "[[] []]")
	b.trailSays(audit.Case, "Unlinked from case "+answer.CaseNumber(other.ID))
}

func documentsAreAttached(b *Bench) {
	c, other := b.ReferredCase(ada), b.ReferredCase(bo)
	largest := make([]byte, attachment.MostBytes+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(largest) // It never fails.
	upload := attachment.Upload{Case: c.ID, Version: c.Version, Name: "../../id\x1b.pdf", Contents: largest}
	_, err := b.Desk.Attach(b.investigator(), upload)
	b.Says(err, "10 MB at most")
	for _, contents := range [][]byte{largest[1:], nil, []byte("SSN 531-27-6408\r\n\x00")} {
		upload.Version, upload.Contents = c.Version, contents
		c, err = b.Desk.Attach(b.investigator(), upload)
		b.OK(err)
		var saved bytes.Buffer
		added := c.Attachments[len(c.Attachments)-1]
		b.OK(b.Other.CopyAttachment(b.investigator(), attachment.Ref{Case: c.ID, ID: added.ID}, &saved))
		b.Is("saved back", []any{added.Name, bytes.Equal(saved.Bytes(), contents)}, "[id_.pdf true]")
	}
	b.trailSays(audit.Export, "The attachment id_.pdf of Ada Quillfeather")
	_, err = b.Desk.Attach(b.investigator(), upload)
	b.Fails(err, app.ErrConflict)

	first := attachment.Ref{Case: c.ID, ID: c.Attachments[0].ID}
	throughOther := attachment.Ref{Case: other.ID, ID: first.ID}
	b.Fails(b.Desk.CopyAttachment(b.investigator(), throughOther, new(bytes.Buffer)), attachment.ErrUnknown)
	_, err = b.Desk.Detach(b.investigator(), attachment.Removal{Ref: first, Version: upload.Version})
	b.Fails(err, app.ErrConflict)
	c, err = b.Desk.Detach(b.investigator(), attachment.Removal{Ref: first, Version: c.Version})
	b.OK(err)
	b.Is("attachments left", len(c.Attachments), 2)
	b.Fails(b.Other.CopyAttachment(b.investigator(), first, new(bytes.Buffer)), attachment.ErrUnknown)
	b.trailSays(audit.Case, "Removed id_.pdf")
}

func casesAreExported(b *Bench) {
	c := b.ReferredCase("name==Ada Quillfeather; dob=1981-03-14")
	c = b.change(c, queue.Change{Action: queue.Note, Note: "Her SSN is 531-27-6408.\nShe says so."})
	c = b.change(c, queue.Change{Action: queue.SetDue, Day: inDays(3)})
	b.change(c, queue.Change{Action: queue.Close, Outcome: answer.Cleared})
	written := func(format export.Format) string {
		var out strings.Builder
		result, err := b.Desk.Export(b.investigator(), export.Request{What: export.Cases, Format: format}, &out)
		b.OK(err)
		b.Is("cases as "+string(format), result.Rows, 1)
		b.SaysNone(out.String(), "531-27")
		return out.String()
	}
	rows, err := csv.NewReader(strings.NewReader(written(export.CSV))).ReadAll()
	b.OK(err)
	cell := func(column string) string { return rows[1][slices.Index(rows[0], column)] }
	b.Is("the row", []string{cell("name"), cell("state"), cell("owner"), cell("due"), cell("outcome")},
		[]string{"'=Ada Quillfeather", "closed", "ines", inDays(3), "cleared"})
	b.Says(cell("notes"), "ines, Note\nHer SSN is ***-**-6408.\nShe says so.")
	b.Is("closed after it was opened", cell("closed_at") > cell("opened_at"), true)
	b.Says(written(export.JSONLines), `"due":"`+inDays(3))
	b.Says(written(export.Parquet), "PAR1")
}
