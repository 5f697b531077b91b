package guess

import (
	"context"
	"crypto/sha256"
	"errors"
	"strings"
	"time"

	"namesake/app/casework/queue"
	"namesake/matching/answer"
	"namesake/matching/keys"
	"namesake/store"
	"namesake/store/stored"
)

// Topic is that of the notes that hold tries and holds. No key scheme changes their keys.
const Topic = "guesses"

const (
	tryPrefix  = "try/"
	holdPrefix = "hold/"
	// remembered is how long a try counts, and a hold lasts.
	remembered = 24 * time.Hour
	// mostTries against one target is far more forms than anyone types, though each of their values is within its limit.
	mostTries = 200
)

// history is what a bank has tried against some targets, and the holds that came of it.
type history struct {
	tries []*Try
	holds []*Hold
	// cleared is the case of the last hold that an investigator cleared. Earlier tries no longer count.
	cleared string
	// tooLong says that there were more than mostTries.
	tooLong bool
}

func keyOf(bank, target string) keys.Key { return keys.Key{Kind: keys.Subject, A: bank, B: target} }

func (t *Try) keys(bank string) []keys.Key {
	under := make([]keys.Key, len(t.Targets))
	for i, target := range t.Targets {
		under[i] = keyOf(bank, target.ID)
	}
	return under
}

// name is the same for a user's tries of the same values, so that checking a form again stores nothing more.
func (t *Try) name(bank string) string {
	sum := sha256.Sum256(stored.Encode([]any{bank, t.User, t.stored().Values}))
	return tryPrefix + string(sum[:16])
}

func (t *Try) note(bank string) store.Note {
	return store.Note{
		Topic: Topic, Name: t.name(bank), Keys: t.keys(bank), Body: stored.Encode(t.stored()), Expires: t.At.Add(remembered),
	}
}

func (h *Hold) note(bank string) store.Note {
	under := make([]keys.Key, len(h.Targets))
	for i, target := range h.Targets {
		under[i] = keyOf(bank, target)
	}
	return store.Note{
		Topic: Topic, Name: holdPrefix + store.NewID().String(), Keys: under, Body: stored.Encode(h.stored()),
		Expires: h.At.Add(remembered),
	}
}

// readHistory returns what the store remembers of a try's targets.
func readHistory(ctx context.Context, s *store.Store, bank string, try *Try) (history, error) {
	if len(try.Targets) == 0 {
		return history{}, nil
	}
	notes, tooLong, err := s.FindNotes(ctx, store.NoteQuery{Topic: Topic, Keys: try.keys(bank), Limit: mostTries})
	if err != nil {
		return history{}, err
	}
	found := history{tooLong: tooLong}
	for _, note := range notes {
		if strings.HasPrefix(note.Name, holdPrefix) {
			var kept stored.Hold
			err = stored.Decode(note.Body, &kept)
			found.holds = append(found.holds, readHold(&kept))
		} else {
			var kept stored.Try
			err = stored.Decode(note.Body, &kept)
			found.tries = append(found.tries, readTry(&kept))
		}
		if err != nil {
			return history{}, err
		}
	}
	return found.withoutCleared(ctx, s)
}

// withoutCleared drops each hold whose case an investigator has cleared, and the tries that led to it.
func (h history) withoutCleared(ctx context.Context, s *store.Store) (history, error) {
	var standing []*Hold
	var clearedUpTo time.Time
	for _, hold := range h.holds {
		c, err := queue.Get(ctx, s, hold.Case)
		if err != nil && !errors.Is(err, queue.ErrUnknown) {
			return history{}, err
		}
		switch {
		case err != nil || c.Outcome != answer.Cleared:
			standing = append(standing, hold)
		case hold.At.After(clearedUpTo):
			clearedUpTo, h.cleared = hold.At, hold.Case
		}
	}
	h.holds = standing
	h.tries = where(h.tries, func(try *Try) bool { return try.At.After(clearedUpTo) })
	return h, nil
}
