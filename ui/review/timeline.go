package review

import (
	"cmp"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"namesake/app/casework/dossier"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
)

// timeLine puts the subject's applications and the accounts of whoever they may be on one axis, latest first.
// Under them are other people's applications that share something with the subject, which can be opened.
func timeLine(file *dossier.Dossier, a *answer.Answer, today time.Time, open func(dossier.Subject)) fyne.CanvasObject {
	var periods []result.Period
	for _, application := range slices.Backward(file.Applications) {
		periods = append(periods, result.Period{
			Title: cmp.Or(words.Join(application.Bank, application.Branch), "No bank named"),
			From:  application.At, To: application.At,
			Outcome: "Applied " + words.Moment(application.At), Icon: look.IconFile, Colour: look.Accent,
		})
	}
	for i := range a.Candidates {
		c := &a.Candidates[i]
		for _, period := range result.Accounts(c.Records, today) {
			if c.Verdict == answer.Review {
				period.Title += ", if " + c.Name
			}
			if c.Verdict != answer.Different {
				periods = append(periods, period)
			}
		}
	}
	var sections []fyne.CanvasObject
	if len(periods) > 0 {
		sections = append(sections, result.TimeLine("Applications, accounts", periods, today))
	}
	if len(file.Linked) > 0 {
		sections = append(sections, result.TimeLine("Other applicants", linkedPeriods(file.Linked, open), today))
	}
	if file.MoreLinked {
		sections = append(sections, kit.Notice(look.Neutral, look.IconInfo, dossier.MoreLinkedNote))
	}
	if file.Member != "" {
		const ownOnly = "Only your own bank's accounts and applications are on this timeline."
		sections = append(sections, kit.Notice(look.Neutral, look.IconShield, ownOnly))
	}
	if len(sections) == 0 {
		return kit.Empty(look.Neutral, look.IconClock, "Nothing to put on a timeline",
			"There is no account on file, and no application in the last year.")
	}
	return kit.Column(look.Margin, sections...)
}

func linkedPeriods(linked []dossier.LinkedApplication, open func(dossier.Subject)) (periods []result.Period) {
	for _, other := range slices.Backward(linked) {
		periods = append(periods, result.Period{
			Title: cmp.Or(other.Name, "No name"), From: other.At, To: other.At, Icon: look.IconFile, Colour: look.Muted,
			Outcome: words.Join("Same "+other.Shares, other.Bank, words.Moment(other.At)),
			Open:    func() { open(dossier.Subject{ID: other.Inquiry}) },
		})
	}
	return periods
}
