package looks

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/rights/purpose"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
)

const entriesPerCommit = 1000

// CatchUp indexes what has been logged since it last ran on any desk. It keeps its progress if it is cut short.
func CatchUp(ctx context.Context, s *store.Store) error {
	if err := follow(ctx, s, store.Audit, notesOfEvent); err != nil {
		return err
	}
	return follow(ctx, s, store.Inquiries, notesOfCheck)
}

type indexer func(context.Context, *store.Store, *store.LogEntry) ([]store.Note, error)

func progressName(log store.Log) string { return "looks/" + string(log) }

func follow(ctx context.Context, s *store.Store, log store.Log, notesOf indexer) error {
	progress, _, err := store.Read[stored.LookProgress](ctx, s, progressName(log))
	if err != nil {
		return err
	}
	now, err := s.Now(ctx) // which a fast clock does not move
	if err != nil {
		return err
	}
	from := store.ReadCursor([]byte(progress.Cursor))
	if oldest := store.CursorAt(now.Time().Add(-life)); from.Compare(oldest) < 0 {
		from = oldest
	}
	var entries []store.LogEntry
	for {
		// Each batch is a read of its own, so that none is open during a commit.
		entries = entries[:0]
		for entry, err := range s.Entries(ctx, log, from) {
			if err != nil {
				return err
			}
			entries = append(entries, entry)
			if len(entries) == entriesPerCommit {
				break
			}
		}
		if err := index(ctx, s, entries, notesOf); err != nil || len(entries) < entriesPerCommit {
			return err
		}
		from = entries[len(entries)-1].Cursor()
	}
}

// index files some entries of one log. Filing an entry again changes nothing, so desks need not take turns.
func index(ctx context.Context, s *store.Store, entries []store.LogEntry, notesOf indexer) error {
	notes := make([][]store.Note, len(entries))
	err := parallel.Each(ctx, len(entries), func(ctx context.Context, i int) (err error) {
		notes[i], err = notesOf(ctx, s, &entries[i])
		return err
	})
	if err != nil {
		return err
	}
	// A cluster may store part of a write, so the progress comes in a later one.
	if _, err := s.Commit(ctx, store.Write{Notes: slices.Concat(notes...)}); err != nil {
		return err
	}
	for _, entry := range slices.Backward(entries) {
		if cursor := entry.Cursor(); entry.Settled {
			progress := stored.LookProgress{Cursor: stored.Bytes(cursor[:])}
			_, err := s.Swap(ctx, progressName(entry.Log), store.AnyVersion, stored.Encode(&progress))
			return err
		}
	}
	return nil
}

func notesOfCheck(_ context.Context, _ *store.Store, entry *store.LogEntry) ([]store.Note, error) {
	in, err := inquiry.Of(entry)
	if err != nil {
		return nil, err
	}
	look := Look{At: in.Recorded, Bank: in.Bank, Purpose: in.Purpose, Kind: Practice, Inquiry: in.ID}
	shown := in.Answer.PossibleRecords()
	if in.Kind == inquiry.Practice {
		return look.notes(entry, shown), nil
	}
	matched := 0
	if people := in.Answer.Candidates; len(people) > 0 && people[0].Verdict == answer.Match {
		matched = len(people[0].Records)
	}
	sure, unsure := look, look
	sure.Kind, unsure.Kind = Matched, Possible
	return append(sure.notes(entry, shown[:matched]), unsure.notes(entry, shown[matched:])...), nil
}

var showingActions = []audit.Action{audit.Search, audit.View, audit.Reveal, audit.Export}

func notesOfEvent(ctx context.Context, s *store.Store, entry *store.LogEntry) ([]store.Note, error) {
	event, err := audit.EventOf(entry)
	if err != nil || !slices.Contains(showingActions, event.Action) {
		return nil, err
	}
	look := Look{At: entry.Recorded, Bank: event.Bank, Purpose: event.Purpose, Kind: Opened}
	if len(event.Shown) > 0 || event.Subject == "" {
		return look.notes(entry, event.Shown), nil
	}
	// It names only a check, as does every event from before events named records.
	in, err := inquiry.Get(ctx, s, event.Subject)
	if errors.Is(err, inquiry.ErrUnknown) {
		return nil, nil
	}
	if err == nil {
		in, err = inquiry.Whole(ctx, s, in)
	}
	if err != nil {
		return nil, err
	}
	var shown []record.Ref
	for _, party := range in.Answer.EachParty() {
		shown = append(shown, party.PossibleRecords()...)
	}
	look.Purpose, look.Inquiry = cmp.Or(event.Purpose, PurposeOfReading(in, event.Bank)), event.Subject
	return look.notes(entry, shown), nil
}

// PurposeOfReading returns why someone of a bank reads a check again. Only an investigator reads another bank's.
func PurposeOfReading(in *inquiry.Inquiry, bank string) purpose.Purpose {
	if bank == in.Bank {
		return in.Purpose
	}
	return purpose.FraudInvestigation
}
