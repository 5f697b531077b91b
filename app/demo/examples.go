package demo

import "namesake/matching/record"

// Example is an applicant whose story the demo store tells.
type Example struct {
	Title string
	// Story says what is on file, and so what to look for in the answer.
	Story     string
	Applicant record.Applicant
}

// Examples returns the stories, the simplest to follow first.
func Examples() []Example {
	return []Example{{
		Title: "A nickname and a move",
		Story: "Bob has moved since an account in the name of Robert was closed for fraud.",
		Applicant: record.Applicant{Identity: record.Identity{
			Names: []record.Name{{Full: "Bob Halloran"}}, BirthDate: "1984-03-12", TaxID: "531-48-2207",
		}},
	}}
}
