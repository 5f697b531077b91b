package recent

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/matching/keys"
	"namesake/store"
	"namesake/store/stored"
)

// Topic is that of the notes which list checks. Their keys depend on no scheme.
const Topic = "recent"

// Days is how long a check stays in the lists. After that only its ID finds it.
const Days = 90

const (
	life         = Days * 24 * time.Hour
	linesPerNote = 500
	// A span with more notes than this is read as its shorter spans, unless it is of the shortest kind.
	usualNotes, mostNotes = 128, 20_000
)

// spans are the lengths, in seconds, of the times under which a note is filed: about 24 days, 18 hours, half an hour
// and a minute. Notes come back in no order, so the newest are found by asking for ever shorter times.
var spans = []int64{1 << 21, 1 << 16, 1 << 11, 1 << 6}

// list names the checks of one user, or with no user of a whole bank. Those that came in batches are a list apart.
type list struct {
	bank, user string
	batches    bool
}

func (l list) key(span, start int64) keys.Key {
	when := strconv.FormatBool(l.batches) + "/" + strconv.FormatInt(span, 10) + "/" + strconv.FormatInt(start, 10)
	return keys.Key{Kind: keys.Subject, A: l.bank, B: l.user, C: when}
}

// Notes returns what lists some applications, given as their parties' inquiries, for their user and their bank.
func Notes(who caller.Caller, now time.Time, inBatch bool, checks [][]*inquiry.Inquiry) (notes []store.Note) {
	for some := range slices.Chunk(checks, linesPerNote) {
		at := now.Add(time.Duration(len(notes)) * time.Microsecond) // which keeps the notes' order
		lines := stored.Each(some, func(parties []*inquiry.Inquiry) stored.RecentCheck {
			return stored.RecentCheck{Inquiry: parties[0].ApplicationInquiry(), Words: wordsOf(parties)}
		})
		body := stored.Encode(&stored.RecentChecks{At: stored.TimeOf(at), Lines: lines})
		note := store.Note{Topic: Topic, Name: some[0][0].ID, Body: body, Expires: at.Add(life)}
		for _, span := range spans {
			start := at.Unix() / span * span
			own, banks := list{who.Bank, who.User, inBatch}, list{who.Bank, "", inBatch}
			note.Keys = append(note.Keys, own.key(span, start), banks.key(span, start))
		}
		notes = append(notes, note)
	}
	return notes
}

// walk reads the notes of some lists, newest first.
type walk struct {
	store *store.Store
	lists []list
	// until is the time, in seconds, after which no note is wanted.
	until int64
	// visit reports whether it wants more.
	visit func(*stored.RecentChecks) (more bool)
	// incomplete says that some minute had too many notes to read.
	incomplete bool
}

// between reads from one time back to another, by the first of some spans. It reports whether more are wanted.
func (w *walk) between(ctx context.Context, from, to int64, spans []int64) (more bool, err error) {
	span := spans[0]
	for start := min(to, w.until) / span * span; start+span > from; start -= span {
		more, err = w.within(ctx, start, spans)
		if !more || err != nil {
			return false, err
		}
	}
	return true, nil
}

func (w *walk) within(ctx context.Context, start int64, spans []int64) (more bool, _ error) {
	query := store.NoteQuery{Topic: Topic, Limit: usualNotes}
	if len(spans) == 1 {
		query.Limit = mostNotes
	}
	for _, l := range w.lists {
		query.Keys = append(query.Keys, l.key(spans[0], start))
	}
	notes, tooMany, err := w.store.FindNotes(ctx, query)
	if err != nil {
		return false, err
	}
	if tooMany && len(spans) > 1 {
		return w.between(ctx, start, start+spans[0]-1, spans[1:])
	}
	w.incomplete = w.incomplete || tooMany
	read := make([]stored.RecentChecks, len(notes))
	for i := range notes {
		if err := stored.Decode(notes[i].Body, &read[i]); err != nil {
			return false, err
		}
	}
	slices.SortFunc(read, func(a, b stored.RecentChecks) int {
		return cmp.Or(b.At.Read().Compare(a.At.Read()), strings.Compare(b.Lines[0].Inquiry, a.Lines[0].Inquiry))
	})
	for i := range read {
		if !w.visit(&read[i]) {
			return false, nil
		}
	}
	return true, nil
}
