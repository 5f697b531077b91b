package desktest

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/insights"
	"namesake/app/insights/report"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/app/rights/calendar"
	"namesake/app/rights/dispute"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

func (b *Bench) report(request report.Request) report.Report {
	b.Helper()
	made, err := b.Other.Report(b.investigator(), request)
	b.OK(err)
	b.Is("failures", made.Failures, "map[]")
	return made
}

func (b *Bench) checkedAt(bank, form string) string {
	b.Helper()
	answers, err := b.Desk.Check(b.As("of "+bank, bank), []record.Applicant{Applicant(form, "", "")}, check.Options{})
	b.OK(err)
	return answers[0].InquiryID
}

func (b *Bench) bankDid(bank, id string, outcome inquiry.Outcome) {
	b.Helper()
	_, err := b.Desk.RecordOutcome(b.As("of "+bank, bank), id, outcome)
	b.OK(err)
}

func (b *Bench) disputedSince(ref record.Ref, days int) {
	b.Helper()
	_, err := b.Desk.OpenDispute(b.investigator(), dispute.Request{Record: ref, Received: calendar.Today().Add(-days)})
	b.OK(err)
}

func fraudOwing(number, amount string) string {
	return "; account_id=" + number + "; closure_reason=fraud; amount_owed=" + amount + "; closed=" + daysAgo(200)
}

// managersFigures has few enough people for each figure to be worked out by hand.
func managersFigures(b *Bench) {
	b.Load("1; "+wholeForm(0)+fraudOwing("A-1", "1000"), "1 again; "+wholeForm(0)+fraudOwing("A-1", "1000"),
		"2; "+wholeForm(0)+"; account_id=A-2; closure_reason=overdraft; amount_owed=50.25; closed="+daysAgo(90),
		"joint; "+wholeForm(1)+fraudOwing("A-1", "1000"), "3; "+wholeForm(2)+fraudOwing("A-3", "7000"),
		"4; "+wholeForm(3)+fraudOwing("A-4", "90000"))
	debtor := b.checkedAt("First", wholeForm(0))
	b.checkedAt("Second", wholeForm(0))
	b.checkedAt("First", wholeForm(1))
	settled := b.checkedAt("Second", wholeForm(2))
	b.checkedAt("First", wholeForm(4))
	b.CheckAll(check.Options{Practice: true}, Applicant(wholeForm(3), "", ""))

	// The outcome of a retyped check is its application's, and the last one stands.
	b.bankDid("First", debtor, inquiry.Opened)
	b.bankDid("First", b.checkedAt("First", wholeForm(0)), inquiry.Declined)
	b.bankDid("First", b.checkedAt("First", wholeForm(4)), inquiry.Opened)
	b.bankDid("Second", settled, inquiry.Declined)
	c := b.Dossier(dossier.Subject{ID: settled}).Case
	_, err := b.Desk.ChangeCase(b.investigator(),
		queue.Change{Case: c.ID, Version: c.Version, Action: queue.Close, Outcome: answer.Confirmed})
	b.OK(err)
	for id, daysOld := range map[string]int{"2": 25, "4": 1} {
		b.disputedSince(Ref(id), daysOld)
	}

	all := b.report(report.Request{Days: 7})
	b.Is("checks", *all.Count, 7)
	b.Is("with practice", *b.report(report.Request{Practice: true}).Count, 8)
	b.Is("backlog", all.Backlog.Load, report.Load{Cases: 3, Open: 3})
	b.Is("closed", all.Closed.Flags[0], "{fraud_closure {1 1 0 0 <nil>}}")
	b.Is("declines", *all.Declines, "{{5 2 1 0 0 2} [{high {4 2 0 0 0 2}} {none {1 0 1 0 0 0}}]}")
	// Three cases and three records have the one debt of $1,000.
	b.Is("money", *all.Money, report.Money{OwedCents: 1050_25, Accounts: 2, FraudCents: 1000_00})
	b.Is("disputes", []int{all.Disputes.Pending, all.Disputes.DueSoon, all.Disputes.Overdue}, "[2 1 0]")
	b.Is("the cases behind a figure", b.Queue(queue.Query{ClosedSince: calendar.Today().Start()}).Total, 1)

	second := b.report(report.Request{Bank: "Second"})
	b.Is("one bank", []any{*second.Count, second.Backlog.Cases, second.Declines.Outcomes, second.Disputes.Pending},
		"[2 1 {2 1 0 0 0 1} 0]")
	earlier := b.report(report.Request{To: string(calendar.Today().Add(-2))})
	b.Is("an earlier period", []int{*earlier.Count, earlier.Closed.Cases, earlier.Declines.Applications}, "[0 0 0]")
	_, err = b.Other.Report(b.investigator(), report.Request{Bank: "Frist"})
	b.Fails(err, insights.ErrQuestion)
}

