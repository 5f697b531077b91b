package export

import (
	"strings"

	"namesake/app/inquiry"
	"namesake/matching/record"
)

// maskRecord hides the tax ID, any ID that repeats it, and whatever looks like one in the columns that are only kept.
func maskRecord(r *record.Record) {
	maskIdentity(&r.Identity, &r.ID, &r.Account.ID)
	for i := range r.Other {
		r.Other[i].Value = record.Masked(r.Other[i].Value)
	}
}

func maskInquiry(in *inquiry.Inquiry) {
	for i := range in.Answer.Candidates {
		c := &in.Answer.Candidates[i]
		for j := range c.Records {
			maskRecord(&c.Records[j].Record)
		}
		for j := range c.Fields {
			if field := &c.Fields[j]; field.Field == "document" {
				field.Applicant, field.OnFile = record.Masked(field.Applicant), record.Masked(field.OnFile)
			}
		}
	}
	maskIdentity(&in.Applicant.Identity, &in.Applicant.ID, &in.Answer.ApplicantID)
}

// maskIdentity knows a repeat by its last four digits, since in an answer the tax ID is masked already.
func maskIdentity(id *record.Identity, others ...*string) {
	const shown, whole = 4, 9
	// A name or a birth date has no other use for nine digits.
	id.BirthDate = record.Masked(id.BirthDate)
	for i := range id.Names {
		id.Names[i].Full = record.Masked(id.Names[i].Full)
	}
	if id.TaxID = record.MaskTaxID(id.TaxID); !strings.ContainsAny(id.TaxID, "0123456789") {
		return
	}
	lastFour := id.TaxID[len(id.TaxID)-shown:]
	mask := func(other *string) {
		if len(*other) >= whole && strings.HasSuffix(*other, lastFour) && len(digitsOf(*other)) == whole {
			*other = id.TaxID
		}
	}
	for i := range id.Documents {
		mask(&id.Documents[i])
	}
	for i := range id.Phones {
		mask(&id.Phones[i])
	}
	for i := range id.Addresses {
		if line := &id.Addresses[i].Line; strings.Contains(*line, lastFour) {
			*line = record.Masked(*line)
		}
	}
	for _, other := range others {
		mask(other)
	}
}

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}
