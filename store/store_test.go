package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"pgregory.net/rapid"

	"namesake/matching/record"
	"namesake/store"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

func TestTheSecretFile(t *testing.T) {
	folder, backend := t.TempDir(), memory.New()
	path := filepath.Join(folder, "keys", "key")
	other, junk := filepath.Join(folder, "other"), filepath.Join(folder, "junk")
	st.Must(store.Open(t.Context(), backend, store.Options{KeyFile: path, Create: true}))(t)
	if mode := st.Must(os.Stat(path))(t).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the secret has mode %v", mode)
	}
	st.Must(store.Open(t.Context(), memory.New(), store.Options{KeyFile: other, Create: true}))(t)
	st.OK(t, os.WriteFile(junk, []byte("not a secret"), 0o600))
	for file, want := range map[string]error{
		path: nil, other: store.ErrWrongSecret, junk: store.ErrWrongSecret, path + "x": store.ErrNoSecret,
	} {
		if _, err := store.Open(t.Context(), backend, store.Options{KeyFile: file, Create: true}); !errors.Is(err, want) {
			t.Errorf("%s gave %v, want %v", file, err, want)
		}
	}
	_, isNew := st.Must(store.Open(t.Context(), memory.New(), store.Options{KeyFile: path, Create: true}))(t).KeyFile()
	st.Equal(t, "an existing secret is replaced", isNew, false)
}

// Drawing every field by reflection means that one added to Record, but not to the encoding, fails here.
func TestAnyRecordComesBack(t *testing.T) {
	s, records := memory.Store(), rapid.Make[record.Record]()
	for seed := range 200 {
		r := records.Example(seed)
		r.ID, r.Expires = r.ID+"1", ""
		st.Put(t, s, r)
		st.Equal(t, "record", *st.Must(s.Get(t.Context(), []record.Ref{r.Ref()}))(t)[0], r)
	}
}

func TestSealedBytesOpenOnlyUnderTheirOwnKey(t *testing.T) {
	s := memory.Store()
	st.Put(t, s, st.People(0, 2)...)
	items := st.Collect(t, s.Backend().Scan(t.Context(), store.Records))[0]
	items[0].Sealed, items[1].Sealed = items[1].Sealed, items[0].Sealed
	st.Must(s.Backend().Put(t.Context(), items, false))(t)
	if _, err := s.Get(t.Context(), []record.Ref{{Source: "BANK", ID: "0"}}); !errors.Is(err, store.ErrDamaged) {
		t.Fatalf("another record's bytes gave %v", err)
	}
}

func TestLimits(t *testing.T) {
	s, huge := memory.Store(), make([]byte, store.MaxBodyBytes+1)
	_, swapping := s.Swap(t.Context(), "a/b", store.Absent, huge)
	_, loading := s.Put(t.Context(), []record.Record{{Alert: string(huge)}}, false)
	_, noting := s.Commit(t.Context(), store.Write{Notes: []store.Note{{Body: huge}}})
	for _, err := range []error{swapping, loading, noting} {
		st.Equal(t, "too large", errors.Is(err, store.ErrTooLarge), true)
	}
}
