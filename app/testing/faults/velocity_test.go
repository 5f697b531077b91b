package faults

import (
	"fmt"
	"strings"
	"testing"

	"namesake/app/casework/queue"
	"namesake/app/testing/desktest"
	"namesake/matching/answer"
	"namesake/matching/risk"
	st "namesake/store/storetest"
)

// velocityCases lists the bank and level of each case with that flag.
func (s site) velocityCases() (cases []string) {
	for line := range strings.Lines(s.run("cases", "--flag", "velocity", "--json").stdout) {
		c := decode[queue.Case](outcome{site: s, stdout: line})
		cases = append(cases, c.Bank+":"+string(c.Worst))
	}
	return cases
}

func burstAcrossReplicas(s site) {
	s.run("init")
	s.run("load", "bank.csv")
	apply := func(at site, bank, hour string) {
		checked := decode[answer.Answer](at.run(append(lena, "--bank", bank, "--applied-at", "2025-03-01 "+hour)...))
		st.Equal(s, "the velocity at "+bank, desktest.Level(&checked, risk.Velocity), answer.None)
	}
	one, other := s.at(s.path("one")), s.at(s.path("other"))
	one.run("sync", "--from", s.store)
	other.run("sync", "--from", s.store)
	apply(one, "A", "09:00")
	apply(s, "B", "10:00")
	apply(s, "C", "11:00")
	apply(other, "D", "12:00")
	other.run("sync", "--from", s.store)
	st.Equal(s, "cases while one application is still on its replica", s.velocityCases(), []string(nil))
	one.run("sync", "--from", s.store)
	st.Equal(s, "cases once it arrives", s.velocityCases(), []string{"D:high"})

	apply(one, "E", "08:00")
	apply(s, "F", "07:00")
	st.Equal(s, "cases after a late application", len(s.velocityCases()), 2)
	one.run("sync", "--from", s.store)
	st.Equal(s, "cases after one more from a replica", len(s.velocityCases()), 3)
}

func TestALongFileThatIsNotInOrderOfTime(t *testing.T) {
	s := newSite(t)
	s.run("load", "bank.csv")
	var rows strings.Builder
	rows.WriteString("name,tax_id,bank,applied_at\n")
	for bank := 4; bank > 0; bank-- {
		fmt.Fprintf(&rows, "Lena Strathmoor,518-44-2097,Bank%d,2025-03-01 0%d:00\n", bank, bank)
		for i := range 600 { // more than are checked at once
			fmt.Fprintf(&rows, "Quill,%d,Other,2025-03-01\n", 402_610_001+1000*bank+i)
		}
	}
	s.write("backlog.csv", rows.String())
	s.run("match", "--file", "backlog.csv")
	st.Equal(t, "cases", s.velocityCases(), []string{"Bank4:high"})
}
