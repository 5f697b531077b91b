package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/app/insights"
	"namesake/store"
	"namesake/store/cluster/clustertest"
	"namesake/store/stored"
	st "namesake/store/storetest"
)

// Release 0.1.0 wrote the fixtures of format 1. After fill, it gave local-1 a token, a retention period and rollups.
// It made replica-1 from cluster-1, and then checked and referred Nadia Offenbrook there without a sync.

const clusterOfFormat1 = "testdata/cluster-1.cql"

func copyOfFixture(t *testing.T, name string) site {
	s := newSite(t)
	st.OK(t, os.CopyFS(s.store, os.DirFS(filepath.Join("testdata", name))))
	return s
}

// withStore opens a site's store below the program.
func (s site) withStore(use func(*store.Store)) {
	opened := st.Must(store.Open(s.Context(), s.backend(), store.Options{KeyFile: s.path("key")}))(s)
	use(opened)
	st.OK(s, opened.Close())
}

func TestAnUpgradeSaysSoOnceAndKeepsTheRest(t *testing.T) {
	s := copyOfFixture(t, "local-1")
	st.Equal(t, "told the first time", strings.Contains(s.run("status").stderr, "Upgrading the store"), true)
	st.Equal(t, "told the second time", s.run("status").stderr, "")
	s.run("status").prints("kept for 7 years")
	s.run("token", "list").prints("ana", "officer", "First")
	s.run("search", "S3").prints("Desmond Achterberg")
	s.run("audit", "--action", "delete").prints("Deleted bank/R3")

	// Rollups outlive the inquiries that they count, so they could not be made again.
	s.withStore(func(opened *store.Store) {
		analyst := insights.New(opened, opened)
		analyst.Now = func() time.Time { return time.Date(2027, 1, 10, 0, 0, 0, 0, time.UTC) }
		window := insights.Window{Days: 30, Zone: insights.ZoneOf(time.UTC), AsKept: true}
		st.Equal(t, "checks in the rollups", st.Must(analyst.Overview(t.Context(), window))(t).All.Checks, 3)
	})
}

func TestAnUpgradeReportsItsProgressAndNoChange(t *testing.T) {
	s := copyOfFixture(t, "local-1")
	backend := s.backend()
	changes := func() []store.LogEntry {
		return st.Collect(t, backend.Read(t.Context(), store.Records.Changes(), store.Cursor{}, false))
	}
	before := changes()
	var shares []float64
	options := store.Options{KeyFile: s.path("key"), OnUpgrade: func(done float64) { shares = append(shares, done) }}
	opened := st.Must(store.Open(t.Context(), backend, options))(t)
	st.Equal(t, "the change feed", changes(), before)
	st.OK(t, opened.Close())
	if len(shares) < 5 || !slices.IsSorted(shares) || shares[0] != 0 || shares[len(shares)-1] != 1 {
		t.Errorf("the progress was %v", shares)
	}
}

func TestAKilledUpgradeIsFinishedByTheNextCommand(t *testing.T) {
	k := newKiller()
	k.pace(copyOfFixture(t, "local-1"), "status")
	for killed := 0; killed < *kills; {
		s := copyOfFixture(t, "local-1")
		for range killsPerStore {
			killed += k.interrupt(s, "status")
		}
		s.checkFilled()
	}
}

func TestADamagedStoreOfFormat1OpensAndSaysWhatItLost(t *testing.T) {
	s := copyOfFixture(t, "local-1")
	for _, path := range st.Must(filepath.Glob(filepath.Join(s.store, "records-*", "*.zap")))(t) {
		st.OK(t, os.Truncate(path, 100))
	}
	st.Equal(t, "a loss is noted", decode[app.Status](s.run("status", "--json")).LostOn != "", true)
	s.run("cases", "--referred").prints("Bob Quillfeather")
}

func TestAStoredTypeGainsAFieldWithoutAMigration(t *testing.T) {
	type laterCase struct {
		stored.Case
		Deadline stored.Time `cbor:"99,keyasint,omitempty"`
	}
	s := copyOfFixture(t, fmt.Sprint("local-", store.Format))
	referred := decode[queue.Case](s.run("cases", "--referred", "--json"))
	s.withStore(func(opened *store.Store) {
		name := "case/" + referred.ID
		later, version, err := store.Read[laterCase](t.Context(), opened, name)
		st.OK(t, err)
		st.Equal(t, "an older case, as the later type",
			[]any{later.Name, later.Deadline}, []any{referred.Name, stored.Time(0)})
		later.Deadline = 1
		st.Must(opened.Swap(t.Context(), name, version, stored.Encode(later)))(t)
	})
	st.Equal(t, "any upgrade", s.run("status").stderr, "")
	s.checkFilled()
}

func clusterUpgradedThroughKills(t *testing.T, nodes *clustertest.Nodes) {
	restore(t, connectTo(t, nodes), clusterOfFormat1, "format1", "killed")
	s, k := newSite(t).at(nodes.Address(1, "killed")), newKiller()
	for range 4 {
		k.interrupt(s, "status")
		k.expected *= 2
	}
	one, other := s.command("status"), s.command("status")
	st.OK(t, one.Start())
	st.OK(t, other.Run())
	st.OK(t, one.Wait())
	s.checkFilled()
}

func replicaUpgradedWithItsOutbox(t *testing.T, nodes *clustertest.Nodes) {
	restore(t, connectTo(t, nodes), clusterOfFormat1, "format1", "waiting")
	copied := copyOfFixture(t, "replica-1")
	cluster := copied.at(nodes.Address(1, "waiting"))
	st.Equal(t, "unsent", decode[app.Status](copied.run("status", "--json")).Replica.Unsent, 2)
	copied.run(bob...).findsBob()
	copied.run("sync", "--from", cluster.store)
	for _, side := range []site{copied, cluster} {
		side.holds(5)
		waited := decode[queue.Case](side.run("cases", "--name", "Offenbrook", "--json"))
		side.run("show", waited.ID).prints("Nadia Offenbrook", "Asked while offline.")
		side.run("audit", "--action", "case").prints("Referred (Nadia Offenbrook)")
	}
}

// repairConvertsLeftovers writes the records of format 1 again, as a desk that was left running would.
func repairConvertsLeftovers(t *testing.T, nodes *clustertest.Nodes) {
	session := connectTo(t, nodes)
	restore(t, session, clusterOfFormat1, "format1", "late")
	s := newSite(t).at(nodes.Address(1, "late"))
	s.run("status")
	for statement := range strings.Lines(string(st.Must(os.ReadFile(clusterOfFormat1))(t))) {
		if rest, isRecord := strings.CutPrefix(statement, "INSERT INTO format1.records "); isRecord {
			st.OK(t, session.Query("INSERT INTO late.records "+rest).Exec())
		}
	}
	s.try(bob...).refuses("close every desk of that release")
	s.run("verify", "--repair")
	s.checkFilled()
}
