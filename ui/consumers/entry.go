package consumers

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"namesake/app/people/links"
	"namesake/app/rights/calendar"
	"namesake/app/rights/dispute"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/ui/look"
	"namesake/ui/result"
)

// subject is whose file is open, by one of their records, and which of their disputes comes first.
type subject struct {
	record  record.Ref
	dispute string
}

// entry is a line of the list. It has either a dispute or a person.
type entry struct {
	subject
	disputed *dispute.Dispute
	person   *links.Person
}

// listing is what the list shows.
type listing struct {
	entries []entry
	// advice says why a search may have missed someone.
	advice string
}

// list returns the disputes, or the consumers whom a text finds. Those are followed by the disputes that it names,
// since a consumer whose only record was deleted can be found in no other way.
func list(ctx context.Context, desk screenDesk, text string, pending bool) (l listing, _ error) {
	if text != "" {
		found, err := desk.FindConsumers(ctx, text)
		if err != nil {
			return l, err
		}
		l.advice, pending = found.Advice, false
		for i, person := range found.People {
			l.entries = append(l.entries, entry{subject: subject{record: person.Records[0]}, person: &found.People[i]})
		}
	}
	disputes, err := desk.Disputes(ctx, dispute.Query{Pending: pending})
	for i, d := range disputes {
		if text == "" || names(text, &d) {
			l.entries = append(l.entries, entry{subject: subject{d.Record, d.ID}, disputed: &disputes[i]})
		}
	}
	return l, err
}

// names reports whether a text is a dispute's ID or record, or has only words of its consumer's name.
func names(text string, d *dispute.Dispute) bool {
	wordsOf := func(s string) []string {
		return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) })
	}
	typed, own := wordsOf(text), wordsOf(d.Name)
	strange := slices.ContainsFunc(typed, func(word string) bool { return !slices.Contains(own, word) })
	return text == d.ID || text == d.Record.String() || len(typed) > 0 && !strange
}

// dueSign says how long is left before a deadline, and is loud once that is little or nothing.
func dueSign(due, today calendar.Day) result.Sign {
	const soon, hoursInDay = 5, 24
	left := int(math.Round(due.Start().Sub(today.Start()).Hours() / hoursInDay))
	switch {
	case due == "":
		return result.Sign{Word: "Finished", Icon: look.IconDone, Tone: look.Neutral}
	case left < 0:
		return result.Sign{Word: words.Count(-left, "day") + " late", Icon: look.IconWarning, Tone: look.Danger}
	case left == 0:
		return result.Sign{Word: "Due today", Icon: look.IconCaution, Tone: look.Caution}
	case left <= soon:
		return result.Sign{Word: words.Count(left, "day") + " left", Icon: look.IconCaution, Tone: look.Caution}
	}
	return result.Sign{Word: words.Count(left, "day") + " left", Icon: look.IconClock, Tone: look.Neutral}
}

func shortDay(day calendar.Day) string { return words.ShortDate(string(day)) }

// typedDay reads a day in any usual spelling. No text is no day.
func typedDay(text string) (calendar.Day, error) {
	if text == "" {
		return "", nil
	}
	date, err := normalise.ParseDate(text, false)
	day := calendar.Day(date.String())
	if err != nil || day.Check() != nil {
		return "", fmt.Errorf("%.40q is not a day: write it like 3/14/2027", text)
	}
	return day, nil
}
