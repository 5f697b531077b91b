package disclosure

import (
	"time"

	"namesake/app/rights/letter"
	"namesake/app/rights/looks"
	"namesake/app/rights/purpose"
	"namesake/matching/record"
)

var letterName = letter.Declare(letter.Kind{
	Name: "disclosure", About: "A consumer's file, its sources and who asked for it",
	Samples: []any{sample(), &File{}},
	Required: []letter.Requirement{
		{What: "the records", English: "4410-228"},
		{What: "the sources", English: "Juniper Savings"},
		{What: "who asked for the file", English: "Harbor Credit Union"},
		{What: "the consumer's statements", English: "I paid this in full"},
		{What: "the right to dispute", English: "dispute", Spanish: "disputar"},
		{What: "the notice of a freeze", English: "security freeze", Spanish: "congelamiento de seguridad"},
	},
})

func sample() *File {
	day := time.Date(2026, time.March, 9, 12, 0, 0, 0, time.UTC)
	const name, address, source = "Dana Whitlock", "418 Alder St, Boise, ID 83702", "Juniper Savings"
	return &File{
		Name: name, Address: address, Sources: []string{source},
		Records: []Record{{
			Source: source, ID: "R12", Shared: true, Trimmed: true,
			Values: Values{
				Names: name, Born: "1984-06-21", TaxID: "***-**-6408", Addresses: address, Account: "4410-228",
				Opened: "2019-02-11", Closed: "2025-08-04", Reason: "overdraft", Owed: "$212.40",
				Columns: []record.Column{{Name: "branch", Value: "Downtown"}},
			},
			Earlier: []Version{{Until: day, Values: Values{Owed: "$340"}}},
		}},
		Applications: []Application{
			{
				Day: "2026-03-09", Bank: "Prairie Bank", Values: Values{Born: "1984-06-21"},
				Unknown: []string{"phone"}, Outcome: "declined",
			},
		},
		Findings: []Finding{{At: day, Bank: "Prairie Bank", Impostor: true}},
		Disputes: []Dispute{
			{Source: source, ID: "R12", Received: "2026-03-16", State: "verified", Statement: "I paid this in full."},
		},
		Protections: []Protection{{Kind: "freeze", State: "standing", Placed: day}},
		Looks: []Look{
			{Day: "2026-03-09", Bank: "Harbor Credit Union", Purpose: purpose.AccountOpening, Kind: looks.Matched},
			{Day: "2026-03-16", Purpose: purpose.ConsumerRequest, Kind: looks.Opened},
		},
	}
}
