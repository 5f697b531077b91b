package desktest

import (
	"errors"
	"sync"
	"time"

	"namesake/app/casework/approval"
	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/app/train/learn"
	"namesake/matching/answer"
	"namesake/matching/marks"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/rules"
)

// admit gives someone a token, and returns its ID.
func (b *Bench) admit(user string, role access.Role) string {
	b.Helper()
	grant := access.Grant{Caller: caller.Caller{User: user, Bank: "First"}, Role: role}
	issued, err := b.Desk.IssueToken(b.investigator(), grant)
	b.OK(err)
	return issued.ID
}

// waits returns the ID of the proposal that an error tells of.
func (b *Bench) waits(_ any, err error) string {
	b.Helper()
	waiting, waits := errors.AsType[*approval.Waiting](err)
	if !waits {
		b.Fatalf("got the error %v, want a proposal", err)
	}
	return waiting.ID
}

func (b *Bench) approve(id string) error {
	_, err := b.Desk.Approve(b.As("sam", ""), id, "Agreed.")
	return err
}

func (b *Bench) proposals(query approval.Query) []approval.Proposal {
	b.Helper()
	listed, err := b.Desk.Approvals(b.As("sam", ""), query)
	b.OK(err)
	return listed
}

func (b *Bench) proposeClearing(subject dossier.Subject, entry string) string {
	b.Helper()
	request := b.Dossier(subject).Request(answer.RuledDifferent, "Born elsewhere.")
	request.Entry = entry
	return b.waits(b.Other.Decide(b.investigator(), request))
}

func (b *Bench) proposeClosing(id string, outcome answer.Outcome) string {
	b.Helper()
	c := b.Dossier(dossier.Subject{ID: id}).Case
	change := queue.Change{Case: c.ID, Version: c.Version, Action: queue.Close, Outcome: outcome}
	return b.waits(b.Other.ChangeCase(b.investigator(), change))
}

func aHitIsClearedByTwo(b *Bench) {
	b.admit("sam", access.Investigator)
	b.list(listed("1", "BRENKOVAR, Ivo"))
	subject := dossier.Subject{ID: b.Check(ivo).InquiryID}
	id := b.proposeClearing(subject, "List/1")
	b.Is("proposed again", b.proposeClearing(subject, "List/1"), id)
	b.Is("meanwhile", []any{b.Check(ivo).Risk, len(b.Dossier(subject).Decisions)}, "[hold 0]")
	_, err := b.Desk.Approve(b.As("INES", "Another"), id, "")
	b.Fails(err, approval.ErrRefused)
	waiting := b.proposals(approval.Query{})[0]
	b.Says(waiting.Says, "entry List/1 (BRENKOVAR, Ivo)")
	b.Is("listed", []any{waiting.ID == id, waiting.MayApprove, waiting.Holds}, "[true true [watchlist_hit]]")

	var both sync.WaitGroup
	var errs [2]error
	both.Go(func() { errs[0] = b.approve(id) })
	both.Go(func() { _, errs[1] = b.Other.Approve(b.As("sam", ""), id, "Agreed.") })
	both.Wait()
	b.Is("one of two approvals fails", (errs[0] == nil) != (errs[1] == nil), true)
	file := b.Dossier(subject)
	b.Is("approved", []any{b.Check(ivo).Watchlist.Status, len(file.Decisions), file.Decisions[0].By}, "[no hit 1 ines]")
	b.Says(file.History(), "sam Approved ines's proposal to lift")
	trail, err := b.Desk.AuditTrail(b.investigator(), audit.Query{Actions: []audit.Action{audit.Decision}})
	b.OK(err)
	b.Is("the decision's event", trail.Events[0].User, "ines")
	b.Says(trail.Events[0].Detail, "approved by sam")
	b.undo(file.Decisions[0].ID) // Bringing a hold back takes one person.
	b.Fails(b.approve(id), approval.ErrRefused)
	b.Is("undone", b.Check(ivo).Risk, answer.Hold)
}

func aLiftedHoldIsNotApprovedTwice(b *Bench) {
	b.admit("sam", access.Investigator)
	b.list(listed("1", "BRENKOVAR, Ivo"), listed("2", "BRENKOVAR, Ivo"))
	id := b.Check(ivo).InquiryID
	b.OK(b.approve(b.proposeClearing(dossier.Subject{ID: id}, "List/1")))
	b.proposeClosing(id, answer.Cleared) // One hit is left.
	b.OK(b.approve(b.proposeClearing(dossier.Subject{ID: id}, "List/2")))
	b.changeCase(id, queue.Close, answer.Cleared)
	b.Is("proposals that wait once it is closed", len(b.proposals(approval.Query{})), 0)

	b.changeCase(id, queue.Reopen, "")
	b.undo(b.Dossier(dossier.Subject{ID: id}).Decisions[0].ID)
	b.proposeClosing(id, answer.Cleared)
}

