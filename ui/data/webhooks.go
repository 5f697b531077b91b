package data

import (
	"context"
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/app"
	"namesake/app/serve/webhooks"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// webhooksView lists the addresses to which banks' notices are sent, and adds, tests and removes them.
type webhooksView struct {
	changes    *changes
	hooks      fetched[[]webhooks.Webhook]
	scroll     *container.Scroll
	body       kit.Slot
	form       fyne.CanvasObject
	bank, link *kit.TextBox
}

func newWebhooksView(c *changes) *webhooksView {
	v := &webhooksView{
		changes: c, body: kit.NewSlot(),
		bank: kit.NewTextBox("Its source's name"), link: kit.NewTextBox("https://bank.example/namesake"),
	}
	v.bank.OnSubmitted = func(string) { kit.Focus(v.link) }
	v.link.OnSubmitted = func(string) { v.add() }
	v.form = kit.Row(look.Near,
		kit.Sized(170, 0, kit.Labelled("Bank", v.bank)),
		kit.Grow(1, kit.Labelled("Address",
			kit.Row(look.Near, kit.Grow(1, v.link), kit.Button(kit.Secondary, "Add webhook", "", v.add)))))
	v.scroll = kit.Scroll(kit.Pad(look.Margin, 0, kit.Column(look.Gap, v.form, v.body.Container)))
	v.draw()
	return v
}

func (v *webhooksView) refresh() {
	v.hooks.fetch(v.changes.session, v.draw, func(ctx context.Context, desk screenDesk) ([]webhooks.Webhook, error) {
		return desk.Webhooks(ctx)
	})
}

func (v *webhooksView) forget() {
	v.hooks.forget()
	v.draw()
}

func (v *webhooksView) mayChange() bool { return v.changes.may(app.AddWebhook.UseCase) }

func (v *webhooksView) draw() {
	kit.Show(v.form, v.mayChange())
	switch all := v.hooks.value; {
	case v.hooks.err != nil:
		v.body.Set(kit.Trouble("The webhooks can't be read", v.hooks.err, tryAgain(v.refresh)))
	case !v.hooks.known:
		v.body.Set(kit.Paragraph("Reading the webhooks…", look.Quiet))
	case len(all) == 0:
		v.body.Set(kit.Empty(look.Neutral, look.IconInbox, "No webhooks are registered",
			"A webhook sends one bank's alerts and case outcomes to its own system."))
	default:
		v.body.Set(kit.Paged(len(all), func(place int) fyne.CanvasObject { return v.row(&all[place]) }))
	}
}

func (v *webhooksView) row(w *webhooks.Webhook) fyne.CanvasObject {
	delivered := "Nothing delivered yet"
	if w.Delivered > 0 {
		delivered = words.Count(w.Delivered, "notice") + " delivered, the last on " +
			words.Moment(w.LastDelivered.Local())
	}
	actions := kit.Row(0,
		kit.Button(kit.Plain, "Test", "", func() { v.test(w) }),
		kit.Button(kit.Plain, "New secret", "", func() { v.askToRekey(w) }),
		kit.Button(kit.Plain, "Remove", "", func() { v.askToRemove(w) }))
	kit.Show(actions, v.mayChange())
	about := kit.Column(0,
		kit.Paragraph(w.Bank, look.Strong), kit.Paragraph(w.Address, look.Body),
		kit.Paragraph(words.Join(w.ID, delivered), look.Caption))
	parts := []fyne.CanvasObject{kit.Row(look.Near, kit.Grow(1, about), actions)}
	if w.Waiting > 0 {
		send := kit.Button(kit.Secondary, "Send now", "", func() { v.send(w) })
		kit.Show(send, v.mayChange())
		parts = append(parts, kit.Notice(look.Caution, look.IconClock, w.Backlog(), send))
	}
	if caveat := w.Caveat(); caveat != "" {
		parts = append(parts, kit.Notice(look.Neutral, look.IconInfo, caveat))
	}
	return kit.Pad(0, look.Near, kit.Column(look.Near, parts...))
}

func (v *webhooksView) add() {
	registration := webhooks.Registration{Bank: strings.TrimSpace(v.bank.Text), URL: strings.TrimSpace(v.link.Text)}
	var added webhooks.Keyed
	this := &change{doing: "Adding the webhook…", failed: "The webhook was not added", then: func() {
		v.bank.Replace("")
		v.link.Replace("")
		showSecret(&added)
	}}
	v.changes.start(this, func(ctx context.Context, desk screenDesk) (_ string, err error) {
		added, err = desk.AddWebhook(ctx, registration)
		return "Added a webhook for " + registration.Bank + ".", err
	})
}

func showSecret(keyed *webhooks.Keyed) {
	copied := kit.NewSlot()
	copySecret := kit.Button(kit.Primary, "Copy the secret", "", func() {
		fyne.CurrentApp().Clipboard().SetContent(keyed.Secret)
		copied.Set(kit.NewText("It is on the clipboard.", look.Quiet))
	})
	kit.Dialog("The secret for "+keyed.Bank, kit.DialogWidth,
		kit.Paragraph("The bank needs this secret to verify what it is sent. It is not shown again.", look.Body),
		kit.Paragraph(keyed.Secret, look.Body),
		kit.Row(look.Near, kit.Grow(1, copied.Container), copySecret))
	kit.Focus(copySecret)
}

func (v *webhooksView) test(w *webhooks.Webhook) {
	this := &change{doing: "Sending a test message…", failed: "The test message was not accepted"}
	v.changes.start(this, func(ctx context.Context, desk screenDesk) (string, error) {
		trial, err := desk.TestWebhook(ctx, w.ID)
		if err == nil && !trial.Accepted {
			err = errors.New(trial.Trouble)
		}
		return "The receiver of " + w.Bank + " accepted the test message.", err
	})
}

func (v *webhooksView) send(w *webhooks.Webhook) {
	this := &change{doing: "Sending the notices…", failed: "Not everything was delivered"}
	v.changes.start(this, func(ctx context.Context, desk screenDesk) (string, error) {
		sent, err := desk.SendWebhooks(ctx, w.ID)
		if err == nil && sent[0].Waiting > 0 {
			err = errors.New("some notices are still waiting")
		}
		return "Nothing is waiting for " + w.Bank + " now.", err
	})
}

func (v *webhooksView) askToRekey(w *webhooks.Webhook) {
	const detail = "The old secret also signs for one more day. After that, the bank needs the new one."
	confirm("Replace the secret for "+w.Bank+"?", detail, "Replace it", func() {
		var keyed webhooks.Keyed
		this := &change{
			doing: "Replacing the secret…", failed: "The secret was not replaced", then: func() { showSecret(&keyed) },
		}
		v.changes.start(this, func(ctx context.Context, desk screenDesk) (_ string, err error) {
			keyed, err = desk.RekeyWebhook(ctx, w.ID)
			return "Replaced the secret for " + w.Bank + ".", err
		})
	})
}

func (v *webhooksView) askToRemove(w *webhooks.Webhook) {
	detail := "No more notices will be sent to " + w.Address
	if w.Waiting > 0 {
		detail = "This gives up " + words.Count(w.Waiting, "notice") + " that the bank has not received. " + detail
	}
	confirm("Remove this webhook of "+w.Bank+"?", detail, "Remove the webhook", func() {
		this := &change{doing: "Removing the webhook…", failed: "The webhook was not removed"}
		v.changes.start(this, func(ctx context.Context, desk screenDesk) (string, error) {
			_, err := desk.RemoveWebhook(ctx, webhooks.Removal{ID: w.ID, Discard: w.Waiting > 0})
			return "Removed a webhook of " + w.Bank + ".", err
		})
	})
}
