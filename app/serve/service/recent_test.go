package service

import (
	"net/http"
	"strings"
	"testing"

	"namesake/app"
	"namesake/app/check/guess"
	"namesake/matching/risk"
)

func TestAnOfficerReachesOnlyTheirOwnBanksChecks(t *testing.T) {
	p := poolWithVictim(t, app.OpenMemory())
	ana, colleague, namesake := p.officer("ana", "HOME"), p.officer("ben", "HOME"), p.officer("ana", "THIRD")
	id := p.check(ana, byPhone()).InquiryID
	lists := func(token, query string) bool {
		return strings.Contains(p.ask(token, "POST /v1/inquiries/list", query).is(http.StatusOK).body, id)
	}
	const everyone = `{"everyone": true}`
	if !lists(ana, `{}`) || lists(colleague, `{}`) || !lists(colleague, everyone) || !lists(colleague, form("text", id)) {
		t.Error("a bank's own lists are wrong")
	}
	if lists(namesake, `{}`) || lists(namesake, everyone) || lists(namesake, form("text", id)) {
		t.Error("another bank's officer is shown the check")
	}
	declined := form("inquiry_id", id, "outcome", "declined")
	p.ask(namesake, "POST /v1/inquiries/outcome", declined).is(http.StatusNotFound)
	p.ask(namesake, "POST /v1/match", byPhone("corrects", id)).is(http.StatusNotFound)

	p.ask(colleague, "POST /v1/inquiries/outcome", declined).is(http.StatusOK)
	p.ask(ana, "POST /v1/match", form("name", "Mei Zhao", "corrects", id)).
		is(http.StatusUnprocessableEntity, "correction_refused", "may be someone else")
	corrected := p.check(ana, `{"corrects": "`+id+`", "parties": [`+byPhone("dob", "1979-08-18")+`]}`).InquiryID
	p.ask(ana, "POST /v1/inquiries/get", form("inquiry_id", corrected)).
		is(http.StatusOK, `"outcome":"declined"`, `"corrects":"`+id)
}

func TestACorrectionIsStillAGuess(t *testing.T) {
	p := poolWithVictim(t, app.OpenMemory())
	ana := p.officer("ana", "HOME")
	var last string
	for n := range guess.UserLimit + 1 {
		pairs := []string{"dob", birthDate(n)}
		if n%3 > 0 || n == guess.UserLimit {
			pairs = append(pairs, "corrects", last)
		}
		result := p.check(ana, byPhone(pairs...))
		if held := risk.IsWithheld(result); held != (n == guess.UserLimit) {
			t.Fatalf("try %d: held is %t", n+1, held)
		}
		if n == guess.UserLimit {
			p.ask(ana, "POST /v1/match", byPhone("dob", birthDate(n), "corrects", result.InquiryID)).
				is(http.StatusUnprocessableEntity, "a hold")
			break
		}
		last = result.InquiryID
	}
	if strings.Contains(p.ask(ana, "POST /v1/inquiries/get", form("inquiry_id", last)).body, "corrected_by") {
		t.Error("a correction that was held has replaced its mistake")
	}
}
