package service

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"namesake/app/serve/access"
	"namesake/app/serve/api"
)

// opaque is what may spell a short number by chance.
var opaque = regexp.MustCompile(`"[0-9a-f~]{12,}"|\d\d:\d\d[\d:.]*|\d\.\d+`)

// ownAlert starts an alert on the bank's own customer, under the name that the bank gave.
const ownAlert = `"bank":"HOME","name":"Robert Quillfeather","code":`

func leaks(text string) (found []string) {
	text = strings.ReplaceAll(text, ownAlert, "")
	text = opaque.ReplaceAllString(text, "")
	for _, value := range onFile {
		if strings.Contains(text, value) {
			found = append(found, value)
		}
	}
	return found
}

func TestAnInvestigatorSeesWhatAnOfficerDoesNot(t *testing.T) {
	p := newPool(t)
	whole := p.ask(p.token(access.Investigator), "POST /v1/match", strings.Replace(bob, "{", `{"bank": "HOME", `, 1))
	own := p.ask(p.token(access.Officer), "POST /v1/match", bob)
	if found := leaks(whole.body); len(found) < len(onFile)-2 { // Other banks' officers and branches are in no answer.
		t.Errorf("an investigator sees only %q", found)
	}
	all, shown := whole.answer(), own.answer()
	if all.Verdict != shown.Verdict || all.Risk != shown.Risk || all.NextStep != shown.NextStep ||
		!slices.Equal(all.FlagCodes(), shown.FlagCodes()) {
		t.Errorf("the two are told different things:\n%s\n%s", whole.body, own.body)
	}
	own.is(http.StatusOK, `"level":"nickname"`, "closed for fraud", "on a watchlist", "by an investigator",
		"is disputed", "other banks", `"record_id":"home-1"`)
	if said := shown.Watchlist.String(); strings.Contains(said, "no hit") || !strings.Contains(said, "a hit") {
		t.Errorf("a hit reads as %q", said)
	}
}

func TestAnOfficerIsKeptToTheirBankAndToday(t *testing.T) {
	p := newPool(t)
	officer := p.token(access.Officer)
	claimed := `{"name": "Mei Zhao", "dob": "1990-11-30", "bank": "RIVAL", "branch": "Harbourside", ` +
		`"applied_at": "2001-01-01", "as_of": "2001-01-01"}`
	a := p.ask(officer, "POST /v1/match", claimed, api.CallerHeader, "user=root&bank=RIVAL&branch=Main").
		is(http.StatusOK, `"column":"bank"`, `"column":"applied_at"`, `"column":"as_of"`).answer()
	logged, err := p.desk.Inquiry(p.as("root", ""), a.InquiryID)
	ok(t, err)
	if logged.Officer != "officer" || logged.Bank != "HOME" || logged.Branch != "Main" ||
		logged.At.Year() == 2001 || logged.AsOf.Year() == 2001 {
		t.Errorf("logged as %+v", logged.Summary)
	}
	options := []string{`"rules": "classic"`, `"aliases": [["Bob", "Ondine"]]`, `"as_of": "2040-01-01T00:00:00Z"`}
	for _, option := range options {
		for path, applicant := range map[string]string{"/v1/checks": exactBob, "/v1/match/batch": bob} {
			body := `{"applicants": [` + applicant + `], ` + option + `}`
			p.ask(officer, "POST "+path, body).is(http.StatusForbidden)
			p.ask(p.token(access.Investigator), "POST "+path, body).is(http.StatusOK)
		}
	}
	for _, path := range []string{"/v1/inquiries/get", "/v1/referrals", "/v1/inquiries/notice"} {
		unknown := p.ask(officer, "POST "+path, `{"inquiry_id": "`+strings.Repeat("0", len(p.rivals))+`"}`).
			is(http.StatusNotFound)
		p.ask(officer, "POST "+path, `{"inquiry_id": "`+p.rivals+`"}`).is(http.StatusNotFound, unknown.body)
	}
}

func TestAnOfficerRefersOnlyTheirOwnCustomers(t *testing.T) {
	p := newPool(t)
	officer := p.token(access.Officer)
	body := func(source, id string) string { return `{"record": ` + form("source", source, "record_id", id) + `}` }
	unknown := p.ask(officer, "POST /v1/referrals", body("HOME", "home-9")).is(http.StatusNotFound)
	for _, id := range []string{"rival-1", "rival-99"} {
		p.ask(officer, "POST /v1/referrals", body("RIVAL", id)).is(http.StatusNotFound, unknown.body)
	}
	p.ask(officer, "POST /v1/referrals", body("HOME", "home-1")).is(http.StatusOK, `"state":"open"`)
}
