package service

import (
	"net/http"
	"strings"
	"testing"

	"namesake/app/casework/decision"
	"namesake/app/check"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

const strayTaxID = "412-66-9034"

// scatter puts an SSN in each place where the pool's people could type one.
func (p *pool) scatter() {
	ctx := p.as("officer", "HOME")
	r := recordtest.Record("source=RIVAL; record_id=rival-3; name=Bob Quillfeather " + strayTaxID +
		"; dob=1981-03-14; tax_id=531-27-6408; phone=208-555-0143; document=" + strayTaxID)
	r.Other = []record.Column{{Name: "SPOUSE_SSN", Value: strayTaxID}}
	_, err := p.desk.Put(ctx, []record.Record{*r})
	ok(p.T, err)
	answers, err := p.desk.Check(ctx, []record.Applicant{{Identity: r.Identity}}, check.Options{})
	ok(p.T, err)
	p.own = answers[0].InquiryID
	_, err = p.desk.Refer(ctx, p.own, "She gave "+strayTaxID)
	ok(p.T, err)
	matter := decision.Matter{Inquiry: p.own, Records: []record.Ref{r.Ref()}}
	made, err := p.desk.Decide(ctx, decision.Request{Matter: matter, Ruling: answer.RuledSame, Note: strayTaxID})
	ok(p.T, err)
	p.decision = made.ID
	ok(p.T, p.desk.AuditExport(ctx, "", "Printed for "+strayTaxID))
}

func TestOnlyARevealShowsATaxIDThatWasTypedInTheWrongPlace(t *testing.T) {
	for _, route := range api.Routes {
		p := newPool(t)
		p.scatter()
		r := p.ask(p.token(access.Operator), route.Method+" "+route.Path, p.bodyFor(route))
		r.is(wantStatus(access.Operator, route.Path))
		if shown := strings.Contains(r.body, strayTaxID); shown != (route.Path == "/v1/dossiers/reveal") {
			t.Errorf("%s answers %s", route.Path, r.body)
		}
	}
	p := newPool(t)
	missing := `{"record": {"source": "HOME", "record_id": "` + strayTaxID + `"}}`
	p.ask(p.token(access.Operator), "POST /v1/dossiers", missing).is(http.StatusNotFound, "HOME/***-**-9034")
}
