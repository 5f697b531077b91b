package api

import (
	"namesake/app/casework/decision"
	"namesake/app/files/export"
	"namesake/app/logs/audit"
	"namesake/app/people/register"
	"namesake/app/rights/dispute"
)

// report is Shown for what a member bank's investigator or examiner reads outside the cases.
func (v view) report(result any) (any, error) {
	switch whole := result.(type) {
	case export.Result:
		return whole, nil
	case audit.Page:
		return audit.Page{Events: each(whole.Events, v.auditEvent), Next: whole.Next}, nil
	case *register.Person:
		return &register.Person{Records: v.own(whole.Records)}, nil
	case decision.Decision: // One that the consortium's staff made, on the bank's own applicant or record.
		return whole.ShownTo(v.Bank), nil
	case dispute.Opened:
		return dispute.Opened{Dispute: ownDispute(&whole.Dispute), Mark: whole.Mark.ShownTo(v.Bank)}, nil
	}
	return nil, ErrForbidden
}

// auditEvent is one of the bank's own users', since the desk lists no other.
func (v view) auditEvent(e *audit.Event) audit.Event {
	return audit.Event{
		At: e.At, Caller: e.Caller, Action: e.Action, Detail: e.Detail, Subject: e.Subject, Records: e.Records,
		Purpose: e.Purpose, Shown: v.own(e.Shown), Unfinished: e.Unfinished,
	}
}
