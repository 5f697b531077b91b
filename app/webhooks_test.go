package app_test

import (
	"net/http"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/app/logs/retention"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store"
	st "namesake/store/storetest"
)

func TestNoticesAreSentAsACommandExitsAndWhileADeskStaysOpen(t *testing.T) {
	a := newAging(t)
	receiver, _ := a.Listen("First")
	a.ReferAndClear("First", plainForm)
	a.reopen()
	a.Is("messages once the command has exited", len(receiver.Messages()) > 0, true)

	a.ReferAndClear("First", frozenForm)
	delivered := func() int { return st.Must(a.Desk.Webhooks(a.As("otto", "")))(t)[0].Delivered }
	for deadline := time.Now().Add(20 * time.Second); delivered() < 2 && time.Now().Before(deadline); {
		time.Sleep(100 * time.Millisecond)
	}
	a.Is("delivered in the background", delivered(), 2)
}

func TestRetentionKeepsANoticeUntilItIsDelivered(t *testing.T) {
	a := newAging(t)
	operator := a.As("otto", "")
	receiver, _ := a.Listen("First")
	receiver.AnswerWith(http.StatusGone)
	a.ReferAndClear("First", plainForm)
	a.ReferAndClear("Second", frozenForm)
	st.Must(a.Desk.SendWebhooks(operator, ""))(t)
	a.ahead.Add(int64(6 * oneYear))
	noticesAfterTidying := func() int {
		st.Must(a.Desk.Tidy(operator, retention.Options{Today: a.now().Format(time.DateOnly)}))(t)
		return len(st.Collect(t, app.StoreOf(a.Desk).Entries(operator, store.Notices, store.Cursor{})))
	}
	a.Is("notices kept", noticesAfterTidying(), 1)
	receiver.AnswerWith(http.StatusOK)
	a.Is("delivered", st.Must(a.Desk.SendWebhooks(operator, ""))(t)[0].Delivered, 1)
	a.Is("notices kept afterward", noticesAfterTidying(), 0)
}

func TestTheOutcomeOfAReferredCustomerNamesTheirRecord(t *testing.T) {
	a := newAging(t)
	receiver, _ := a.Listen("Harbor")
	a.Report("Harbor/7; name=Ida Marsh")
	referral := st.Must(a.Desk.ReferCustomer(a.As("olga", "Harbor"), record.Ref{Source: "Harbor", ID: "7"}, ""))(t)
	version := a.Queue(queue.Query{}).Cases[0].Version
	closing := queue.Change{Case: referral.Case, Version: version, Action: queue.Close, Outcome: answer.Cleared}
	st.Must(a.Desk.ChangeCase(a.As("ines", ""), closing))(t)
	a.reopen()
	a.Is("the records", receiver.Messages()[0].Data.Records, "[Harbor/7]")
}
