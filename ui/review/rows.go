package review

import (
	"cmp"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"namesake/app/casework/queue"
	"namesake/app/people/links"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
)

func listRow(name string, badge fyne.CanvasObject, first, second, corner string) fyne.CanvasObject {
	return rowWithCorner(name, badge, first, second, kit.NewText(corner, look.Caption))
}

func rowWithCorner(name string, badge fyne.CanvasObject, first, second string, corner *kit.Text) fyne.CanvasObject {
	return kit.Pad(look.Near+2, look.Near-2, kit.Column(0,
		kit.Row(look.Tight, kit.Grow(1, kit.NewText(name, look.Strong)), badge),
		kit.Sized(1, 0, kit.NewText(first, look.Caption.In(look.Ink))),
		kit.Row(look.Near, kit.Grow(1, kit.NewText(second, look.Caption)), corner)))
}

func caseRow(c *queue.Case) fyne.CanvasObject {
	if c.IsRing {
		// The badge says what the name begins with.
		name := strings.TrimPrefix(c.Name, ringSign.Word+": ")
		return rowWithCorner(name, ringSign.Badge(), "Applications that belong together", c.Standing(), cornerOf(c))
	}
	sign, reasons := result.RiskSign(c.Worst), []string{}
	if c.Escalated && c.State != queue.Closed {
		reasons = append(reasons, "escalated")
	} else if c.Referred {
		reasons = append(reasons, "referred")
	}
	if c.MayMatch() {
		reasons = append(reasons, "may match")
	}
	if c.Verdict == answer.Review && c.Worst.Rank() < answer.Medium.Rank() {
		sign = result.VerdictSign(answer.Review)
	}
	why := words.Phrase(strings.Join(append(reasons, c.Flags...), ", "))
	where := c.Bank
	if c.State != queue.Open {
		where = c.Standing()
	}
	if c.Alert != nil {
		sign, why = alertSign(c.Alert), c.Alert.Title()
	}
	if c.Alert != nil && c.Escalated {
		where = words.Join(c.Bank, c.Standing())
	}
	return rowWithCorner(cmp.Or(c.Name, "No name"), sign.Badge(), words.Capital(why), where, cornerOf(c))
}

// cornerOf says when a case is due, or else when it was opened.
func cornerOf(c *queue.Case) *kit.Text {
	deadline := c.Deadline(time.Now())
	if c.IsDueSoon(time.Now()) {
		return kit.NewText(deadline, look.Label.In(deadlineInk(c)))
	}
	return kit.NewText(cmp.Or(deadline, briefly(c.At)), look.Caption)
}

func alertSign(w *queue.Warning) result.Sign {
	if !w.Withdrawn.IsZero() {
		return result.Sign{Word: answer.Withdrawn.String(), Icon: look.IconDifferent, Tone: look.Neutral}
	}
	return result.RiskSign(w.Level)
}

// briefly writes the time today, the day this year, and otherwise the month.
func briefly(at time.Time) string {
	switch now := time.Now(); {
	case at.Format(time.DateOnly) == now.Format(time.DateOnly):
		return words.Clock(at)
	case at.After(now.AddDate(0, -11, 0)):
		return at.Format("Jan 2")
	}
	return at.Format("Jan 2006")
}

func personRow(p *links.Person) fyne.CanvasObject {
	var badge fyne.CanvasObject = kit.Sized(0, 22)
	count := words.Count(len(p.Records), "record")
	if len(p.Records) == 0 {
		badge, count = kit.Badge("Applicant", look.IconFile, look.Info), words.Count(p.Applications, "application")
	}
	if p.Risk.Rank() > answer.None.Rank() {
		badge = result.RiskSign(p.Risk).Badge()
	}
	return listRow(p.Name, badge, words.Join(words.ShortDate(p.Born), p.TaxID), p.Address, count)
}
