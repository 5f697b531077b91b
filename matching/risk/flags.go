// Package risk raises the flags of a check, and names the next step. It never declines anyone.
package risk

import (
	"cmp"
	"slices"
	"time"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/reason"
	"namesake/matching/record"
	"namesake/matching/rules"
)

// The codes of the flags.
const (
	Deceased           = "deceased"
	FraudAlert         = "fraud_alert"
	Freeze             = "freeze"
	InvalidTaxID       = "invalid_tax_id"
	FraudClosure       = "fraud_closure"
	UnpaidClosure      = "unpaid_closure"
	SharedTaxID        = "shared_tax_id"
	MultipleTaxIDs     = "multiple_tax_ids"
	MultipleBirthDates = "multiple_birth_dates"
	FraudLinkedContact = "fraud_linked_contact"
	CrowdedContact     = "crowded_contact"
	AddressDiffers     = "address_differs"
	SharedDocument     = "shared_document"
	AlteredIdentity    = "altered_identity"
	Impostor           = "impostor"
	NewContacts        = "new_contacts"
	NearMiss           = "near_miss"
	Minor              = "minor"
	UnlikelyAge        = "unlikely_age"
	ZIPOutsideState    = "zip_outside_state"
	ExpiredDocument    = "expired_document"
	DocumentMismatch   = "document_mismatch"
	POBoxOnly          = "po_box_only"
	MissingDetails     = "missing_details"
	// Guessing is raised on the user, not the applicant, and stands in for the rest of the answer.
	Guessing = "guessing"
)

// IsWithheld reports whether an answer was held for guessing, and so says nothing of who is on file.
func IsWithheld(a *answer.Answer) bool { return hasConfirmed(a.Flags, Guessing) }

// Facts is what flags are raised from.
type Facts struct {
	*group.Input
	People  []group.Person
	Verdict answer.Verdict
	Census  *compare.Census
	// Unread holds the applicant's keys that have too many records to read.
	Unread []keys.Key
	Limits *rules.Flags
	AsOf   time.Time
	// Today, if it is after AsOf, is the day on which the flags are shown.
	Today time.Time
	// DocumentExpires is the day that the form or its scan gives, if any.
	DocumentExpires normalise.Date
	// Scanned is what the applicant's document says, if it was scanned. Names are needed to compare it with the form.
	Scanned *normalise.Identity
	Names   *names.Book
}

// own returns the records of the person who was matched.
func (facts *Facts) own() []*group.Reading {
	if len(facts.People) == 0 || facts.People[0].Verdict != answer.Match {
		return nil
	}
	return facts.readings(&facts.People[0])
}

// Flags returns the flags that follow from the facts.
func Flags(facts *Facts) []answer.Flag {
	own := facts.own()
	flags := facts.ofMatch(make([]answer.Flag, 0, 2), own)
	flags = facts.addressDiffers(flags, own)
	flags = facts.newContacts(flags, own)
	flags = facts.slips(flags, own)
	flags = facts.invalidTaxID(flags)
	flags = facts.formFlags(flags)
	flags = facts.documentMismatch(flags)
	flags = facts.underRulings(flags)
	flags = facts.sharedNumbers(flags, own)
	flags = facts.alteredIdentity(flags, own)
	flags = facts.sharedContacts(flags, own)
	for i := range facts.People {
		if person := &facts.People[i]; person.Verdict == answer.Review && !facts.isPlainlyRelative(own, person) {
			flags = addUnconfirmed(flags, facts.ifSamePerson(own, person), reason.IfSamePerson)
		}
	}
	return flags
}

// ifSamePerson raises the flags that would follow from someone under review being the applicant.
func (facts *Facts) ifSamePerson(own []*group.Reading, person *group.Person) []answer.Flag {
	flags := facts.personal(nil, slices.Concat(own, facts.readings(person)))
	// Another tax ID is a sign of fraud beside the same name and birth date. Otherwise it is a sign of another person.
	c := &person.Evidence.Comparison
	isDated := c[compare.BirthDate].Level.Agrees() || compare.IsCompany(&facts.Applicant.Read)
	if NamesAnother(c) || !isDated {
		return slices.DeleteFunc(flags, func(f answer.Flag) bool { return f.Code == MultipleTaxIDs })
	}
	return flags
}

