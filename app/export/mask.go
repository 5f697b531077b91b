package export

import (
	"strings"

	"namesake/app/inquiry"
	"namesake/app/links"
	"namesake/matching/record"
)

// maskRecord hides the tax ID, whatever looks like one in the columns that are only kept, and any ID that repeats it.
func maskRecord(r *record.Record) {
	maskIdentity(&r.Identity, &r.ID, &r.Account.ID)
	for i := range r.Other {
		r.Other[i].Value = links.Masked(r.Other[i].Value)
	}
}

func maskInquiry(in *inquiry.Inquiry) {
	ids := []*string{&in.Applicant.ID, &in.Answer.ApplicantID}
	for i := range in.Answer.Candidates {
		c := &in.Answer.Candidates[i]
		for j := range c.Fields {
			ids = append(ids, &c.Fields[j].Applicant, &c.Fields[j].OnFile)
		}
		for j := range c.Records {
			maskRecord(&c.Records[j].Record)
		}
	}
	maskIdentity(&in.Applicant.Identity, ids...)
}

func maskIdentity(id *record.Identity, others ...*string) {
	const shown = 4
	whole := digitsOf(id.TaxID)
	id.TaxID = record.MaskTaxID(id.TaxID)
	if len(whole) <= shown {
		return
	}
	for i := range id.Documents {
		others = append(others, &id.Documents[i])
	}
	for _, other := range others {
		if len(*other) >= len(whole) && digitsOf(*other) == whole {
			*other = id.TaxID
		}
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
