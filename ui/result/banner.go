package result

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/matching/risk"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// banner says the risk, who was found, the next step and every flag. Actions stand at its right.
func banner(a *answer.Answer, actions ...fyne.CanvasObject) fyne.CanvasObject {
	sign := AnswerSign(a)
	headline, nextStep := kit.Paragraph(Headline(a), look.Title), kit.Paragraph(a.NextStep, look.Lead)
	top := func(texts ...fyne.CanvasObject) fyne.CanvasObject {
		summary := []fyne.CanvasObject{plate(sign), kit.Grow(1, kit.Column(0, texts...))}
		return kit.Row(look.Margin, append(summary, actions...)...)
	}
	var lines []fyne.CanvasObject
	if len(a.Gaps) == 0 {
		lines = append(lines, top(headline, nextStep))
	} else {
		// The next step is then several sentences, which need the banner's whole width.
		lines = append(lines, top(headline), nextStep)
	}
	lines = append(lines, Notes(a)...)
	if !a.HasGap(answer.NoWatchlist, answer.NoName) {
		lines = append(lines, screeningLine(a))
	}
	return kit.Tinted(sign.Tone.Wash, kit.Pad(look.Margin, look.Gap+2, kit.Column(look.Gap, lines...)))
}

func plate(sign Sign) fyne.CanvasObject {
	word := strings.ToUpper(sign.Word)
	return kit.Layers(kit.Fill(sign.Tone.Ink, look.ControlRadius+2), kit.Pad(look.Gap+2, look.Gap-1,
		kit.Row(look.Near, kit.Icon(sign.Icon, 22, look.OnSolid), kit.NewText(word, look.Heading.In(look.OnSolid)))))
}

// Headline says in a line who was found.
func Headline(a *answer.Answer) string {
	count, one, many := 0, "one person", "people"
	for _, candidate := range a.Candidates {
		if candidate.Verdict != a.Verdict {
			continue
		}
		count++
		if isCompany(&candidate) {
			one, many = "one company", "companies"
		}
	}
	if count > 1 {
		one = fmt.Sprintf("%d %s", count, many)
	}
	switch {
	case risk.IsWithheld(a):
		return "The result is withheld"
	case a.Verdict == answer.Match:
		return "Matches " + one + " on file"
	case a.Verdict == answer.Review:
		return "May match " + one + " on file"
	case a.Verdict == answer.TooBroad:
		return "Too many records could fit"
	case a.Watchlist.Status == answer.HasHits:
		return "No file found, but may be on a watchlist"
	case searchFellShort(a):
		return "No file found so far"
	}
	return "No file on this applicant"
}

// searchFellShort says whether someone on the form could be on file without having been found.
func searchFellShort(a *answer.Answer) bool {
	return a.HasGap(answer.NotUnderstood, answer.PartyNotChecked, answer.TooManyRecords, answer.AskAgain,
		answer.StoreIncomplete, answer.Offline)
}

func isCompany(c *answer.Candidate) bool {
	if c.Withheld {
		return slices.ContainsFunc(c.Fields, func(f answer.Field) bool { return f.Field == "company" })
	}
	return len(c.Records) > 0 && len(c.Records[0].Companies) > 0 && len(c.Records[0].Names) == 0
}

// Notes returns a note for each flag, each gap, and each other value that was not read, as one object or none.
// Short notes stand side by side where there is room, and a long one has the whole width.
func Notes(a *answer.Answer) []fyne.CanvasObject {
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
	for _, flag := range a.Flags {
		add(flagSign(flag), flag.Reason.String())
	}
	for _, gap := range a.Gaps {
		add(Sign{gap.Code.Label(), look.IconCaution, look.Caution}, gap.Reason)
	}
	for _, problem := range a.OtherProblems() {
		add(Sign{"Not read", look.IconInfo, look.Neutral}, answer.Title(problem.Column)+" "+problem.Cause+".")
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