func everyWayToLiftAHoldWaits(b *Bench) {
	b.admit("sam", access.Investigator)
	b.Load("1; "+identityOf(2)+"; alert=freeze", "2; "+wholeForm(0), "4; "+tarvel)
	b.list(listed("2", "OZDOEV, Tarvel"))
	frozen := wholeForm(2)
	held := b.Check(frozen)
	subject := dossier.Subject{ID: held.InquiryID}
	b.proposeClosing(held.InquiryID, answer.Cleared)
	b.proposeClosing(held.InquiryID, answer.AskForID)
	b.Is("after closing", b.Check(frozen).ClosedCase == nil, true)
	request := b.Dossier(subject).Request(answer.RuledDifferent, "", Ref("1"))
	_, err := b.Other.Decide(b.investigator(), request)
	b.Fails(err, decision.ErrNeedsReason)
	request.Note = "A namesake."
	b.waits(b.Other.Decide(b.investigator(), request))
	b.Is("after a ruling", b.Check(frozen).Risk, answer.Hold)

	thief := identityOf(0) + taxIDOf(0) + homeOf(1) + thiefsPhone
	ruling := b.Decide(dossier.Subject{ID: b.Check(thief).InquiryID}, answer.RuledImpostor, Ref("2"))
	undoing := b.waits(b.Other.Undo(b.investigator(), ruling))
	b.Is("after an undo", Level(b.Check(thief), risk.Impostor), answer.Hold)
	b.OK(b.approve(undoing))
	b.Is("once that is approved", Level(b.Check(thief), risk.Impostor), answer.None)

	clearing := b.proposeClosing(b.screened()["B/4"][0].ID, answer.Cleared)
	customer := dossier.Subject{Record: Ref("4")}
	b.Is("after closing an alert", b.Dossier(customer).Now.Watchlist.Status, answer.HasHits)
	b.OK(b.approve(clearing))
	b.Is("once that is approved", b.Dossier(customer).Now.Watchlist.Status, answer.NoHit)

	b.changeCase(held.InquiryID, queue.Close, answer.Confirmed)
	b.closeCheck(b.Check(wholeForm(3)), answer.Cleared)
}

// Otherwise the hit would be in a case that one person had cleared, and would come before nobody.
func aHitAfterARulingHasItsOwnCase(b *Bench) {
	b.Load("1; " + ivo + "; closed=" + inDays(-30) + "; closure_reason=fraud")
	first := b.Check(ivo).CaseID
	b.Decide(dossier.Subject{ID: first}, answer.RuledSame, Ref("1"))
	b.changeCase(first, queue.Close, answer.Cleared)
	b.list(listed("1", "BRENKOVAR, Ivo"))
	held := b.caseNow(b.Check(ivo).CaseID)
	b.Is("the case that the answer names", []any{held.State, held.Worst}, "[open hold]")
}

func aRingWithAHoldWaits(b *Bench) {
	b.admit("sam", access.Investigator)
	b.Load("1; " + wholeForm(2) + "; alert=fraud_alert")
	b.applyEach(wholeForm(0)+thiefsPhone, wholeForm(1)+thiefsPhone, wholeForm(4)+thiefsPhone, wholeForm(2)+thiefsPhone)
	id := b.proposeClosing(b.ringCases()[0].ID, answer.Cleared)
	b.Is("meanwhile", b.ringCases()[0].State, queue.Open)
	b.OK(b.approve(id))
	b.Is("approved", b.ringCases()[0].State, queue.Closed)
}

func aProposalIsOutdated(b *Bench) {
	b.admit("sam", access.Investigator)
	b.Load("1; " + ivo + "; alert=fraud_alert")
	id := b.Check(ivo).InquiryID
	first := b.proposeClosing(id, answer.Cleared)
	b.list(listed("1", "BRENKOVAR, Ivo"))
	b.Fails(b.approve(first), approval.ErrOutdated)

	second := b.proposeClosing(id, answer.Cleared)
	b.changeCase(id, queue.Close, answer.Confirmed)
	b.changeCase(id, queue.Reopen, "")
	b.Fails(b.approve(second), approval.ErrOutdated)

	rejected := b.proposeClosing(id, answer.Cleared)
	_, err := b.Desk.Reject(b.As("sam", ""), rejected, " ")
	b.Fails(err, approval.ErrRefused)
	_, err = b.Desk.Reject(b.As("sam", ""), rejected, "It is him.")
	b.OK(err)
	b.Fails(b.approve(rejected), approval.ErrRefused)
	_, err = b.Desk.Reject(b.investigator(), b.proposeClosing(id, answer.Cleared), "")
	b.OK(err)
	b.Is("so far", b.Dossier(dossier.Subject{ID: id}).Case.State, queue.Open)

	last := b.proposeClosing(id, answer.Cleared)
	b.changeCase(id, queue.Take, "")
	b.OK(b.approve(last))
	closed := b.Dossier(dossier.Subject{ID: id}).Case
	b.Is("taking it outdates nothing", []any{closed.Outcome == answer.Cleared, closed.Owner}, "[true ines]")
	var states []approval.State
	for _, p := range b.proposals(approval.Query{All: true}) {
		states = append(states, p.State)
	}
	b.Is("states", states, "[outdated outdated rejected withdrawn approved]")
}

