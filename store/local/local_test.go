package local_test

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"namesake/matching/record"
	"namesake/store"
	"namesake/store/local"
	st "namesake/store/storetest"
)

func TestConformance(t *testing.T) {
	st.Run(t, func(t *testing.T) store.Backend { return st.Must(local.Open(t.TempDir(), true))(t) })
}

func open(t testing.TB, folder string) *store.Store {
	t.Helper()
	return st.Open(t, st.Must(local.Open(folder, true))(t))
}

// files returns the contents of every file in a folder, by its path within it.
func files(t *testing.T, folder string) map[string][]byte {
	contents := map[string][]byte{}
	st.OK(t, fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			contents[path], err = os.ReadFile(filepath.Join(folder, path))
		}
		return err
	}))
	return contents
}

// fill writes one of every shape, and returns the model of part of it.
func fill(t *testing.T, s *store.Store) *st.Model {
	model := st.NewModel(2)
	for range 30 {
		model.Step(t, s)
	}
	st.Put(t, s, st.Full)
	st.Must(s.Commit(t.Context(), store.Write{
		Entries: []store.LogEntry{st.Inquiry(s, "Quillfeather asked")},
		Notes:   []store.Note{st.Note("Quillfeather applied", "Quillfeather")},
		Swaps:   []store.Swap{{Name: "case/1", Body: []byte("Quillfeather referred")}},
	}))(t)
	return model
}

func checkFilled(t *testing.T, s *store.Store) {
	t.Helper()
	st.Equal(t, "record", *st.Must(s.Get(t.Context(), []record.Ref{st.Full.Ref()}))(t)[0], st.Full)
	inquiries := st.Collect(t, s.Entries(t.Context(), store.Inquiries, store.Cursor{}))
	st.Equal(t, "log", st.Bodies(inquiries), []string{"Quillfeather asked"})
	st.Equal(t, "note", st.NotesUnder(t, s, "Quillfeather"), []string{"Quillfeather applied"})
	st.Equal(t, "value", string(st.Must(s.Value(t.Context(), "case/1"))(t).Body), "Quillfeather referred")
	st.Equal(t, "sound", st.Must(s.Verify(t.Context(), false))(t).Sound(), true)
}

func TestEverythingSurvivesReopening(t *testing.T) {
	folder, model := t.TempDir(), st.NewModel(3)
	for range 8 {
		s := open(t, folder)
		model.Check(t, s)
		for range 12 {
			model.Step(t, s)
		}
		st.OK(t, s.Close())
	}
}

func TestFilesShowNothingPersonal(t *testing.T) {
	folder := t.TempDir()
	s := open(t, folder)
	fill(t, s)
	st.OK(t, s.Close())
	for path, content := range files(t, folder) {
		for _, value := range []string{"quillfeather", "536-90-4399", "536904399", "larkspur", "zoe@example", "03/04/1980"} {
			if bytes.Contains(bytes.ToLower(content), []byte(value)) {
				t.Errorf("%s shows %q", path, value)
			}
		}
	}
}

func TestReadingOrLoadingAgainChangesNoByte(t *testing.T) {
	folder := t.TempDir()
	s := open(t, folder)
	fill(t, s)
	st.OK(t, s.Close())
	before := files(t, folder)
	s = open(t, folder)
	checkFilled(t, s)
	st.Put(t, s, st.Full)
	st.OK(t, s.Close())
	st.Equal(t, "the same files", maps.EqualFunc(before, files(t, folder), bytes.Equal), true)
}

func TestABackupIsAStore(t *testing.T) {
	s, copied := open(t, t.TempDir()), filepath.Join(t.TempDir(), "backup")
	model := fill(t, s)
	st.OK(t, s.Backend().(*local.Backend).Backup(copied))
	st.Put(t, s, st.Person(1000, 1))
	if err := s.Backend().(*local.Backend).Backup(copied); err == nil {
		t.Error("a backup overwrote another")
	}
	restored := open(t, copied)
	checkFilled(t, restored)
	model.Check(t, restored)
	model.Step(t, restored)
	model.Check(t, restored)
}

func TestASecondOpenerIsRefused(t *testing.T) {
	folder := t.TempDir()
	open(t, folder)
	if _, err := local.Open(folder, false); !errors.Is(err, store.ErrInUse) {
		t.Fatal(err)
	}
}

func TestAClosedStoreSaysSo(t *testing.T) {
	s := open(t, t.TempDir())
	st.OK(t, s.Close())
	_, searching := s.Search(t.Context())
	_, loading := s.Put(t.Context(), st.People(0, 1), false)
	_, swapping := s.Swap(t.Context(), "a/b", store.Absent, []byte("c"))
	for _, err := range []error{searching, loading, swapping} {
		st.Equal(t, "closed", errors.Is(err, store.ErrClosed), true)
	}
}