// MemberInsights checks that nothing which another bank does changes any figure that a member is given.
// The desk must take the caller's grant from the context.
func MemberInsights(b *Bench) {
	work := func(bank, source string, person int) {
		owing := recordtest.Record("source=" + source + "; record_id=1; " + wholeForm(0) + fraudOwing(source, "410"))
		_, err := b.Desk.Put(b.As("lou", ""), []record.Record{*owing})
		b.OK(err)
		b.bankDid(bank, b.checkedAt(bank, wholeForm(0)), inquiry.Declined)
		b.checkedAt(bank, wholeForm(person))
		b.disputedSince(owing.Ref(), 26)
	}
	work("First", "First", 1)
	for _, role := range []access.Role{access.Investigator, access.Examiner} {
		member := access.With(b.Context(), &access.Grant{Role: role, Caller: caller.Caller{User: "mia", Bank: "First"}})
		before := b.everyFigure(member)
		b.Says(before, `"owed_cents":41000`)
		work("Rival "+string(role), "Rival "+string(role), 2)
		if after := b.everyFigure(member); after != before {
			b.Errorf("another bank changed what an %s is told, from\n%s\nto\n%s", role, before, after)
		}
		_, err := b.Other.Report(member, report.Request{Bank: "Rival investigator"})
		b.Fails(err, insights.ErrQuestion)
		_, err = b.Other.Overview(member, insights.Window{Days: 7, Bank: "No such bank"})
		b.Fails(err, insights.ErrQuestion)
		rival := []insights.Filter{{Dimension: insights.Bank, Values: []string{"Rival investigator"}}}
		_, err = b.Other.Ask(member, insights.Question{Measure: insights.Rate, Of: rival})
		b.Fails(err, insights.ErrQuestion)
	}
}

func (b *Bench) everyFigure(ctx context.Context) string {
	var all strings.Builder
	add := func(result any, err error) {
		b.OK(err)
		b.OK(json.NewEncoder(&all).Encode(result))
	}
	made, err := b.Other.Report(ctx, report.Request{})
	b.OK(err)
	made.Backlog.Oldest, made.Backlog.Owners = nil, nil // Ages grow as the test runs.
	add(made, nil)
	add(b.Other.Overview(ctx, insights.Window{Days: 7, Practice: true}))
	for _, over := range []insights.Subject{insights.Inquiries, insights.Records} {
		notOwn := []insights.Filter{{Dimension: over.Whose(), Values: []string{"First"}, Not: true}}
		for _, by := range over.Dimensions() {
			for _, measure := range over.Measures() {
				q := insights.Question{Over: over, Measure: measure, GroupBy: []insights.Dimension{by}, Top: 1}
				fmt.Fprint(&all, by, measure)
				add(b.Other.Ask(ctx, q))
				q.Top, q.Where = 0, notOwn
				add(b.Other.Ask(ctx, q))
			}
			share := insights.Question{Over: over, Measure: insights.Rate, GroupBy: []insights.Dimension{by}, Of: notOwn}
			add(b.Other.Ask(ctx, share))
		}
	}
	return all.String()
}
