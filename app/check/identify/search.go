package identify

import (
	"context"
	"slices"
	"sync"

	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/store"
)

// furtherLooks is how many links are followed from the records that the form itself finds.
const furtherLooks = 2

// Look is a round of a search.
type Look uint8

// The looks, in the order in which they are made.
const (
	// FirstLook seeks the form's own keys.
	FirstLook Look = iota
	// WiderLook, if those found no match, seeks the keys that the form would have had with a mistake or two put right.
	// Unless they found an established one, it also seeks the bad histories that the form could be hiding.
	WiderLook
	// SecondLook seeks the keys of the records that were found.
	SecondLook
)

// Lookup is one key that was sought.
type Lookup struct {
	Key  keys.Key
	Look Look
	// Handles are the records under the key. There are none if it is Unread.
	Handles []store.Handle
	// OverCap says that the key has so many records that sharing it is worth nothing.
	OverCap bool
	// Unread says that its records would have taken the check past its read limit.
	Unread bool
	// from is the record whose key it is, on a second look.
	from lead
}

// Found is a record under one or more of the keys. Each is read, and compared with the form.
type Found struct {
	Handle store.Handle
	// Entry is nil if the record was gone or had expired.
	Entry *group.Reading
	// Worth is its share of those keys' boosts, which ranks it for the net.
	Worth float64
	// FirstWorth is the part of it that came from the form's own keys, before the second look.
	FirstWorth float64
	// GoesOn says that it is one of the records of stage 2.
	GoesOn bool
	// linked records share a tax ID or a contact with the form.
	linked bool
	// doubtful records are not leads, though no birth date, first name or tax ID of theirs is against it.
	doubtful bool
	// uncontradictedOdds are those of its being the applicant's, or 0 if something lasting on the form differs.
	uncontradictedOdds float64
	// judgedWith is the last lead with which it was compared.
	judgedWith *group.Reading
}

// search is stage 1 of one check.
type search struct {
	*Matcher
	*Trace
	*scratch
	from store.Search
	// own holds the leads so far that are likely the applicant's.
	own []lead
	// matched says that a record matches the form by itself, and established that an established one does.
	matched, established bool
	// netted counts the records that the net has taken.
	netted int
}

// scratch is what a search needs and its trace does not, so the next search can use it again.
type scratch struct {
	places map[store.Handle]int
	sought map[keys.Key]bool
	keys   []keys.Key
}

var scratches = sync.Pool{New: func() any {
	return &scratch{places: map[store.Handle]int{}, sought: map[keys.Key]bool{}}
}}

// release gives the scratch to the next search, unless it has grown so that clearing it would slow them all.
func (s *scratch) release() {
	const largestKept = 512
	if len(s.places) > largestKept || len(s.sought) > largestKept {
		return
	}
	clear(s.places)
	clear(s.sought)
	scratches.Put(s)
}

func (s *search) run(ctx context.Context) error {
	s.scratch = scratches.Get().(*scratch)
	defer s.release()
	s.choices = choices{rules: s.rules}
	s.Lookups = make([]Lookup, 0, 32)
	s.keys = keys.Sought(s.keys[:0], &s.Applicant.Read, s.names, s.rules.Search.Variants)
	leads, err := s.lookByForm(ctx, FirstLook)
	if err != nil {
		return err
	}
	if !s.established {
		s.keys = keys.Altered(s.keys[:0], &s.Applicant.Read)
		if !s.matched {
			s.keys = keys.Slipped(s.keys, &s.Applicant.Read)
		}
		more, err := s.lookByForm(ctx, WiderLook)
		if err != nil {
			return err
		}
		leads = append(leads, more...)
	}
	for range furtherLooks {
		done := len(s.Lookups)
		s.follow(leads)
		leads, err = s.look(ctx, s.Lookups[done:])
		if err != nil {
			return err
		}
	}
	// Stores return records in their own orders, and all must give one answer.
	slices.SortFunc(s.Records, (*group.Reading).Compare)
	return nil
}

// lookByForm makes a look by the keys in the scratch.
func (s *search) lookByForm(ctx context.Context, look Look) ([]lead, error) {
	done := len(s.Lookups)
	s.Lookups = slices.Grow(s.Lookups, len(s.keys))
	for _, key := range s.keys {
		s.seek(Lookup{Key: key, Look: look})
	}
	return s.look(ctx, s.Lookups[done:])
}

