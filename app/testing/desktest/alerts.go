package desktest

import (
	"fmt"
	"slices"
	"strings"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/onfile"
	"namesake/app/people/alerts"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

// Report loads records that each start with SOURCE/ID, and returns the load's ID.
func (b *Bench) Report(lines ...string) string {
	b.Helper()
	records := make([]record.Record, len(lines))
	for i, line := range lines {
		records[i] = *recordtest.Record("source=" + strings.Replace(line, "/", "; record_id=", 1))
	}
	put, err := b.Desk.Put(b.As("lou", ""), records)
	b.OK(err)
	return put.Load
}

// Alerts reads the alerts from the other desk.
func (b *Bench) Alerts(query alerts.Query) []alerts.Alert {
	b.Helper()
	page, err := b.Other.Alerts(b.investigator(), query)
	b.OK(err)
	b.Is("troubles", page.Troubles, "[]")
	return page.Alerts
}

// warns checks the alerts that stand, each written as its code and its records.
func (b *Bench) warns(when string, want ...string) {
	b.Helper()
	var got []string
	for _, a := range b.Alerts(alerts.Query{}) {
		got = append(got, fmt.Sprint(a.Code, a.Records))
	}
	b.Is(when, slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
}

func (b *Bench) takeBack(id string) {
	b.Helper()
	_, err := b.Desk.UndoLoad(b.As("lou", ""), onfile.UndoRequest{Load: id})
	b.OK(err)
}

func fraudAgo(days int) string {
	return "; status=closed; closure_reason=fraud; closed=" + daysAgo(days)
}

func alertsFollowReports(b *Bench) {
	b.Report("A/1; "+wholeForm(0), "B/1; "+wholeForm(0), "B/2; "+wholeForm(0)+"; status=open",
		"C/1; "+wholeForm(0)+"; status=closed", "A/2; "+wholeForm(0),
		"A/3; "+wholeForm(1), "C/3; "+wholeForm(1), "A/4; "+wholeForm(2)+fraudAgo(3), "B/4; "+wholeForm(2))
	b.warns("the baseline")
	closure := b.Report("A/1; " + wholeForm(0) + fraudAgo(2))
	b.Report("A/3; " + wholeForm(1) + "; alert=deceased")
	b.warns("two loads later", "fraud_closure[B/1 B/2]", "deceased[C/3]")
	opened := b.Dossier(dossier.Subject{ID: b.Alerts(alerts.Query{Bank: "b"})[0].Case}).Case
	b.Says(opened.AlertStory(), "A reported a fraud closure of "+strangersNames[0]+" (A/1)")

	b.takeBack(closure)
	b.warns("once it is undone", "deceased[C/3]")
	b.Is("its untouched case", b.Dossier(dossier.Subject{ID: opened.ID}).Case.Standing(), "Withdrawn")
	b.Report("A/1; " + wholeForm(0) + fraudAgo(2))
	b.warns("once it is loaded again", "fraud_closure[B/1 B/2]", "deceased[C/3]")

	b.changeCase(opened.ID, queue.Take, "")
	correction := b.Report("A/1; " + wholeForm(0))
	b.warns("once it is corrected", "deceased[C/3]")
	b.Is("its taken case", b.Dossier(dossier.Subject{ID: opened.ID}).Case.State, queue.Taken)
	b.takeBack(correction)
	_, err := b.Desk.Delete(b.As("lou", ""), []record.Ref{{Source: "A", ID: "3"}})
	b.OK(err)
	b.warns("after an undone correction and a deletion", "fraud_closure[B/1 B/2]")
	b.Is("all that were raised", len(b.Alerts(alerts.Query{Withdrawn: true})), 2)
}

func alertsAreRaisedOnce(b *Bench) {
	b.Report("A/1; "+wholeForm(0), "A/2; "+wholeForm(0), "B/1; "+wholeForm(0), "C/1; "+wholeForm(0)+"; status=closed")
	b.Report("A/1; " + wholeForm(0) + fraudAgo(2))
	b.changeCase(b.Alerts(alerts.Query{})[0].Case, queue.Close, answer.Cleared)
	b.Report("A/1; "+wholeForm(0)+fraudAgo(2)+thiefsPhone, "B/1; "+wholeForm(0)+victimsPhone)
	for from, into := range map[string]string{"A": "Alder", "B": "Birch"} {
		_, err := b.Desk.MoveSources(b.As("lou", ""), onfile.MoveRequest{From: []string{from}, Into: into})
		b.OK(err)
	}
	b.Report("Alder/2; " + wholeForm(0) + fraudAgo(2))
	b.warns("after a new phone, new names and a second account", "fraud_closure[Birch/1]")
	only := b.Alerts(alerts.Query{Withdrawn: true})
	b.Is("the one alert", []any{len(only), only[0].Bank, only[0].Outcome}, "[1 Birch Cleared]")

	b.Report("C/1; " + wholeForm(0) + fraudAgo(1))
	b.warns("after another bank's closure", "fraud_closure[Birch/1]", "fraud_closure[Birch/1]")
	b.Report("Birch/1; " + wholeForm(0) + "; status=closed")
	_, err := b.Desk.RemoveSource(b.As("lou", ""), "Alder")
	b.OK(err)
	b.Report("C/1; " + wholeForm(0) + fraudAgo(1) + thiefsEmail)
	b.warns("after the first bank has left", "fraud_closure[Birch/1]")
}

func alertsSpareTheInnocent(b *Bench) {
	const switchboard = "; phone=312-555-0100"
	surname := strings.Fields(strangersNames[0])[1]
	baseline := []string{
		"A/1; " + wholeForm(0) + thiefsPhone, "B/stranger; " + wholeForm(1) + thiefsPhone,
		"B/child; name=Wendeline " + surname + "; dob=1999-02-03" + homeOf(0) + thiefsPhone,
		"A/2; " + wholeForm(2) + thiefsEmail, "B/housemate; " + identityOf(3) + taxIDOf(3) + homeOf(2) + thiefsEmail,
		"A/3; " + wholeForm(4) + switchboard,
	}
	for n := 5; n < 12; n++ {
		baseline = append(baseline, fmt.Sprint("B/colleague", n, "; ", wholeForm(n), switchboard))
	}
	b.Report(baseline...)
	b.Report(baseline[0]+fraudAgo(1), baseline[3]+fraudAgo(1), baseline[5]+fraudAgo(1))
	b.warns("of all who share something", "fraud_linked_contact[B/stranger]")
}

func alertsLeaveOutHistory(b *Bench) {
	b.Report("A/1; "+wholeForm(0), "A/2; "+wholeForm(1), "A/3; "+wholeForm(2))
	b.Report("B/1; "+wholeForm(0)+fraudAgo(400), "B/2; "+wholeForm(1)+fraudAgo(300))
	b.warns("after a bank's first load", "fraud_closure[A/2]")
	b.Report("B/3; " + wholeForm(2) + fraudAgo(400))
	b.warns("after a late report", "fraud_closure[A/2]", "fraud_closure[A/3]")
}

func alertsFollowFindings(b *Bench) {
	b.Report("A/victim; "+wholeForm(0)+victimsPhone, "A/spouse; "+identityOf(5)+taxIDOf(5)+homeOf(0)+victimsPhone,
		"B/mule; "+wholeForm(2)+thiefsPhone+"; opened="+daysAgo(5))
	thief := b.Check(identityOf(0) + taxIDOf(0) + homeOf(1) + thiefsPhone)
	b.closeCheck(thief, answer.Confirmed)
	b.warns("once it is confirmed", "identity_misused[A/victim]", "confirmed_fraud[B/mule]")
	b.changeCase(thief.InquiryID, queue.Reopen, "")
	b.warns("once it is reopened")
	ruling := b.Decide(dossier.Subject{ID: thief.InquiryID}, answer.RuledImpostor, record.Ref{Source: "A", ID: "victim"})
	b.warns("once he is ruled an impostor", "identity_misused[A/victim]", "confirmed_fraud[B/mule]")
	b.undo(ruling)
	b.warns("once that is undone")
}

func alertsFollowRulings(b *Bench) {
	thief := "A/1; " + identityOf(0) + taxIDOf(0) + homeOf(1) + thiefsPhone
	b.Report(thief, "B/1; "+wholeForm(0)+victimsPhone)
	b.Report(thief + fraudAgo(1))
	b.warns("before the ruling", "fraud_closure[B/1]")
	ruling := b.Decide(dossier.Subject{Record: record.Ref{Source: "A", ID: "1"}}, answer.RuledImpostor, Ref("1"))
	b.warns("after it", "identity_misused[B/1]")
	b.undo(ruling)
	b.warns("once it is undone", "fraud_closure[B/1]")
}
