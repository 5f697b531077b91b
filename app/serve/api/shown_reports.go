package api

import (
	"namesake/app/casework/decision"
	"namesake/app/files/export"
	"namesake/app/logs/audit"
	"namesake/app/people/register"
	"namesake/app/rights/dispute"
	"namesake/matching/answer"
)

// report is Shown for what a member bank's investigator or examiner reads outside the cases.
func (v view) report(result any) (any, error) {
	switch whole := result.(type) {
	case export.Result, string: // The text is a rule set.
		return whole, nil
	case audit.Page:
		return audit.Page{Events: each(whole.Events, v.auditEvent), Next: whole.Next}, nil
	case *register.Person:
		return &register.Person{Records: v.own(whole.Records)}, nil
	case decision.Decision:
		return decision.Decision{
			Matter:          decision.Matter{Inquiry: whole.Inquiry, Record: whole.Record, Records: v.own(whole.Records)},
			DecisionSummary: ruling(&whole), Subject: whole.Subject, State: whole.State, EndedAt: whole.EndedAt,
		}, nil
	case dispute.Opened:
		mark, err := Shown(v.Grant, whole.Mark)
		if err != nil {
			return nil, err
		}
		return dispute.Opened{Dispute: ownDispute(&whole.Dispute), Mark: mark.(decision.Decision)}, nil
	}
	return nil, ErrForbidden
}

func ruling(d *decision.Decision) answer.DecisionSummary {
	return answer.DecisionSummary{ID: d.ID, Ruling: d.Ruling, At: d.At}
}

// auditEvent is one of the bank's own users', since the desk lists no other.
func (v view) auditEvent(e *audit.Event) audit.Event {
	return audit.Event{
		At: e.At, Caller: e.Caller, Action: e.Action, Detail: e.Detail, Subject: e.Subject, Records: e.Records,
		Purpose: e.Purpose, Shown: v.own(e.Shown), Unfinished: e.Unfinished,
	}
}
