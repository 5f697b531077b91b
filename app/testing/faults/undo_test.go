package faults

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"namesake/app/onfile/loads"
	st "namesake/store/storetest"
)

// writeNextNight writes the full file that follows crowd.csv: a twentieth have left, as many are new, and half of the
// rest have another phone.
func (s site) writeNextNight(records int) {
	turnover := records / 20
	s.writeCrowd(records + turnover)
	rows := slices.Delete(strings.SplitAfter(s.read("crowd.csv"), "\n"), 1, 1+turnover)
	for i := 1; i < len(rows); i += 2 {
		rows[i] = strings.Replace(rows[i], ",702-", ",406-", 1)
	}
	s.write("crowd_20270102.csv", strings.Join(rows, ""))
	s.writeCrowd(records)
}

// records returns every record on file, in order.
func (s site) records() []string {
	s.run("export", "records", "--out", "records.jsonl")
	return slices.Sorted(strings.Lines(s.read("records.jsonl")))
}

func (s site) holdsExactly(when string, want []string) {
	s.Helper()
	st.Equal(s, "verified records "+when, s.verified(), len(want))
	if !slices.Equal(s.records(), want) {
		s.Fatal("the records are not as they should be", when)
	}
}

// standingLoads returns the loads that have not been undone, newest first.
func (s site) standingLoads() (standing []loads.Load) {
	listed := s.run("loads", "--json")
	for line := range strings.Lines(listed.stdout) {
		listed.stdout = line
		if load := decode[loads.Load](listed); load.State != loads.Undone {
			standing = append(standing, load)
		}
	}
	return standing
}

func (s site) undoAllButFirst() {
	standing := s.standingLoads()
	for _, load := range standing[:len(standing)-1] {
		s.run("loads", "undo", load.ID)
	}
}

func TestAKilledLoadOfChangesOrUndoIsFinishedOrUndone(t *testing.T) {
	// A kill counts only if it left work half done, which takes some tries.
	const triesPerKill = 2
	s, loading, undoing := newSite(t), newKiller(), newKiller()
	s.writeNextNight(*crowd / 6)
	s.run("load", "crowd.csv")
	before, load := s.records(), []string{"load", "--full", "crowd_20270102.csv"}
	loading.pace(s, load...)
	after := s.records()
	undoing.pace(s, "loads", "undo", s.standingLoads()[0].ID)
	s.holdsExactly("after an undo", before)

	// cutShort kills a command until it has left its load in some state, or has ended first.
	cutShort := func(k *killer, state loads.State, args ...string) bool {
		start := s.standingLoads()[0]
		for {
			k.interrupt(s, args...)
			if latest := s.standingLoads()[0]; latest.ID != start.ID || latest.State != start.State {
				return latest.State == state
			}
		}
	}
	var loadsCut, undosCut int
	for round := 0; round < *kills*triesPerKill && min(loadsCut, undosCut) < *kills; round++ {
		if cutShort(loading, loads.Unfinished, load...) {
			loadsCut++
			s.verified()
			if loadsCut%2 == 1 {
				s.undoAllButFirst()
				s.holdsExactly("after a killed load is undone", before)
			}
			s.run(load...)
		}
		s.holdsExactly(fmt.Sprint("after load ", round), after)
		if cutShort(undoing, loads.Undoing, "loads", "undo", s.standingLoads()[0].ID) {
			undosCut++
			s.verified()
		}
		s.undoAllButFirst()
		s.holdsExactly(fmt.Sprint("after undo ", round), before)
	}
	t.Logf("%d loads and %d undos were left half done", loadsCut, undosCut)
}
