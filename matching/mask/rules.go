package mask

import (
	"reflect"
	"regexp"
	"sync"

	"namesake/matching/answer"
	"namesake/matching/record"
)

// rule says what, in a field, is taken for a tax ID.
type rule int

const (
	// freeText loses whatever could be one.
	freeText rule = iota
	// taxID is one, however it is written.
	taxID
	// otherTaxID is a kept column such as SPOUSE_SSN, which loses every long number.
	otherTaxID
	// otherNumber may have nine digits of its own. It loses only what is written as an SSN, or repeats a tax ID.
	otherNumber
	// contact is otherNumber, except that nine digits alone are no phone or address.
	contact
	// identifier is needed to name something, and is left.
	identifier
	// byColumn and byComparedField stand for one of the rules above, chosen by a heading.
	byColumn
	byComparedField
)

var (
	rulesByName = map[string]rule{
		"TaxID": taxID,
		"ID":    identifier, "ApplicantID": identifier, "EntryID": identifier, "Entry": identifier, "Source": identifier,
		"Records": identifier, "CaseID": identifier, "ApplicationID": identifier,
		"Corrects": identifier, "CorrectedBy": identifier, "Next": identifier, "SHA256": identifier,
		"Documents": otherNumber, "ZIP": otherNumber, "Remarks": otherNumber,
		// A bank may go by its routing number, and a user by an employee number.
		"Bank": otherNumber, "Banks": otherNumber, "Branch": otherNumber, "Keys": otherNumber,
		"User": otherNumber, "Officer": otherNumber, "Owner": otherNumber, "By": otherNumber, "EndedBy": otherNumber,
		"Phones": contact, "Line": contact, "Address": contact, "Addresses": contact,
	}
	comparedFieldRules = map[string]rule{"document": otherNumber, "phone": contact, "address": contact}

	otherNumberHeading = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`(?i)zip|postal|routing|aba|rtn|acct|account|passport|licen|cif|cust|record|duns|amount`)
	})
)

func ruleOf(parent reflect.Type, field string) rule {
	switch {
	case parent == reflect.TypeFor[record.Account]() && field == "ID":
		return otherNumber
	case parent == reflect.TypeFor[record.Column]() && field == "Value":
		return byColumn
	case parent == reflect.TypeFor[answer.Field]() && (field == "Applicant" || field == "OnFile"):
		return byComparedField
	}
	return rulesByName[field]
}

const (
	taxIDLength = 9
	// shortestTaxID is one that has lost two leading zeros.
	shortestTaxID = 7
)

func ruleOfColumn(c record.Column) rule {
	switch {
	case !hasDigits(c.Value, shortestTaxID):
		return freeText
	case record.NamesTaxID(c.Name):
		return otherTaxID
	case record.IsTaxID(c.Value) && otherNumberHeading().MatchString(c.Name):
		return otherNumber
	}
	return freeText
}

// hasDigits spares nearly every text a closer look. It counts any byte beyond ASCII, which may be part of a digit.
func hasDigits(text string, atLeast int) bool {
	if len(text) < atLeast {
		return false
	}
	for i := range len(text) {
		if c := text[i]; c >= '0' && c <= '9' || c >= 0x80 {
			atLeast--
		}
	}
	return atLeast <= 0
}

func (m *masker) text(whole string, r rule) string {
	switch {
	case r == taxID:
		return record.MaskTaxID(whole)
	case r == otherTaxID:
		return record.MaskLongNumbers(whole)
	case !hasDigits(whole, taxIDLength):
		return whole
	case r == identifier && m.masksIDs && len(record.Digits(whole)) == taxIDLength:
		return m.maskRepeat(whole)
	case r == identifier:
		return whole
	case r == otherNumber, r == contact && !record.IsTaxID(whole):
		return record.MaskedIfPlain(whole, m.isRepeat)
	}
	return record.Masked(whole)
}

// isRepeat reports whether a number ends as some tax ID in the result does.
func (m *masker) isRepeat(number string) bool {
	if m.taxIDs == nil {
		m.taxIDs = map[string]bool{}
		collectTaxIDs(m.root, freeText, m.taxIDs)
	}
	return m.taxIDs[record.MaskTaxID(number)]
}

func (m *masker) maskRepeat(id string) string {
	if m.isRepeat(id) {
		return record.MaskTaxID(id)
	}
	return id
}
