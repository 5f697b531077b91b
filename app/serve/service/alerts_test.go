package service

import (
	"net/http"
	"strings"
	"testing"

	"namesake/app/logs/caller"
	"namesake/app/serve/access"
)

func TestABankSeesOnlyItsOwnAlerts(t *testing.T) {
	p := newPool(t)
	tokenOf := func(role access.Role, bank string) string {
		return p.issue(access.Grant{Caller: caller.Caller{User: string(role) + bank, Bank: bank}, Role: role}).Token
	}
	report := func(bank, columns string) reply {
		body := `{"new_source": true, "records": [{"dob": "1990-11-30", "tax_id": "412-66-9034", ` + columns + `}]}`
		return p.ask(tokenOf(access.Loader, bank), "POST /v1/records", body).is(http.StatusOK)
	}
	report("HOME", `"record_id": "home-2", "name": "Mei Zhao"`)
	report("THIRD", `"record_id": "third-2", "name": "Mei Ling Zhao"`)
	loaded := report("RIVAL", `"record_id": "rival-9", "name": "Mei Ondine Zhao", "alert": "deceased"`)
	if strings.Contains(loaded.body, "alerts") {
		t.Errorf("a loader learns that other banks have its customer: %s", loaded.body)
	}

	const list = "POST /v1/alerts/list"
	for _, role := range []access.Role{access.Officer, access.Loader} {
		own := p.ask(tokenOf(role, "HOME"), list, `{}`).
			is(http.StatusOK, `"total":2`, `"deceased"`, `"home-2"`, "Mei Zhao", `"watchlist_hit"`, `"home-1"`)
		if leaks(own.body) != nil || strings.Contains(strings.ToLower(own.body), "third") {
			t.Errorf("the role %s is shown another bank's values: %s", role, own.body)
		}
		p.ask(tokenOf(role, "HOME"), list, `{"bank": "THIRD"}`).is(http.StatusOK, `"alerts":[]`, `"total":0`)
		p.ask(tokenOf(role, "THIRD"), list, `{}`).is(http.StatusOK, `"total":1`, `"third-2"`, "Mei Ling Zhao")
		if told := p.ask(tokenOf(role, "RIVAL"), list, `{}`).is(http.StatusOK); strings.Contains(told.body, "Zhao") {
			t.Errorf("a bank is warned of what it reported: %s", told.body)
		}
	}
	p.ask(p.token(access.Investigator), list, `{}`).is(http.StatusOK, `"home-2"`, `"third-2"`, "RIVAL/rival-9")
}
