package intake

import (
	"slices"
	"strings"
	"unicode"

	"namesake/matching/normalise"
)

var (
	yeses = strings.Fields("y yes t true 1 x")
	noes  = append(strings.Fields("n no f false 0 alive living cleared lifted removed "+
		"norecord notreported noneonfile"), "")
)

// TickOf returns what a yes stands for under a heading, or "" where the heading is not a tick's.
func TickOf(heading string) string { return recognise(heading).ticked }

// codeKey lets the code 07 be the 7 that a spreadsheet makes of it.
func codeKey(code string) string { return strings.TrimLeft(choiceKey(code), "0") }

// decode returns what a cell stands for, in a column of ticks or of the bank's own codes.
func (b *binding) decode(cell string) (value string, coded bool) {
	if b.codes != nil {
		if means, coded := b.codes[codeKey(cell)]; coded && strings.TrimSpace(cell) != "" {
			return means, true
		}
	}
	if b.ticked == "" {
		return cell, false
	}
	switch answer := clean(alert, cell); {
	case saysNo(answer):
		return "", false
	case slices.Contains(yeses, foldAnswer(answer)) || normalise.CouldBeDate(answer) || isMonthAndYear(answer):
		return b.ticked, false
	}
	return cell, false // to be read, or reported, as any other remark
}

func foldAnswer(answer string) string { return Fold(strings.TrimSuffix(answer, ".0")) }

// saysNo is true of N, 0.00, and the dates that stand for none.
func saysNo(answer string) bool {
	folded := foldAnswer(answer)
	if slices.Contains(noes, folded) || strings.Trim(folded, "0") == "" {
		return true
	}
	day, err := normalise.ParseDate(answer, false)
	return err == nil && (!day.Known() || day.MeansNever())
}

// isMonthAndYear is true of Jun-20 and 6/20, which are dates though nobody can say which.
func isMonthAndYear(answer string) bool {
	_, err := normalise.ParseDate("1 "+answer, true)
	return err == nil && strings.ContainsFunc(answer, unicode.IsDigit)
}
