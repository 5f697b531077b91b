package check

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/store"
)

// A key over the cap may have any number of records, and typically has several times the cap.
const overCapGuess = 5

// Lookup is one key that was sought.
type Lookup struct {
	Key keys.Key
	store.Posting
	// SecondLook says that the key came from a candidate's record, and not from the form.
	SecondLook bool
}

// Found is a record under one or more of the keys.
type Found struct {
	Handle store.Handle
	// Worth is its share of those keys' boosts, which ranks it in stage 1.
	Worth float64
	// FirstWorth is the part of it that came from the form's own keys, before the second look.
	FirstWorth float64
	// Read says that it went on to stage 2. It has an Entry then, unless it was gone or had expired.
	Read  bool
	Entry *group.Entry
	// linked records share a tax ID or a contact, and go on whatever the net, or a flag could be missed.
	linked bool
}

// search is stage 1 of one check.
type search struct {
	*Checker
	*Trace
	*scratch
	from store.Search
	// own holds the records so far that are likely the applicant's.
	own []*group.Entry
}

// scratch is what a search needs and its trace does not, so the next search can use it again.
type scratch struct {
	places        map[store.Handle]int
	sought, filed []keys.Key
}

var scratches = sync.Pool{New: func() any { return &scratch{places: map[store.Handle]int{}} }}

func (s *search) run(ctx context.Context) error {
	s.scratch = scratches.Get().(*scratch)
	defer scratches.Put(s.scratch)
	clear(s.places)
	s.sought = keys.Sought(s.sought[:0], &s.Applicant.Read, s.names, s.rules.Search.Variants)
	s.Lookups, s.Found = make([]Lookup, 0, len(s.sought)+12), make([]Found, 0, 24)
	if err := s.look(ctx, s.sought, false); err != nil {
		return err
	}
	s.choices = choices{rules: s.rules, sifted: make([]sifted, 0, len(s.Records)+4)}
	for looks, seen := 0, 0; looks < furtherLooks && seen < len(s.Records); looks++ {
		leads := s.leads(s.Records[seen:])
		seen = len(s.Records)
		if err := s.look(ctx, s.freshKeys(leads), true); err != nil {
			return err
		}
	}
	// Stores return records in their own orders, and all must give one answer.
	slices.SortFunc(s.Records, byRef)
	return nil
}

// look looks up some keys, reads the best of their records, and adds what it saw to the census.
func (s *search) look(ctx context.Context, sought []keys.Key, second bool) error {
	if len(sought) == 0 {
		return nil
	}
	postings, err := s.from.Find(ctx, sought, s.rules.Search.Cap)
	if err != nil {
		return err
	}
	first := len(s.Lookups)
	for i, posting := range postings {
		s.Lookups = append(s.Lookups, Lookup{sought[i], posting, second})
		s.credit(&s.Lookups[first+i])
	}
	if err := s.read(ctx, s.net()); err != nil {
		return err
	}
	for i := range s.Lookups[first:] {
		s.count(&s.Lookups[first+i])
	}
	return nil
}

// credit shares a key's boost among its records. Those that an earlier key has linked take nothing
// from the rest, or a person's many records would make their own name look common.
func (s *search) credit(l *Lookup) {
	sharers := 0
	for _, handle := range l.Handles {
		if place, seen := s.places[handle]; !seen || !s.Found[place].linked {
			sharers++
		}
	}
	share := s.boosts[l.Key.Kind] / float64(max(sharers, 1))
	for _, handle := range l.Handles {
		place, seen := s.places[handle]
		if !seen {
			place = len(s.Found)
			s.places[handle], s.Found = place, append(s.Found, Found{Handle: handle})
		}
		s.Found[place].Worth += share
		if !l.SecondLook {
			s.Found[place].FirstWorth = s.Found[place].Worth
		}
		s.Found[place].linked = s.Found[place].linked || l.Key.Kind.Shared() && !l.SecondLook
	}
}

// net chooses, by their places, the records that go on and have not been read yet.
func (s *search) net() []int {
	// With no key but a name's, the namesakes are all that there is to show.
	nameOnly := !slices.ContainsFunc(s.Lookups, func(l Lookup) bool { return !l.Key.Kind.NameAlone() && !l.OverCap })
	var linked, ranked []int
	room := s.rules.Search.Net
	for place, f := range s.Found {
		switch {
		case f.Read && !f.linked:
			room--
		case f.Read:
		case f.linked:
			linked = append(linked, place)
		case f.Worth >= 1 || nameOnly:
			ranked = append(ranked, place)
		}
	}
	if len(ranked) > room {
		slices.SortFunc(ranked, func(a, b int) int { return cmp.Compare(s.Found[b].Worth, s.Found[a].Worth) })
		// Records that tie at the edge all stay out, or the store's own order would choose among them.
		edge := s.Found[ranked[room]].Worth
		ranked = ranked[:slices.IndexFunc(ranked, func(place int) bool { return s.Found[place].Worth == edge })]
	}
	return append(linked, ranked...)
}

func (s *search) read(ctx context.Context, places []int) error {
	if len(places) == 0 {
		return nil
	}
	handles := make([]store.Handle, len(places))
	for i, place := range places {
		handles[i] = s.Found[place].Handle
	}
	records, err := s.from.Records(ctx, handles)
	if err != nil {
		return err
	}
	entries := make([]group.Entry, len(records))
	s.Records = slices.Grow(s.Records, len(records))
	for i, written := range records {
		found := &s.Found[places[i]]
		found.Read = true
		if written != nil {
			entries[i] = group.Entry{Written: written, Read: normalise.Of(&written.Identity)}
			found.Entry, s.Records = &entries[i], append(s.Records, &entries[i])
		}
	}
	return nil
}

// count tells the census how common a key's value is.
func (s *search) count(l *Lookup) {
	census, fewest := &s.Comparer.Census, s.rules.Flags.CrowdPeople
	records := len(l.Handles)
	if l.OverCap {
		records = overCapGuess * s.rules.Search.Cap
	}
	switch {
	case l.Key.Kind == keys.Name:
		census.CountNamesakes(l.Key, records)
	case !l.Key.Kind.Shared():
	case l.OverCap:
		census.CountOverCap(l.Key, records)
	case records+1 >= fewest:
		holders := make([]*normalise.Identity, 0, records+1)
		if !l.SecondLook {
			holders = append(holders, &s.Applicant.Read)
		}
		for _, handle := range l.Handles {
			if entry := s.Found[s.places[handle]].Entry; entry != nil && keys.Holds(&entry.Read, l.Key) {
				holders = append(holders, &entry.Read)
			}
		}
		census.CountCrowd(l.Key, holders, fewest)
	}
}
