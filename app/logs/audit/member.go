package audit

import "namesake/app/logs/caller"

// forMember returns what a member bank may read of its own user's event.
func (e Event) forMember() Event {
	if e.WithinBank {
		return e
	}
	return Event{
		At: e.At, Caller: e.Caller, Action: e.Action, Purpose: e.Purpose, Unfinished: e.Unfinished,
		Detail: "The detail is withheld, since it may concern another bank.",
	}
}

// reaches reports whether the reader may learn of what someone did.
func (q *reader) reaches(who caller.Caller) bool {
	return !q.member || who.Bank != "" && who.Bank == q.bank
}
