package review

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/people/rings"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
)

var ringSign = result.Sign{Word: "Ring", Icon: iconRing, Tone: look.Danger}

// standingSign says in a word where a ring's case stands.
func standingSign(r *rings.Ring) result.Sign {
	switch {
	case r.State == queue.Open:
		return result.Sign{Word: "Open", Icon: iconRing, Tone: look.Danger}
	case r.State == queue.Taken:
		return result.Sign{Word: "Taken", Icon: iconPerson, Tone: look.Info}
	case r.Outcome == answer.Cleared:
		return result.Sign{Word: "Cleared", Icon: look.IconDone, Tone: look.Good}
	case r.Outcome == answer.Confirmed:
		return result.Sign{Word: "Confirmed", Icon: look.IconWarning, Tone: look.Neutral}
	}
	return result.Sign{Word: "More ID", Icon: look.IconCaution, Tone: look.Caution}
}

const ringRowHeight = 146

func ringRow(r *rings.Ring) fyne.CanvasObject {
	return kit.Pad(look.Near+2, look.Near-2, kit.Column(0,
		kit.Grow(1),
		kit.Row(look.Tight, kit.Grow(1, kit.NewText(r.Title(), look.Strong)), standingSign(r).Badge()),
		kit.NewText(r.Reason, look.Caption).Lines(4),
		kit.NewText(r.AtStake(), look.Label.In(look.Ink)).Lines(2),
		kit.Sized(1, 0, kit.NewText(banksOf(r), look.Caption)),
		kit.Grow(1)))
}

func banksOf(r *rings.Ring) string { return cmp.Or(strings.Join(r.Banks, ", "), "No bank named") }

func headcount(applications, customers int) string {
	if customers == 0 {
		return words.Count(applications, "application")
	}
	return words.Count(applications, "application") + " and " + words.Count(customers, "customer")
}

func memberRow(name string, sign result.Sign, about, corner string) fyne.CanvasObject {
	return kit.Pad(look.Near+2, look.Tight, kit.Column(0,
		kit.Row(look.Tight, kit.Grow(1, kit.NewText(cmp.Or(name, "No name"), look.Strong)), sign.Badge()),
		kit.Row(look.Near, kit.Grow(1, kit.NewText(about, look.Caption)), kit.NewText(corner, look.Caption))))
}

func applicationRow(a *rings.Application) fyne.CanvasObject {
	sign := result.Sign{Word: dossier.ResultOf(a), Icon: look.IconWarning, Tone: look.Danger}
	if a.Passed {
		sign.Icon, sign.Tone = look.IconFile, look.Info
	}
	about := a.Bank
	if a.Outcome == answer.Cleared {
		about = words.Join(a.Outcome.String(), a.Bank)
	}
	return memberRow(a.Name, sign, about, words.ShortDay(a.At))
}

func customerRow(c *rings.Customer) fyne.CanvasObject {
	sign := result.Sign{Word: "Customer", Icon: iconPerson, Tone: look.Neutral}
	if c.ClosedForFraud {
		sign.Icon, sign.Tone = look.IconWarning, look.Tone{Ink: look.OnSolid, Wash: look.Red}
	}
	return memberRow(c.Name, sign, words.Capital(dossier.AccountsOf(c)), "")
}
