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
	if (found.Swapped || found.Turned) && (field == compare.FirstName || field == compare.LastName) {
		filedField = compare.FirstName + compare.LastName - field
		if found.Turned {
			typedField = filedField
		}
	}
	return value(typedField, applicant, int(found.A)), value(filedField, onFile, int(found.B))
}

func value(field compare.Field, e *group.Reading, i int) string {
	switch field {
	case compare.TaxID:
		return record.MaskTaxID(e.Read.TaxID.Digits)
	case compare.BirthDate:
		return e.Read.Born.String()
	case compare.Company:
		return company(e, i)
	case compare.Email: // The mailbox is shown, since that is what was compared.
		return e.Read.Emails[i]
	case compare.Address:
		return written(e.Written.Addresses, e.Read.Addresses, i, func(v []record.Address) int { return len(read(record.Identity{Addresses: v}).Addresses) }).String()
	}
	if plain, isPlain := field.Plain(); isPlain {
		return written(*e.Written.List(plain), *e.Read.List(plain), i, func(values []string) int {
			var alone record.Identity
			*alone.List(plain) = values
			return len(*new(read(alone)).List(plain))
		})
	}
	name := written(e.Written.Names, e.Read.Names, i, func(v []record.Name) int { return len(readNames(e, v).Names) })
	return namePart(field, &name, &e.Read.Names[i])
}

// company finds a company as it was written, in its own column or else among the names.
func company(e *group.Reading, i int) string {
	yields := func(v []string) int { return len(read(record.Identity{Companies: v}).Companies) }
	inColumn := yields(e.Written.Companies)
	if i < inColumn {
		return written(e.Written.Companies, e.Read.Companies[:inColumn], i, yields)
	}
	return written(e.Written.Names, e.Read.Companies[inColumn:], i-inColumn, func(v []record.Name) int { return len(readNames(e, v).Companies) }).String()
}

func readNames(e *group.Reading, names []record.Name) normalise.Identity {
	return read(record.Identity{Names: names, BirthDate: e.Written.BirthDate})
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
	if column != "" && (field == compare.LastName || !strings.Contains(column, " ")) {
		return column
	}
	spelt := strings.FieldsFunc(written.String(), func(r rune) bool { return r == ' ' || r == ',' || r == '-' })
	shown := make([]string, len(parts))
	for i, word := range parts {
		shown[i] = words.Capital(word)
		if at := slices.IndexFunc(spelt, func(s string) bool { return strings.Join(normalise.Words(s), "") == word }); at >= 0 {
			shown[i] = spelt[at]
		}
	}
	return strings.Join(shown, " ")
}

// bestWritten picks the name to call a person by: the spelling that most of their records agree on, in its
// fullest form.
func bestWritten(c *group.Input, person *group.Person) string {
	// The closest records have the vote, or a customer with thousands would take seconds.
	const mostVoters = 64
	voters := person.Members[:min(len(person.Members), mostVoters)]
	best, most := "", -1
	for _, member := range person.Members {
		entry := c.Records[member.Record]
		title, votes := entry.Written.Title(), 0
		if len(entry.Read.Names) > 0 && len(person.Members) > 1 {
			name := &entry.Read.Names[0]
			votes = len(name.Given) + len(name.Middle) + len(name.Generation)
			for _, other := range voters {
				if names := c.Records[other.Record].Read.Names; len(names) > 0 {
					votes += agreement(name, &names[0])
				}
			}
		}
		if title != "" && votes > most {
			best, most = title, votes
		}
	}
	return best
}

// agreement on a surname outweighs any length. On a first name it counts for little, since that may be a nickname.
func agreement(a, b *normalise.Name) (votes int) {
	if slices.Equal(a.Family, b.Family) {
		votes += 100
	}
	if a.Given == b.Given {
		votes += 2
	}
	return votes
}
