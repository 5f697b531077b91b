package audit

import "namesake/app/logs/caller"

// forMember returns what a member bank may read of its own user's event.
func (e Event) forMember() Event {
	shown := Event{At: e.At, Caller: e.Caller, Action: e.Action, Purpose: e.Purpose, Unfinished: e.Unfinished}
	switch {
	case !e.WithinBank:
		shown.Detail = "The detail is withheld, since it may concern another bank."
	case e.Action == Decision:
		// Its other side may be another bank's record, whoever made it.
		shown.Detail, shown.Subject = "Made or undid a decision. The file has the detail.", e.Subject
	default:
		shown.Detail, shown.Subject, shown.Records, shown.Shown = e.Detail, e.Subject, e.Records, e.Shown
	}
	return shown
}

// reaches reports whether the reader may learn of what someone did.
func (q *reader) reaches(who caller.Caller) bool {
	return !q.member || who.Bank != "" && who.Bank == q.bank
}
