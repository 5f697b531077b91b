package ui

import (
	"net/http"
	"testing"

	"namesake/app"
	"namesake/app/testing/desktest"
	"namesake/ui/windowtest"
)

func TestAnOperatorSendsWhatIsWaitingAndAddsAWebhook(t *testing.T) {
	options := filledStore(t)
	desk, err := app.Open(t.Context(), options)
	must(t, err)
	bench := desktest.Bench{T: t, Desk: desk, Other: desk}
	receiver, _ := bench.Listen("harbour")
	receiver.AnswerWith(http.StatusGone)
	bench.ReferAndClear("harbour", "name=Ida Marsh; dob=1960-01-02")
	must(t, desk.Close())

	w := windowtest.Open(t, windowtest.Options{Store: options})
	w.See("3 records")
	w.Press(keyOf("Data"))
	w.See("1 webhook, with notices waiting")
	showLoadHistory(w)
	w.Press("Right", "Right")
	w.See("1 notice has been waiting", "410 Gone")
	w.Press("Tab")
	w.Type("cascade\n" + receiver.URL + "/in?key=hunter2\n")
	w.See("The secret for cascade", "whsec_")
	w.Press("Escape")
	w.See("No source is named exactly cascade")
	w.SeeNo("whsec_", "hunter2")

	receiver.AnswerWith(http.StatusOK)
	w.TabTo("Send now")
	w.Press("Return")
	w.See("1 notice delivered", "2 webhooks, with nothing waiting")
	w.TabTo("Remove")
	w.Press("Return")
	w.See("Remove this webhook of")
	w.Press("Tab")
	w.TabTo("Remove the webhook")
	w.Press("Return")
	w.See("1 webhook, with nothing waiting")
}
