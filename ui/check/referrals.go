package check

import (
	"context"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/app/logs/caller"
	"namesake/app/settings"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
	"namesake/ui/session"
)

const (
	referralsShown = 3
	// An investigator's outcome appears within this time.
	referralsEvery = 15 * time.Second
)

// referrals is what has come of the officer's checks that are with an investigator.
type referrals struct {
	state *state
	// summary stands on the welcome page.
	summary kit.Slot

	job session.Job
	who caller.Caller
	all []queue.Referral
	err error
}

func newReferrals(st *state) *referrals {
	r := &referrals{state: st, summary: kit.NewSlot()}
	st.session.OnSwitch(func() {
		r.all, r.err = nil, nil
		r.drawSummary()
		r.refresh()
	})
	return r
}

func (r *referrals) refresh() {
	var who caller.Caller
	session.Run(r.state.session, &r.job, func(ctx context.Context, desk screenDesk) (_ []queue.Referral, err error) {
		who, err = caller.From(ctx)
		if err != nil {
			return nil, err
		}
		return desk.Referrals(ctx)
	}, func(all []queue.Referral, err error) {
		// Drawing again would take the focus from its buttons.
		if who != r.who || !slices.Equal(all, r.all) || err != nil || r.err != nil {
			r.who, r.all, r.err = who, all, err
			r.drawSummary()
		}
	})
}

func (r *referrals) drawSummary() {
	var parts []fyne.CanvasObject
	if r.state.session.Status.Kind != app.ServiceStore && r.who.User != "" { // a service takes both from the token
		said := "Checks are logged under " + words.Join(r.who.User, r.who.Bank, r.who.Branch)
		if r.who.Bank == "" {
			said += ". You have not yet said which bank you work for."
		}
		logged := kit.Paragraph(said, look.Caption)
		change := kit.Button(kit.Plain, "Change", "Ctrl+B", r.askWorkplace)
		parts = append(parts, kit.Row(look.Tight, kit.Grow(1, logged), change))
	}
	customer := kit.Button(kit.Plain, "Refer a customer", "Ctrl+U", r.referCustomer)
	question := kit.Paragraph("Is the concern about someone who has an account?", look.Caption)
	parts = append(parts, kit.Row(look.Tight, kit.Grow(1, question), customer))
	if r.err != nil {
		parts = append(parts, kit.Failure("Your referrals cannot be read", r.err))
	}
	// The next customer may see this page, so a case that opened by itself stays off it until there is news.
	news := slices.DeleteFunc(slices.Clone(r.all), func(one queue.Referral) bool {
		return one.Automatic && one.State != queue.Closed && one.State != queue.AwaitingID
	})
	if len(news) > 0 {
		all := kit.Button(kit.Plain, "See all", "Ctrl+J", r.showAll)
		parts = append(parts, kit.Panel(kit.Pad(look.Margin, look.Near, kit.Column(0,
			kit.Header("Your referrals", all), referralRows(news[:min(len(news), referralsShown)])))))
	}
	r.summary.Set(kit.Column(look.Tight, parts...))
}

func (r *referrals) showAll() {
	switch {
	case r.err != nil:
		kit.Dialog("Your referrals", kit.DialogWidth, kit.Failure("They cannot be read", r.err))
	case len(r.all) == 0:
		const none = "None of your checks is with an investigator. After a check, press Refer to send it to one."
		kit.Dialog("Your referrals", kit.DialogWidth, kit.Paragraph(none, look.Quiet))
	default:
		kit.LongDialog("Your referrals", 820, referralRows(r.all))
	}
}

// outcomeSigns lack their words, which are each referral's own. An open case has no outcome.
var outcomeSigns = map[answer.Outcome]result.Sign{
	"":               {Icon: look.IconClock, Tone: look.Neutral},
	answer.Cleared:   {Icon: look.IconDone, Tone: look.Good},
	answer.AskForID:  {Icon: look.IconCaution, Tone: look.Caution},
	answer.Confirmed: {Icon: look.IconWarning, Tone: look.Danger},
}

func referralRows(all []queue.Referral) fyne.CanvasObject {
	table := kit.Table{{Width: 156}, {Width: 130, Share: 1}, {Width: 170}, {Width: 150, Share: 1}}
	rows := make([]fyne.CanvasObject, len(all))
	for i, r := range all {
		sign := outcomeSigns[r.Outcome]
		if r.State == queue.AwaitingID {
			sign = outcomeSigns[answer.AskForID]
		}
		sign.Word = r.Standing()
		rows[i] = table.Row(kit.NewText(words.Moment(r.At), look.Quiet), kit.NewText(r.Name, look.Strong),
			sign.Badge(), kit.Passage(r.Says(), look.Body))
	}
	return kit.Ruled(rows...)
}

func (r *referrals) askWorkplace() {
	if r.state.session.Status.Kind == app.ServiceStore {
		return
	}
	kit.Prompt{
		Title: "Where do you work?", Label: "Bank / branch", Action: "Save",
		Text: strings.Trim(r.who.Bank+" / "+r.who.Branch, " /"),
		Detail: "Write it as Harbor Savings / Downtown. " +
			"Namesake warns you when someone has just applied at other banks, so it needs to know which is yours.",
		Submit: func(text string, done func(error)) {
			bank, branch, _ := strings.Cut(text, "/")
			session.Do(r.state.session, new(session.Job), func(context.Context) (struct{}, error) {
				return struct{}{}, settings.Update(func(s *settings.Settings) {
					s.Bank, s.Branch = strings.TrimSpace(bank), strings.TrimSpace(branch)
				})
			}, func(_ struct{}, err error) {
				done(err)
				r.refresh()
			})
		},
	}.Show()
}
