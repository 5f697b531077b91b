// Package result draws an answer: its banner, its candidates, and each candidate's breakdown and history.
// View puts them together; the parts are exported for screens that arrange them otherwise.
package result

import (
	"slices"

	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/risk"
	"namesake/matching/words"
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

// AnswerSign sums up a whole answer. It is green only when the answer is all clear, or an investigator cleared it
// and nothing was left unchecked. A victim of fraud is not called a risk.
func AnswerSign(a *answer.Answer) Sign {
	sign := RiskSign(a.Risk)
	sign.Word = RiskInWords(a.Risk)
	blameless := isBlameless(a)
	switch pending := a.Pending(); {
	case a.WasCleared() && len(a.Gaps) == 0:
		return Sign{"Cleared", look.IconDone, look.Good}
	case pending != "" && (a.WasCleared() || blameless):
		return Sign{pending, look.IconCaution, look.Caution}
	case blameless && slices.ContainsFunc(a.Flags, isOfVictim):
		return Sign{"Verify ID", look.IconShield, victimTone(a.Risk)}
	case pending != "" && a.Risk == answer.Low:
		sign.Tone = look.Caution
	}
	return sign
}

// isBlameless reports whether an answer's risk is known, and comes from no flag that counts against the applicant.
func isBlameless(a *answer.Answer) bool {
	blames := func(f answer.Flag) bool { return !isOfForm(f) && !isOfVictim(f) }
	return a.Risk == answer.None || a.Risk != answer.Unknown && len(a.Flags) > 0 && !slices.ContainsFunc(a.Flags, blames)
}

var formFlags = []string{
	risk.MissingDetails, risk.POBoxOnly, risk.ZIPOutsideState, risk.Minor, risk.NearMiss, risk.DocumentMismatch,
}

// isOfForm reports whether a flag only asks the officer to look at the form again.
func isOfForm(f answer.Flag) bool { return f.Level == answer.Low && slices.Contains(formFlags, f.Code) }

// isOfVictim reports whether a flag is there to protect the applicant. When it is high, they may well be the thief.
func isOfVictim(f answer.Flag) bool {
	return f.Code == fraud.IdentityMisused && f.Level.Rank() < answer.High.Rank()
}

func victimTone(level answer.Risk) look.Tone {
	if level == answer.Low {
		return look.Info
	}
	return look.Caution
}

func flagSign(f answer.Flag) Sign {
	if isOfVictim(f) {
		return Sign{words.Capital(words.Phrase(f.Code)), look.IconShield, victimTone(f.Level)}
	}
	return RiskSign(f.Level)
}
