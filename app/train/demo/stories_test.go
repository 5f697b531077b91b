package demo

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/people/rings"
)

func TestTheStoriesMakeRingsOfTheGuiltyAlone(t *testing.T) {
	found, err := openDemo(t).Rings(t.Context(), rings.Query{AsOf: lastDay})
	must(t, err)
	got := map[string]string{}
	for _, r := range found {
		got[r.Applications[0].Name] = fmt.Sprintf("%d applied, %d passed, %d open, $%d owed",
			len(r.Applications), r.Passed, r.OpenAccounts, r.OwedCents/100)
	}
	want := map[string]string{
		"Owen Falkner":      "4 applied, 0 passed, 3 open, $9310 owed",
		"Marcus Tellwright": "5 applied, 2 passed, 1 open, $9340 owed",
		"Gloria Pennifold":  "4 applied, 2 passed, 0 open, $0 owed",
		"Tamsin Orlovsky":   "3 applied, 1 passed, 0 open, $0 owed",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheDemoHasTheSameCasesEachTimeItIsMade(t *testing.T) {
	cases := func() (lines []string) {
		page, err := openDemo(t).Queue(t.Context(), queue.Query{Limit: pastApplicants})
		must(t, err)
		for _, c := range page.Cases {
			if c.Alert != nil { // It is raised when the store is first opened.
				c.At = time.Time{}
			}
			lines = append(lines, fmt.Sprintln(c.At, c.Name, c.Bank, c.Flags, c.Standing()))
		}
		slices.Sort(lines)
		return lines
	}
	if first, second := cases(), cases(); len(first) == 0 || !slices.Equal(first, second) {
		t.Errorf("the cases were\n%s\nand then\n%s", first, second)
	}
}

func TestACaseIsCheckedFirstAndWorkedBeforeTheDemoWasMade(t *testing.T) {
	desk := openDemo(t)
	page, err := desk.Queue(t.Context(), queue.Query{Limit: pastApplicants})
	must(t, err)
	worked := 0
	for _, c := range page.Cases {
		if c.IsRing || c.Inquiry == "" {
			continue
		}
		file, err := desk.Dossier(t.Context(), dossier.Subject{ID: c.ID})
		must(t, err)
		steps := file.History()
		if steps[0].What != "Checked" || !steps[len(steps)-1].At.Before(firstDay) {
			t.Errorf("the history of %s is %+v", c.Name, steps)
		}
		if c.State == queue.Closed {
			worked++
		}
	}
	if worked == 0 {
		t.Error("no case is closed")
	}
}
