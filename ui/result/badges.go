// Package result draws an answer: its banner, its candidates, and each candidate's breakdown and history.
// View puts them together; the parts are exported for screens that arrange them otherwise.
package result

import (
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

// RiskInWords names an answer's risk where it stands alone.
func RiskInWords(risk answer.Risk) string {
	switch risk {
	case answer.Hold:
		return "Hold"
	case answer.None:
		return "No flags"
	case answer.Unknown:
		return "Risk unknown"
	}
	return RiskSign(risk).Word + " risk"
}
