package watchlist

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/keys"
)

// scheme names the index and the normaliser behind it. A list kept under another is prepared again when read.
const scheme = "watchlist-1/" + keys.Scheme

// List is an edition of a watchlist, ready for screening. It is never changed, so it is safe for concurrent use.
type List struct{ prepared }

// prepared is a list as it is stored: flat, so that a program that checks one applicant reads it in milliseconds.
type prepared struct {
	Scheme  string
	Edition answer.Watchlist
	// Entries are JSON, and decoded only for a name that comes close.
	Entries [][]byte
	Names   []indexedName
	// Words holds each word of those names once.
	Words []string
	// Near leads from a word's sound or misspelling to Words. Holders leads from a word, a run of
	// words or a birth date to Names, and Numbers from an ID number to Entries.
	Near, Holders, Numbers table
}

// indexedName is a bag, and which name of which entry it is.
type indexedName struct {
	Entry, Name  int
	Words        string
	Family       int
	Organisation bool
}

func (n *indexedName) bag() bag {
	return bag{words: strings.Split(n.Words, " "), family: n.Family, organisation: n.Organisation}
}

// Prepare indexes the entries of a list's edition of a day, written as 2021-07-23.
func Prepare(name, date string, entries []Entry) (*List, error) {
	if len(entries) == 0 {
		return nil, errors.New("the watchlist has no entries")
	}
	list := &List{prepared{Scheme: scheme, Edition: answer.Watchlist{Name: name, Date: date, Entries: len(entries)}}}
	var index indexer
	for i := range entries {
		encoded, err := json.Marshal(&entries[i])
		if err != nil {
			return nil, err
		}
		list.Entries = append(list.Entries, encoded)
		index.addEntry(i, &entries[i])
	}
	index.finish(&list.prepared)
	return list, nil
}

// Describe says which list of which date this is.
func (l *List) Describe() answer.Watchlist { return l.Edition }

func (l *List) entry(i int) (*Entry, error) {
	var entry Entry
	return &entry, json.Unmarshal(l.Entries[i], &entry)
}

// Encode returns lists in the form that Decode reads.
func Encode(lists []*List) ([]byte, error) {
	stored := make([]*prepared, len(lists))
	for i, list := range lists {
		stored[i] = &list.prepared
	}
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(stored)
	return encoded.Bytes(), err
}

// Decode reads what Encode wrote.
func Decode(encoded []byte) ([]*List, error) {
	var stored []prepared
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&stored); err != nil {
		return nil, fmt.Errorf("the stored watchlist is damaged; load it again: %w", err)
	}
	lists := make([]*List, len(stored))
	for i := range stored {
		var err error
		if lists[i], err = (&List{stored[i]}).current(); err != nil {
			return nil, err
		}
	}
	return lists, nil
}

// current returns the list indexed under today's scheme.
func (l *List) current() (*List, error) {
	if l.Scheme == scheme {
		return l, nil
	}
	entries := make([]Entry, len(l.Entries))
	for i := range entries {
		entry, err := l.entry(i)
		if err != nil {
			return nil, err
		}
		entries[i] = *entry
	}
	return Prepare(l.Edition.Name, l.Edition.Date, entries)
}
