package desktest

import (
	"slices"

	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/people/rings"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/risk"
)

const victimsPhone = "; phone=208-555-0143"

func (b *Bench) rings() []*rings.Ring {
	b.Helper()
	found, err := b.Other.Rings(b.investigator(), rings.Query{})
	b.OK(err)
	return found
}

func (b *Bench) changeCase(id string, action queue.Action, outcome answer.Outcome) {
	b.Helper()
	c := b.Dossier(dossier.Subject{ID: id}).Case
	_, err := b.Other.ChangeCase(b.investigator(), queue.Change{
		Case: c.ID, Version: c.Version, Action: action, Outcome: outcome,
	})
	b.OK(err)
}

// closeCheck refers a check, so that it has a case, and closes that.
func (b *Bench) closeCheck(a *answer.Answer, outcome answer.Outcome) {
	b.Helper()
	_, err := b.Desk.Refer(b.As("olga", "First"), a.InquiryID, "Please look.")
	b.OK(err)
	b.changeCase(a.InquiryID, queue.Close, outcome)
}

// elsewhere checks a form at another bank, as a new application.
func (b *Bench) elsewhere(form string) *answer.Answer {
	b.Helper()
	return b.apply(form, "Second", "")
}

func confirmedFraudSticks(b *Bench) {
	b.Load("1; "+wholeForm(5)+victimsPhone, "2; "+wholeForm(7)+"; status=closed; amount_owed=900; closed="+daysAgo(30),
		"3; "+wholeForm(7)+"; status=closed; amount_owed=800; closed="+daysAgo(60))
	invented := b.Check(wholeForm(0) + thiefsPhone)
	b.closeCheck(invented, answer.Confirmed)
	for form, want := range map[string]answer.Risk{
		identityOf(0) + taxIDOf(0) + homeOf(1): answer.High,
		wholeForm(2) + thiefsPhone:             answer.High,
		identityOf(3) + taxIDOf(3) + homeOf(0): answer.High,
		wholeForm(4):                           answer.None,
	} {
		b.Is(form, Level(b.elsewhere(form), fraud.ConfirmedFraud), want)
	}
	b.changeCase(invented.InquiryID, queue.Reopen, "")
	b.Is("once it is reopened", Level(b.elsewhere(wholeForm(9)+thiefsPhone), fraud.ConfirmedFraud), answer.None)

	b.closeCheck(b.Check(wholeForm(5)+thiefsEmail), answer.Confirmed)
	victim := b.elsewhere(wholeForm(5) + victimsPhone)
	b.Is("the victim", []any{People(victim), victim.Risk, Level(victim, fraud.IdentityMisused)}, "[match:1 low low]")
	b.Is("her neighbor", b.elsewhere(identityOf(6)+taxIDOf(6)+homeOf(5)).Risk, answer.None)
	b.Is("her thief, with new contacts", isStopped(b.elsewhere(identityOf(5)+taxIDOf(5)+homeOf(10))), true)

	const debtorsPhone = "; phone=478-555-0120"
	b.closeCheck(b.Check(wholeForm(7)+debtorsPhone), answer.Confirmed)
	b.Is("a debt is no fraud", Level(b.elsewhere(wholeForm(8)+debtorsPhone), fraud.ConfirmedFraud), answer.None)
}

func anImpostorIsHeldAndHisVictimIsNot(b *Bench) {
	b.Load("1; "+wholeForm(0)+victimsPhone, "2; "+wholeForm(0))
	thief := identityOf(0) + taxIDOf(0) + homeOf(1) + thiefsPhone
	ruling := b.Decide(dossier.Subject{ID: b.Check(thief).InquiryID}, answer.RuledImpostor, Ref("1"))

	for _, form := range []string{thief, wholeForm(0) + thiefsPhone} {
		again := b.elsewhere(form)
		b.Is(form, []any{again.Verdict, again.Risk, Level(again, risk.Impostor)}, "[no_file hold hold]")
	}
	b.Is("his phone, in another name", Level(b.elsewhere(wholeForm(2)+thiefsPhone), fraud.ConfirmedFraud), answer.High)
	for _, form := range []string{
		wholeForm(0) + victimsPhone, wholeForm(0), identityOf(0) + taxIDOf(0) + homeOf(3) + victimsPhone,
	} {
		victim := b.apply(form, "Third", "")
		b.Is(form, []any{People(victim), isStopped(victim)}, "[match:1+2 false]")
	}

	b.undo(ruling)
	b.Is("once it is undone", Level(b.elsewhere(wholeForm(4)+thiefsPhone), fraud.ConfirmedFraud), answer.None)
}

