package desktest

import (
	"net/http"
	"time"

	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/serve/webhooks"
	"namesake/app/serve/webhooks/webhookstest"
	"namesake/matching/answer"
)

// Listen registers a new receiver for a bank.
func (b *Bench) Listen(bank string) (*webhookstest.Receiver, webhooks.Keyed) {
	b.Helper()
	receiver := webhookstest.New(b)
	hook, err := b.Desk.AddWebhook(b.As("otto", ""), webhooks.Registration{Bank: bank, URL: receiver.URL})
	b.OK(err)
	return receiver, hook
}

// ReferAndClear has a bank refer an applicant, whom an investigator clears.
func (b *Bench) ReferAndClear(bank, form string) {
	b.Helper()
	checked := b.CheckAll(check.Options{}, Applicant(form, bank, ""))[0]
	_, err := b.Desk.Refer(b.As("olga", bank), checked.InquiryID, "")
	b.OK(err)
	open := b.Queue(queue.Query{States: []queue.State{queue.Open}}).Cases
	b.change(&open[0], queue.Change{Action: queue.Close, Outcome: answer.Cleared, Note: "Go ahead."})
}

// sendUntil asks more than once, since another desk may have the webhook just now.
func (b *Bench) sendUntil(id string, holds func(*webhooks.Webhook) bool) {
	b.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(50 * time.Millisecond) {
		sent, err := b.Other.SendWebhooks(b.As("otto", ""), id)
		b.OK(err)
		if holds(&sent[0]) {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("the webhook stands at %+v", sent[0])
		}
	}
}

func webhooksOfTwoBanks(b *Bench) {
	first, firstHook := b.Listen("First")
	second, secondHook := b.Listen("Second")
	first.AnswerWith(http.StatusServiceUnavailable)
	b.ReferAndClear("First", "name=Ida Marsh; dob=1960-01-02")
	b.ReferAndClear("Second", "name=Bo Reed; dob=1970-05-06")
	isDone := func(w *webhooks.Webhook) bool { return w.Waiting == 0 && w.Delivered == 1 }
	b.sendUntil(firstHook.ID, func(w *webhooks.Webhook) bool { return w.Trouble != "" })
	b.sendUntil(secondHook.ID, isDone)
	b.Is("messages to Second", len(second.Messages()), 1)
	got := second.Messages()[0]
	b.Is("Second is told", []any{got.Type, got.Data.Name, got.Data.Outcome}, "[case.closed Bo Reed Cleared]")
	b.Is("signed", got.IsSignedBy(secondHook.Secret), true)

	status, err := b.Desk.Status(b.investigator())
	b.OK(err)
	b.Says(status.Webhooks.Warnings, "because the receiver answered 503")
	_, err = b.Desk.RemoveWebhook(b.As("otto", ""), webhooks.Removal{ID: firstHook.ID})
	b.Fails(err, webhooks.ErrWaiting)

	first.AnswerWith(http.StatusOK)
	b.sendUntil(firstHook.ID, isDone)
	for _, m := range first.Messages() {
		b.Is("First is told of", m.Data.Name, "Ida Marsh")
	}
	_, err = b.Desk.RemoveWebhook(b.As("otto", ""), webhooks.Removal{ID: firstHook.ID})
	b.OK(err)
	_, err = b.Other.TestWebhook(b.As("otto", ""), firstHook.ID)
	b.Fails(err, webhooks.ErrUnknown)
}