// look reads the records under some keys, sends on those that stage 2 needs, and returns the leads among them.
func (s *search) look(ctx context.Context, lookups []Lookup) ([]lead, error) {
	if len(lookups) == 0 {
		return nil, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	known := len(s.Found)
	if err := s.find(ctx, lookups); err != nil {
		return nil, err
	}
	fresh := s.Found[known:]
	if err := s.read(ctx, fresh); err != nil {
		return nil, err
	}
	for i := range lookups {
		s.count(&lookups[i])
	}
	leads := s.sift(lookups, fresh)
	s.takeSharers(lookups)
	s.castNet()
	return leads, nil
}

// seek adds a key to the next look, unless it has been sought.
func (s *search) seek(l Lookup) {
	if !s.sought[l.Key] {
		s.sought[l.Key] = true
		s.Lookups = append(s.Lookups, l)
	}
}

// find notes the records under some keys.
func (s *search) find(ctx context.Context, lookups []Lookup) error {
	s.keys = s.keys[:0]
	for i := range lookups {
		s.keys = append(s.keys, lookups[i].Key)
	}
	postings, err := s.from.Find(ctx, s.keys, s.rules.Search.ReadLimit)
	if err != nil {
		return err
	}
	for i, posting := range postings {
		l := &lookups[i]
		l.Unread = posting.OverLimit || !s.hasRoomFor(posting.Handles)
		l.OverCap = l.Unread || len(posting.Handles) > s.rules.Search.Cap
		if !l.Unread {
			l.Handles = posting.Handles
			s.credit(l)
		}
	}
	return nil
}

// hasRoomFor reports whether reading some records keeps the check within its limit.
func (s *search) hasRoomFor(handles []store.Handle) bool {
	room := s.rules.Search.ReadLimit - len(s.Found)
	if len(handles) <= room {
		return true
	}
	for _, handle := range handles {
		if _, seen := s.places[handle]; !seen {
			room--
		}
	}
	return room >= 0
}

// credit notes a key's records, and shares its boost among them. Those that an earlier key has linked
// take nothing from the rest, or a person's many records would make their own name look common.
func (s *search) credit(l *Lookup) {
	sharers := 0
	for _, handle := range l.Handles {
		place, seen := s.places[handle]
		if !seen {
			place = len(s.Found)
			s.places[handle] = place
			s.Found = append(s.Found, Found{Handle: handle})
		}
		if !s.Found[place].linked {
			sharers++
		}
	}
	if l.OverCap || l.Look == WiderLook {
		return
	}
	share := s.boosts[l.Key.Kind] / float64(max(sharers, 1))
	for _, handle := range l.Handles {
		found := s.found(handle)
		found.Worth += share
		if l.Look == FirstLook {
			found.FirstWorth = found.Worth
			found.linked = found.linked || l.Key.Kind.Shared()
		}
	}
}

func (s *search) found(handle store.Handle) *Found { return &s.Found[s.places[handle]] }

func (s *search) read(ctx context.Context, found []Found) error {
	if len(found) == 0 {
		return nil
	}
	handles := make([]store.Handle, len(found))
	for i := range found {
		handles[i] = found[i].Handle
	}
	records, err := s.from.Records(ctx, handles)
	if err != nil {
		return err
	}
	readings := make([]group.Reading, len(records))
	for i, written := range records {
		if written != nil {
			readings[i].Written, readings[i].Read = written, normalise.Of(&written.Identity)
			s.fitToApplicant(&readings[i])
			found[i].Entry = &readings[i]
		}
	}
	return nil
}

// count tells the census how common a key's value is.
func (s *search) count(l *Lookup) {
	census, crowd := &s.Comparer.Census, s.rules.Flags.CrowdPeople
	switch {
	case l.Key.Kind != keys.Name && !l.Key.Kind.Shared():
	case l.Unread:
		census.CountUnread(l.Key, s.rules.Search.ReadLimit)
	case l.Key.Kind == keys.Name:
		census.CountNamesakes(l.Key, len(l.Handles), func(i int) *normalise.Identity {
			if reading := s.found(l.Handles[i]).Entry; reading != nil {
				return &reading.Read
			}
			return nil
		})
	case len(l.Handles)+1 >= crowd:
		census.CountCrowd(l.Key, s.holders(l), crowd)
	}
}

// holders returns whoever holds a shared value, the applicant included, in the same order in every store.
func (s *search) holders(l *Lookup) []*normalise.Identity {
	readings := make([]*group.Reading, 0, len(l.Handles))
	for _, handle := range l.Handles {
		if reading := s.found(handle).Entry; reading != nil {
			readings = append(readings, reading)
		}
	}
	slices.SortFunc(readings, (*group.Reading).Compare)
	holders := make([]*normalise.Identity, 0, len(readings)+1)
	if l.Look == FirstLook {
		holders = append(holders, &s.Applicant.Read)
	}
	for _, reading := range readings {
		holders = append(holders, &reading.Read)
	}
	return holders
}

// goOn makes a record one of stage 2's.
func (s *search) goOn(found *Found) {
	if !found.GoesOn {
		found.GoesOn = true
		s.Records = append(s.Records, found.Entry)
	}
}