func anImpostorsAccount(b *Bench) {
	thief := identityOf(0) + taxIDOf(0) + homeOf(1) + thiefsPhone
	b.Load("1; "+wholeForm(0)+victimsPhone, "2; "+thief+"; status=closed; closure_reason=fraud; closed="+daysAgo(9))
	b.Is("before the ruling, the victim is blamed", isStopped(b.Check(wholeForm(0)+victimsPhone)), true)
	b.Decide(dossier.Subject{Record: Ref("2")}, answer.RuledImpostor, Ref("1"))

	victim := b.elsewhere(wholeForm(0) + victimsPhone)
	b.Is("the victim", []any{People(victim), isStopped(victim)}, "[match:1 different:2 false]")
	b.Is("the thief", Level(b.elsewhere(thief), risk.Impostor), answer.Hold)
}

func differentIsSafe(b *Bench) {
	b.Load("1; "+wholeForm(0)+victimsPhone+"; alert=freeze", "2; "+identityOf(2)+"; alert=freeze",
		"3; "+wholeForm(4)+victimsPhone+"; alert=fraud_alert", "4; "+identityOf(4)+taxIDOf(4)+homeOf(5)+thiefsEmail)
	thief := identityOf(0) + taxIDOf(0) + homeOf(1) + thiefsPhone
	b.Decide(dossier.Subject{ID: b.Check(thief).InquiryID}, answer.RuledDifferent, Ref("1"))
	again := b.elsewhere(thief)
	b.Is("the thief", []any{People(again), Level(again, risk.Freeze), again.Risk}, "[ hold hold]")
	for _, form := range []string{wholeForm(0) + victimsPhone, wholeForm(0), identityOf(0) + taxIDOf(0)} {
		b.Says(People(&b.Dossier(dossier.Subject{ID: b.elsewhere(form).InquiryID}).Now), "match:1")
	}

	b.Decide(dossier.Subject{Record: Ref("4")}, answer.RuledDifferent, Ref("3"))
	b.Is("a thief with an account", Level(b.Check(identityOf(4)+taxIDOf(4)+homeOf(5)+thiefsEmail), risk.FraudAlert),
		answer.Hold)

	request := b.Dossier(dossier.Subject{ID: b.Check(wholeForm(2)).InquiryID}).Request(answer.RuledDifferent, " ",
		Ref("2"))
	_, err := b.Other.Decide(b.investigator(), request)
	b.Fails(err, decision.ErrNeedsReason)
	b.Says(err, "freeze")
	b.Is("the hold stands meanwhile", Level(b.elsewhere(wholeForm(2)), risk.Freeze), answer.Hold)
	request.Note = "A namesake: the passport shows another birthplace."
	made, err := b.Other.Decide(b.investigator(), request)
	b.OK(err)
	b.Says(&made, `This lifted the hold "freeze"`)
	b.Is("and is then lifted", Level(b.elsewhere(wholeForm(2)), risk.Freeze), answer.None)
}

func (b *Bench) ringCases() []queue.Case { return b.Queue(queue.Query{Flag: queue.RingFlag}).Cases }

