package disclosure_test

import (
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"namesake/app/check"
	"namesake/app/logs/inquiry"
	"namesake/app/rights/adverse"
	"namesake/app/rights/disclosure"
	"namesake/app/rights/letter"
	"namesake/app/testing/desktest"
	"namesake/app/train/demo"
	"namesake/matching/compare"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

func plain(text string) string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), isGap), " ") + " "
}

// valuesOf returns what would give a person away, in each way that a letter might write it.
func valuesOf(id *record.Identity) (values []string) {
	for _, fact := range id.Facts() {
		values = append(values, fact.Values...)
	}
	if born := normalise.Of(id).Born; born.Known() {
		values = append(values, words.Day(born.Time()))
	}
	for i := range values {
		values[i] = plain(values[i])
	}
	// A last four or a placeholder could be anyone's.
	return slices.DeleteFunc(values, func(value string) bool { return len(value) < len(" 531276408 ") })
}

// The truth is the demo's own, so a record that matching wrongly takes for someone's fails this too.
func TestNoLetterHasAnotherPersonsValue(t *testing.T) {
	const seed, size = 7, 1500
	b := desktest.InMemory(t)
	population := demo.Population{Records: size, Applicants: 250, Seed: seed, Today: time.Now()}
	records, everyValue := map[record.Ref]*record.Record{}, map[string]bool{}
	note := func(values []string) {
		for _, value := range values {
			everyValue[value] = true
		}
	}
	for batch := range population.Batches() {
		_, err := b.Desk.Put(b.As("lou", ""), batch)
		b.OK(err)
		for i := range batch {
			records[batch[i].Ref()] = &batch[i]
			note(append(valuesOf(&batch[i].Identity), valuesOf(&record.Identity{Documents: []string{batch[i].Account.ID}})...))
		}
	}
	b.OK(b.Desk.SetAgency(b.As("lou", ""), letter.SampleAgency))
	people := population.KnownApplicants()
	inquiries := make([]string, len(people))
	for i := range people {
		inquiries[i] = b.CheckAll(check.Options{}, people[i].Applicant)[0].InquiryID
		note(valuesOf(&people[i].Applicant.Identity))
	}

	disclosed, notices, ownFound := 0, 0, 0
	for i, person := range people {
		if compare.IsCompany(new(normalise.Of(&person.Applicant.Identity))) {
			continue
		}
		own := valuesOf(&person.Applicant.Identity)
		for _, ref := range person.Own {
			own = append(append(own, valuesOf(&records[ref].Identity)...), plain(records[ref].Account.ID))
		}
		texts := noticesOf(b, inquiries[i])
		notices += len(texts)
		if len(person.Own) > 0 && !compare.IsCompany(new(normalise.Of(&records[person.Own[0]].Identity))) {
			texts = append(texts, b.Disclosed(disclosure.Request{Record: person.Own[0]}))
			disclosed++
		}
		text, struck := strikeOut(plain(strings.Join(texts, " ")), own)
		ownFound += struck
		for value := range everyValue {
			if strings.Contains(text, value) {
				t.Errorf("seed %d: a letter to %s (%s, %v) has %q", seed, person.Applicant.Title(), person.Kind, person.Own, value)
			}
		}
	}
	t.Logf("%d disclosures and %d notices against %d values", disclosed, notices, len(everyValue))
	if disclosed < 100 || notices < 20 || ownFound < 5*disclosed {
		t.Errorf("too little was tested: %d disclosures, %d notices, %d own values", disclosed, notices, ownFound)
	}
}

// strikeOut takes the longest values first, since a father's name is a part of his son's.
func strikeOut(text string, values []string) (left string, struck int) {
	slices.SortFunc(values, func(one, other string) int { return len(other) - len(one) })
	for _, value := range values {
		for value != "  " && strings.Contains(text, value) {
			text = strings.Replace(text, value, " | ", 1)
			struck++
		}
	}
	return text, struck
}

func noticesOf(b *desktest.Bench, id string) (texts []string) {
	_, err := b.Desk.RecordOutcome(b.As("olga", ""), id, inquiry.Declined)
	b.OK(err)
	notices, err := b.Desk.Notice(b.As("olga", ""), adverse.Request{Inquiry: id})
	b.OK(err)
	for _, written := range notices.Letters {
		texts = append(texts, letter.Text(written))
	}
	return texts
}
