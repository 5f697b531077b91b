package desktest

import (
	"strings"
	"time"

	"namesake/app/logs/inquiry"
	"namesake/app/rights/adverse"
	"namesake/app/rights/calendar"
	"namesake/app/rights/disclosure"
	"namesake/app/rights/dispute"
	"namesake/app/rights/letter"
	"namesake/matching/answer"
)

const (
	adaAtHome   = ada + "; address=12 Larch St, Boise, ID 83702"
	disputeDays = 30
)

// fromDeclineToACleanCheck is for stores whose clocks cannot be moved, so its dispute arrived long ago.
func fromDeclineToACleanCheck(b *Bench) {
	b.declineAndDisclose()
	b.deletedForSilence(b.disputeTheClosure(calendar.Today().Add(-disputeDays)))
}

// FromDeclineToACleanCheck follows one consumer while the days pass. It sleeps, so it must run under synctest.
func FromDeclineToACleanCheck(b *Bench) {
	b.declineAndDisclose()
	opened := b.disputeTheClosure(calendar.Today())
	b.Is("the new dispute", []any{opened.State, opened.Due}, []any{dispute.Open, calendar.Today().Add(disputeDays - 1)})

	time.Sleep(time.Until(opened.Due.End()) - time.Second)
	last := b.Check(adaAtHome)
	b.Is("in the bank's last second", []any{People(last), last.Risk}, []any{"match:1+2 different:3", answer.High})
	b.Says(last.Flags, "disputed")

	time.Sleep(time.Second)
	b.deletedForSilence(opened)
}

// loadAda loads a closure for fraud, an account in good standing, and someone else at her address.
func (b *Bench) loadAda() {
	b.Helper()
	closed := "; status=closed; closure_reason=fraud; amount_owed=412.50; closed=" + string(calendar.Today().Add(-200))
	b.Load("1; "+adaAtHome+closed, "2; "+adaAtHome+"; status=open",
		"3; name=Ezra Quillfeather; dob=1978-08-02; tax_id=518-44-9921; address=12 Larch St, Boise, ID 83702")
}

func (b *Bench) declineAndDisclose() {
	b.OK(b.Desk.SetAgency(b.As("otto", ""), letter.SampleAgency))
	b.loadAda()
	first := b.Check(adaAtHome)
	b.Is("the first answer's risk", first.Risk, answer.High)
	b.recordOutcome(first.InquiryID, inquiry.Declined)

	notices, err := b.Desk.Notice(b.olga(), adverse.Request{Inquiry: first.InquiryID})
	b.OK(err)
	b.Is("notices", len(notices.Letters), 1)
	b.tellsAda(notices.Letters[0], "First", "60 days")

	file, err := b.Other.Disclosure(b.As("amy", ""), disclosure.Request{Record: Ref("2")})
	b.OK(err)
	b.tellsAda(file, "fraud", "$412.50", "First")
}

// tellsAda checks that a letter says some things, and nothing of the man at her address.
func (b *Bench) tellsAda(l letter.Letter, things ...string) {
	b.Helper()
	text := letter.Text(l)
	for _, thing := range append(things, "Ada Quillfeather", "12 Larch St", letter.SampleAgency.Phone) {
		b.Says(text, thing)
	}
	for _, his := range []string{"Ezra", "1978", "44-9921"} {
		b.Is(l.Title+" has "+his, strings.Contains(text, his), false)
	}
}

func (b *Bench) disputeTheClosure(received calendar.Day) dispute.Dispute {
	b.Helper()
	request := dispute.Request{Record: Ref("1"), Received: received, Reason: "I never had this account.", Late: true}
	opened, err := b.Other.OpenDispute(b.As("amy", ""), request)
	b.OK(err)
	return opened.Dispute
}

func (b *Bench) deletedForSilence(opened dispute.Dispute) {
	amy := b.As("amy", "")
	isClean := func(when string) {
		b.Helper()
		a := b.Check(adaAtHome)
		b.Is(when, []any{People(a), a.Risk, a.FlagCodes()}, []any{"match:2 different:3", answer.None, []string{}})
	}
	pending := func() (lines []string) {
		disputes, err := b.Desk.Disputes(amy, dispute.Query{Pending: true})
		b.OK(err)
		for _, d := range disputes {
			lines = append(lines, string(d.State)+"/"+string(d.Next))
		}
		return lines
	}
	isClean("before anyone has looked at the dispute")
	b.Is("what is due", pending(), "[unverified/results_letter]")

	results, err := b.Other.DisputeLetter(amy, dispute.LetterRequest{ID: opened.ID})
	b.OK(err)
	b.tellsAda(results, "deleted")
	b.Is("what is due after the letter", pending(), "[]")

	b.loadAda()
	isClean("after the bank has sent the record again")
}