func aRingIsOneCase(b *Bench) {
	b.applyEach(wholeForm(0)+thiefsPhone, wholeForm(1)+thiefsPhone, wholeForm(4)+thiefsEmail, wholeForm(5)+thiefsEmail)
	b.Is("rings of two", len(b.rings()), 0)
	b.Load("1; "+wholeForm(0)+thiefsPhone+"; status=closed; amount_owed=1200; opened="+daysAgo(9)+"; closed="+daysAgo(1),
		"2; "+wholeForm(1)+thiefsPhone+"; opened="+daysAgo(5))
	alert := b.Check(wholeForm(2) + thiefsPhone)
	b.Check(wholeForm(6) + thiefsEmail)

	found := b.rings()
	r := found[0]
	b.Is("the worse ring", []any{len(found), len(r.Applications), r.Passed, r.Records, r.Banks, r.AtStake()},
		"[2 3 2 [B/1 B/2] [B Bank0 Bank1 First] 2 applications passed · 1 open account · $1,200 owed]")
	b.Says(r.Reason, "3 applications in 3 names at 3 banks")
	b.Says(r.Reason, "shared one phone")
	b.Is("its graph", []int{len(r.Graph().Nodes), len(r.Graph().Edges)}, "[6 5]")
	b.Is("the alert leads to it", b.Dossier(dossier.Subject{ID: alert.InquiryID}).Ring.ID, r.ID)
	b.Is("a case for each ring", len(b.ringCases()), 2)

	b.changeCase(r.ID, queue.Take, "")
	b.Check(wholeForm(7) + thiefsPhone + thiefsEmail)
	cases := b.ringCases()
	b.Is("two rings that meet keep the case that is in hand", []any{len(cases), cases[0].ID}, []any{1, r.ID})
	b.Is("and are one", len(b.rings()[0].Applications), 7)

	b.changeCase(r.ID, queue.Close, answer.Confirmed)
	b.Is("cases left open", b.Queue(queue.Query{States: []queue.State{queue.Open}}).Total, 0)
	b.Is("an identity that had passed", Level(b.elsewhere(identityOf(4)+taxIDOf(4)), fraud.ConfirmedFraud), answer.High)
	b.changeCase(r.ID, queue.Reopen, "")
	b.Is("its cases reopen with it", b.Dossier(dossier.Subject{ID: alert.InquiryID}).Case.State, queue.Open)
}

func aClearedRing(b *Bench) {
	answers := b.applyEach(wholeForm(0)+thiefsPhone, wholeForm(1)+thiefsPhone, wholeForm(2)+thiefsPhone)
	b.changeCase(b.rings()[0].ID, queue.Close, answer.Cleared)
	b.Is("the stopped application", b.Dossier(dossier.Subject{ID: answers[2].InquiryID}).Case.Outcome, answer.Cleared)
	next := b.Check(wholeForm(3) + thiefsPhone)
	b.Is("the caseworker's next client", slices.Contains(next.FlagCodes(), fraud.SharedContact), false)
	b.Is("rings", len(b.rings()), 0)
}

func aClearedSuspicion(b *Bench) {
	b.Load("1; " + wholeForm(0) + thiefsPhone + "; status=closed; closure_reason=fraud; closed=" + daysAgo(400))
	b.closeCheck(b.Check(wholeForm(1)+thiefsPhone), answer.Cleared)
	b.Is("the phone's new holder", Level(b.elsewhere(wholeForm(1)+thiefsPhone), risk.FraudLinkedContact), answer.Medium)
	b.Is("anyone else", Level(b.elsewhere(wholeForm(2)+thiefsPhone), risk.FraudLinkedContact), answer.High)
	b.closeCheck(b.Check(wholeForm(0)), answer.Cleared)
	b.Is("a closure is for each bank to weigh", Level(b.elsewhere(wholeForm(0)), risk.FraudClosure), answer.High)
}

func theFirstUserOfANumber(b *Bench) {
	b.applyEach(wholeForm(0)+victimsPhone, identityOf(1)+taxIDOf(0)+homeOf(1)+thiefsPhone)
	b.changeCase(b.rings()[0].ID, queue.Close, answer.Confirmed)
	b.Load("1; " + wholeForm(0) + victimsPhone + "; opened=" + daysAgo(5))
	b.Is("the number's owner", isStopped(b.Check(wholeForm(0)+victimsPhone)), false)
	b.Is("its thief's phone", isStopped(b.Check(wholeForm(2)+thiefsPhone)), true)
}
