package store

import (
	"context"
	"fmt"
	"slices"
	"time"

	"namesake/matching/keys"
	"namesake/store/stored"
)

// Note is a small thing that is found by search keys. All of it is sealed or hashed.
type Note struct {
	// Topic keeps one feature's notes apart from another's.
	Topic string
	// Name identifies the note within its topic.
	Name string
	// Keys are written, but not read back. Under a new key scheme, Options.NoteKeys works them out again.
	Keys []keys.Key
	// Body is empty to remove the note.
	Body []byte
	// Expires is when the note is forgotten. Zero means never.
	Expires time.Time
}

func (s *sealer) noteKey(topic, name string) Key { return s.veil.hide(s.key("note", topic, name)) }

func (s *Store) sealNote(note *Note) (Item, error) {
	return s.sealNoteUnder(note, s.sealer.termsUnder(note.Topic, note.Keys))
}

// sealNoteUnder puts the terms inside, since unlike a record's they may depend on more than the item holds.
func (s *Store) sealNoteUnder(note *Note, terms []Term) (Item, error) {
	key := s.sealer.noteKey(note.Topic, note.Name)
	item := Item{Key: key}
	if len(note.Body) == 0 {
		return item, nil
	}
	slices.Sort(terms)
	terms = slices.Compact(terms)
	item.Terms = s.sealer.veil.hideDistinct(terms)
	plain := stored.Encode(&stored.Note{
		Topic: note.Topic, Name: stored.Bytes(note.Name), Terms: stored.PackTerms(terms), Body: note.Body,
	})
	if len(plain) > MaxItemBytes {
		return item, fmt.Errorf("a note of %d bytes is %w", len(plain), ErrTooLarge)
	}
	item.Sealed = s.sealer.seal(make([]byte, 0, len(plain)+sealOverhead), &key, plain)
	if !note.Expires.IsZero() {
		item.Expires = unixExpiry(note.Expires)
	}
	return item, nil
}

func decodeNote(plain []byte) (Note, []Term, error) {
	var kept stored.Note
	err := stored.Decode(plain, &kept)
	return Note{Topic: kept.Topic, Name: string(kept.Name), Body: kept.Body}, stored.UnpackTerms[Term](kept.Terms), err
}

func (s *Store) openNote(item *Item) (Note, []Term, error) {
	plain, err := s.sealer.open(nil, &item.Key, item.Sealed)
	if err != nil {
		return Note{}, nil, err
	}
	note, terms, err := decodeNote(plain)
	if item.Expires != 0 {
		note.Expires = time.Unix(int64(item.Expires), 0)
	}
	return note, terms, err
}

// OpenNotes returns the live notes among some items.
func (s *Store) OpenNotes(items []Item) ([]Note, error) {
	return s.openNotes(items, func(*Note, []Term) bool { return true })
}

// openNotes returns the live notes that are chosen, given each and its terms.
func (s *Store) openNotes(items []Item, chosen func(*Note, []Term) bool) ([]Note, error) {
	var notes []Note
	now := time.Now()
	for i := range items {
		item := &items[i]
		if !item.Live(now) {
			continue
		}
		note, terms, err := s.openNote(item)
		if err != nil {
			return nil, err
		}
		if chosen(&note, terms) {
			notes = append(notes, note)
		}
	}
	return notes, nil
}

// NotesNamed returns those of some notes of a topic that are there, in order.
func (s *Store) NotesNamed(ctx context.Context, topic string, names []string) ([]Note, error) {
	wanted := make([]Key, len(names))
	for i, name := range names {
		wanted[i] = s.sealer.noteKey(topic, name)
	}
	items, err := s.backend.Get(ctx, Notes, wanted)
	if err != nil {
		return nil, err
	}
	return s.OpenNotes(items)
}

// NoteQuery asks for the notes of a topic that have any of some keys.
type NoteQuery struct {
	Topic string
	// One of the Keys that has more than Limit notes gives only that many, and the caller is told.
	Keys  []keys.Key
	Limit int
	// Each of the Sampled keys gives any SampleSize of its notes, which is no more than Limit.
	Sampled    []keys.Key
	SampleSize int
	// Except names notes to leave out.
	Except []string
}

// FindNotes returns the notes that a query asks for, each once and in no order, and whether there are more.
func (s *Store) FindNotes(ctx context.Context, query NoteQuery) (notes []Note, more bool, err error) {
	topic := query.Topic
	view, err := s.backend.View(ctx, Notes)
	if err != nil {
		return nil, false, err
	}
	defer func() { _ = view.Close() }()
	terms := s.sealer.termsUnder(topic, slices.Concat(query.Keys, query.Sampled))
	postings, err := view.Find(ctx, s.sealer.veil.hideTerms(terms), query.Limit)
	if err != nil {
		return nil, false, err
	}
	var handles []Handle
	for _, posting := range postings[:len(query.Keys)] {
		handles = append(handles, posting.Handles...)
		more = more || posting.OverLimit
	}
	for _, posting := range postings[len(query.Keys):] {
		// Handles may be in the order of writing, and a sample needs the new as well as the old.
		all, taken := len(posting.Handles), min(len(posting.Handles), query.SampleSize)
		for i := range taken {
			handles = append(handles, posting.Handles[i*all/taken])
		}
	}
	unwanted := make(map[Key]bool, len(query.Except))
	for _, name := range query.Except {
		unwanted[s.sealer.noteKey(topic, name)] = true
	}
	// Where a handle is a key, as on a cluster, this saves reading the note.
	handles = slices.DeleteFunc(handles, func(handle Handle) bool { return unwanted[Key(handle)] })
	if len(handles) == 0 {
		return nil, more, nil
	}
	slices.SortFunc(handles, func(a, b Handle) int { return slices.Compare(a[:], b[:]) })
	items, err := view.Items(ctx, slices.Compact(handles))
	if err != nil {
		return nil, false, err
	}
	items = slices.DeleteFunc(items, func(item Item) bool { return unwanted[item.Key] })
	notes, err = s.openNotes(items, func(note *Note, held []Term) bool { // a posting may have outlived its key
		return note.Topic == topic && slices.ContainsFunc(held, func(term Term) bool { return slices.Contains(terms, term) })
	})
	return notes, more, err
}
