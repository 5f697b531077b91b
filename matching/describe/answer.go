// Package describe puts an answer into the words that the window, the terminal, the PDF and the clipboard all show.
package describe

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/risk"
	"namesake/matching/words"
)

// The headings of an answer's parts.
const (
	HistoryTitle    = "Account history"
	RecordsTitle    = "Records"
	ArithmeticTitle = "How the score adds up"
	SayTitle        = "You may say"
)

// Headline says in a line who was found.
func Headline(a *answer.Answer) string {
	switch {
	case risk.IsWithheld(a):
		return "The result is withheld"
	case risk.IsFrozen(a) && a.Risk == answer.Hold:
		return "This " + a.Noun() + "'s file is frozen"
	case risk.IsFrozen(a):
		return "May match a " + a.Noun() + " whose file is frozen"
	case mayBeStolen(a):
		return "Someone else may be using these details"
	case a.Verdict == answer.Match:
		return "Matches " + found(a) + " on file"
	case a.Verdict == answer.Review:
		return "May match " + found(a) + " on file"
	case a.Verdict == answer.TooBroad:
		return "Too many records could fit"
	case a.Watchlist.Status == answer.HasHits:
		return "No file found, but may be on a watchlist"
	case SearchFellShort(a):
		return "No file found so far"
	case a.IsCompany:
		return "No file on this company"
	}
	return "No file on this applicant"
}

// found counts the candidates who have the answer's own verdict.
func found(a *answer.Answer) string {
	count, noun := 0, a.Noun()
	for i := range a.Candidates {
		if c := &a.Candidates[i]; c.Verdict == a.Verdict {
			count++
			if c.IsCompany() {
				noun = "company"
			}
		}
	}
	if count > 1 {
		return words.Count(count, noun)
	}
	return "one " + noun
}

// SearchFellShort says whether someone on the form could be on file without having been found.
func SearchFellShort(a *answer.Answer) bool {
	return a.HasGap(answer.NotUnderstood, answer.PartyNotChecked, answer.TooManyRecords, answer.AskAgain,
		answer.StoreIncomplete, answer.Offline)
}

// Age gives the applicant's age in a sentence, if it is known.
func Age(a *answer.Answer) string {
	if a.Age == nil {
		return ""
	}
	return "The applicant is " + words.Count(*a.Age, "year") + " old."
}

// Case says in a sentence that the check has a case, if it has one.
func Case(a *answer.Answer) string {
	switch {
	case a.ClosedCase != nil:
		return "Case " + answer.CaseNumber(a.ClosedCase.ID) + " is closed."
	case a.CaseID != "":
		return "The application has already gone to an investigator, as case " + answer.CaseNumber(a.CaseID) + "."
	}
	return ""
}

// Asks returns, for each flag, what to ask for. It is empty where the next step or an earlier flag has said it.
func Asks(a *answer.Answer) []string {
	asks := make([]string, len(a.Flags))
	for i := range a.Flags {
		if ask := a.Flags[i].Ask; !strings.Contains(a.NextStep, ask) && !slices.Contains(asks, ask) {
			asks[i] = ask
		}
	}
	return asks
}

// sentences end after a whole word, so that "U.S." and "Mrs." end none.
var sentences = regexp.MustCompile(`\S.*?(?:\pL{4}\. |\? |$)`)

// Say quotes all that the officer may tell the applicant about the flags, each sentence once.
func Say(a *answer.Answer) string {
	var said []string
	for i := range a.Flags {
		for _, sentence := range sentences.FindAllString(a.Flags[i].Say, -1) {
			if sentence = strings.TrimSpace(sentence); !slices.Contains(said, sentence) {
				said = append(said, sentence)
			}
		}
	}
	if len(said) == 0 {
		return ""
	}
	return "“" + strings.Join(said, " ") + "”"
}

// People parts the candidates who may be the applicant from the others, whose history is none of the applicant's.
func People(a *answer.Answer) (possible, others []*answer.Candidate) {
	for i := range a.Candidates {
		if c := &a.Candidates[i]; c.Verdict == answer.Different {
			others = append(others, c)
		} else {
			possible = append(possible, c)
		}
	}
	return possible, others
}

// Others sums up in a sentence some candidates who are not the applicant. It names none of them.
func Others(others []*answer.Candidate) string {
	noun := "company"
	if slices.ContainsFunc(others, func(c *answer.Candidate) bool { return !c.IsCompany() }) {
		noun = "person"
	}
	verb := "are"
	if len(others) == 1 {
		verb = "is"
	}
	count := words.Count(len(others), "other "+noun)
	return fmt.Sprintf("%s on file %s similar, but %s not the applicant.", count, verb, verb)
}

// Likelihood says what a candidate's score means. It speaks of the details, since anyone could have given them.
func Likelihood(c *answer.Candidate) string {
	if c.Unit == answer.Points {
		return "A score of " + answer.Score(c.Score, c.Unit) + " out of 1"
	}
	whose := "person's"
	if c.IsCompany() {
		whose = "company's"
	}
	return answer.Score(c.Score, c.Unit) + " likely to be this " + whose + " details"
}

// Arithmetic says how to read a candidate's ledger.
func Arithmetic(c *answer.Candidate) string {
	const scale = " Each bit doubles the odds: a total of 0 is 50%, and +10 is 99.9%."
	switch {
	case c.Unit == answer.Points:
		return "Each field earns points for how well it agrees."
	case c.IsWeighedAgainstRival():
		return "This earlier check weighed each field against " + c.Rival + ", so what both share counts for little." + scale
	}
	return "Each field is weighed against a stranger, so a rare value is worth more than a common one." + scale
}
