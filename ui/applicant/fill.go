package applicant

import (
	"slices"

	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

func (v *values) take(from *values, boxes ...box) {
	for _, b := range boxes {
		v.text[b] = from.text[b]
	}
}

// fill puts what was pasted or scanned into the boxes. A scan replaces nothing that was typed, so that the check can
// compare the two.
func (v *values) fill(applicant *record.Applicant) {
	from, isScan := valuesOf(applicant), applicant.Scanned != nil
	takes := func(boxes ...box) bool { return from.hasAny(boxes...) && (!isScan || !v.hasAny(boxes...)) }
	if takes(name) {
		v.company, v.nameInParts = from.company, from.nameInParts
	}
	if takes(addressBoxes...) {
		v.take(&from, addressBoxes...)
		v.sharesAddress = false
	}
	// The number, type, issuer and expiry of two documents must not be mixed.
	document := []box{boxOf(record.Document), documentType, issuer, expires}
	if isScan && v.scanned != nil {
		v.take(&from, document...)
	}
	for b := range boxCount {
		if takes(b) && !slices.Contains(addressBoxes, b) {
			v.take(&from, b)
		}
	}
	if isScan {
		v.scanned = applicant.Scanned
	}
}

// isAnother reports whether the boxes name someone, and a paste or a scan seems to be about someone else.
func (v *values) isAnother(applicant *record.Applicant) bool {
	if !v.hasAny(name) || applicant.Title() == "" {
		return false
	}
	typed, given := normalise.Of(new(v.identity())), normalise.Of(&applicant.Identity)
	if v.company || len(applicant.Companies) > 0 {
		return !slices.Equal(first(typed.Companies).Words, first(given.Companies).Words)
	}
	a, b := first(typed.Names), first(given.Names)
	if !slices.ContainsFunc(a.Family, func(word string) bool { return slices.Contains(b.Family, word) }) {
		return true
	}
	bothDated := typed.Born.Known() && given.Born.Known()
	return a.Given != b.Given || bothDated && typed.Born != given.Born
}

// leftOut says in a sentence each value of an applicant that the form has no box for.
func leftOut(applicant *record.Applicant) (sentences []string) {
	v := valuesOf(applicant)
	kept := new(v.identity()).Facts()
	for i, fact := range applicant.Facts() {
		for _, value := range fact.Values[min(len(kept[i].Values), len(fact.Values)):] {
			sentences = append(sentences, "The form has no room for the "+fact.Noun+" "+record.Masked(value)+".")
		}
	}
	for _, unused := range applicant.Unused {
		sentences = append(sentences, words.Capital(words.Phrase(unused.Column))+" "+unused.Cause+".")
	}
	return sentences
}
