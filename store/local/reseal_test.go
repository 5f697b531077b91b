package local_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"namesake/store"
	"namesake/store/local"
	st "namesake/store/storetest"
)

func TestARotationThatIsStoppedAnywhere(t *testing.T) {
	folder := t.TempDir()
	st.RotationsStoppedAnywhere(t, 1,
		func() store.Backend { return st.Must(local.Open(folder, true))(t) },
		func() map[string][]byte { return files(t, folder) })
}

// filled returns the folder of a closed store with some records, and its key file.
func filled(t *testing.T) (folder, keyFile string) {
	folder, keyFile = t.TempDir(), st.KeyFile(t)
	s := open(t, folder)
	st.Put(t, s, st.People(0, 50)...)
	st.OK(t, s.Close())
	return folder, keyFile
}

func openWith(t *testing.T, folder, keyFile string) (*store.Store, error) {
	s, err := store.Open(t.Context(), st.Must(local.Open(folder, false))(t), store.Options{KeyFile: keyFile})
	if err == nil {
		t.Cleanup(func() { _ = s.Close() })
	}
	return s, err
}

func TestAnEarlierBackupNamesTheSecretThatItNeeds(t *testing.T) {
	folder, keyFile := filled(t)
	backup := filepath.Join(t.TempDir(), "backup")
	backend := st.Must(local.Open(folder, false))(t)
	st.OK(t, backend.Backup(backup))
	done := st.Rotate(t, backend, keyFile)
	_, err := openWith(t, backup, keyFile)
	st.Equal(t, "a wrong secret", errors.Is(err, store.ErrWrongSecret), true)
	st.Equal(t, "the right one is named", strings.Contains(err.Error(), string(done.Retired)), true)
	st.Equal(t, "in the backup", st.WithPhone(t, st.Must(openWith(t, backup, string(done.Retired)))(t), 7), []string{"7"})
}

func TestARotationRemovesWhatWasSetAsideAndNothingElse(t *testing.T) {
	folder, keyFile := filled(t)
	for _, name := range []string{"set-aside-20270101T000000.000000Z-records-0", "records-9", "records-to-load"} {
		st.OK(t, os.Mkdir(filepath.Join(folder, name), 0o700))
	}
	st.Rotate(t, st.Must(local.Open(folder, false))(t), keyFile)
	var names []string
	for _, entry := range st.Must(os.ReadDir(folder))(t) {
		names = append(names, entry.Name())
	}
	st.Equal(t, "the folder", names, []string{"journal.db", "notes-1", "records-1", "records-to-load"})
}

func TestADamagedStoreKeepsItsSecret(t *testing.T) {
	folder, keyFile := filled(t)
	backend := st.Must(local.Open(folder, false))(t)
	st.Must(backend.Put(t.Context(), []store.Item{{Key: store.Key{9}, Sealed: []byte("not sealed at all")}}, false))(t)
	_, err := store.Rotate(t.Context(), backend, store.Options{KeyFile: keyFile}, store.LogEntry{}, func(float64) {})
	st.Equal(t, "damaged", errors.Is(err, store.ErrDamaged), true)
	st.Equal(t, "the secret", st.Must(store.SecretPlace(keyFile).Read())(t), st.Secret)
	st.Must(openWith(t, folder, keyFile))(t)
}

func TestADamagedValueIsNeverMadeToLookAbsent(t *testing.T) {
	folder, keyFile := filled(t)
	backend := st.Must(local.Open(folder, false))(t)
	swap := store.Swap{Name: "case/" + store.NewID().String(), Body: []byte("not sealed at all")}
	st.Must(backend.Commit(t.Context(), store.Batch{Swaps: []store.Replacement{{Swap: swap, New: 1}}}))(t)
	_, err := store.Rotate(t.Context(), backend, store.Options{KeyFile: keyFile}, store.LogEntry{}, func(float64) {})
	st.Equal(t, "damaged", errors.Is(err, store.ErrDamaged), true)
}

func TestARotationWritesThroughALink(t *testing.T) {
	folder, keyFile := filled(t)
	link := filepath.Join(t.TempDir(), "link")
	st.OK(t, os.Symlink(keyFile, link))
	st.Rotate(t, st.Must(local.Open(folder, false))(t), link)
	st.Equal(t, "found", st.WithPhone(t, st.Must(openWith(t, folder, keyFile))(t), 7), []string{"7"})
}

func TestAManifestWithoutItsRetiredSecretsIsRefused(t *testing.T) {
	folder, keyFile := filled(t)
	st.Rotate(t, st.Must(local.Open(folder, false))(t), keyFile)
	backend := st.Must(local.Open(folder, false))(t)
	manifest, version, err := store.ReadManifest(t.Context(), backend)
	st.OK(t, err)
	manifest.Retired, manifest.RetiredChecks = nil, nil
	swap := store.Swap{Name: store.ManifestName, Old: version, Body: manifest.Encode()}
	st.Must(backend.Commit(t.Context(), store.Batch{Swaps: []store.Replacement{{Swap: swap, New: 1}}}))(t)
	st.OK(t, backend.Close())
	_, err = openWith(t, folder, keyFile)
	st.Equal(t, "refused", errors.Is(err, store.ErrWrongSecret), true)
}

func TestValuesKeepTheirOrderPastWhatIsHeldInMemory(t *testing.T) {
	folder, keyFile := filled(t)
	st.Rotate(t, st.Must(local.Open(folder, false))(t), keyFile)
	s := st.Must(openWith(t, folder, keyFile))(t)
	for i := range 5 {
		body := append(make([]byte, 10<<20), byte(i))
		st.Must(s.Swap(t.Context(), "large/"+store.ID{byte(i)}.String(), store.Absent, body))(t)
	}
	var order []byte
	for _, value := range st.Collect(t, s.Values(t.Context(), "large/")) {
		order = append(order, value.Body[10<<20])
	}
	st.Equal(t, "the order", order, []byte{0, 1, 2, 3, 4})
}
