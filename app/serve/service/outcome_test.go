package service

import (
	"net/http"
	"strings"
	"testing"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

func TestAnOfficerLearnsWhatBecameOfAHoldThatOpenedByItself(t *testing.T) {
	p := newPool(t)
	put := func(desk *app.Desk, line string) {
		_, err := desk.Put(p.as("root", ""), []record.Record{*recordtest.Record(line)})
		ok(t, err)
	}
	put(p.desk, victim+"; alert=fraud_alert")
	token, body := p.officer("ana", "HOME"), byPhone("dob", "1979-08-18")
	first := p.check(token, body)
	if first.Risk != answer.Hold || first.ClosedCase != nil {
		t.Fatalf("the first check is told %s", told(first))
	}
	p.ask(token, "GET /v1/referrals", "").is(http.StatusOK, first.InquiryID, `"state":"open"`)

	investigator := p.as("Thaddeus", "")
	open := func() []queue.Case {
		page, err := p.desk.Queue(investigator, queue.Query{Name: "Ashcombe", States: []queue.State{queue.Open}})
		ok(t, err)
		return page.Cases
	}
	c := open()[0]
	change := queue.Change{Case: c.ID, Version: c.Version, Action: queue.Close, Outcome: answer.Cleared, Note: "Zephyrine"}
	_, err := p.desk.ChangeCase(investigator, change)
	p.approves(err)

	listed := p.ask(token, "GET /v1/referrals", "").is(http.StatusOK, `"outcome":"cleared"`)
	asked := p.ask(token, "POST /v1/referrals", form("inquiry_id", first.InquiryID)).
		is(http.StatusOK, `"outcome":"cleared"`)
	again := p.check(p.officer("colleague", "HOME"), byPhone("dob", "1979-08-18", "email", "ga@example.org"))
	if !again.WasCleared() || !strings.HasPrefix(again.NextStep, "An investigator has cleared") || len(open()) != 0 {
		t.Errorf("a second check is told %s, and %d cases are open", told(again), len(open()))
	}
	if shown := leaks(listed.body + asked.body + again.NextStep); shown != nil {
		t.Errorf("the officer is shown %q", shown)
	}
	if elsewhere := p.check(p.officer("ben", "THIRD"), body); elsewhere.ClosedCase != nil {
		t.Errorf("another bank is told %s", told(elsewhere))
	}

	put(p.desk, strings.Replace(victim, "record_id=v", "record_id=w", 1)+"; alert=deceased")
	if worse := p.check(token, body); worse.ClosedCase != nil || !strings.HasPrefix(worse.NextStep, "Hold") {
		t.Errorf("with a flag that the investigator never saw, a check is told %s", told(worse))
	}
	p.ask(token, "POST /v1/referrals", form("inquiry_id", first.InquiryID, "note", "His ID looks altered.")).
		is(http.StatusOK, `"state":"open"`)
}
