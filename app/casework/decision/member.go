package decision

import (
	"slices"

	"namesake/app/files/lists"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// holdsAt reports whether the decision counts in a bank's checks.
func (d *Decision) holdsAt(bank string) bool { return d.Bank == "" || d.Bank == bank }

// IsAboutOnly reports whether all the records that the decision concerns are a bank's.
func (d *Decision) IsAboutOnly(bank string) bool {
	return !slices.ContainsFunc(d.refs(), func(ref record.Ref) bool { return ref.Source != bank })
}

// ShownTo returns a decision on a bank's applicant or record as that bank's investigators see it. Of one that the
// consortium's staff made, they get the outcome, and neither the note nor anything of another bank's.
func (d *Decision) ShownTo(bank string) Decision {
	shown := Decision{
		DecisionSummary: answer.DecisionSummary{ID: d.ID, Ruling: d.Ruling, By: access.Staff, At: d.At},
		Matter:          Matter{Inquiry: d.Inquiry, Record: d.Record, Entry: d.Entry},
		Subject:         d.Subject, State: d.State, EndedAt: d.EndedAt,
	}
	if !d.isBetweenRecords() { // whose holds may be from any bank
		shown.Lifted = d.Lifted
	}
	if d.Ruling == answer.RuledDisputed && d.Record.Source == bank { // which an agent or the bank took down
		shown.By, shown.Statement = "the consumer", d.Statement
	}
	for _, ref := range d.Records {
		if ref.Source == bank {
			shown.Records = append(shown.Records, ref)
		}
	}
	if len(d.Records) > 0 {
		shown.Other = "someone on file"
	}
	if d.Entry != "" && !lists.IsPublicEntry(d.Entry) {
		shown.Entry = "(withheld)"
	}
	if d.EndedBy != "" {
		shown.EndedBy = access.Staff
	}
	if d.Bank == bank {
		shown.Bank, shown.By, shown.Note, shown.Other, shown.Case = d.Bank, d.By, d.Note, d.Other, d.Case
	}
	if d.EndedAtBank == bank {
		shown.EndedBy, shown.EndedAtBank = d.EndedBy, bank
	}
	return shown
}

// keepTo leaves of a decision what a bank may know, and reports whether anything is left.
func (c *current) keepTo(bank string) bool {
	isAnothers := func(ref record.Ref) bool { return ref.Source != bank }
	if c.Inquiry == "" && isAnothers(c.Record) {
		return false
	}
	hadRecords, entry := len(c.Records) > 0, c.Entry
	c.Decision, c.twins = c.ShownTo(bank), slices.DeleteFunc(c.twins, isAnothers)
	c.Entry = entry // which must still clear its hit
	c.records = slices.DeleteFunc(slices.Clone(c.records), func(r *record.Record) bool { return r.Source != bank })
	return !hadRecords || len(c.Records) > 0
}
