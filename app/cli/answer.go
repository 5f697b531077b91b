package cli

import (
	"fmt"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/describe"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

// A verdict has a shape and a word, so that color is never the only sign.
var verdictLooks = map[answer.Verdict]struct {
	shape, word string
	color       style
}{
	answer.Match:     {"●", "Match", cyan},
	answer.Review:    {"◐", "Review", yellow},
	answer.Different: {"○", "Different", faint},
	answer.NoFile:    {"○", "No file", plain},
	answer.TooBroad:  {"△", "Too broad", yellow},
	"":               {"×", "Not checked", red},
}

var riskColors = map[answer.Risk]style{
	answer.None: green, answer.Medium: yellow, answer.Unknown: yellow, answer.High: red, answer.Hold: magenta,
}

// riskColor is that of a whole answer, which is green only when it is all clear.
func riskColor(result *answer.Answer) style {
	if result.Risk == answer.None && !result.AllClear() {
		return yellow
	}
	return riskColors[result.Risk]
}

const (
	detailIndent = 5
	recordsShown = 5
)

func (p *page) verdict(verdict answer.Verdict, width int) string {
	look := verdictLooks[verdict]
	return p.paint(look.color, look.shape+" "+cell(look.word, max(width, len(look.word))))
}

// answer adds a whole answer: the verdict, the flags, and each person with their breakdown and records.
func (p *page) answer(applicant *record.Applicant, result *answer.Answer) *page {
	p.paragraph(0, bold, words.Join(applicant.ID, record.Masked(applicant.Title())))
	return p.findings(result)
}

// findings is an answer without its applicant.
func (p *page) findings(result *answer.Answer) *page {
	if result.Error != "" {
		p.line(p.verdict("", 0))
		p.paragraph(2, plain, result.Error)
		return p
	}
	p.line(p.paint(bold, p.verdict(result.Verdict, 0)), "   ",
		p.paint(bold, p.paint(riskColor(result), oneLine(describe.Risk(result)))))
	p.paragraph(0, plain, words.JoinWith(" ", describe.Headline(result)+".", describe.Age(result)))
	p.paragraph(0, plain, describe.NextStep(result))
	p.paragraph(0, plain, describe.Case(result))
	p.gaps(result.Gaps)
	p.flags(result)
	p.hits(result.Watchlist.Hits)
	p.people(result)
	p.line()
	p.paragraph(0, faint, result.ScreeningSummary())
	timing := fmt.Sprintf("Checked in %.2f ms under the %s rules.", result.Timings.Total, oneLine(result.Rules))
	p.line(p.paint(faint, timing))
	p.paragraph(0, faint, words.Labelled("Inquiry", result.InquiryID))
	return p
}

func (p *page) heading(title string) {
	p.line()
	p.line(p.paint(bold, title), " ", p.paint(faint, strings.Repeat("─", p.width-len(title)-1)))
}

func (p *page) gaps(gaps []answer.Gap) {
	if len(gaps) > 0 {
		p.heading("Still to settle")
	}
	for _, gap := range gaps {
		p.paragraph(2, yellow, gap.Code.Label()+": "+gap.Reason)
	}
}

func (p *page) flags(result *answer.Answer) {
	const levelWidth = 8
	asks := describe.Asks(result)
	if len(result.Flags) > 0 {
		p.heading("Flags")
	}
	for i, flag := range result.Flags {
		condition := ""
		if !flag.Confirmed {
			condition = ", unconfirmed"
		}
		level := p.paint(riskColors[flag.Level], cell(string(flag.Level), levelWidth))
		p.line("  ", level, p.paint(bold, oneLine(words.Phrase(flag.Code))), condition)
		p.paragraph(2+levelWidth, plain, flag.Reason.String())
		p.paragraph(2+levelWidth, plain, asks[i])
		var refs []string
		for _, ref := range flag.Records[:p.shown(len(flag.Records), recordsShown)] {
			refs = append(refs, ref.String())
		}
		if more := len(flag.Records) - len(refs); more > 0 {
			refs = append(refs, fmt.Sprintf("and %d more", more))
		}
		p.paragraph(2+levelWidth, faint, strings.Join(refs, ", "))
	}
	p.paragraph(2, cyan, words.Labelled(describe.SayTitle+":", describe.Say(result)))
}

// shown says how many of a list to print.
func (p *page) shown(all, usually int) int {
	if p.full {
		return all
	}
	return min(all, usually)
}

// people adds whoever may be the applicant. Other people are one line, unless nothing is to be left out.
func (p *page) people(result *answer.Answer) {
	if len(result.Candidates) > 0 {
		p.heading("On file")
	}
	shown, others := describe.People(result)
	if p.full {
		shown, others = append(shown, others...), nil
	}
	for i, person := range shown {
		if i > 0 {
			p.line()
		}
		p.person(i+1, person)
	}
	if len(others) > 0 && len(shown) > 0 {
		p.line()
	}
	if len(others) > 0 {
		p.paragraph(detailIndent, faint, describe.Others(others)+" --full shows everyone.")
	}
}

func (p *page) person(number int, person *answer.Candidate) {
	title := p.paint(bold, oneLine(person.Title()))
	p.line(fmt.Sprintf("%3d  ", number), title, "   ", p.verdict(person.Verdict, 0), "   ", score(person))
	p.paragraph(detailIndent, plain, person.Reason.String())
	if len(person.Records) > 0 {
		p.records(person.Records)
	}
	p.breakdown(person)
}

func score(person *answer.Candidate) string { return answer.Score(person.Score, person.Unit) }

func (p *page) records(records []answer.Record) {
	shown := p.shown(len(records), recordsShown)
	p.line()
	p.paragraph(detailIndent, bold, describe.HistoryTitle)
	for i := range records[:shown] {
		r := &records[i].Record
		shown := normalise.ShownRecord(r)
		summary := words.Join(r.Ref().String(), r.Title(), shown.BirthDate, shown.Account.History(), words.Phrase(r.Alert))
		p.paragraph(detailIndent, plain, summary)
		if dispute := records[i].Dispute; dispute != nil {
			p.paragraph(detailIndent+2, yellow, "Disputed, as marked by "+dispute.By+" on "+dispute.Day())
		}
		if p.full {
			p.paragraph(detailIndent+2, faint, words.Join(append([]string{r.TaxID}, r.Particulars()...)...))
		}
	}
	if more := len(records) - shown; more > 0 {
		p.paragraph(detailIndent, faint, fmt.Sprintf("and %d more; --full shows them", more))
	}
}

// hits adds the watchlist entries that the applicant may be, each with its breakdown.
func (p *page) hits(hits []answer.Hit) {
	const hitsShown = 3
	if len(hits) > 0 {
		p.heading("Watchlist")
	}
	shown := p.shown(len(hits), hitsShown)
	for i, hit := range hits[:shown] {
		if i > 0 {
			p.line()
		}
		p.line(fmt.Sprintf("%3d  ", i+1), p.paint(bold, oneLine(hit.Name)), fmt.Sprintf("   %.2f", hit.Score))
		p.paragraph(detailIndent, plain, words.Join(hit.Listing(), "ID "+hit.EntryID))
		p.breakdown(hit.Breakdown())
		if p.full {
			p.paragraph(detailIndent, faint, words.Labelled("Remarks on the list:", hit.Remarks))
			p.paragraph(detailIndent, faint, words.Labelled("Listed at:", strings.Join(hit.Addresses, "; ")))
		}
	}
	if shown < len(hits) {
		p.line(p.paint(faint, fmt.Sprintf("     and %d more; --full shows them all", len(hits)-shown)))
	}
}
