package risk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/record"
	"namesake/matching/words"
)

// AddCaveat notes, in a sentence, something that a concluded answer may lack through no fault of the form.
func AddCaveat(a *answer.Answer, code answer.GapCode, reason string) {
	if a.Error != "" {
		return
	}
	a.Gaps = append(a.Gaps, answer.Gap{Code: code, Reason: reason})
	Conclude(a)
}

// settleGaps works out anew the gaps that follow from the rest of the answer, and puts all in order.
func settleGaps(a *answer.Answer) {
	gaps := make([]answer.Gap, 0, len(a.Gaps)+1)
	for _, gap := range a.Gaps {
		if !followsFromAnswer(gap) {
			gaps = append(gaps, gap)
		}
	}
	if a.Verdict == answer.TooBroad && !a.HasGap(answer.TooManyRecords) {
		const reason = "What was typed could fit more records than can be compared."
		gaps = append(gaps, answer.Gap{Code: answer.SearchIncomplete, Reason: reason})
	}
	gaps = append(gaps, nearMisses(a)...)
	if a.Watchlist.Status == answer.NoHit && a.NameInDoubt() {
		a.Watchlist.Status = answer.NotScreened
	}
	orderGaps(a, append(gaps, a.ScreeningGaps()...))
}

// orderGaps gives an answer its gaps, in order, and the caveats among them.
func orderGaps(a *answer.Answer, gaps []answer.Gap) {
	slices.SortStableFunc(gaps, func(one, other answer.Gap) int {
		return cmp.Compare(slices.Index(answer.GapCodes, one.Code), slices.Index(answer.GapCodes, other.Code))
	})
	a.Gaps, a.Caveats = gaps, nil
	for _, gap := range gaps {
		if isCaveat(gap.Code) {
			a.Caveats = append(a.Caveats, gap.Reason)
		}
	}
}

func followsFromAnswer(gap answer.Gap) bool {
	switch gap.Code {
	case answer.SearchIncomplete, answer.NoWatchlist, answer.NoName:
		return true
	case answer.AskAgain:
		return gap == nearMiss(gap.Column)
	}
	return false
}

func isCaveat(code answer.GapCode) bool {
	switch code {
	case answer.StoreIncomplete, answer.Offline, answer.HistoryUnread, answer.VelocityIncomplete, answer.SourceStale,
		answer.WatchlistStale:
		return true
	}
	return false
}

// nearMisses finds the numbers and dates that are not those of the person who was matched, and that no flag speaks of.
// It reads only the levels of agreement, which whoever gets the answer sees anyway.
func nearMisses(a *answer.Answer) []answer.Gap {
	if a.Verdict != answer.Match || len(a.Candidates) == 0 {
		return nil
	}
	var gaps []answer.Gap
	for _, field := range a.Candidates[0].Fields {
		if field.Level == compare.Same.String() || field.Level == compare.LastFour.String() {
			continue
		}
		missed := false
		switch field.Field {
		case compare.TaxID.String():
			missed = !hasConfirmed(a.Flags, MultipleTaxIDs)
		case compare.BirthDate.String():
			missed = !hasConfirmed(a.Flags, MultipleBirthDates)
		case compare.Company.String():
			// One tax ID under a new name is one company, or else a borrowed number.
			missed = field.Level == compare.Different.String()
		case compare.Document.String():
			// A person has several documents, so a number that is plainly another is no miss.
			missed = field.Level != compare.Different.String()
		}
		if missed {
			gaps = append(gaps, nearMiss(field.Field))
		}
	}
	return gaps
}

func nearMiss(column string) answer.Gap {
	return answer.ProblemGap(answer.AskAgain, record.Problem{Column: column, Cause: "is not exactly the one on file"})
}

func hasConfirmed(flags []answer.Flag, code string) bool {
	return slices.ContainsFunc(flags, func(f answer.Flag) bool { return f.Code == code && f.Confirmed })
}

// gapWords say, for each kind of gap, what was left undone and what to do about it.
// A %s stands for the values that the gaps are about.
var gapWords = map[answer.GapCode]struct{ undone, remedy string }{
	answer.NotUnderstood: {"The %s could not be understood.", "Correct the form and check again."},
	answer.PartyNotChecked: {
		"Not everyone on the form was checked.", "Add a party for each person and company, and check again.",
	},
	answer.PartyRepeated: {
		"One person seems to be listed twice.", "List each person once, with their own details, and check again.",
	},
	answer.SearchIncomplete: {
		"The search could not be completed, so the applicant may be on file unseen.",
		"Add a full name, birth date, tax ID or address, and check again.",
	},
	answer.TooManyRecords: {"Too many records fit for all to be checked.", ReferStep},
	answer.AskAgain: {
		"The %s must be confirmed.", "Ask the applicant again, and compare the form with their ID.",
	},
	answer.NoName: {"No name was screened against the watchlist.", "Add the name and check again."},
	answer.NoWatchlist: {
		"No watchlist was screened.", "Load one, or screen the applicant another way before opening.",
	},
	answer.WatchlistStale: {
		"A watchlist may be out of date.", "Have an operator refresh it, or screen the applicant another way before opening.",
	},
	answer.StoreIncomplete: {"Records may be missing from the store.", "Check again once they have been loaded."},
	answer.Offline: {
		"The latest records and applications were not checked.", "Check again on the cluster before opening.",
	},
	answer.HistoryUnread: {"Some account history could not be read.", "Have an investigator read it before opening."},
	answer.SourceStale: {
		"Some records may be out of date.", "Tell whoever loads the files, and verify the applicant's ID before opening.",
	},
	answer.VelocityIncomplete: {
		"Applications at other banks may not all have been counted.", "Ask where else the applicant has applied.",
	},
}

// Remedy says what to do about a kind of gap.
func Remedy(code answer.GapCode) string { return gapWords[code].remedy }

// gapSteps says, for each kind of gap that an answer has, what was left undone and what to do about it.
func gapSteps(a *answer.Answer) []string {
	var steps []string
	for _, gap := range a.FirstGaps() {
		undone := gapWords[gap.Code].undone
		if strings.Contains(undone, "%s") {
			undone = fmt.Sprintf(undone, nounsOf(gap.Code, a.Gaps))
		}
		steps = append(steps, undone, Remedy(gap.Code))
	}
	return steps
}

// nounsOf lists the first few values that the gaps of one kind are about: "name and birth date".
func nounsOf(code answer.GapCode, gaps []answer.Gap) string {
	const mostNamed = 4
	var nouns []string
	for _, gap := range gaps {
		noun := answer.Noun(gap.Column)
		if gap.Code != code || slices.Contains(nouns, noun) {
			continue
		}
		if len(nouns) == mostNamed {
			return words.List(append(nouns, "more"))
		}
		nouns = append(nouns, noun)
	}
	return words.List(nouns)
}
