package desktest

import (
	"strings"
	"time"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/onfile"
	"namesake/app/onfile/loads"
	"namesake/app/rights/calendar"
	"namesake/app/rights/dispute"
	"namesake/app/rights/letter"
	"namesake/app/serve/webhooks"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

// norasDebt is the record that she disputes.
const norasDebt = norasOwn + "; account_id=X-5531; status=closed; closure_reason=overdraft; amount_owed=340"

// openDispute returns the ID of a dispute that came some days ago.
func (b *Bench) openDispute(ref record.Ref, daysAgo int) string {
	b.Helper()
	b.OK(b.Desk.SetAgency(b.operator(), letter.SampleAgency))
	request := dispute.Request{Record: ref, Received: calendar.Today().Add(-daysAgo), Reason: "I paid it.", Late: true}
	opened, err := b.Desk.OpenDispute(b.As("agnes", ""), request)
	b.OK(err)
	return opened.ID
}

func (b *Bench) takeStep(change dispute.Change) dispute.Dispute {
	b.Helper()
	changed, err := b.Other.ChangeDispute(b.As("agnes", ""), change)
	b.OK(err)
	return changed
}

func (b *Bench) refusesStep(change dispute.Change) {
	b.Helper()
	_, err := b.Other.ChangeDispute(b.As("agnes", ""), change)
	b.Fails(err, dispute.ErrRefused)
}

// disputeOn says how a dispute will stand some days from now.
func (b *Bench) disputeOn(id string, days int) []any {
	b.Helper()
	found, err := b.Desk.Disputes(b.As("agnes", ""), dispute.Query{ID: id, AsOf: calendar.Today().Add(days)})
	b.OK(err)
	return []any{found[0].State, found[0].Next, found[0].Overdue}
}

func (b *Bench) disputeLetter(request dispute.LetterRequest) string {
	b.Helper()
	written, err := b.Desk.DisputeLetter(b.As("agnes", ""), request)
	b.OK(err)
	return letter.Text(written)
}

func silenceEndsARecord(b *Bench) {
	b.Load("1; "+norasDebt, "2; "+norasOwn+"; account_id=Y-2")
	inTime := b.openDispute(Ref("2"), 28)
	b.Is("on the 30th day", b.disputeOn(inTime, 1), "[open finish false]")
	b.Is("on the 31st", b.disputeOn(inTime, 2), "[unverified results_letter false]")
	b.Is("later still", b.disputeOn(inTime, 20), "[unverified results_letter true]")
	_, err := b.Other.OpenDispute(b.As("agnes", ""), dispute.Request{Record: Ref("2")})
	b.Fails(err, app.ErrConflict)

	late := b.openDispute(Ref("1"), 30)
	b.Is("what counts", People(b.Check(norasOwn)), "match:2")
	b.refusesStep(dispute.Change{ID: late, Step: dispute.Verify})
}

// SilenceNeedsNoJob must run under synctest, on a desk that runs no background jobs.
func SilenceNeedsNoJob(b *Bench) {
	b.Load("1; "+norasDebt, "2; "+norasOwn+"; account_id=Y-2", "3; "+norasOwn+"; account_id=Y-3")
	b.openDispute(Ref("1"), 0)
	b.takeStep(dispute.Change{ID: b.openDispute(Ref("2"), 0), Step: dispute.Verify})
	b.takeStep(dispute.Change{ID: b.openDispute(Ref("3"), 0), Step: dispute.AnnualReport})
	// A later file is no answer, and does not stop the clock.
	b.Load("1; " + norasDebt + "; email=nora@example.com")
	time.Sleep(time.Until(calendar.Today().Add(29).End()) - time.Second)
	b.Is("in the last second", People(b.Check(norasOwn)), "match:1+2+3")
	time.Sleep(time.Second)
	b.Is("after 30 days", People(b.Check(norasOwn)), "match:2+3")
	b.Load("1; " + norasDebt)
	b.Is("after another file", People(b.Check(norasOwn)), "match:2+3")
	time.Sleep(time.Until(calendar.Today().Add(14).End()))
	b.Is("after 45 days", People(b.Check(norasOwn)), "match:2")
}

// restore puts one record, even if it was deleted, and returns what became of it.
func (b *Bench) restore(source, line string) onfile.PutResult {
	b.Helper()
	row := onfile.Row{Record: *recordtest.Record("source=" + source + "; record_id=" + line)}
	options := onfile.PutOptions{Restore: true, ReplacePeople: true}
	result, err := b.Other.PutRows(b.operator(), onfile.PutRequest{Records: []onfile.Row{row}, PutOptions: options})
	b.OK(err)
	return result
}

func aDeletedRecordStaysOut(b *Bench) {
	b.Load("1; "+norasDebt, "husband; "+silas)
	removal := b.remove("1")
	b.restore("B", "1; "+norasDebt)
	change := b.restore("B", "1; "+norasDebt+"; email=nora@example.com").Load
	id := b.openDispute(Ref("1"), 0)
	b.takeStep(dispute.Change{ID: id, Step: dispute.Delete})
	staysOut := func(after string) {
		b.Helper()
		for _, c := range b.Check(norasOwn).Candidates {
			b.Is("a match after "+after, c.Verdict == answer.Match, false)
		}
	}
	staysOut("the deletion")
	b.Load("1; " + norasDebt)
	staysOut("a load")
	b.Is("a restoring load", b.restore("B", "1; "+norasDebt).Outcomes, "h")
	b.Is("a new record ID", b.restore("B", "77; "+norasDebt).Outcomes, "h")
	staysOut("both")
	for _, load := range []string{change, removal} {
		_, err := b.Other.UndoLoad(b.operator(), onfile.UndoRequest{Load: load, KeepLater: true})
		b.OK(err)
		staysOut("an undo")
	}
	_, err := b.Other.Undo(b.investigator(), id)
	b.Is("undoing the mark fails", err != nil, true)
	b.OK(b.undoLoad(b.rename()))
	b.Is("a load after a renaming is undone", b.restore("B", "1; "+norasDebt).Outcomes, "h")
	b.rename()
	b.Is("a load under the source's new name", b.restore("C", "1; "+norasDebt).Outcomes, "h")
	staysOut("a renaming")
	b.restore("D", "1; "+norasDebt)
	_, err = b.Desk.MoveSources(b.operator(), onfile.MoveRequest{From: []string{"D"}, Into: "C", Merge: true})
	b.OK(err)
	staysOut("a merge")

	const contact = "12 Pier Rd, Tacoma, WA 98402, 253-555-0142"
	b.disputeLetter(dispute.LetterRequest{ID: id})
	b.refusesStep(dispute.Change{ID: id, Step: dispute.Verify})
	b.refusesStep(dispute.Change{ID: id, Step: dispute.Reinsert, BankContact: contact})
	b.refusesStep(dispute.Change{ID: id, Step: dispute.Reinsert, Text: "It is accurate."})
	staysOut("half a certificate")
	back := b.takeStep(dispute.Change{ID: id, Step: dispute.Reinsert, Text: "It is accurate.", BankContact: contact})
	b.Is("once certified", best(b.Check(norasOwn)), "match:1")
	b.Is("the notice", []any{back.Next, back.Due}, []any{dispute.ReinsertionLetter, calendar.Today().AddBusiness(5)})
	b.Says(b.disputeLetter(dispute.LetterRequest{ID: id}), contact)
	b.Is("once it is printed", b.disputeOn(id, 60), "[reinserted  false]")
}

func aDeletionSparesOtherAccounts(b *Bench) {
	b.Load("1; "+norasDebt, "2; "+norasOwn+"; account_id=Y-2", "bare; "+norasOwn)
	for _, id := range []string{"1", "2"} {
		b.takeStep(dispute.Change{ID: b.openDispute(Ref(id), 0), Step: dispute.Delete})
	}
	b.Is("a change to her other record", b.restore("B", "bare; "+norasOwn+"; email=nora@example.com").Outcomes, "c")
	b.openDispute(Ref("bare"), 0)
	b.Is("what counts", People(b.Check(norasOwn)), "match:bare")
	unnumbered := strings.Replace(norasDebt, "; account_id=X-5531", "", 1)
	b.Is("the debt without its number", b.restore("B", "9; "+unnumbered).Outcomes, "h")
}

func aCorrectionStays(b *Bench) {
	b.Load("1; " + norasDebt)
	id := b.openDispute(Ref("1"), 0)
	correct := func(column, value string) dispute.Change {
		return dispute.Change{ID: id, Step: dispute.Correct, Corrections: []record.Column{{Name: column, Value: value}}}
	}
	b.refusesStep(correct("amount_owed", "$340.00"))
	b.refusesStep(correct("color", "red"))
	b.takeStep(correct("amount_owed", "12"))
	latest, err := b.Desk.Loads(b.operator(), loads.Query{Limit: 1})
	b.OK(err)
	b.OK(b.undoLoad(latest[0].ID))
	b.Is("the old value", b.restore("B", "1; "+norasDebt).Outcomes, "h")
	b.Is("what is owed", b.Check(norasOwn).Candidates[0].Records[0].Account.AmountOwed, "12")
	b.Says(b.disputeLetter(dispute.LetterRequest{ID: id}), "Amount owed: $12")
	b.Is("a newer value", b.restore("B", "1; "+strings.Replace(norasDebt, "340", "5", 1)).Outcomes, "c")
}

func aStatementTravels(b *Bench) {
	const statement = "The branch promised to waive this fee."
	b.Load("1; " + norasDebt)
	id := b.openDispute(Ref("1"), 0)
	b.takeStep(dispute.Change{ID: id, Step: dispute.Verify})
	b.Is("the mark on a verified record", b.Check(norasOwn).Candidates[0].Records[0].Dispute, nil)
	b.refusesStep(dispute.Change{ID: id, Step: dispute.AddStatement, Text: strings.Repeat("no ", 101)})
	b.takeStep(dispute.Change{ID: id, Step: dispute.AddStatement, Text: statement})
	carries := func(after string, ref record.Ref) {
		b.Helper()
		b.Says(after+b.Check(norasOwn).Candidates[0].Reason.String(), statement)
		b.Says(after+b.json(b.Dossier(dossier.Subject{Record: ref})), statement)
	}
	carries("at first: ", Ref("1"))
	b.Load("1; " + strings.Replace(norasDebt, "Nora", "Nora Jean", 1))
	carries("after a load: ", Ref("1"))
	b.rename()
	renamed := record.Ref{Source: "C", ID: "1"}
	carries("after a renaming: ", renamed)
	b.takeStep(dispute.Change{ID: b.openDispute(renamed, 0), Step: dispute.Verify})
	carries("after another dispute: ", renamed)

	b.takeStep(dispute.Change{ID: id, Step: dispute.AddStatement})
	b.SaysNone(b.json(b.Check(norasOwn)), statement)
}

func extendedAndFrivolous(b *Bench) {
	b.Load("1; " + norasDebt)
	id := b.openDispute(Ref("1"), 10)
	b.refusesStep(dispute.Change{ID: id, Step: dispute.AddInformation})
	for range 2 {
		extended := b.takeStep(dispute.Change{ID: id, Step: dispute.AddInformation, Text: "A receipt."})
		b.Is("the 45th day", extended.Due, calendar.Today().Add(34))
	}
	b.refusesStep(dispute.Change{ID: id, Step: dispute.FindFrivolous, Text: "It is another bank's receipt."})
	b.takeStep(dispute.Change{
		ID: id, Step: dispute.FindFrivolous, Text: "It is another bank's receipt.", Missing: "This bank's receipt.",
	})
	b.Is("long after", b.disputeOn(id, 60), "[frivolous frivolous_letter true]")
	b.Says(b.disputeLetter(dispute.LetterRequest{ID: id, Mailing: inSpanish}), "This bank's receipt.")
	b.Is("the record", People(b.Check(norasOwn)), "match:1")
}

func disputesAreToldToTheirBank(b *Bench) {
	own, ownHook := b.Listen("B")
	other, otherHook := b.Listen("Second")
	b.Load("1; " + norasDebt)
	id := b.openDispute(Ref("1"), 0)
	b.takeStep(dispute.Change{ID: id, Step: dispute.AddInformation, Text: "A receipt."})
	b.takeStep(dispute.Change{ID: id, Step: dispute.Delete})
	b.sendUntil(ownHook.ID, func(w *webhooks.Webhook) bool { return w.Delivered == 3 })
	b.sendUntil(otherHook.ID, func(w *webhooks.Webhook) bool { return w.Waiting == 0 })
	var told []any
	for _, m := range own.Messages() {
		b.Is("what it is about", []any{m.Data.Case, m.Data.Records}, []any{id, "[B/1]"})
		told = append(told, m.Type, m.Data.Code, m.Data.Due, m.Data.Reason)
	}
	b.Is("the bank is told", told, []any{
		"dispute.opened open", calendar.Today().Add(29), "I paid it.",
		"dispute.updated open", calendar.Today().Add(44), "A receipt.",
		"dispute.closed deleted", "", "The bank deleted the record.",
	})
	b.Is("messages to another bank", len(other.Messages()), 0)
}

func resultsHaveTheOwnFile(b *Bench) {
	b.Load("1; "+nora+"; address=9 Dune Rd, Reno, NV 89501; account_id=T-1; closure_reason=fraud; amount_owed=977",
		"2; "+norasOwn+"; account_id=KEPT-2", "husband; "+silas,
		"joint; name=Silas & Nora Whitlock; dob=1979-10-02; tax_id=607-25-9051; account_id=J-77"+norasHome,
		"only; name=Ida Marsh; dob=1960-01-02; address=5 Fir St, Boise, ID 83702; amount_owed=61")
	deleted := func(id string) string {
		return b.takeStep(dispute.Change{ID: b.openDispute(Ref(id), 0), Step: dispute.Delete}).ID
	}
	stolen := deleted("1")
	b.Load("1; name=Osvaldo Prentice; dob=1950-01-09; tax_id=623-90-1748; account_id=NEW-1")
	text := b.disputeLetter(dispute.LetterRequest{ID: stolen})
	b.Says(text, "\nNora Whitlock\n\n")
	b.Says(text, "KEPT-2")
	b.SaysNone(text, "Dune", "$977", "Silas", "Osvaldo", "NEW-1", "531-27")

	joint, err := b.Desk.OpenDispute(b.As("amy", ""), dispute.Request{Record: Ref("joint"), Consumer: Ref("2")})
	b.OK(err)
	hers := dispute.LetterRequest{ID: b.takeStep(dispute.Change{ID: joint.ID, Step: dispute.Delete}).ID}
	hers.Address = "PO Box 8, Boise, ID"
	text = b.disputeLetter(hers)
	b.Says(text, "Nora Whitlock\nPO Box 8")
	b.SaysNone(text, "Silas", "9051")

	text = b.disputeLetter(dispute.LetterRequest{ID: deleted("only")})
	b.Says(text, "Ida Marsh")
	b.Says(text, "We hold no bank's record")
	b.SaysNone(text, "$61", "Fir St")
}
