package consumers

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"namesake/app/people/links"
	"namesake/app/rights/calendar"
	"namesake/app/rights/dispute"
	"namesake/app/rights/protection"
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

func subjectOf(d *dispute.Dispute) subject { return subject{cmp.Or(d.Consumer, d.Record), d.ID} }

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
		if len(found.People) == 0 {
			if found.People, err = blocked(ctx, desk, text); err != nil {
				return l, err
			}
		}
		for i, person := range found.People {
			l.entries = append(l.entries, entry{subject: subject{record: person.Records[0]}, person: &found.People[i]})
		}
	}
	disputes, err := desk.Disputes(ctx, dispute.Query{Pending: pending})
	for i, d := range disputes {
		if text == "" || text == d.ID || names(text, d.Name, d.Record) {
			l.entries = append(l.entries, entry{subject: subjectOf(&d), disputed: &disputes[i]})
		}
	}
	return l, err
}

// blocked returns the consumers with a block whom a text names. They too may have no record left.
func blocked(ctx context.Context, desk screenDesk, text string) (people []links.Person, _ error) {
	all, err := desk.Protections(ctx, protection.Query{})
	for _, held := range all {
		if len(held.Items) > 0 && !held.IsOver() && names(text, held.Name, held.Items[0]) {
			people = append(people, links.Person{Name: held.Name, Address: held.Kind.Title(), Records: held.Items})
		}
	}
	return people, err
}

// names reports whether a text is a record's source and ID, or has only words of a name.
func names(text, name string, ref record.Ref) bool {
	wordsOf := func(s string) []string {
		return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) })
	}
	typed, own := wordsOf(text), wordsOf(name)
	strange := slices.ContainsFunc(typed, func(word string) bool { return !slices.Contains(own, word) })
	return text == ref.String() || len(typed) > 0 && !strange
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
