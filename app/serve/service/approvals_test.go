package service

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"testing"

	"namesake/app/casework/approval"
	"namesake/app/casework/dossier"
	"namesake/app/logs/caller"
	"namesake/app/rights/calendar"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/app/serve/signon"
	"namesake/matching/answer"
)

// proposal returns the ID of one by the consortium's staff, to clear Bob's hit.
func (p *pool) proposal() string {
	p.issue(access.Grant{Caller: caller.Caller{User: "colleague"}, Role: access.Investigator})
	file, err := p.desk.Dossier(p.as("root", ""), dossier.Subject{ID: p.rivals})
	ok(p.T, err)
	request := file.Request(answer.RuledDifferent, "Zephyrine")
	request.Entry = file.Now.Watchlist.Hits[0].EntryID
	_, err = p.desk.Decide(p.as("Thaddeus", ""), request)
	return proposalOf(p.T, err)
}

// proposalOf returns the ID of the proposal that an error tells of.
func proposalOf(t *testing.T, err error) string {
	t.Helper()
	waiting, waits := errors.AsType[*approval.Waiting](err)
	if !waits {
		t.Fatalf("nothing was proposed: %v", err)
	}
	return waiting.ID
}

// approves has a second person approve the proposal that an error tells of.
func (p *pool) approves(err error) {
	p.Helper()
	_, err = p.desk.Approve(p.as("second", ""), proposalOf(p.T, err), "")
	ok(p.T, err)
}

func (p *pool) tokenOf(user, bank string, role access.Role) string {
	return p.issue(access.Grant{Caller: caller.Caller{User: user, Bank: bank}, Role: role}).Token
}

// waits returns the body that approves or rejects the proposal which the reply tells of.
func (r reply) waits() string {
	r.Helper()
	var failure api.Error
	r.is(http.StatusConflict, `"needs_approval"`, "nothing has changed yet")
	ok(r.T, json.Unmarshal([]byte(r.body), &failure))
	return fmt.Sprintf(`{"approval_id": %q, "note": "Agreed."}`, failure.Approval)
}

// proposeClearing has a token's holder close a case as cleared, and returns the body that approves it.
func (p *pool) proposeClearing(token, id string) string {
	p.Helper()
	file, err := p.desk.Dossier(p.as("root", ""), dossier.Subject{ID: id})
	ok(p.T, err)
	const change = `{"case_id": %q, "version": %d, "action": "close", "outcome": "cleared"}`
	return p.ask(token, "POST /v1/cases/change", fmt.Sprintf(change, file.Case.ID, file.Case.Version)).waits()
}

func TestAMembersProposalStaysWithItsBankAndTheStaff(t *testing.T) {
	p := newPool(t)
	staffs := p.proposal()
	mia, ned := p.tokenOf("mia", "HOME", access.Investigator), p.tokenOf("ned", "HOME", access.Investigator)
	rival := p.tokenOf("rex", "RIVAL", access.Investigator)
	held := p.ask(p.token(access.Officer), "POST /v1/match", `{"name": "Bob Quillfeather", "dob": "1/2/1960"}`).answer()
	reply := p.proposeClearing(mia, held.InquiryID)

	if listed := p.ask(rival, "POST /v1/approvals/list", `{"all": true}`).is(http.StatusOK); listed.body != "[]\n" {
		t.Errorf("another bank is shown %s", listed.body)
	}
	p.ask(rival, "POST /v1/approvals/approve", reply).is(http.StatusNotFound)
	p.ask(rival, "POST /v1/approvals/reject", reply).is(http.StatusNotFound)
	p.ask(ned, "POST /v1/approvals/approve", `{"approval_id": "`+staffs+`"}`).is(http.StatusNotFound)
	p.ask(mia, "POST /v1/approvals/approve", reply).is(http.StatusUnprocessableEntity, "someone else must approve")
	p.ask(p.token(access.Examiner), "POST /v1/approvals/list", `{}`).is(http.StatusOK, `"mia"`, `"may_approve":false`)
	listed := p.ask(ned, "POST /v1/approvals/list", `{}`).is(http.StatusOK, `"may_approve":true`)
	if found := leaks(listed.body); found != nil {
		t.Errorf("a member is shown %q", found)
	}
	p.ask(ned, "POST /v1/approvals/approve", reply).is(http.StatusOK, `"state":"approved"`, `"settled_by":"ned"`)
	p.ask(mia, "POST /v1/dossiers", `{"id": "`+held.InquiryID+`"}`).is(http.StatusOK, `"outcome":"cleared"`, `"by":"ned"`)
}

func TestOnlyAnOperatorApprovesRulesAndSignOnMakesSeveralUsers(t *testing.T) {
	p := newPool(t)
	var provider signon.Provider
	provider.Issuer, provider.ClientID = p.url, "namesake"
	_, err := p.desk.SetSignOn(p.as("root", ""), provider)
	ok(t, err)
	if err := p.desk.UseRules(p.as("root", ""), "classic"); !errors.Is(err, approval.ErrWaiting) {
		t.Errorf("with sign-on, one person put rules to use: %v", err)
	}
	reply := p.ask(p.token(access.Operator), "POST /v1/rules/use", `{"text": "classic"}`).waits()
	p.ask(p.token(access.Investigator), "POST /v1/approvals/approve", reply).is(http.StatusUnprocessableEntity)
	p.ask(p.tokenOf("opal", "", access.Operator), "POST /v1/approvals/approve", reply).is(http.StatusOK, "untested")
	p.ask(p.token(access.Operator), "POST /v1/rules/undo", "").is(http.StatusOK, `"rules":"evidence"`)
}

func TestAnInvestigatorCannotDeleteARecordByBackdatingADispute(t *testing.T) {
	p := newPool(t)
	received := func(daysAgo int) string {
		const request = `{"record": {"source": "HOME", "record_id": "home-1"}, "received": %q, "late": true}`
		return fmt.Sprintf(request, calendar.Today().Add(-daysAgo))
	}
	for _, bank := range []string{"HOME", ""} {
		for _, daysAgo := range []int{29, 40} {
			r := p.ask(p.tokenOf("ivy", bank, access.Investigator), "POST /v1/disputes", received(daysAgo))
			r.is(http.StatusUnprocessableEntity, "only an agent")
		}
	}
	p.ask(p.tokenOf("ivy", "", access.Investigator), "POST /v1/disputes", received(2)).is(http.StatusOK, `"state":"open"`)
}
