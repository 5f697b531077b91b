package adverse

import (
	"time"

	"namesake/app/rights/letter"
)

// values are all that a notice's template is given.
type values struct {
	Name, Address     string
	Bank, Branch      string
	Applied, Declined time.Time
	// Reference is the inquiry's ID.
	Reference string
}

var sample = values{
	Name: "Inés Ejemplo", Address: "12 Specimen Avenue, Anytown, WA 98000",
	Bank: "Sample Savings Bank", Branch: "Downtown",
	Applied:   time.Date(2027, time.March, 15, 0, 0, 0, 0, time.UTC),
	Declined:  time.Date(2027, time.March, 16, 0, 0, 0, 0, time.UTC),
	Reference: "0123456789abcdef0123456789abcdef",
}

var templateName = letter.Declare(letter.Kind{
	Name: "notice", About: "The adverse-action notice, from a bank to someone it declined",
	Samples: []any{sample, values{}},
	Required: []letter.Requirement{
		{What: "the applicant's name", English: sample.Name},
		{What: "the bank's action", English: "declin|denied|unable to open", Spanish: "deneg|rechaz|no podemos abrir"},
		{What: "that the agency did not decide", English: "did not make|played no part", Spanish: "no tomó|no participó"},
		{What: "that the agency cannot give the reasons", English: "reasons", Spanish: "razones|motivos"},
		{What: "the right to a free report", English: "free|no charge", Spanish: "gratuit|gratis|sin costo"},
		{What: "the time for asking for it", English: "60 days|sixty days", Spanish: "60 días|sesenta días"},
		{What: "the right to dispute the report", English: "dispute", Spanish: "disputar|impugnar"},
	},
})
