package desktest

import (
	"fmt"
	"slices"
	"strings"

	"namesake/app/casework/dossier"
	"namesake/app/check"
	"namesake/app/check/recent"
	"namesake/app/logs/inquiry"
	"namesake/app/people"
	"namesake/app/people/alerts"
	"namesake/app/rights/disclosure"
	"namesake/app/rights/letter"
	"namesake/app/rights/protection"
	"namesake/app/serve/webhooks"
	"namesake/app/serve/webhooks/webhookstest"
	"namesake/matching/answer"
	"namesake/matching/record"
)

const petra = "name=Petra Voss; dob=1990-04-04; tax_id=611-38-2270; address=7 Birch Ln, Reno, NV 89501"

// heard sends what is waiting for a webhook, and returns the type and records of all that it has received.
func (b *Bench) heard(receiver *webhookstest.Receiver, hook webhooks.Keyed) (messages []string) {
	b.Helper()
	b.sendUntil(hook.ID, func(w *webhooks.Webhook) bool { return w.Waiting == 0 })
	for _, m := range receiver.Messages() {
		messages = append(messages, fmt.Sprint(m.Type, " ", m.Data.Code, m.Data.Records))
	}
	return slices.Compact(messages)
}

func aFreezeHoldsOnEveryPath(b *Bench) {
	hidden := []string{"777", "overdraft", "unpaid", "fraud_alert", "ELSEWHERE", "555-0143"}
	b.Report("ELSEWHERE/1; "+tobias+"; phone=208-555-0143; alert=fraud_alert"+owingSince(90), "B/2; "+petra)
	receiver, hook := b.Listen("First")
	b.Protect(onFreeze(protection.Place, record.Ref{Source: "ELSEWHERE", ID: "1"}))
	b.Protect(onFreeze(protection.Place, Ref("2")))

	batch := b.CheckAll(check.Options{}, Applicant(tobias, "", ""), Applicant(petra, "", ""))
	b.omits("a batch", batch, hidden...)
	told := func(a answer.Answer) string {
		a.InquiryID, a.CaseID, a.Age, a.Timings = "", "", nil, answer.Timings{}
		return b.json(a)
	}
	b.Is("a bad file beside a clean one", told(batch[0]), told(batch[1]))
	for _, options := range []check.Options{{Practice: true}, {Rules: "classic"}, {Keys: []string{"k"}}} {
		a := b.checkAt("", tobias, options)
		b.Is("with options", []any{a.FlagCodes(), People(a)}, "[[freeze] ]")
	}
	whole := b.together("First", tobiasWife, tobias)
	b.Is("several parties", []any{whole.Risk, whole.Parties[1].FlagCodes()}, "[hold [freeze]]")
	b.omits("several parties", []any{whole, b.inquiry(whole.InquiryID)}, hidden...)
	b.omits("a check that is opened again", b.inquiry(b.Check(tobias).InquiryID), hidden...)

	for _, query := range []recent.Query{{}, {Batches: true}, {Text: "Wrenfield"}} {
		page := b.recent(query)
		b.Says(b.json(page), "Tobias")
		b.omits("recent checks", page, hidden...)
	}
	b.OK(b.Desk.SetAgency(b.operator(), letter.SampleAgency))
	b.omits("the notice", b.notices(b.conclude(whole.InquiryID, inquiry.Declined), letter.English), hidden...)
	referrals, err := b.Desk.Referrals(b.olga())
	b.OK(err)
	b.omits("referrals", referrals, hidden...)

	b.Report("THIRD/1; " + tobias + "; closure_reason=fraud; closed=" + daysFromNow(-2))
	b.Is("the alerts of a bank that only asked", len(b.Alerts(alerts.Query{Bank: "First"})), 0)
	b.Is("its webhook", b.heard(receiver, hook), "[]")
}

func aBlockReachesEveryPath(b *Bench) {
	const phone = "; phone=305-555-0177"
	thiefs := "X/7; name=Tobias Wrenfield; dob=1984-06-09; tax_id=531-27-6408; address=9 Palm Ct, Miami, FL 33101" +
		phone + "; account_id=A-1; closure_reason=fraud; closed=" + daysFromNow(-9)
	b.Load("1; "+tobias, "2; "+petra+phone)
	b.Report(thiefs)
	b.warns("before", "fraud_closure[B/1]", "fraud_linked_contact[B/2]")
	b.Says(b.Everyone(), "7")
	theirs, theirHook := b.Listen("X")
	others, otherHook := b.Listen("B")
	block := b.Protect(protection.Request{
		Action: protection.Place, Kind: protection.Block, Record: Ref("1"), Items: []record.Ref{{Source: "X", ID: "7"}},
		Papers: protection.Papers{Proof: "License", TheftReport: "Police report 12", Statement: "Signed today"},
	})
	b.Is("its bank", b.heard(theirs, theirHook), "[block.placed [X/7]]")
	b.Says(theirs.Messages()[0].Data.Reason, "identity theft report has been filed")

	again := b.Report(thiefs, strings.Replace(thiefs, "X/7", "X/8", 1), "X/9; "+tobiasFather)
	b.OK(b.undoLoad(again))
	b.warns("blocked")
	// On a cluster, a new webhook may also get the notices of the moments before it was added.
	_, sinceTheBlock, wasWithdrawn := strings.Cut(fmt.Sprint(b.heard(others, otherHook)), "alert.withdrawn")
	b.Is("that an alert was withdrawn", wasWithdrawn, true)
	b.SaysNone(sinceTheBlock, "raised")
	b.SaysNone(fmt.Sprint(b.heard(others, otherHook)), "block", "X/7")
	b.sees("the victim", tobias, "[] match:1")
	b.sees("whoever shares its phone", petra+phone, "[] match:2")
	found, err := b.Other.Search(b.investigator(), "531-27-6408")
	b.OK(err)
	graph, err := b.Other.Links(b.investigator(), dossier.Subject{Record: Ref("2")}, nil)
	b.OK(err)
	b.omits("a search", found, `"X"`, "Palm")
	b.omits("links", graph, `"X"`, "Wrenfield")
	b.omits("the dossier", b.Dossier(dossier.Subject{Record: Ref("1")}), `"source":"X"`, "Palm")
	b.omits("people", b.ListPeople(b.Other, people.Query{}), `"X"`)

	b.Protect(protection.Request{Action: protection.Place, Kind: protection.ActiveDutyAlert, Record: Ref("1")})
	text := b.Disclosed(disclosure.Request{Record: Ref("1")})
	b.Says(text, "active duty alert")
	b.Is("protections in the disclosure", strings.Count(text, "Where it stands: In place"), 2)

	b.Protect(protection.Request{Action: protection.End, ID: block.ID, Reason: protection.InError})
	b.Says(b.heard(theirs, theirHook), "block.rescinded [X/7]")
}
