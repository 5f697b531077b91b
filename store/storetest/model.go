package storetest

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"namesake/matching/record"
	"namesake/store"
)

// The model has few IDs and phones, so that writes keep meeting each other.
const (
	modelIDs    = 40
	modelPhones = 6
)

// Model does random work on a store, and knows what the store should then hold.
type Model struct {
	random *rand.Rand
	// phones holds the live records' and notes the live notes' numbers, by ID.
	phones, notes map[int]int
	deleted       map[int]bool
}

// NewModel returns the model of an empty store.
func NewModel(seed uint64) *Model {
	return &Model{rand.New(rand.NewPCG(seed, 0)), map[int]int{}, map[int]int{}, map[int]bool{}}
}

// Step makes one random change.
func (m *Model) Step(t testing.TB, s *store.Store) {
	t.Helper()
	id, phone := m.random.IntN(modelIDs), m.random.IntN(modelPhones)
	switch m.random.IntN(8) {
	case 0, 1:
		Delete(t, s, id)
		delete(m.phones, id)
		m.deleted[id] = true
	case 2, 3:
		note := Note(strconv.Itoa(id%8), strconv.Itoa(phone))
		m.notes[id%8] = phone
		if phone == 0 {
			note.Body = nil
			delete(m.notes, id%8)
		}
		Must(s.Commit(t.Context(), store.Write{Notes: []store.Note{note}}))(t)
	default:
		m.load(t, s, m.random.IntN(4) == 0)
	}
}

func (m *Model) load(t testing.TB, s *store.Store, restore bool) {
	var records []record.Record
	heldBack := map[int]bool{}
	for range 1 + m.random.IntN(12) {
		id, phone, days := m.random.IntN(modelIDs), m.random.IntN(modelPhones), []int{-30, -1, 5, 0, 0, 0}[m.random.IntN(6)]
		records = append(records, Person(id, phone))
		if days != 0 {
			records[len(records)-1] = expiring(Person(id, phone), days)
		}
		if m.deleted[id] && !restore {
			heldBack[id] = true
			continue
		}
		m.deleted[id], m.phones[id] = false, phone
		if days < 0 {
			delete(m.phones, id)
		}
	}
	Equal(t, "held back", Must(s.Put(t.Context(), records, restore))(t).HeldBack, len(heldBack))
}

// Check ends the test unless a store holds what the model does.
func (m *Model) Check(t testing.TB, s *store.Store) {
	t.Helper()
	under := func(held map[int]int, phone int) (ids []string) {
		for id := range maps.Keys(held) {
			if held[id] == phone {
				ids = append(ids, strconv.Itoa(id))
			}
		}
		slices.Sort(ids)
		return ids
	}
	for phone := range modelPhones {
		Equal(t, "records", WithPhone(t, s, phone), under(m.phones, phone))
		Equal(t, "notes", NotesUnder(t, s, strconv.Itoa(phone)), under(m.notes, phone))
	}
}

func againstModel(t *testing.T, s *store.Store) {
	m := NewModel(1)
	for step := range 60 {
		m.Step(t, s)
		m.Check(t, s)
		if step%30 == 29 {
			Equal(t, "count", Must(s.Count(t.Context()))(t), len(m.phones))
			Equal(t, "missing terms", Must(s.Verify(t.Context(), true))(t).MissingTerms, 0)
			Equal(t, "after repair", Must(s.Verify(t.Context(), false))(t), store.Report{Records: len(m.phones)})
		}
	}
}
