package evidence

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

// withoutRelatives returns an answer for an officer's print, which goes into the applicant's file. Whoever is only
// possibly the applicant may be their twin or spouse, so it says how well they agree and not what is on file.
func withoutRelatives(whole *answer.Answer, applicant *record.Identity) *answer.Answer {
	a, form := *whole, normalise.Of(applicant)
	a.Candidates, a.Flags = slices.Clone(a.Candidates), slices.Clone(a.Flags)
	var own []record.Ref
	for i := range a.Candidates {
		c := &a.Candidates[i]
		if c.Verdict != answer.Match {
			withhold(c)
			continue
		}
		c.Records = slices.Clone(c.Records)
		for j := range c.Records {
			own = append(own, c.Records[j].Ref())
			dropOtherHolders(&c.Records[j].Identity, &form)
		}
	}
	for i := range a.Flags {
		flag := &a.Flags[i]
		flag.Records = slices.DeleteFunc(slices.Clone(flag.Records), func(ref record.Ref) bool {
			return !slices.Contains(own, ref)
		})
		if len(flag.Records) < len(whole.Flags[i].Records) {
			flag.Reason = flag.Reason.Withheld()
		}
	}
	return &a
}

func withhold(c *answer.Candidate) {
	c.Withheld, c.Name, c.Records, c.Adjustments, c.Reason = true, "", nil, nil, c.Reason.Withheld()
	c.Fields = slices.Clone(c.Fields)
	for i, field := range c.Fields {
		c.Fields[i] = answer.Field{Field: field.Field, Applicant: field.Applicant, Level: field.Level}
	}
}

// dropOtherHolders removes a joint account's birth date and numbers, unless the birth date is the applicant's.
func dropOtherHolders(onFile *record.Identity, form *normalise.Identity) {
	read := normalise.Of(onFile)
	if len(read.JointHolders()) > 0 && compare.BirthDates(read.Born, form.Born) != compare.Same {
		onFile.BirthDate, onFile.TaxID, onFile.Documents = "", "", nil
	}
}
