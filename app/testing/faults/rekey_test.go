package faults

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"namesake/app"
	"namesake/app/onfile"
	"namesake/matching/keys"
	"namesake/store"
	"namesake/store/cluster"
	"namesake/store/local"
	"namesake/store/replica"
	st "namesake/store/storetest"
)

// backend opens a site's store below the program. The caller closes it.
func (s site) backend() store.Backend {
	if !app.IsCluster(s.store) {
		return st.Must(local.Open(s.store, false))(s)
	}
	address := st.Must(cluster.ParseAddress(s.store))(s)
	return st.Must(cluster.Open(s.Context(), address, cluster.Options{}))(s)
}

// misfile puts the chosen notes under keys that the present scheme never seeks, as if the kinds had had other numbers
// and the normalizer had read everything otherwise. It closes the back end.
func (s site) misfile(backend store.Backend, chosen func(*store.Note) bool) {
	var mu sync.Mutex
	var notes []store.Note
	collect := func(_ context.Context, _ *store.Store, note *store.Note) ([]keys.Key, error) {
		mu.Lock()
		defer mu.Unlock()
		if chosen(note) {
			note.Keys = []keys.Key{{Kind: 200, A: note.Name}}
			notes = append(notes, *note)
		}
		return nil, nil
	}
	opened := st.Must(store.Open(s.Context(), backend, store.Options{KeyFile: s.path("key"), NoteKeys: collect}))(s)
	st.Must(opened.Verify(s.Context(), false))(s)
	if len(notes) == 0 {
		s.Fatal("there is no note to misfile")
	}
	st.Must(opened.Commit(s.Context(), store.Write{Notes: notes}))(s)
	st.OK(s, opened.Close())
}

func everyNote(*store.Note) bool { return true }

// lowerScheme makes the store say that it is filed under an earlier scheme.
func (s site) lowerScheme() {
	backend := s.backend()
	manifest, version, err := store.ReadManifest(s.Context(), backend)
	st.OK(s, err)
	manifest.KeyScheme = "keys-0"
	swap := store.Swap{Name: store.ManifestName, Old: version, Body: st.Must(json.Marshal(manifest))(s)}
	st.Must(backend.Commit(s.Context(), store.Batch{Swaps: []store.Replacement{{Swap: swap, New: version + 1}}}))(s)
	st.OK(s, backend.Close())
}

func TestNotesAreRekeyedThroughKills(t *testing.T) {
	const applications = 2500 // more than a local store keeps in memory
	s, k := newSite(t), newKiller()
	s.run("load", "bank.csv")
	var rows strings.Builder
	rows.WriteString("name,tax_id\n")
	for i := range applications {
		fmt.Fprintf(&rows, "Quill,%d\n", 402_610_001+i)
	}
	s.write("many.csv", rows.String())
	s.run("match", "--file", "many.csv")
	s.fill()
	age := func() {
		s.misfile(s.backend(), everyNote)
		s.lowerScheme()
	}
	age()
	k.pace(s, "status")
	for killed := 0; killed < *kills; {
		age()
		killed += k.interrupt(s, "status")
		s.verified()
	}
	s.checkFilled()
}

func TestARepairRekeysWhatAnEarlierReleaseWentOnWriting(t *testing.T) {
	s := newSite(t)
	s.fill()
	s.misfile(s.backend(), everyNote)
	s.checkVelocity("none")
	if found := decode[onfile.Verification](s.try("verify", "--json")); found.MissingKeys == 0 {
		t.Errorf("verify found nothing wrong: %+v", found)
	}
	s.run("verify", "--repair")
	s.checkFilled()
}

func rekeyedByTwoDesksAtOnce(s site) {
	s.run("init")
	s.fill()
	s.misfile(s.backend(), everyNote)
	s.lowerScheme()
	one, other := s.command("status"), s.command("status")
	st.OK(s, one.Start())
	st.OK(s, other.Run())
	st.OK(s, one.Wait())
	s.checkFilled()
}

func rekeyedWithAWaitingOutbox(s site) {
	copied := s.at(s.path("replica"))
	syncCopy := func() { copied.run("sync", "--from", s.store) }
	s.run("init")
	s.run("load", "bank.csv")
	s.run("decide", "different", "bank/R1", "bank/R2")
	syncCopy()
	copied.applyAtThreeBanks()
	s.run("decide", "different", "bank/R1", "bank/R3", "--note", "Ruled after the copy.")

	isApplication := func(note *store.Note) bool { return strings.HasPrefix(note.Name, "application/") }
	throughOutbox := st.Must(replica.Of(s.Context(), st.Must(local.Open(copied.store, false))(s)))(s)
	copied.misfile(throughOutbox, isApplication)
	for _, side := range []site{s, copied} {
		side.misfile(side.backend(), everyNote)
		side.lowerScheme()
	}

	copied.checkVelocity("high")
	copied.run("show", "bank/R2").prints("is not Tamsin Orlavik")
	syncCopy()
	for _, side := range []site{s, copied} {
		side.checkVelocity("high")
		side.run("show", "bank/R3").prints("Ruled after the copy.")
	}
}
