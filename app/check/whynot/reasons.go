package whynot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/explain"
	"namesake/matching/group"
	"namesake/matching/rules"
	"namesake/matching/score"
	"namesake/matching/words"
)

// More fields than this are a breakdown, not a reason.
const mostFieldsNamed = 3

var hadItGoneOn = map[answer.Verdict]string{
	answer.Match:     "Had it gone on to stage 2, it would have matched.",
	answer.Review:    "Had it gone on to stage 2, it would have been put up for review.",
	answer.Different: "Had it gone on to stage 2, it would have been judged someone else's.",
}

var kindWords = strings.NewReplacer("tax_id", "tax ID", "zip", "ZIP", "birth_and", "birth date and", "_", " ")

var levelWords = strings.NewReplacer("same_", "only the same ", "zip", "ZIP code", "_", " ")

// KindInWords turns a kind of key, such as birth_and_zip, into words.
func KindInWords(kind string) string { return kindWords.Replace(kind) }

func noSharedKey(lookups int) string {
	return fmt.Sprintf("It is filed under none of the keys that were looked up (%d).", lookups)
}

const unlikeTheForm = "It is too unlike the form to be the applicant's. "

func unread(shared []Key, limit int) string {
	const said = "Every key that it shares (%s) has too many records to read, since a check reads at most %s."
	return fmt.Sprintf(said, kindsOf(shared), words.Number(limit))
}

func overCap(shared []Key, limit int) string {
	const said = unlikeTheForm +
		"Every key that it shares (%s) has more than %d records, so it is not shown as a look-alike."
	return fmt.Sprintf(said, kindsOf(shared), limit)
}

func kindsOf(shared []Key) string {
	var kinds []string
	for _, key := range shared {
		if kind := KindInWords(key.Kind); !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return strings.Join(kinds, ", ")
}

func outsideNet(found []identify.Found, worth float64, net int) string {
	if worth < 1 {
		return unlikeTheForm + fmt.Sprintf("The keys that it shares are worth %.2g, and a look-alike needs 1.", worth)
	}
	ahead := -1
	for _, other := range found {
		if other.Worth >= worth {
			ahead++
		}
	}
	const said = unlikeTheForm + "Of the %d records found, %d rank as high or higher, and the net takes %d."
	return fmt.Sprintf(said, len(found), ahead, net)
}

func heldBack(candidate *answer.Candidate) string {
	return fmt.Sprintf("It scores enough, but %s.", candidate.Reason[len(candidate.Reason)-1])
}

func outweighed(person *group.Person, candidate *answer.Candidate, set *rules.Set) string {
	var said string
	switch against := fieldsAgainst(candidate, set); {
	case score.Of(person.Undisputed) >= set.Verdicts.Match && person.Odds < person.Undisputed:
		return "It would score enough, but someone else on file fits the form too."
	case len(against) == 0:
		said = "Nothing disagrees, but too little agrees to reach the line."
	case lostToRelative(candidate):
		return "The " + words.List(against) + " counted against it, and " + candidate.Rival + " would share the rest."
	default:
		said = "The " + words.List(against) + " outweighed the rest."
	}
	if candidate.Rival != "" {
		said += " If this is someone else, it is most likely " + candidate.Rival + "."
	}
	return said
}

// lostToRelative reports whether the fields would have told a candidate from a stranger, but not from someone closer.
func lostToRelative(candidate *answer.Candidate) bool {
	isRelative := func(a answer.Adjustment) bool { return a.Kind == answer.Relative }
	place := slices.IndexFunc(candidate.Adjustments, isRelative)
	return place >= 0 && candidate.Rival != answer.Stranger &&
		answer.LedgerOf(candidate).Total > candidate.Adjustments[place].Weight
}

// fieldsAgainst names the fields that cost the most, the dearest first.
func fieldsAgainst(candidate *answer.Candidate, set *rules.Set) []string {
	cost := func(f answer.Field) float64 {
		if candidate.Unit == answer.Points {
			return set.Weights[f.Field] * (1 - f.Similarity)
		}
		return -f.Weight
	}
	costsNothing := func(f answer.Field) bool { return f.Similarity == 1 || cost(f) <= 0 }
	fields := slices.DeleteFunc(slices.Clone(candidate.Fields), costsNothing)
	slices.SortStableFunc(fields, func(a, b answer.Field) int { return cmp.Compare(cost(b), cost(a)) })
	var names []string
	for _, f := range fields[:min(len(fields), mostFieldsNamed)] {
		names = append(names, fmt.Sprintf("%s (%s)", explain.FieldInWords(f.Field), levelWords.Replace(f.Level)))
	}
	return names
}
