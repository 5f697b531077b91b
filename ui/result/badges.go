// Package result draws an answer: its banner, its candidates, and each candidate's breakdown and history.
// View puts them together; the parts are exported for screens that arrange them otherwise.
package result

import (
	"fmt"

	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// Sign is a word, a shape and a tone that mean one thing.
type Sign struct {
	Word string
	Icon look.Icon
	Tone look.Tone
}

// Badge draws the sign.
func (s Sign) Badge() fyne.CanvasObject { return kit.Badge(s.Word, s.Icon, s.Tone) }

// VerdictSign returns the sign of a verdict.
func VerdictSign(verdict answer.Verdict) Sign {
	switch verdict {
	case answer.Match:
		return Sign{"Match", look.IconSame, look.Solid}
	case answer.Review:
		return Sign{"Review", look.IconUnsure, look.Caution}
	case answer.Different:
		return Sign{"Different", look.IconDifferent, look.Neutral}
	case answer.NoFile:
		return Sign{"No file", look.IconDifferent, look.Neutral}
	}
	return Sign{"Too broad", look.IconSearch, look.Caution}
}

// RiskSign returns the sign of a flag's level or an answer's risk.
func RiskSign(risk answer.Risk) Sign {
	switch risk {
	case answer.Hold:
		return Sign{"Hold", look.IconStop, look.Danger}
	case answer.High:
		return Sign{"High", look.IconWarning, look.Danger}
	case answer.Medium:
		return Sign{"Medium", look.IconCaution, look.Caution}
	case answer.Low:
		return Sign{"Low", look.IconInfo, look.Neutral}
	case answer.None:
		return Sign{"None", look.IconDone, look.Good}
	}
	return Sign{"Unknown", look.IconUnsure, look.Caution}
}

// Score writes a candidate's score. A chance is never rounded to certainty.
func Score(score float64, unit answer.Unit) string {
	switch {
	case unit == answer.Points:
		return fmt.Sprintf("%.2f", score)
	case score > 0.999:
		return ">99.9%"
	case score < 0.001:
		return "<0.1%"
	}
	return fmt.Sprintf("%.1f%%", 100*score)
}