func (b *Bench) rulesInUse() string {
	b.Helper()
	own, err := b.Other.OwnRules(b.investigator())
	b.OK(err)
	return own.Name
}

func rulesTakeTwo(b *Bench) {
	b.admit("sam", access.Operator)
	b.Load(father, son)
	loose, err := rules.Builtin(rules.Classic)
	b.OK(err)
	loose.Name, loose.Verdicts.Match, loose.Verdicts.Review = "loose", 0.02, 0.01
	id := b.waits(nil, b.Desk.UseRules(b.investigator(), loose.TOML()))
	test := func(text string) *approval.Rules {
		question := learn.Question{Applicant: Applicant(home, "", ""), Truth: marks.Truth{Own: []record.Ref{Ref("1")}}}
		_, err := b.Desk.TestRules(b.investigator(), []learn.Question{question}, check.Options{Rules: text})
		b.OK(err)
		return b.proposals(approval.Query{})[0].Rules
	}
	b.Says(test(rules.Classic).Warning, "untested")
	tested := test(loose.TOML())
	b.Is("wrong matches", []int{tested.Test.Proposed.Wrong, tested.Test.InUse.Wrong}, "[1 0]")
	b.Says(tested.Warning, "more wrong matches")
	b.Says(tested.Changes[1], "to 0.02")
	rival := b.waits(nil, b.Desk.UseRules(b.investigator(), rules.Classic))
	b.Is("meanwhile", b.rulesInUse(), rules.Default)
	b.OK(b.approve(id))
	b.Is("approved", b.rulesInUse(), "loose")

	_, err = b.Desk.PutRulesBack(b.investigator())
	b.OK(err)
	_, err = b.Desk.PutRulesBack(b.investigator())
	b.Fails(err, check.ErrNoEarlierRules)
	b.Fails(b.approve(rival), approval.ErrOutdated)
	b.OK(b.approve(b.waits(nil, b.Desk.UseRules(b.investigator(), loose.TOML()))))
	b.OK(b.approve(b.waits(nil, b.Desk.UseRules(b.investigator(), rules.Default))))
	_, err = b.Desk.PutRulesBack(b.investigator())
	b.Fails(err, check.ErrNoEarlierRules)
	b.Is("in the end", b.rulesInUse(), rules.Default)
}

// OnlyRulesOnTrialAreTakenBackAlone needs a clock that it may put forward.
func OnlyRulesOnTrialAreTakenBackAlone(b *Bench) {
	b.admit("sam", access.Operator)
	b.admit("ines", access.Operator)
	use := func(name string) {
		set, err := rules.Builtin(rules.Classic)
		b.OK(err)
		set.Name = name
		b.OK(b.approve(b.waits(nil, b.Desk.UseRules(b.investigator(), set.TOML()))))
	}
	use("bad")
	use("mended")
	undoing := b.waits(b.Desk.PutRulesBack(b.investigator()))
	b.Is("after undoing to rules that failed their trial", b.rulesInUse(), "mended")
	time.Sleep(check.RulesTrial)
	use("next")
	b.Fails(b.approve(undoing), approval.ErrOutdated)
	time.Sleep(check.RulesTrial - time.Hour)
	_, err := b.Desk.PutRulesBack(b.investigator())
	b.OK(err)
	b.Is("after undoing within the trial", b.rulesInUse(), "mended")

	use("last")
	time.Sleep(check.RulesTrial)
	undoing = b.waits(b.Desk.PutRulesBack(b.investigator()))
	b.Is("after undoing once the trial is over", b.rulesInUse(), "last")
	b.OK(b.approve(undoing))
	b.Is("once that is approved", b.rulesInUse(), "mended")
	_, err = b.Desk.PutRulesBack(b.investigator())
	b.Fails(err, check.ErrNoEarlierRules)
}

func onlyPeopleAreUsers(b *Bench) {
	account, err := caller.SystemUser()
	b.OK(err)
	b.admit("nightly", access.Loader)
	b.admit("probe", access.Monitor)
	b.admit(account.Username, access.Operator)
	b.Check(ada)
	b.OK(b.Desk.UseRules(b.investigator(), rules.Classic))
	token := b.admit("olga", access.Officer)
	b.waits(nil, b.Desk.UseRules(b.investigator(), rules.Default))
	b.OK(b.Desk.RevokeToken(b.investigator(), token))
	b.OK(b.Desk.UseRules(b.investigator(), rules.Default))
}

// AnAbsentUserStopsCounting needs a clock that it may put forward, and a way to change the system's user.
func AnAbsentUserStopsCounting(b *Bench, become func(account string)) {
	become("olga")
	b.Check(ada)
	become("ines")
	b.waits(nil, b.Desk.UseRules(b.Context(), rules.Classic))
	time.Sleep(approval.AbsentAfter - time.Hour)
	b.waits(nil, b.Desk.UseRules(b.Context(), rules.Classic))
	time.Sleep(2 * time.Hour)
	b.Is("old proposals", len(b.proposals(approval.Query{All: true})), 0)
	b.OK(b.Desk.UseRules(b.Context(), rules.Classic))
}