// isPlainlyRelative reports whether someone under review is the applicant's father or son, with a tax ID of his own, or
// a relative whose record has the applicant's number by a slip. Their history is then none of the applicant's.
func (facts *Facts) isPlainlyRelative(own []*group.Reading, person *group.Person) bool {
	c := &person.Evidence.Comparison
	born := c[compare.BirthDate].Level
	isOtherGeneration := born == compare.GenerationApart && c[compare.TaxID].Level.Differs()
	isBySlip := len(own) > 0 && c[compare.FirstName].Level.Differs() && born.Differs()
	return !person.Decided && (isOtherGeneration || isBySlip && facts.inHousehold(own, facts.readings(person)))
}

// worstFirst puts the confirmed flags of a level before its unconfirmed ones.
func worstFirst(flags []answer.Flag) {
	weight := func(f answer.Flag) int {
		if f.Confirmed {
			return 2*f.Level.Rank() + 1
		}
		return 2 * f.Level.Rank()
	}
	slices.SortStableFunc(flags, func(a, b answer.Flag) int { return cmp.Compare(weight(b), weight(a)) })
}

// personal raises the flags that follow from some records being the applicant's own.
func (facts *Facts) personal(flags []answer.Flag, own []*group.Reading) []answer.Flag {
	if len(own) == 0 {
		return flags
	}
	return facts.conflicts(facts.history(flags, own), own)
}

// ofMatch is personal for the person who was matched. A name and an address fit a father as well as his son, so history
// is confirmed only on the records that something lasting ties to the applicant.
func (facts *Facts) ofMatch(flags []answer.Flag, own []*group.Reading) []answer.Flag {
	if len(own) == 0 {
		return flags
	}
	tied := facts.tied(own)
	flags = facts.history(flags, tied)
	if len(tied) < len(own) {
		flags = addUnconfirmed(flags, facts.history(nil, own), reason.NotTied)
	}
	return facts.conflicts(flags, own)
}

func (facts *Facts) history(flags []answer.Flag, own []*group.Reading) []answer.Flag {
	reports := reportsOf(own)
	return facts.closedAccounts(alertFlags(flags, reports), reports)
}

func (facts *Facts) conflicts(flags []answer.Flag, own []*group.Reading) []answer.Flag {
	return facts.multipleBirthDates(facts.multipleTaxIDs(flags, own), own)
}

// addUnconfirmed adds what some doubtful records would bring, where that is worse than what stands.
func addUnconfirmed(flags, possible []answer.Flag, doubt reason.Code) []answer.Flag {
	for _, flag := range possible {
		isAsBad := func(f answer.Flag) bool { return f.Code == flag.Code && f.Level.Rank() >= flag.Level.Rank() }
		if slices.ContainsFunc(flags, isAsBad) {
			continue
		}
		flags = slices.DeleteFunc(flags, func(f answer.Flag) bool { return f.Code == flag.Code && !f.Confirmed })
		flags = append(flags, doubted(flag, reason.Say(doubt)))
	}
	return flags
}

func (facts *Facts) invalidTaxID(flags []answer.Flag) []answer.Flag {
	switch id := facts.Applicant.Read.TaxID; id.Kind {
	case normalise.NeverIssued:
		// What is no EIN may be the SSN of a sole proprietor.
		isOwners := func(r *group.Reading) bool {
			return r.Read.TaxID == normalise.TaxID{Digits: id.Digits, Kind: normalise.SSN}
		}
		if slices.ContainsFunc(facts.Records, isOwners) {
			return flags
		}
		return append(flags, flag(InvalidTaxID, answer.Hold, nil, reason.Say(reason.NeverIssued)))
	case normalise.Placeholder:
		return append(flags, flag(InvalidTaxID, answer.Hold, nil, reason.Say(reason.PlaceholderID)))
	}
	return flags
}

func (facts *Facts) readings(person *group.Person) []*group.Reading {
	readings := make([]*group.Reading, len(person.Members))
	for i, member := range person.Members {
		readings[i] = facts.Records[member.Record]
	}
	return readings
}

func flag(code string, level answer.Risk, behind []*group.Reading, why reason.Phrase) answer.Flag {
	var refs []record.Ref
	for _, reading := range behind {
		refs = append(refs, reading.Written.Ref())
	}
	return answer.Flag{Code: code, Level: level, Confirmed: true, Reason: reason.Reason{why}, Records: refs}
}

func where(readings []*group.Reading, fits func(*group.Reading) bool) []*group.Reading {
	var found []*group.Reading
	for _, reading := range readings {
		if fits(reading) {
			found = append(found, reading)
		}
	}
	return found
}
