package answer

import (
	"slices"
	"strings"

	"namesake/matching/record"
)

// Gap is something that a check did not cover, or that the applicant must be asked again.
// The risk, the next step and the banner all follow from an answer's gaps and flags.
type Gap struct {
	Code GapCode `json:"code"`
	// Column is the value on the form that the gap is about, if it is about one.
	Column string `json:"column,omitempty"`
	// Reason is a sentence. It never quotes a value, typed or on file.
	// Only that of SourceStale names a bank, and only that of WatchlistStale a list.
	Reason string `json:"reason"`
}

// GapCode says what kind of gap it is, and so what to do about it.
type GapCode string

// The kinds of gap.
const (
	NotUnderstood      GapCode = "not_understood"
	PartyNotChecked    GapCode = "party_not_checked"
	PartyRepeated      GapCode = "party_repeated"
	SearchIncomplete   GapCode = "search_incomplete"
	TooManyRecords     GapCode = "too_many_records"
	AskAgain           GapCode = "ask_again"
	NoName             GapCode = "no_name"
	NoWatchlist        GapCode = "no_watchlist"
	WatchlistStale     GapCode = "watchlist_stale"
	StoreIncomplete    GapCode = "store_incomplete"
	Offline            GapCode = "offline"
	HistoryUnread      GapCode = "history_unread"
	VelocityIncomplete GapCode = "velocity_incomplete"
	SourceStale        GapCode = "source_stale"
)

// GapCodes lists every kind of gap, in the order in which an officer should deal with them.
var GapCodes = []GapCode{
	NotUnderstood, PartyNotChecked, PartyRepeated, SearchIncomplete, TooManyRecords, AskAgain, NoName, NoWatchlist,
	WatchlistStale, StoreIncomplete, Offline, HistoryUnread, VelocityIncomplete, SourceStale,
}

// Label names the kind of gap in a word or two.
func (c GapCode) Label() string {
	switch c {
	case NotUnderstood:
		return "Not understood"
	case PartyNotChecked:
		return "Other party"
	case PartyRepeated:
		return "Listed twice"
	case AskAgain:
		return "Ask again"
	case NoName, NoWatchlist:
		return "Not screened"
	case WatchlistStale:
		return "Old watchlist"
	case SourceStale:
		return "Stale source"
	}
	return "Incomplete"
}

// ProblemGap returns the gap that a problem with one of the form's values leaves.
func ProblemGap(code GapCode, problem record.Problem) Gap {
	return Gap{Code: code, Column: problem.Column, Reason: "The " + Noun(problem.Column) + " " + problem.Cause + "."}
}

// Noun writes the name of a column as it stands within a sentence, such as "birth date" for dob.
func Noun(column string) string {
	if field := record.FieldOf(column); field != nil {
		return field.Noun
	}
	switch column {
	case "city", "state", "suffix", "first_name", "middle_name", "last_name":
		return strings.ReplaceAll(column, "_", " ")
	case "zip":
		return "ZIP code"
	}
	return `column "` + column + `"`
}

// FirstGaps returns the first gap of each kind that the answer has.
func (a *Answer) FirstGaps() []Gap {
	return slices.CompactFunc(slices.Clone(a.Gaps), func(one, other Gap) bool { return one.Code == other.Code })
}

// OtherProblems returns the problems that no gap speaks of, such as those of a record on file.
func (a *Answer) OtherProblems() []record.Problem {
	return slices.DeleteFunc(slices.Clone(a.Problems), func(problem record.Problem) bool {
		return slices.ContainsFunc(a.Gaps, func(gap Gap) bool { return gap.Column == problem.Column })
	})
}

// ScreeningGaps says why the applicant was not screened against a watchlist, if they were not.
func (a *Answer) ScreeningGaps() []Gap {
	switch {
	case a.Watchlist.Status == NoHit || a.Watchlist.Status == HasHits:
		return nil
	case len(a.Watchlist.Lists) == 0:
		return []Gap{{Code: NoWatchlist, Reason: "No watchlist is loaded."}}
	case a.NameInDoubt():
		return nil
	}
	return []Gap{{Code: NoName, Column: "name", Reason: "The form has no name to screen against the watchlist."}}
}

// NameInDoubt reports whether a name on the form may have been misread or left out, and so missed by a screening.
func (a *Answer) NameInDoubt() bool {
	return slices.ContainsFunc(a.Gaps, func(gap Gap) bool {
		isName := slices.Contains([]string{"name", "first_name", "middle_name", "last_name", "company"}, gap.Column)
		return isName && (gap.Code == NotUnderstood || gap.Code == PartyNotChecked)
	})
}

// ScreeningSummary says what was screened, and with what result.
func (a *Answer) ScreeningSummary() string {
	if a.Watchlist.Status == NotScreened && len(a.Watchlist.Lists) > 0 && a.NameInDoubt() {
		return "Not fully screened against the watchlist: it needs one name, typed by itself."
	}
	return a.Watchlist.String()
}

// HasGap reports whether the answer has a gap of one of some kinds.
func (a *Answer) HasGap(codes ...GapCode) bool {
	return slices.ContainsFunc(a.Gaps, func(gap Gap) bool { return slices.Contains(codes, gap.Code) })
}

// Pending names, in a word or two, the first thing to settle before the answer can be relied on.
// It is empty where the check was complete and the applicant's identity is not in doubt.
func (a *Answer) Pending() string {
	if len(a.Gaps) > 0 {
		return a.Gaps[0].Code.Label()
	}
	if a.Verdict == Review || slices.ContainsFunc(a.Parties, func(party Answer) bool { return party.Verdict == Review }) {
		return "Confirm identity"
	}
	return ""
}

// AllClear reports whether nothing was flagged and nothing is pending. Only such an answer may be shown in green.
func (a *Answer) AllClear() bool { return a.Risk == None && a.Pending() == "" }
