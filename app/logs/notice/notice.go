// Package notice is the log of what banks are told unasked: alerts, disputes, and what became of cases.
//
// To read the log, range over Store.Entries(ctx, store.Notices, cursor) and call [Of] on each entry.
package notice

import (
	"time"

	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// Kind says what happened.
type Kind string

// The kinds.
const (
	AlertRaised    Kind = "alert_raised"
	AlertWithdrawn Kind = "alert_withdrawn"
	CaseClosed     Kind = "case_closed"
	CaseReopened   Kind = "case_reopened"
	CaseWaiting    Kind = "case_waiting"
	// In a block's notices, Case is its ID.
	BlockPlaced    Kind = "block_placed"
	BlockRescinded Kind = "block_rescinded"
	// In a dispute's notices, Case is its ID, Code its state, and Reason what the consumer sent or what happened.
	DisputeOpened  Kind = "dispute_opened"
	DisputeUpdated Kind = "dispute_updated"
	DisputeClosed  Kind = "dispute_closed"
)

// Notice holds only what its bank may see.
type Notice struct {
	// ID comes from the log's entry.
	ID   string    `json:"notice_id"`
	At   time.Time `json:"at"`
	Kind Kind      `json:"kind"`
	// Bank is empty for a case that is no one bank's, such as a ring's. No member bank may be sent such a notice.
	Bank    string `json:"bank"`
	Case    string `json:"case_id"`
	Inquiry string `json:"inquiry_id,omitempty"`
	// Name is the applicant's or the customer's, as the bank gave it.
	Name    string         `json:"name"`
	Outcome answer.Outcome `json:"outcome,omitempty"`
	// Alert is the ID of the alert that opened the case, if one did. The fields below are that alert's,
	// though a referred customer's case has Records too.
	Alert   string       `json:"alert_id,omitempty"`
	Code    string       `json:"code,omitempty"`
	Level   answer.Risk  `json:"level,omitempty"`
	Records []record.Ref `json:"records,omitempty"`
	Reason  string       `json:"reason,omitempty"`
	// Due is the last day for the bank's answer to an open dispute, or that of a wait for more ID.
	Due string `json:"due,omitempty"`
	// Ask says what ID a waiting case needs.
	Ask string `json:"ask,omitempty"`
}

// Entry returns the notice as a new entry of the log.
func (n *Notice) Entry() store.LogEntry {
	body := stored.Encode(&stored.Notice{
		At: stored.TimeOf(n.At), Kind: string(n.Kind), Bank: n.Bank, Case: n.Case, Inquiry: n.Inquiry,
		Name: record.Masked(n.Name), Outcome: string(n.Outcome), Alert: n.Alert, Code: n.Code, Level: string(n.Level),
		Records: stored.RefsOf(n.Records), Reason: n.Reason, Due: n.Due, Ask: n.Ask,
	})
	return store.LogEntry{Log: store.Notices, ID: store.NewID(), Body: body}
}

// Of reads an entry of the log.
func Of(entry *store.LogEntry) (Notice, error) {
	var kept stored.Notice
	err := stored.Decode(entry.Body, &kept)
	return Notice{
		ID: entry.ID.String(), At: kept.At.Read(), Kind: Kind(kept.Kind), Bank: kept.Bank, Case: kept.Case,
		Inquiry: kept.Inquiry, Name: kept.Name, Outcome: answer.Outcome(kept.Outcome), Alert: kept.Alert, Code: kept.Code,
		Level: answer.Risk(kept.Level), Records: stored.ReadRefs(kept.Records), Reason: kept.Reason, Due: kept.Due,
		Ask: kept.Ask,
	}, err
}
