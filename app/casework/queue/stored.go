package queue

import (
	"strings"

	"namesake/app/casework/decision"
	"namesake/matching/answer"
	"namesake/matching/keys"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// Swap returns the write that stores the case, provided that nobody else has since it was read.
func (c *Case) Swap() store.Swap {
	body := stored.Encode(&stored.Case{
		Inquiry: c.Inquiry, Record: stored.Ref(c.Record), At: stored.TimeOf(c.At), Name: c.Name, Officer: c.Officer,
		Bank: c.Bank, Branch: c.Branch, Verdict: string(c.Verdict), Worst: string(c.Worst), Flags: c.Flags,
		Urgency: c.Urgency, Referred: c.Referred, State: string(c.State), Owner: c.Owner, Outcome: string(c.Outcome),
		History: stored.Each(c.History, storedEvent), Moves: c.Moves.Stored(),
		IsRing: c.IsRing, Ties: stored.Each(c.Ties, storedTie), Findings: stored.Each(c.Findings, stored.FindingOf),
		Alert: storedWarning(c.Alert), Escalated: c.Escalated, Due: c.Due, Wanted: (*stored.WantedID)(c.Wanted),
		Links: stored.Each(c.Links, storedLink), Attachments: stored.Each(c.Attachments, storedAttachment),
	})
	return store.Swap{Name: space + c.ID, Old: store.Version(c.Version), Body: body, Entries: c.notices}
}

func caseFrom(value store.Value) (*Case, error) {
	var kept stored.Case
	err := stored.Decode(value.Body, &kept)
	return &Case{
		ID: strings.TrimPrefix(value.Name, space), Version: int64(value.Version),
		Inquiry: kept.Inquiry, Record: record.Ref(kept.Record), At: kept.At.Read(), Name: kept.Name,
		Officer: kept.Officer, Bank: kept.Bank, Branch: kept.Branch, Verdict: answer.Verdict(kept.Verdict),
		Worst: answer.Risk(kept.Worst), Flags: kept.Flags, Urgency: kept.Urgency, Referred: kept.Referred,
		State: State(kept.State), Owner: kept.Owner, Outcome: answer.Outcome(kept.Outcome),
		History: stored.Each(kept.History, readEvent), Moves: decision.ReadMoves(kept.Moves),
		IsRing: kept.IsRing, Ties: stored.Each(kept.Ties, readTie),
		Findings: stored.Each(kept.Findings, (*stored.Finding).Read), Alert: readWarning(kept.Alert),
		Escalated: kept.Escalated, Due: kept.Due, Wanted: (*Wanted)(kept.Wanted),
		Links: stored.Each(kept.Links, readLink), Attachments: stored.Each(kept.Attachments, readAttachment),
	}, err
}

func storedEvent(e Event) stored.CaseEvent {
	return stored.CaseEvent{
		At: stored.TimeOf(e.At), By: e.By, Bank: e.Bank, Action: string(e.Action), Outcome: string(e.Outcome), Note: e.Note,
		To: e.To, ToMember: e.ToMember, Day: e.Day, File: e.File, Other: e.Other, ByMember: e.ByMember,
	}
}

func readEvent(e stored.CaseEvent) Event {
	return Event{
		At: e.At.Read(), By: e.By, Bank: e.Bank, Action: Action(e.Action), Outcome: answer.Outcome(e.Outcome), Note: e.Note,
		To: e.To, ToMember: e.ToMember, Day: e.Day, File: e.File, Other: e.Other, ByMember: e.ByMember,
	}
}

func storedLink(l Link) stored.CaseLink { return stored.CaseLink(l) }

func readLink(l stored.CaseLink) Link { return Link(l) }

func storedAttachment(a Attachment) stored.Attachment {
	return stored.Attachment{
		ID: a.ID, Name: a.Name, Size: a.Size, SHA256: a.SHA256, At: stored.TimeOf(a.At), By: a.By, ByMember: a.ByMember,
	}
}

func readAttachment(a stored.Attachment) Attachment {
	return Attachment{
		ID: a.ID, Name: a.Name, Size: a.Size, SHA256: a.SHA256, At: a.At.Read(), By: a.By, ByMember: a.ByMember,
	}
}

func storedTie(t Tie) stored.Tie {
	members := stored.Each(t.Members, func(m Member) stored.TiedApplication {
		return stored.TiedApplication{
			Inquiry: m.Inquiry, ApplicantID: m.ApplicantID, Case: m.Case, Name: m.Name, Bank: m.Bank, At: stored.TimeOf(m.At),
			Checked: stored.TimeOf(m.Checked),
		}
	})
	return stored.Tie{
		Value: stored.SearchKey{Kind: int(t.Value.Kind), A: t.Value.A, B: t.Value.B, C: t.Value.C}, Members: members,
	}
}

func readTie(t stored.Tie) Tie {
	members := stored.Each(t.Members, func(m stored.TiedApplication) Member {
		return Member{
			Inquiry: m.Inquiry, ApplicantID: m.ApplicantID, Case: m.Case, Name: m.Name, Bank: m.Bank, At: m.At.Read(),
			Checked: m.Checked.Read(),
		}
	})
	return Tie{Value: keys.Key{Kind: keys.Kind(t.Value.Kind), A: t.Value.A, B: t.Value.B, C: t.Value.C}, Members: members}
}

func storedWarning(w *Warning) *stored.Alert {
	if w == nil {
		return nil
	}
	return &stored.Alert{
		Code: w.Code, Level: string(w.Level), Records: stored.RefsOf(w.Records), Reason: w.Reason,
		Withdrawn: stored.TimeOf(w.Withdrawn), Detail: w.Grounds.Detail, Others: stored.RefsOf(w.Grounds.Records),
		Entry: w.Grounds.Entry, Load: w.Grounds.Load, Fraud: w.Grounds.Fraud, Case: w.Grounds.Case,
		Identity: w.Grounds.Identity, Dated: w.Grounds.Dated,
	}
}

func readWarning(a *stored.Alert) *Warning {
	if a == nil {
		return nil
	}
	return &Warning{
		Code: a.Code, Level: answer.Risk(a.Level), Records: stored.ReadRefs(a.Records), Reason: a.Reason,
		Withdrawn: a.Withdrawn.Read(), Grounds: Grounds{
			Detail: a.Detail, Records: stored.ReadRefs(a.Others), Entry: a.Entry, Load: a.Load, Fraud: a.Fraud, Case: a.Case,
			Identity: a.Identity, Dated: a.Dated,
		},
	}
}
