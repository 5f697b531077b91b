package service

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"namesake/app/rights/dispute"
	"namesake/app/rights/letter"
	"namesake/app/serve/access"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

// ownDispute returns the ID of a dispute of one of HOME's records, which is open or else verified.
func (p *pool) ownDispute(verified bool) string {
	agent := p.as("Thaddeus", "")
	ok(p.T, p.desk.SetAgency(agent, letter.SampleAgency))
	own := recordtest.Record(fmt.Sprintf("source=HOME; record_id=home-d%d; name=Mei Zhao", p.disputes))
	p.disputes++
	_, err := p.desk.Put(agent, []record.Record{*own})
	ok(p.T, err)
	opened, err := p.desk.OpenDispute(agent, dispute.Request{Record: own.Ref(), Reason: "Never mine."})
	ok(p.T, err)
	if verified {
		_, err = p.desk.ChangeDispute(agent, dispute.Change{ID: opened.ID, Step: dispute.Verify, Text: "Zephyrine"})
		ok(p.T, err)
	}
	return opened.ID
}

func TestABankSeesAndAnswersOnlyItsOwnDisputes(t *testing.T) {
	p := newPool(t)
	rivals, err := p.desk.Disputes(p.as("root", ""), dispute.Query{})
	ok(t, err)
	loader, own, rival := p.token(access.Loader), p.ownDispute(false), rivals[0].ID
	p.ownDispute(true)
	change := func(id, rest string) reply {
		return p.ask(loader, "POST /v1/disputes/change", `{"dispute_id": "`+id+`", `+rest+`}`)
	}

	listed := p.ask(loader, "POST /v1/disputes/list", `{}`).is(http.StatusOK, own, "Never mine.", `"state":"verified"`)
	if found := leaks(listed.body); found != nil || strings.Contains(listed.body, rival) {
		t.Errorf("the bank is shown %q in %s", found, listed.body)
	}
	none := change("none", `"step": "delete"`).is(http.StatusNotFound).body
	change(rival, `"step": "delete"`).is(http.StatusNotFound, none)
	p.ask(loader, "POST /v1/disputes/list", `{"dispute_id": "`+rival+`"}`).is(http.StatusNotFound, none)
	for _, step := range []string{"withdraw", "annual_report", "statement", "frivolous", "information"} {
		change(own, `"step": "`+step+`", "text": "No.", "missing": "All."`).
			is(http.StatusUnprocessableEntity, "a bank may verify")
	}

	change(own, `"step": "delete"`).is(http.StatusOK, `"state":"deleted"`)
	again := `{"restore": true, "records": [{"record_id": "home-d0", "name": "Mei Zhao"}]}`
	p.ask(loader, "POST /v1/records", again).is(http.StatusOK, `"held_back":1`)
	change(own, `"step": "reinsert"`).is(http.StatusUnprocessableEntity, "certificate")
	change(own, `"step": "reinsert", "text": "It is accurate.", "bank_contact": "1 Pier Rd, 253-555-0142"`).
		is(http.StatusOK, `"state":"reinserted"`)
}

func TestAnotherBanksOfficerReadsTheStatement(t *testing.T) {
	p := newPool(t)
	rivals, err := p.desk.Disputes(p.as("root", ""), dispute.Query{})
	ok(t, err)
	stated := dispute.Change{ID: rivals[0].ID, Step: dispute.AddStatement, Text: "I never had this account."}
	_, err = p.desk.ChangeDispute(p.as("root", ""), stated)
	ok(t, err)
	p.ask(p.token(access.Officer), "POST /v1/match", bob).is(http.StatusOK, stated.Text)

	const alike = `{"name": "Robert Jerome Quillfeather", "address": "3220 Oak St, Boise, ID", "dob": "1951-03-14"}`
	other := p.ask(p.token(access.Officer), "POST /v1/match", alike).is(http.StatusOK, "has added a statement")
	if strings.Contains(other.body, stated.Text) {
		t.Errorf("a look-alike's bank reads the statement: %s", other.body)
	}
}
