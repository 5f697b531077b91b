package service

import (
	"net/http"
	"strings"
	"testing"

	"namesake/app"
	"namesake/app/check/guess"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/matching/answer"
	"namesake/matching/risk"
)

func TestAnOfficerChecksAnApplicationAndSeesNoRivalsValue(t *testing.T) {
	p := newPool(t)
	token := p.token(access.Officer)
	body := `{"application_id": "A-7", "parties": [{"name": "Mei Zhao", "role": "Primary", "tax_id": "623-90-1748"}, ` +
		bob + `]}`
	r := p.ask(token, "POST /v1/match", body, api.KeyHeader, "one").is(http.StatusOK, `"application_id":"A-7"`)
	p.ask(token, "POST /v1/match", body, api.KeyHeader, "one").is(http.StatusOK, r.body)
	whole := r.answer()
	if len(whole.Parties) != 2 || whole.Parties[0].Role != "holder" || whole.Risk != whole.Parties[1].Risk {
		t.Fatalf("got %s", r.body)
	}
	logged := p.ask(token, "POST /v1/inquiries/get", `{"inquiry_id": "`+whole.Parties[0].InquiryID+`"}`).
		is(http.StatusOK, "***-**-1748", `"inquiry_id":"`+whole.InquiryID)
	if text := r.body + logged.body; leaks(text) != nil || strings.Contains(text, "623-90") {
		t.Errorf("an officer sees %q in %s", leaks(text), text)
	}

	for refused, says := range map[string]string{
		`{"parties": []}`:  "from 1 to 12",
		`{"parties": "x"}`: "list of objects",
		`{"parties": [` + strings.Repeat(bob+",", 12) + bob + `]}`: "from 1 to 12",
		`{"name": "Mei Zhao", "parties": [` + bob + `]}`:           "beside parties",
		`{"parties": [` + bob + `, null]}`:                         "party 2",
	} {
		p.ask(token, "POST /v1/match", refused).is(http.StatusBadRequest, says)
	}

	answers := p.checkAll(token, false, []string{
		`{"application_id": "B", "name": "Ada Quill"}`, `{"name": "Cy Byrd"}`, `{"application_id": "B", "text": 7}`,
	})
	if len(answers) != 2 || answers[0].Risk != answer.Unknown || answers[0].Parties[1].Error == "" {
		t.Errorf("a party that cannot be read gave %+v", answers)
	}
}

func TestPartiesCountAsGuesses(t *testing.T) {
	p := poolWithVictim(t, app.OpenMemory())
	parties := []string{`{"name": "Ada Quill"}`}
	for n := range guess.UserLimit + 1 {
		parties = append(parties, byPhone("dob", birthDate(n)))
	}
	whole := p.check(p.officer("olga", "HOME"), `{"parties": [`+strings.Join(parties, ",")+`]}`)
	last := &whole.Parties[len(parties)-1]
	if whole.Risk != answer.Hold || !risk.IsWithheld(last) || len(last.Candidates) > 0 || len(p.guessingCases()) != 1 {
		t.Errorf("got %+v", whole)
	}
}
