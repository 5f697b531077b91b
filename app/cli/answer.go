package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"namesake/matching/answer"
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
	othersShown  = 3
)

func (p *page) verdict(verdict answer.Verdict, width int) string {
	look := verdictLooks[verdict]
	return p.paint(look.color, look.shape+" "+cell(look.word, max(width, len(look.word))))
}

// answer adds a whole answer: the verdict, the flags, and each person with their breakdown and records.
func (p *page) answer(applicant *record.Applicant, result *answer.Answer) *page {
	p.paragraph(0, bold, words.Join(applicant.ID, record.Masked(applicant.Title())))
	if result.Error != "" {
		p.line(p.verdict("", 0))
		p.paragraph(2, plain, result.Error)
		return p
	}
	riskWords := oneLine(string(result.Risk))
	if result.WasCleared() {
		riskWords += " (cleared)"
	} else if pending := result.Pending(); pending != "" && result.Risk == answer.None {
		riskWords += " so far (" + strings.ToLower(pending) + ")"
	}
	p.line(p.paint(bold, p.verdict(result.Verdict, 0)), "   Risk: ", p.paint(bold, p.paint(riskColor(result), riskWords)))
	p.paragraph(0, plain, result.NextStep)
	p.gaps(result.Gaps)
	p.flags(result.Flags)
	p.hits(result.Watchlist.Hits)
	p.people(result.Candidates)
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
		p.heading("Before opening")
	}
	for _, gap := range gaps {
		p.paragraph(2, yellow, gap.Code.Label()+": "+gap.Reason)
	}
}

func (p *page) flags(flags []answer.Flag) {
	const levelWidth = 8
	if len(flags) > 0 {
		p.heading("Flags")
	}
	for _, flag := range flags {
		condition := ""
		if !flag.Confirmed {
			condition = ", unconfirmed"
		}
		level := p.paint(riskColors[flag.Level], cell(string(flag.Level), levelWidth))
		p.line("  ", level, p.paint(bold, oneLine(words.Phrase(flag.Code))), condition)
		p.paragraph(2+levelWidth, plain, flag.Reason.String())
		var refs []string
		for _, ref := range flag.Records[:p.shown(len(flag.Records), recordsShown)] {
			refs = append(refs, ref.String())
		}
		if more := len(flag.Records) - len(refs); more > 0 {
			refs = append(refs, fmt.Sprintf("and %d more", more))
		}
		p.paragraph(2+levelWidth, faint, strings.Join(refs, ", "))
	}
}

// shown says how many of a list to print.
func (p *page) shown(all, usually int) int {
	if p.full {
		return all
	}
	return min(all, usually)
}

func (p *page) people(candidates []answer.Candidate) {
	if len(candidates) > 0 {
		p.heading("People on file")
	}
	others := 0
	for i := range candidates {
		person := &candidates[i]
		brief := person.Verdict == answer.Different && !p.full
		if brief {
			others++
			if others > othersShown {
				p.line(p.paint(faint, fmt.Sprintf("     and %d more; --full shows everyone", len(candidates)-i)))
				break
			}
		}
		if i > 0 {
			p.line()
		}
		p.person(i+1, person, brief)
	}
}

func (p *page) person(number int, person *answer.Candidate, brief bool) {
	title := p.paint(bold, oneLine(person.Title()))
	p.line(fmt.Sprintf("%3d  ", number), title, "   ", p.verdict(person.Verdict, 0), "   ", score(person))
	p.paragraph(detailIndent, plain, person.Reason.String())
	switch {
	case brief:
	case person.Withheld:
		p.agreement(person)
	default:
		p.breakdown(person)
		p.records(person.Records)
	}
}

// agreement stands in for the breakdown and records, for someone who may not see what is on file.
func (p *page) agreement(person *answer.Candidate) {
	const fieldWidth, levelWidth = 13, 20
	indent := strings.Repeat(" ", detailIndent)
	p.line()
	p.line(p.paint(faint, indent+cell("field", fieldWidth)+cell("agreement", levelWidth)+"applicant"))
	for _, field := range person.Fields {
		name, level := words.Phrase(field.Field), words.Phrase(field.Level)
		p.line(indent, cell(name, fieldWidth), cell(level, levelWidth), oneLine(field.Applicant))
	}
	if len(person.Records) > 0 {
		p.records(person.Records)
	}
}

func score(person *answer.Candidate) string { return answer.Score(person.Score, person.Unit) }

func (p *page) breakdown(person *answer.Candidate) {
	const gap, weightWidth = "  ", 7
	ledger := answer.LedgerOf(person)
	rows := make([][4]string, len(ledger.Entries))
	for i, line := range ledger.Entries {
		rows[i] = [4]string{line.Title, line.Applicant, line.OnFile, words.Phrase(line.Level)}
	}
	heading := [4]string{"field", "applicant", "on file", "agreement"}
	var widths [4]int
	for i := range widths {
		widths[i] = len(heading[i])
		for _, row := range rows {
			widths[i] = max(widths[i], uniseg.StringWidth(oneLine(row[i])))
		}
	}
	room := max((p.width-detailIndent-widths[0]-widths[3]-len(widths)*len(gap)-weightWidth)/2, len(heading[1]))
	widths[1], widths[2] = min(widths[1], room), min(widths[2], room)
	lay := func(cells [4]string) string {
		for i, value := range cells {
			cells[i] = cell(value, widths[i])
		}
		return strings.Repeat(" ", detailIndent) + strings.Join(cells[:], gap) + gap
	}
	p.line()
	p.line(p.paint(faint, lay(heading)+fmt.Sprintf("%*s", weightWidth, oneLine(string(person.Unit)))))
	for i, line := range ledger.Entries {
		color := map[int]style{-1: red, 0: faint, 1: green}[cmp.Compare(line.Weight, 0)]
		p.line(lay(rows[i]), p.paint(color, fmt.Sprintf("%+*.*f", weightWidth, ledger.Decimals, line.Weight)))
	}
	p.line(p.paint(bold, lay([4]string{"Total"})+fmt.Sprintf("%+*.*f", weightWidth, ledger.Decimals, ledger.Total)))
	if person.Rival != "" {
		p.paragraph(detailIndent, faint, "Weighed against "+person.Rival+", the closest rival.")
	}
}

func (p *page) records(records []answer.Record) {
	shown := p.shown(len(records), recordsShown)
	p.line()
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
		p.paragraph(detailIndent, plain, hit.Listing())
		p.breakdown(hit.Breakdown())
		if p.full {
			p.paragraph(detailIndent, faint, hit.Remarks)
			p.paragraph(detailIndent, faint, strings.Join(hit.Addresses, "; "))
		}
	}
	if shown < len(hits) {
		p.line(p.paint(faint, fmt.Sprintf("     and %d more; --full shows them all", len(hits)-shown)))
	}
}
