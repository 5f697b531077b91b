package update

import (
	"reflect"
	"slices"
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// Whose says whether a row is about the holder of the record that has its ID.
type Whose uint8

const (
	// Unknown is for a row that has no name, birth date or tax ID to compare.
	Unknown Whose = iota
	// Holder allows for a correction, or a new surname.
	Holder
	// Doubtful is for a wholly different name, with nothing else to go by.
	Doubtful
	// Stranger is for a row in which two of the name, the birth date and the tax ID are someone else's.
	Stranger
)

// agreement is how one field of two identities compares.
type agreement uint8

const (
	missing agreement = iota
	agrees
	conflicts
)

func agreementOf(bothKnown, alike bool) agreement {
	switch {
	case !bothKnown:
		return missing
	case alike:
		return agrees
	}
	return conflicts
}

type comparison struct{ name, born, taxID agreement }

func compare(held, row *normalise.Identity) comparison {
	heldWords, rowWords := nameWords(held), nameWords(row)
	isShared := func(word string) bool { return slices.Contains(heldWords, word) }
	heldID, rowID := held.TaxID.Digits, row.TaxID.Digits
	return comparison{
		name:  agreementOf(len(heldWords) > 0 && len(rowWords) > 0, slices.ContainsFunc(rowWords, isShared)),
		born:  agreementOf(held.Born.Known() && row.Born.Known(), held.Born.Compare(row.Born) == 0),
		taxID: agreementOf(heldID != "" && rowID != "", strings.HasSuffix(heldID, rowID) || strings.HasSuffix(rowID, heldID)),
	}
}

func nameWords(id *normalise.Identity) (all []string) {
	for _, name := range id.Names {
		all = append(append(all, name.Given), name.Family...)
	}
	for _, company := range id.Companies {
		all = append(all, company.Words...)
	}
	return slices.DeleteFunc(all, func(word string) bool { return len(word) <= 1 })
}

// Judge says whose a row is. It is far looser than a check, since the bank has already said that the two are one.
func Judge(held, row *record.Identity) Whose {
	switch {
	case !saysWho(row) || !saysWho(held):
		return Unknown
	case isWrittenAlike(held, row):
		return Holder
	}
	c := compare(new(normalise.Of(held)), new(normalise.Of(row)))
	switch {
	case c == comparison{}:
		return Unknown
	case c.taxID == agrees:
		return Holder
	case c.taxID == conflicts && (c.born == conflicts || c.name == conflicts), c.born == conflicts && c.name == conflicts:
		return Stranger
	case c.name == conflicts && c.born != agrees:
		return Doubtful
	}
	return Holder
}

// MayBeCopy reports whether a row seems to be another source's record under the same ID, or an update to it.
func MayBeCopy(held, row *record.Identity) bool {
	if !saysWho(row) {
		return true
	}
	one, other := normalise.Of(held), normalise.Of(row)
	c := compare(&one, &other)
	hasSameName := c.name == agrees && reflect.DeepEqual(one.Names, other.Names) &&
		reflect.DeepEqual(one.Companies, other.Companies)
	return c.born != conflicts && (c.taxID == agrees || c.taxID == missing && hasSameName)
}

func saysWho(id *record.Identity) bool {
	return len(id.Names)+len(id.Companies) > 0 || id.BirthDate != "" || id.TaxID != ""
}

func isWrittenAlike(one, other *record.Identity) bool {
	return one.TaxID == other.TaxID && one.BirthDate == other.BirthDate &&
		slices.Equal(one.Names, other.Names) && slices.Equal(one.Companies, other.Companies)
}
