package risk

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/script"
)

// Reword puts a concluded answer into a bank's own words.
func Reword(a *answer.Answer, own script.Table) {
	if len(own) == 0 || len(a.Flags) == 0 {
		return
	}
	for i := range a.Flags {
		setScript(&a.Flags[i], own.For(&a.Flags[i]))
	}
	Conclude(a)
}

// AsCustomer rewords a concluded answer about someone who has an account, and has applied for nothing.
func AsCustomer(a *answer.Answer) {
	if a.Error != "" {
		return
	}
	for i := range a.Flags {
		setScript(&a.Flags[i], script.Script{})
	}
	a.Age = nil
	a.NextStep = "This is a customer, not an applicant. Nothing is flagged today."
	if len(a.Flags) > 0 {
		a.NextStep = "This is a customer, not an applicant. Review the flags, and follow your bank's policy for the account."
	}
}

// addScripts gives the built-in script to each flag that has none. Once an investigator has settled the flags,
// there is nothing left to ask.
func addScripts(a *answer.Answer) {
	settled := a.ClosedCase != nil && a.ClosedCase.Outcome != answer.AskForID
	for i := range a.Flags {
		if flag := &a.Flags[i]; settled {
			setScript(flag, script.Script{})
		} else if flag.Ask == "" {
			setScript(flag, script.Builtin().For(flag))
		}
	}
}

func setScript(flag *answer.Flag, s script.Script) { flag.Ask, flag.Say = s.Ask, s.Say }

// asksAt returns what to ask about the confirmed flags of one level, each once.
func asksAt(level answer.Risk, flags []answer.Flag) (asks []string) {
	for i := range flags {
		if flag := &flags[i]; flag.Confirmed && flag.Level == level && !slices.Contains(asks, flag.Ask) {
			asks = append(asks, flag.Ask)
		}
	}
	return asks
}
