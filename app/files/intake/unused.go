package intake

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hbollon/go-edlib"

	"namesake/matching/record"
)

// An applicant is not fully checked while a column that says who someone is goes unused.

var (
	// identityWords in a heading speak of who someone is, or of another party to the account.
	identityWords = strings.Fields("name names nm surname forename alias aka dba dob birth birthdate birthday born " +
		"ssn tin ein itin taxid taxpayer social passport license licence phone telephone tel mobile cell email " +
		"address addr street spouse joint coapplicant coborrower coowner cosigner signer signatory owner holder " +
		"trustee beneficiary guardian custodian")
	// otherSubjects make a heading about something that is no party, or a fact about a value and not the value.
	otherSubjects = strings.Fields("bank branch officer teller banker product plan campaign channel employer " +
		"school file user username device browser ip mac web mother mothers place country type verified " +
		"verification status consent opt optin years months count percent pct expiry expiration expires " +
		"issued issuer carrier")
	// spellings are the headings that a slip of one letter would leave unread.
	spellings = strings.Fields("name firstname lastname company address phone email document taxid " +
		"birthdate dateofbirth")
)

var headingWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\p{Lu}+\p{Ll}*|\p{Ll}+`) })

// identityValue is an email address, a phone number, or a tax ID as it is kept.
var identityValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\w@[\w-]+\.\w|\b\d{3}\)?[-. ]\d{3}[-.]\d{4}\b|\*\*\*-\*\*-\d{4}`)
})

// Applicant returns one of the file's rows as an applicant, with whatever in it seems to identify someone and could
// not be used. A column that the user chose to set aside does not count. A refused row has nothing to check by, but
// must be checked with the rest of its application, so that that is not clear.
func (r *Reader) Applicant(row *Row) record.Applicant {
	if row.Refusal != "" {
		return row.standIn()
	}
	applicant := row.Applicant()
	for _, problem := range row.Problems {
		if fields[recognise(problem.Column).field].Group == Identity {
			applicant.Unused = append(applicant.Unused, problem)
		}
	}
	unchosen := slices.DeleteFunc(slices.Clone(row.Record.Other), func(column record.Column) bool {
		_, chosen := r.headings.chosen[choiceKey(column.Name)]
		return chosen
	})
	applicant.Unused = append(applicant.Unused, UnusedIdentity(unchosen)...)
	return applicant
}

// UnusedIdentity picks, from the columns that were not matched on, those that seem to identify someone.
func UnusedIdentity(other []record.Column) []record.Problem {
	var unused []record.Problem
	for _, column := range other {
		if seemsToIdentify(column) && recognise(column.Name).field == kept {
			unused = append(unused, record.Problem{
				Column: record.Masked(column.Name), Cause: "seems to identify someone, but was not used",
			})
		}
	}
	return unused
}

func seemsToIdentify(column record.Column) bool {
	if value := Fold(column.Value); slices.Contains(yeses, value) || slices.Contains(noes, value) {
		return false
	}
	named := false
	for _, word := range headingWord().FindAllString(column.Name, -1) {
		word = strings.ToLower(word)
		if slices.Contains(otherSubjects, word) {
			return false
		}
		named = named || isIdentityWord(word)
	}
	heading := Fold(column.Name)
	return named || isIdentityWord(heading) || isMisspelled(heading) || identityValue().MatchString(column.Value)
}

// isIdentityWord also finds the longer words at the end of a heading that is run together, as in SPOUSENAME.
func isIdentityWord(word string) bool {
	return slices.ContainsFunc(identityWords, func(known string) bool {
		before, found := strings.CutSuffix(word, known)
		return found && (before == "" || len(known) > len("tin") && !slices.Contains(otherSubjects, before))
	})
}

func isMisspelled(heading string) bool {
	return slices.ContainsFunc(spellings, func(known string) bool {
		alike := heading != "" && heading[0] == known[0] && max(len(heading)-len(known), len(known)-len(heading)) <= 1
		return alike && edlib.OSADamerauLevenshteinDistance(heading, known) <= 1
	})
}
