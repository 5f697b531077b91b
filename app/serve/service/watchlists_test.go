package service

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"namesake/app/check"
	"namesake/app/files/lists/liststest"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

func TestOnlyAnOperatorLearnsWhereAListComesFrom(t *testing.T) {
	p := newPool(t)
	publisher := liststest.NewPublisher(t)
	publisher.Publish("own.csv", liststest.Own(50))
	request := fmt.Sprintf(`{"url": %q}`, publisher.URL("own.csv?key=hunter2"))
	p.ask(p.token(access.Operator), "POST /v1/watchlists/download", request).is(http.StatusOK)
	publisher.Publish("own.csv", liststest.Own(40))
	p.ask(p.token(access.Operator), "POST /v1/watchlists/download", request).is(http.StatusConflict, `"shrunk"`)
	for _, role := range access.Roles {
		status := p.ask(p.token(role), "GET /v1/status", "").is(http.StatusOK).body
		if strings.Contains(status, "own.csv") != (role == access.Operator) || strings.Contains(status, "hunter2") {
			t.Errorf("the role %q is shown %s", role, status)
		}
	}
	later := check.Options{AsOf: time.Now().AddDate(0, 0, 3), Practice: true}
	applicant := record.Applicant{Identity: recordtest.Record("name=Mei Zhao").Identity}
	answers, err := p.desk.Check(p.as("root", ""), []record.Applicant{applicant}, later)
	ok(t, err)
	shown, err := api.Shown(&access.Grant{Role: access.Officer}, &answers[0])
	ok(t, err)
	if !shown.(*answer.Answer).HasGap(answer.WatchlistStale) || strings.Contains(fmt.Sprint(shown), "Own list") {
		t.Errorf("an officer is shown %+v", shown)
	}
}
