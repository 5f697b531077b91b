package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/matching/words"
	"namesake/store"
)

const (
	usualPage   = 100
	longestPage = 5000
)

// Query chooses events. Its zero value asks for the latest of every kind.
type Query struct {
	Actions []Action  `json:"actions,omitempty"`
	User    string    `json:"user,omitempty"`
	Since   time.Time `json:"since,omitzero"`
	// Record, as SOURCE/RECORD_ID, keeps only the deletions of that record.
	Record string `json:"record,omitempty"`
	// Before is the Next of an earlier page.
	Before string `json:"before,omitempty"`
	// Limit is 100 by default, and at most 5,000.
	Limit int `json:"limit,omitempty"`
}

// Page is some events, the last recorded first.
type Page struct {
	Events []Event `json:"events"`
	// Next is empty on the last page.
	Next string `json:"next,omitempty"`
}

type placed struct {
	Event
	cursor store.Cursor
}

// reader answers a query for one caller.
type reader struct {
	Query
	// member says that the caller reads only the events of their own bank.
	member bool
	bank   string
}

// Read returns a page of the trail. A member bank gets only the events of its own users.
func Read(ctx context.Context, s *store.Store, query Query) (Page, error) {
	q := reader{Query: query, member: caller.IsWithinBank(ctx)}
	if q.member {
		who, err := caller.From(ctx)
		if err != nil {
			return Page{}, err
		}
		q.bank = who.Bank
	}
	limit := min(cmp.Or(max(q.Limit, 0), usualPage), longestPage)
	before := store.End
	if q.Before != "" {
		if err := before.UnmarshalText([]byte(q.Before)); err != nil {
			return Page{}, err
		}
	}
	var found []placed
	for _, log := range q.logs() {
		events, err := q.newest(ctx, s, log, before, limit+1)
		if err != nil {
			return Page{}, err
		}
		found = append(found, events...)
	}
	slices.SortFunc(found, func(a, b placed) int { return b.cursor.Compare(a.cursor) })
	page := Page{Events: make([]Event, min(limit, len(found)))}
	for i := range page.Events {
		page.Events[i] = found[i].Event
	}
	if len(found) > limit {
		page.Next = found[limit-1].cursor.String()
	}
	return page, nil
}

func (q *Query) wants(action Action) bool {
	return len(q.Actions) == 0 || slices.Contains(q.Actions, action)
}

func (q *Query) chooses(e *Event) bool {
	return q.wants(e.Action) && q.wantsUser(e.User) && (q.Record == "" || slices.Contains(e.Records, q.Record))
}

func (q *Query) logs() []store.Log {
	if q.wants(Check) && q.Record == "" {
		return []store.Log{store.Audit, store.Inquiries}
	}
	return []store.Log{store.Audit}
}

func (q *reader) newest(
	ctx context.Context, s *store.Store, log store.Log, before store.Cursor, limit int,
) (found []placed, _ error) {
	finishes := map[store.ID]bool{}
	for entry, err := range s.Newest(ctx, log, before) {
		if err != nil || len(found) == limit {
			return found, err
		}
		if entry.Recorded.Before(q.Since) {
			if entry.Cursor().Time().Before(q.Since) {
				break
			}
			continue // The machine's clock was slow, so earlier entries may be dated later.
		}
		event, err := q.eventOf(&entry)
		if err != nil {
			return nil, err
		}
		if event.Action == finished {
			finishes[entry.ID] = true
			continue
		}
		end := finishID(entry.ID)
		event.Unfinished = event.Unfinished && !finishes[end]
		delete(finishes, end)
		if q.member {
			event = event.forMember()
		}
		if !q.reaches(event.Caller) || !q.chooses(&event) {
			continue
		}
		if err := event.lookForFinish(ctx, s, end); err != nil {
			return nil, err
		}
		found = append(found, placed{event, entry.Cursor()})
	}
	return found, nil
}

// lookForFinish is for an event whose finish, if it has one, is on another page.
func (e *Event) lookForFinish(ctx context.Context, s *store.Store, id store.ID) error {
	if !e.Unfinished {
		return nil
	}
	finish, err := s.Entry(ctx, store.Audit, id)
	e.Unfinished = finish == nil
	if e.Unfinished {
		e.Detail = "Begun, but not known to have finished: " + e.Detail
	}
	return err
}

func (q *Query) wantsUser(user string) bool { return q.User == "" || strings.EqualFold(q.User, user) }

func (q *reader) eventOf(entry *store.LogEntry) (Event, error) {
	if entry.Log == store.Audit {
		return EventOf(entry)
	}
	// Most of a long log is other users', and is passed over by its summary.
	summary, err := inquiry.SummaryOf(entry)
	who := caller.Caller{User: summary.Officer, Bank: summary.Bank, Branch: summary.Branch}
	if err != nil || !q.wantsUser(who.User) || !q.reaches(who) {
		return Event{Caller: who}, err
	}
	in, err := inquiry.Of(entry)
	if err != nil {
		return Event{}, err
	}
	return Event{
		At: in.Recorded, Action: Check, Subject: in.ID, Purpose: in.Purpose, Caller: who, WithinBank: true,
		Detail: fmt.Sprintf("%s (%s): %s, risk %s", in.Name(), in.Kind, words.Phrase(in.Verdict), in.Risk),
	}, nil
}
