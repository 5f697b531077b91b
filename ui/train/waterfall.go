package train

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"namesake/app/train/lesson"
	"namesake/matching/answer"
	"namesake/matching/rules"
	"namesake/matching/words"
	"namesake/ui/look"
	"namesake/ui/result"
)

// waterfall draws a breakdown as bars that each start where the last one ended.
type waterfall struct {
	board
	ledger    answer.Ledger
	candidate *answer.Candidate
	set       *rules.Set
	// The chart spans from left to right on the board, and from least to most in the score's unit.
	chartLeft, chartRight float32
	least, most           float64
}

const waterfallHead, waterfallFoot, titleWidth, weightWidth = 32, 20, 100, 52

func drawWaterfall(b board, run *lesson.Run, row *lesson.Row) {
	w := waterfall{board: b, ledger: row.Ledger(), candidate: row.Candidate, set: run.Rules}
	w.chartLeft, w.chartRight = b.width*0.62, b.width-weightWidth
	matchLine := run.Rules.Verdicts.Match
	w.most = 1
	if row.Candidate.Unit == answer.Bits {
		matchLine = math.Log2(matchLine / (1 - matchLine))
	}
	w.least, w.most = min(0, matchLine), max(w.most, matchLine)
	var sum float64
	for _, line := range w.ledger.Entries {
		sum += line.Weight
		w.least, w.most = min(w.least, sum), max(w.most, sum)
	}
	w.heading(row)

	rows := float32(len(w.ledger.Entries) + 1)
	step := min(40, (b.height-waterfallHead-waterfallFoot)/rows)
	bottom, thickness := waterfallHead+step*rows, step*0.62
	b.box(w.x(0), waterfallHead, 1, bottom-waterfallHead, 0, look.Border)
	sum = 0
	for i, line := range w.ledger.Entries {
		y := waterfallHead + step*(float32(i)+0.5)
		b.box(0, y-step/2, b.width, 1, 0, look.Line)
		w.describe(y, line)
		w.bar(y, thickness, sum, line.Weight, large)
		sum += line.Weight
		b.box(w.x(sum), y, 1, step, 0, look.Faint)
	}
	b.box(0, bottom-step, b.width, 1, 0, look.Muted)
	b.text(0, bottom-step/2, titleWidth, "Total "+string(row.Candidate.Unit), largeBold)
	w.bar(bottom-step/2, thickness, 0, w.ledger.Total, largeBold)

	for y := float32(waterfallHead); y < bottom; y += 8 {
		b.box(w.x(matchLine)-1, y, 2, 5, 0, look.Ink)
	}
	label := "match at " + lineInWords(run.Rules, run.Rules.Verdicts.Match)
	b.aligned(min(w.x(matchLine)-60, b.width-120), bottom+waterfallFoot/2+2, 120, centred, label, mediumBold)
}

func (w *waterfall) narrow() bool { return w.width < 600 }

func (w *waterfall) heading(row *lesson.Row) {
	const y = waterfallHead/2 - 3
	title := words.Join(rowTitle(row), w.set.Name+" rules")
	if w.narrow() {
		title = words.Capital(w.set.Name)
	}
	if others := len(w.candidate.Records) - 1; others > 0 && w.candidate.Unit == answer.Bits {
		title += ", with " + words.Count(others, "other record")
	}
	if !row.Step.Compared() {
		title += ", had it gone on"
	}
	room := w.width - w.badge(w.width, y, result.VerdictSign(w.candidate.Verdict)) - look.Near
	room -= w.aligned(0, y, room, flushRight, row.Score(), look.Title) + look.Near
	w.letter(0, y, row.Name, true)
	w.text(34, y, room-34, title, largeBold)
}

func (w *waterfall) x(total float64) float32 {
	return w.chartLeft + (w.chartRight-w.chartLeft)*float32((total-w.least)/(w.most-w.least))
}

func (w *waterfall) bar(y, thickness float32, from, weight float64, style look.Type) {
	colour := look.Accent
	if weight < 0 {
		colour = look.Against
	}
	left, right := w.x(min(from, from+weight)), w.x(max(from, from+weight))
	w.box(left, y-thickness/2, max(right-left, 2), thickness, 2, colour)
	w.aligned(w.chartRight, y, weightWidth, flushRight, w.ledger.Signed(weight), style)
}

func (w *waterfall) describe(y float32, line answer.LedgerLine) {
	const levelWidth = 116
	room := w.chartLeft - titleWidth - look.Near
	if line.Note != "" {
		left := max(titleWidth, w.text(0, y, w.chartLeft, line.Title, large)+look.Near)
		if !w.narrow() {
			w.fitted(left, y, w.chartLeft-left-look.Near, line.Note, aside)
		}
		return
	}
	w.fitted(0, y, titleWidth-look.Tight, line.Title, large)
	level, style := words.Phrase(line.Level), mediumBold.In(look.Accent)
	if line.Weight <= 0 && line.Similarity < 1 {
		style = style.In(look.Amber)
	}
	w.fitted(titleWidth, y, min(levelWidth, room), level, style)
	if !w.narrow() {
		working := w.working(line)
		w.fitted(titleWidth+levelWidth, y, room-levelWidth, working, aside)
	}
}

// working is a weighted sum's arithmetic or, under evidence rules, the two values.
func (w *waterfall) working(line answer.LedgerLine) string {
	if w.candidate.Unit == answer.Points {
		var known float64
		for _, field := range w.candidate.Fields {
			known += w.set.Weights[field.Field]
		}
		return fmt.Sprintf("%.2f alike × %.2f weight ÷ %.2f", line.Similarity, w.set.Weights[line.Field.Field], known)
	}
	brief := func(value string) string {
		if line.Field.Field == "address" {
			value, _, _ = strings.Cut(value, ",")
		}
		return cmp.Or(value, "–")
	}
	if line.Level == "same" {
		return brief(line.Applicant)
	}
	return brief(line.Applicant) + "  /  " + brief(line.OnFile)
}
