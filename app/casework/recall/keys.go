package recall

import (
	"slices"
	"strings"

	"namesake/matching/fraud"
	"namesake/matching/keys"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

// Stores keep every key in this file, so a change here needs a new keys.Scheme.

// FormKeys picks, from the keys under which a form is sought, the few by which it is remembered.
// Two forms that could match share one of them, whatever small slip either has.
func FormKeys(form *normalise.Identity) []keys.Key {
	var room [48]keys.Key
	picked := make([]keys.Key, 0, 12)
	for _, key := range keys.Sought(room[:0], form, names.Builtin(), 0) {
		switch key.Kind {
		case keys.TaxID, keys.Document, keys.BirthAndName, keys.StreetAndName:
		case keys.Phone, keys.Email:
			key.B = initial(form) // so that a call center's phone does not recall all of its callers
		case keys.NameSound:
			if len(form.Companies) == 0 {
				continue
			}
		default:
			continue
		}
		picked = append(picked, key)
	}
	if len(picked) == 0 {
		return append(picked, wholeFormKey(form))
	}
	return picked
}

// wholeFormKey is for a form with too little for any other, such as a name alone. It is made of what keys.Scheme
// covers, unlike Fingerprint, which a new field of the form would change.
func wholeFormKey(form *normalise.Identity) keys.Key {
	var whole []byte
	for _, key := range keys.Filed(nil, form) {
		whole = key.AppendBytes(whole)
	}
	for _, name := range form.Names { // one of a single word has no key
		whole = append(whole, name.Given+" "+strings.Join(name.Family, " ")...)
	}
	return keys.Key{Kind: keys.Subject, A: string(whole)}
}

func initial(form *normalise.Identity) string {
	if len(form.Names) == 0 || len(form.Names[0].Family) == 0 {
		return ""
	}
	return slices.Min(form.Names[0].Family)[:1]
}

// RecordKey is the key under which whatever concerns a record is filed.
func RecordKey(ref record.Ref) keys.Key {
	return keys.Key{Kind: keys.Subject, B: ref.Source, C: ref.ID}
}

// Contacts returns the keys of a form's phones and emails, under which anyone's applications are found.
func Contacts(form *normalise.Identity) (contacts []keys.Key) {
	for value := range keys.SharedValues(form) {
		if value.Kind.ReachesSomeone() {
			contacts = append(contacts, value)
		}
	}
	return contacts
}

// appendSearchable appends the keys by which an investigator finds an application, beyond its FormKeys.
func appendSearchable(into []keys.Key, form *normalise.Identity) []keys.Key {
	var room [48]keys.Key
	for _, key := range keys.Filed(room[:0], form) {
		if key.Kind.Shared() && !key.Kind.IsIDNumber() || key.Kind.NameAlone() {
			into = append(into, key)
		}
	}
	return into
}

// findingKey is that of a contact or an address in a finding. It differs from an application's, so that a finding is
// never left out of a sample.
func findingKey(value keys.Key) keys.Key {
	value.C += "\x00finding"
	return value
}

func appendFindingKeys(into []keys.Key, form *normalise.Identity) []keys.Key {
	for value := range keys.SharedValues(form) {
		if !value.Kind.IsIDNumber() {
			into = append(into, findingKey(value))
		}
	}
	return into
}

// FindingKeys returns the keys under which a finding is filed.
func FindingKeys(f *fraud.Finding) []keys.Key {
	return keys.Altered(appendFindingKeys(FormKeys(f.Form), f.Form), f.Form)
}
