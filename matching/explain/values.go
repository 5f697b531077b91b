package explain

import (
	"slices"
	"strings"

	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

// sideBySide returns the two values behind a finding, as they were written.
func sideBySide(field compare.Field, found *compare.Finding, applicant, onFile *group.Reading) (typed, filed string) {
	if found.Level == compare.PersonAndCompany {
		return applicant.Written.Title(), onFile.Written.Title()
	}
	typedField, filedField := field, field
	isEnd := field == compare.FirstName || field == compare.LastName
	if isEnd && found.TurnedA {
		typedField = otherEnd(field)
	}
	if isEnd && found.TurnedB {
		filedField = otherEnd(field)
	}
	if found.Level == compare.ByMiddleName {
		return givenNames(applicant, int(found.A)), givenNames(onFile, int(found.B))
	}
	return value(typedField, applicant, int(found.A)), value(filedField, onFile, int(found.B))
}

func givenNames(r *group.Reading, i int) string {
	return words.JoinWith(" ", value(compare.FirstName, r, i), value(compare.MiddleName, r, i))
}

// otherEnd returns the last name for the first, and the first for the last.
func otherEnd(field compare.Field) compare.Field {
	if field == compare.FirstName {
		return compare.LastName
	}
	return compare.FirstName
}

func value(field compare.Field, r *group.Reading, i int) string {
	switch field {
	case compare.TaxID:
		return record.MaskTaxID(r.Read.TaxID.Digits)
	case compare.BirthDate:
		return r.Read.Born.String()
	case compare.Company:
		return company(r, i)
	case compare.Email: // The mailbox is shown, since that is what was compared.
		return r.Read.Emails[i]
	case compare.Address:
		yields := func(v []record.Address) int { return len(read(record.Identity{Addresses: v}).Addresses) }
		return written(r.Written.Addresses, r.Read.Addresses, i, yields).String()
	}
	if plain, isPlain := field.Plain(); isPlain {
		return written(*r.Written.List(plain), *r.Read.List(plain), i, func(values []string) int {
			var alone record.Identity
			*alone.List(plain) = values
			return len(*new(read(alone)).List(plain))
		})
	}
	name := written(r.Written.Names, r.Read.Names, i, func(v []record.Name) int { return len(readNames(r, v).Names) })
	return namePart(field, &name, &r.Read.Names[i])
}

// company finds a company as it was written, in its own column or else among the names.
func company(r *group.Reading, i int) string {
	if len(r.Read.Companies) == 0 { // It is a name of unknown kind.
		return r.Written.Title()
	}
	yields := func(v []string) int { return len(read(record.Identity{Companies: v}).Companies) }
	inColumn := yields(r.Written.Companies)
	if i < inColumn {
		return written(r.Written.Companies, r.Read.Companies[:inColumn], i, yields)
	}
	namesYield := func(v []record.Name) int { return len(readNames(r, v).Companies) }
	return written(r.Written.Names, r.Read.Companies[inColumn:], i-inColumn, namesYield).String()
}

func readNames(r *group.Reading, names []record.Name) normalise.Identity {
	return read(record.Identity{Names: names, BirthDate: r.Written.BirthDate})
}

func read(id record.Identity) normalise.Identity { return normalise.Of(&id) }

// written finds the value that became the i-th of those known. Reading drops the unknown and the
// repeated, so where any were dropped it counts how many each longer run of the values yields.
func written[Written, Known any](values []Written, known []Known, i int, yields func([]Written) int) Written {
	if len(values) == len(known) {
		return values[i]
	}
	for n := 1; n < len(values); n++ {
		if yields(values[:n]) > i {
			return values[n-1]
		}
	}
	return values[len(values)-1]
}

func namePart(field compare.Field, written *record.Name, known *normalise.Name) string {
	column, parts := written.First, []string{known.Given}
	switch field {
	case compare.MiddleName:
		column, parts = written.Middle, known.Middle
	case compare.LastName:
		column, parts = written.Last, known.Family
	case compare.Suffix:
		if len(known.Generation) == 2 && known.Generation[1] == 'r' {
			return words.Capital(known.Generation)
		}
		return strings.ToUpper(known.Generation)
	}
	isOwn := !known.Bracketed && !known.Joint
	if column != "" && isOwn && (field == compare.LastName || !strings.Contains(column, " ")) {
		return column
	}
	spelt := strings.FieldsFunc(written.String(), func(r rune) bool { return strings.ContainsRune(` ,-()"`, r) })
	shown := make([]string, len(parts))
	for i, word := range parts {
		shown[i] = words.Capital(word)
		readsAsWord := func(s string) bool { return strings.Join(normalise.Words(s), "") == word }
		if at := slices.IndexFunc(spelt, readsAsWord); at >= 0 {
			shown[i] = spelt[at]
		}
	}
	return strings.Join(shown, " ")
}
