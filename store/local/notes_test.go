package local_test

import (
	"fmt"
	"strconv"
	"testing"

	"namesake/store"
	st "namesake/store/storetest"
)

// Each round replaces the notes of the last, while those may be on their way to the index.
func TestNotesKeepTheirLatestVersionWhileTheyMoveToTheIndex(t *testing.T) {
	const names = 300
	folder := t.TempDir()
	s := open(t, folder)
	for round := range 60 {
		notes := make([]store.Note, names)
		if round == 40 { // so many that the commit itself indexes them
			notes = make([]store.Note, 30*names)
		}
		for i := range notes {
			notes[i] = st.Note(strconv.Itoa(i), fmt.Sprint("key", i))
			notes[i].Body = []byte(strconv.Itoa(round))
		}
		st.Must(s.Commit(t.Context(), store.Write{Notes: notes}))(t)
		if round%11 == 10 {
			st.OK(t, s.Close())
			s = open(t, folder)
		}
		for _, note := range notes[:names] {
			query := store.NoteQuery{Topic: note.Topic, Keys: note.Keys, Limit: 9}
			found, _, err := s.FindNotes(t.Context(), query)
			if err != nil || len(found) != 1 || string(found[0].Body) != string(note.Body) {
				t.Fatalf("round %d found %+v, %v", round, found, err)
			}
		}
	}
}
