// Package record holds what a bank sent or an officer typed, exactly as it was written.
// Reading those values is the job of package normalise, so a better normalizer improves old records.
package record

import (
	"cmp"
	"strings"
)

// Record is one row of a bank's file: who it is about, and their account.
type Record struct {
	Source string `json:"source"`
	// ID may be empty, in which case the whole row identifies the record.
	ID string `json:"record_id"`
	Identity
	Account Account `json:"account,omitzero"`
	// Alert is fraud_alert, freeze or deceased.
	Alert string `json:"alert,omitempty"`
	// Expires is the first day on which the record no longer counts.
	Expires string `json:"expires,omitempty"`
	// Other holds the columns that matching does not use, in the file's order.
	Other []Column `json:"other,omitempty"`
}

// Account is the history of the account that a record belongs to.
type Account struct {
	ID            string `json:"account_id,omitempty"`
	Type          string `json:"account_type,omitempty"`
	Opened        string `json:"opened,omitempty"`
	Closed        string `json:"closed,omitempty"`
	Status        string `json:"status,omitempty"`
	ClosureReason string `json:"closure_reason,omitempty"`
	AmountOwed    string `json:"amount_owed,omitempty"`
}

// Column is a value under its heading.
type Column struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// NotRead ends the name of a kept column that may carry risk, so that whoever reads the record is told.
const NotRead = " (not read)"

// UnreadHeading returns the column's heading in its file, and whether it is marked NotRead.
func (c Column) UnreadHeading() (heading string, unread bool) {
	return strings.CutSuffix(c.Name, NotRead)
}

// Ref names a record the way its bank does.
type Ref struct {
	Source string `json:"source"`
	ID     string `json:"record_id"`
}

// Ref returns the record's source and ID.
func (r *Record) Ref() Ref { return Ref{r.Source, r.ID} }

// Clone returns a copy that does not keep the rest of its record in memory.
func (r Ref) Clone() Ref { return Ref{strings.Clone(r.Source), strings.Clone(r.ID)} }

// Compare orders references by source, and then by ID.
func (r Ref) Compare(other Ref) int {
	return cmp.Or(strings.Compare(r.Source, other.Source), strings.Compare(r.ID, other.ID))
}

// String returns SOURCE/RECORD_ID.
func (r Ref) String() string { return r.Source + "/" + r.ID }

// Problem is a value that could not be read and so counts as unknown.
// The cause never quotes the value, so it is safe to log.
type Problem struct {
	Column string `json:"column"`
	Cause  string `json:"cause"`
}
