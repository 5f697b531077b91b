package queue

import (
	"slices"
	"time"

	"namesake/matching/fraud"
	"namesake/matching/keys"
	"namesake/matching/record"
)

// Tie is a value that joins some applications to a fraud. Rings are worked out from the ties of all cases.
type Tie struct {
	// Value is as in fraud.Tie.
	Value   keys.Key
	Members []Member
}

// Member is an application in a tie.
type Member struct {
	Inquiry     string    `json:"inquiry_id"`
	ApplicantID string    `json:"applicant_id"`
	Name        string    `json:"name"`
	Bank        string    `json:"bank,omitempty"`
	At          time.Time `json:"at"`
	// Checked orders the rows of a file that gives no times.
	Checked time.Time `json:"-"`
	// Case is the ID of the application's own case, if it has one.
	Case string `json:"case_id,omitempty"`
}

// TiesOf returns ties as a case keeps them. The members with cases of their own are in the ring already, so the last
// few are enough to join this case to it, and a long ring's cases stay small.
func TiesOf(ties []fraud.Tie) (kept []Tie) {
	const mostWithCases = 16
	for _, tie := range ties {
		var members []Member
		latestFirst := slices.SortedFunc(slices.Values(tie.Applications), func(a, b *fraud.Application) int {
			return b.Compare(&a.Occasion)
		})
		for i, a := range latestFirst {
			if a.Case == "" || i < mostWithCases {
				members = append(members, Member{
					Inquiry: a.Inquiry, ApplicantID: a.ApplicantID, Name: record.Masked(a.Identity.Title()), Bank: a.Bank,
					At: a.At, Checked: a.Checked, Case: a.Case,
				})
			}
		}
		kept = append(kept, Tie{tie.Value, members})
	}
	return kept
}

// TiedInquiries returns the IDs of the applications in the case's ties, each once.
func (c *Case) TiedInquiries() (ids []string) {
	for _, tie := range c.Ties {
		for _, m := range tie.Members {
			ids = append(ids, m.Inquiry)
		}
	}
	slices.Sort(ids)
	return slices.Compact(slices.DeleteFunc(ids, func(id string) bool { return id == "" }))
}

// MayOwnSharedNumber reports whether an application is in a ring only because others gave its ID number after it.
// Its applicant may be the number's owner, whom no record names.
func (c *Case) MayOwnSharedNumber(inquiryID string) bool {
	return !slices.ContainsFunc(c.Ties, func(tie Tie) bool {
		place := slices.IndexFunc(tie.Members, func(m Member) bool { return m.Inquiry == inquiryID })
		return place > 0 || place == 0 && (!tie.Value.Kind.IsIDNumber() || tie.Members[0].Case != "")
	})
}
