package result

import (
	"strings"

	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/matching/describe"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

const iconSpeech look.Icon = "M3.5 4.5H20.5V16.5H11L6.5 20.5V16.5H3.5Z"

// Banner says the risk, who was found, the next step, every flag, and what to ask and say. Actions stand at its right.
func Banner(a *answer.Answer, actions ...fyne.CanvasObject) fyne.CanvasObject {
	const leastForHeadline = 420
	sign := AnswerSign(a)
	var top fyne.CanvasObject = kit.Row(look.Margin, plate(sign), kit.Grow(1, kit.Paragraph(Headline(a), look.Title)))
	if len(actions) > 0 {
		top = kit.RowOrStack(look.Near, kit.Flex(leastForHeadline, 1, top), kit.Row(look.Margin, actions...))
	}
	step := words.JoinWith(" ", describe.NextStep(a), describe.Case(a))
	lines := []fyne.CanvasObject{top, kit.Paragraph(step, look.Lead)}
	lines = append(lines, notes(a, describe.Asks(a), describe.Say(a))...)
	lines = append(lines, footer(a)...)
	return kit.Tinted(sign.Tone.Wash, kit.Pad(look.Margin, look.Gap, kit.Column(look.Near, lines...)))
}

// footer gives the applicant's age, and says which lists were screened unless a gap has said that none was.
func footer(a *answer.Answer) []fyne.CanvasObject {
	said, style := describe.Age(a), look.Caption
	if !a.HasGap(answer.NoWatchlist, answer.NoName) {
		said = words.JoinWith(" ", said, a.ScreeningSummary())
		if status := a.Watchlist.Status; status != answer.NoHit && status != answer.HasHits {
			style = style.In(look.Amber)
		}
	}
	if said == "" {
		return nil
	}
	return []fyne.CanvasObject{kit.Paragraph(said, style)}
}

func plate(sign Sign) fyne.CanvasObject {
	word := strings.ToUpper(sign.Word)
	return kit.Layers(kit.Fill(sign.Tone.Ink, look.ControlRadius+2), kit.Pad(look.Gap+2, look.Gap-1,
		kit.Row(look.Near, kit.Icon(sign.Icon, 22, look.OnSolid), kit.NewText(word, look.Heading.In(look.OnSolid)))))
}

// Headline says in a line who was found.
func Headline(a *answer.Answer) string { return describe.Headline(a) }

// Notes returns a note for each flag, each gap, and each other value that was not read, as one object or none.
func Notes(a *answer.Answer) []fyne.CanvasObject { return notes(a, make([]string, len(a.Flags)), "") }

// notes is Notes with what to ask about each flag, and what may be said of them all.
// Short notes stand side by side where there is room, and a long one has the whole width.
func notes(a *answer.Answer, asks []string, say string) []fyne.CanvasObject {
	const apart, leastWidth, longestShort = look.Near - 3, 360, 110
	var rows []fyne.CanvasObject
	var grid *fyne.Container
	add := func(sign Sign, text string) {
		switch note := Note(sign, text); {
		case len(text) > longestShort:
			rows, grid = append(rows, note), nil
		case grid == nil:
			grid = kit.Grid(apart, leastWidth, note)
			rows = append(rows, grid)
		default:
			grid.Objects = append(grid.Objects, note)
		}
	}
	for i, flag := range a.Flags {
		add(flagSign(flag), words.JoinWith(" ", flag.Reason.String(), asks[i]))
	}
	for _, gap := range a.Gaps {
		add(Sign{gap.Code.Label(), look.IconCaution, look.Caution}, gap.Reason)
	}
	for _, problem := range a.OtherProblems() {
		add(Sign{"Not read", look.IconInfo, look.Neutral}, answer.Title(problem.Column)+" "+problem.Cause+".")
	}
	if say != "" {
		rows = append(rows, Note(Sign{describe.SayTitle, iconSpeech, look.Info}, say))
	}
	if len(rows) == 0 {
		return nil
	}
	return []fyne.CanvasObject{kit.Column(apart, rows...)}
}

// Note is a sign and a sentence for a banner, with any controls that follow it up.
func Note(sign Sign, text string, controls ...fyne.CanvasObject) fyne.CanvasObject {
	said := kit.Pad(look.Near, look.Near-2, kit.Row(look.Near, sign.Badge(), kit.Grow(1, kit.Paragraph(text, look.Body))))
	line := append([]fyne.CanvasObject{kit.Grow(1, said)}, controls...)
	return kit.Layers(kit.Fill(look.Card, look.ControlRadius), kit.Row(0, line...))
}

// Troubles draws the failures of background jobs.
func Troubles(troubles []string) (notices []fyne.CanvasObject) {
	for _, trouble := range troubles {
		notices = append(notices, kit.Notice(look.Danger, look.IconWarning, kit.Reworded(trouble)))
	}
	return notices
}
