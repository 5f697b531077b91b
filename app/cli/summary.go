package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/words"
)

// The widths of a summary's columns.
const idWidth, nameWidth, verdictWidth, riskWidth = 10, 24, 12, 8

func (p *page) summaryHeading() {
	who := cell("id", idWidth+1) + cell("applicant", nameWidth+1)
	outcome := cell("verdict", verdictWidth+2) + cell("risk", riskWidth)
	p.line(p.paint(faint, who+outcome+"notes"))
}

// summary adds an answer as one line. The ID is never cut short, since it is how the row is found again.
func (p *page) summary(applicant *record.Applicant, result *answer.Answer) {
	notes := words.Present(result.Error)
	if result.Verdict == answer.Match || result.Verdict == answer.Review {
		for _, best := range result.Candidates[:min(len(result.Candidates), 1)] {
			if best.Withheld {
				notes = append(notes, score(&best))
			} else {
				notes = append(notes, fmt.Sprintf("%s (%s, %s)", best.Name, score(&best), words.Count(len(best.Records), "record")))
			}
		}
	}
	for _, flag := range result.Flags {
		if note := flagInBrief(flag); !slices.Contains(notes, note) { // Several parties may have one flag.
			notes = append(notes, note)
		}
	}
	notes = append(notes, gapsInBrief(result)...)
	id := oneLine(result.ApplicantID)
	name := record.Masked(applicant.Title())
	who := cell(id, max(idWidth, uniseg.StringWidth(id))) + " " + cell(name, nameWidth)
	level := p.paint(riskColor(result), cell(string(result.Risk), riskWidth))
	p.line(who, " ", p.verdict(result.Verdict, verdictWidth), level, oneLine(strings.Join(notes, "; ")))
}

// gapsInBrief names each gap, with the column that it is about: "not understood: dob".
func gapsInBrief(result *answer.Answer) []string {
	var notes []string
	for _, gap := range result.Gaps {
		notes = append(notes, words.JoinWith(": ", strings.ToLower(gap.Code.Label()), gap.Column))
	}
	return slices.Compact(notes)
}

func flagInBrief(flag answer.Flag) string {
	if flag.Confirmed {
		return words.Phrase(flag.Code)
	}
	return words.Phrase(flag.Code) + "?"
}
