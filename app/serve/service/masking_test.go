package service

import (
	"net/http"
	"strings"
	"testing"

	"namesake/app/casework/decision"
	"namesake/app/check"
	"namesake/app/logs/inquiry"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

const strayTaxID = "412-66-9034"

// scatter puts an SSN in each place where people could type one.
func (c *consortium) scatter() {
	ctx, home := c.as("officer", "HOME"), c.banks[0]
	r := recordtest.Record("source=RIVAL; record_id=rival-3; name=Bob Quillfeather " + strayTaxID +
		"; dob=1981-03-14; tax_id=531-27-6408; phone=208-555-0143; document=" + strayTaxID)
	r.Other = []record.Column{{Name: "SPOUSE_SSN", Value: strayTaxID}}
	_, err := c.desk.Put(ctx, []record.Record{*r})
	ok(c.T, err)
	answers, err := c.desk.Check(ctx, []record.Applicant{{Identity: r.Identity}}, check.Options{})
	ok(c.T, err)
	home.inquiry = answers[0].InquiryID
	referral, err := c.desk.Refer(ctx, home.inquiry, "She gave "+strayTaxID)
	ok(c.T, err)
	home.itsCase = referral.Case
	_, err = c.desk.RecordOutcome(ctx, home.inquiry, inquiry.Declined)
	ok(c.T, err)
	matter := decision.Matter{Inquiry: home.inquiry, Records: []record.Ref{r.Ref()}}
	made, err := c.desk.Decide(ctx, decision.Request{Matter: matter, Ruling: answer.RuledSame, Note: strayTaxID})
	ok(c.T, err)
	home.decision = made.ID
	ok(c.T, c.desk.AuditExport(ctx, "", "Printed for "+strayTaxID))
}

func TestOnlyARevealShowsATaxIDThatWasTypedInTheWrongPlace(t *testing.T) {
	for _, route := range api.Routes {
		p, sample := newConsortium(t), samplesFor(t, route)[0]
		p.scatter()
		r := p.ask(p.token(access.Operator), route.Route, p.aim(sample, p.banks[0]))
		r.is(wantStatus(access.Operator, route.Path, sample))
		if shown := strings.Contains(r.body, strayTaxID); shown != (route.Path == "/v1/dossiers/reveal") {
			t.Errorf("%s answers %s", route.Path, r.body)
		}
	}
	p := newPool(t)
	missing := `{"record": {"source": "HOME", "record_id": "` + strayTaxID + `"}}`
	p.ask(p.token(access.Operator), "POST /v1/dossiers", missing).is(http.StatusNotFound, "HOME/***-**-9034")
}
