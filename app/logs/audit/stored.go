package audit

import (
	"namesake/app/logs/caller"
	"namesake/app/rights/purpose"
	"namesake/store"
	"namesake/store/stored"
)

func (e Event) encode() []byte {
	return stored.Encode(&stored.AuditEvent{
		At: stored.TimeOf(e.At), Caller: stored.Caller(e.Caller), Action: string(e.Action), Detail: e.Detail,
		Subject: e.Subject, Records: e.Records, Unfinished: e.Unfinished,
		Purpose: string(e.Purpose), Shown: stored.RefsOf(e.Shown), WithinBank: e.WithinBank,
	})
}

// EventOf reads an entry of the audit log.
func EventOf(entry *store.LogEntry) (Event, error) {
	var kept stored.AuditEvent
	err := stored.Decode(entry.Body, &kept)
	event := Event{
		At: kept.At.Read(), Caller: caller.Caller(kept.Caller), Action: Action(kept.Action), Detail: kept.Detail,
		Subject: kept.Subject, Records: kept.Records, Unfinished: kept.Unfinished,
		Purpose: purpose.Purpose(kept.Purpose), Shown: stored.ReadRefs(kept.Shown), WithinBank: kept.WithinBank,
	}
	if len(event.Records) > 0 {
		event.Detail = describeDeletion(event.Records)
	}
	return event, err
}
