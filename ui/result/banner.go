package result

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// banner says the risk, who was found, the next step and every flag. Actions stand at its right.
func banner(a *answer.Answer, actions ...fyne.CanvasObject) fyne.CanvasObject {
	sign := RiskSign(a.Risk)
	headline := kit.Column(0, kit.Paragraph(Headline(a), look.Title), kit.Paragraph(a.NextStep, look.Lead))
	top := kit.Row(look.Margin, append([]fyne.CanvasObject{riskPlate(a.Risk), kit.Grow(1, headline)}, actions...)...)
	lines := []fyne.CanvasObject{top}
	if notes := Notes(a); len(notes) > 0 {
		const leastWidth = 380
		lines = append(lines, kit.Grid(look.Near-2, leastWidth, notes...))
	}
	lines = append(lines, screeningLine(a.Watchlist))
	return kit.Tinted(sign.Tone.Wash, kit.Pad(look.Margin, look.Gap+2, kit.Column(look.Gap, lines...)))
}

func riskPlate(risk answer.Risk) fyne.CanvasObject {
	sign, word := RiskSign(risk), strings.ToUpper(RiskInWords(risk))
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
	switch a.Verdict {
	case answer.Match:
		return "Matches " + one + " on file"
	case answer.Review:
		return "May match " + one + " on file"
	case answer.NoFile:
		if a.Watchlist.Status == answer.HasHits {
			return "No file, but may be on a watchlist"
		}
		return "No file on this applicant"
	}
	return "Too many namesakes to tell"
}

func isCompany(c *answer.Candidate) bool {
	if c.Withheld {
		return slices.ContainsFunc(c.Fields, func(f answer.Field) bool { return f.Field == "company" })
	}
	return len(c.Records) > 0 && len(c.Records[0].Companies) > 0 && len(c.Records[0].Names) == 0
}

// Notes returns a note for each flag, each value that was not read, and each caveat.
func Notes(a *answer.Answer) []fyne.CanvasObject {
	var notes []fyne.CanvasObject
	for _, flag := range a.Flags {
		notes = append(notes, note(RiskSign(flag.Level), flag.Reason.String()))
	}
	for _, problem := range a.Problems {
		notes = append(notes, note(Sign{"Not read", look.IconInfo, look.Neutral}, answer.Title(problem.Column)+" "+problem.Cause+"."))
	}
	for _, caveat := range a.Caveats {
		notes = append(notes, note(Sign{"Caveat", look.IconInfo, look.Caution}, caveat))
	}
	return notes
}

func note(sign Sign, text string) fyne.CanvasObject {
	return kit.Layers(kit.Fill(look.Card, look.ControlRadius), kit.Pad(look.Near, look.Near-2,
		kit.Row(look.Near, sign.Badge(), kit.Grow(1, kit.Paragraph(text, look.Body)))))
}
