package faults

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	st "namesake/store/storetest"
)

func TestCommandsAtOnceAllSucceedOnce(t *testing.T) {
	const singles, rows = 30, 1500
	s := newSite(t)
	s = s.at(s.path(strings.Repeat("deep", 30)))
	s.run("load", "bank.csv")
	s.writeCrowd(*crowd)
	var applicants strings.Builder
	applicants.WriteString("name,tax_id\n")
	for i := range rows {
		fmt.Fprintf(&applicants, "Quill,%d\n", 402_610_001+i)
	}
	s.write("many.csv", applicants.String())

	commands := [][]string{
		{"match", "--file", "many.csv"}, {"load", "crowd.csv", "--new-source"},
		{"load", "crowd.csv", "--source", "other", "--new-source"},
		{"verify"}, {"backup", "copy"}, {"cases"}, {"status"}, {"export", "records", "--out", "all.csv"},
	}
	for range singles {
		commands = append(commands, bob)
	}
	var running sync.WaitGroup
	for _, args := range commands {
		running.Go(func() {
			if o := s.try(args...); o.status != 0 {
				t.Error(o)
			}
		})
	}
	running.Wait()
	st.Equal(t, "records", s.verified(), 3+2**crowd)
	s.run("export", "inquiries", "--out", "inquiries.jsonl")
	st.Equal(t, "inquiries", strings.Count(s.read("inquiries.jsonl"), "\n"), singles+rows)
}

func TestAGuestOutlivesAKilledHolder(t *testing.T) {
	const rows = 4000
	s, k := newSite(t), newKiller()
	s.writeCrowd(rows)
	s.write("many.csv", strings.ReplaceAll(s.read("crowd.csv"), "Ann Holt", "Quill"))
	s.run("load", "bank.csv")
	k.pace(s, "match", "--file", "many.csv")
	for round := range *kills {
		s := s.at(s.path(fmt.Sprint("store", round)))
		s.run("load", "bank.csv")
		service, _ := s.serve("unused")
		guest := s.command("match", "--file", "many.csv")
		st.OK(t, guest.Start())
		k.kill(service)
		st.OK(t, guest.Wait())
		name := fmt.Sprint(round, ".jsonl")
		s.run("export", "inquiries", "--out", name)
		st.Equal(t, "inquiries", strings.Count(s.read(name), "\n"), rows)
	}
}
