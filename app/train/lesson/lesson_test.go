package lesson

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"namesake/app/check/whynot"
	"namesake/app/train/tune"
	"namesake/matching/compare"
	"namesake/matching/marks"
	"namesake/matching/rules"
)

// facts lists what a run did, in the words that a lesson's claims use.
func facts(run *Run) []string {
	a := &run.Trace.Answer
	said := []string{"answer " + string(a.Verdict), "risk " + string(a.Risk), "watchlist " + string(a.Watchlist.Status)}
	for _, flag := range a.Flags {
		said = append(said, "flag "+flag.Code, "flag "+flag.Code+" "+string(flag.Level))
	}
	for _, gap := range a.Gaps {
		said = append(said, "gap "+string(gap.Code))
	}
	if a.AllClear() {
		said = append(said, "all clear")
	}
	for _, e := range run.Earlier {
		said = append(said, e.Name+" risk "+string(e.Answer.Risk), e.Name+" found "+string(e.Finding))
	}
	var found, compared []string
	for _, row := range run.Rows {
		name := row.Name
		if name == "" {
			name = "crowd"
		}
		if row.Entry != nil {
			found = append(found, name)
		}
		said = append(said, name+" "+string(row.Step))
		said = slices.Concat(said, rowFacts(name, &row.Finding), figures(name, &row))
	}
	for _, row := range run.Compared() {
		compared = append(compared, row.Name)
	}
	return append(said, "stage 1 is "+strings.Join(found, " "), "stage 2 is "+strings.Join(compared, " "))
}

// figures lists the numbers that the steps draw for a record.
func figures(name string, row *Row) []string {
	said := []string{name + " scores " + row.Score(), name + " shares " + row.SharedKeys()}
	ledger := row.Ledger()
	for _, line := range ledger.Entries {
		said = append(said, fmt.Sprintf("%s %s weighs %s", name, strings.ToLower(line.Title), ledger.Signed(line.Weight)))
	}
	return said
}

// figure matches a score or a weight as the steps write it.
var figure = regexp.MustCompile(`[<>]?\d+\.\d+%|[+−]\d+\.\d+`)

// unclaimed lists what a class would notice on a scene's screen or in its text, and its claims leave out.
func unclaimed(setup *Setup, scene *Scene, run *Run) (missing []string) {
	noticed := figure.FindAllString(scene.Text, -1)
	switch row, a := run.Row(setup.Focus), &run.Trace.Answer; setup.Step {
	case Flags, Answer:
		for _, flag := range a.Flags {
			noticed = append(noticed, "flag "+flag.Code)
		}
	case Read, Keys, Order, Score:
		// A high score beside a record that is no match needs explaining.
		if row.Step == whynot.HeldBack {
			noticed = append(noticed, row.Name+" held_back")
		}
		if row.Step.Compared() {
			noticed = append(noticed, fmt.Sprintf("%s is %s", row.Name, row.Candidate.Verdict))
		}
	}
	return slices.DeleteFunc(noticed, func(fact string) bool {
		return slices.ContainsFunc(scene.Claims, func(claim string) bool {
			return strings.Contains(claim, fact) && !strings.HasPrefix(claim, "not ")
		})
	})
}

func rowFacts(name string, f *whynot.Finding) []string {
	if !f.Step.Compared() {
		return []string{fmt.Sprintf("%s would be %s", name, f.Candidate.Verdict)}
	}
	said := []string{fmt.Sprintf("%s is %s", name, f.Candidate.Verdict)}
	if f.Candidate.Rival != "" {
		said = append(said, name+" rival "+f.Candidate.Rival)
	}
	for _, field := range f.Candidate.Fields {
		said = append(said, name+" "+field.Field+" "+field.Level)
	}
	for _, key := range f.Keys {
		said = append(said, name+" key "+key.Kind)
	}
	if len(f.Keys) > 0 && !slices.ContainsFunc(f.Keys, func(key whynot.Key) bool { return !key.SecondLook }) {
		said = append(said, name+" only on the second look")
	}
	return said
}

// holds plays a setup and checks a scene's claims. With both rule sets on show, each claim names its own.
func holds(t *testing.T, setup *Setup, scene *Scene, all []string) []Run {
	t.Helper()
	runs, err := setup.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for i := range runs {
		if err := runs[i].Rules.Validate(); err != nil {
			t.Error(err)
		}
		for _, fact := range facts(&runs[i]) {
			if setup.Rules == Both {
				fact = runs[i].Rules.Name + ": " + fact
			}
			all = append(all, fact)
		}
	}
	if scene.Text == "" || len(scene.Claims) == 0 {
		t.Error("a scene needs a text and the claims that it makes")
	}
	for _, claim := range scene.Claims {
		if fact, denied := strings.CutPrefix(claim, "not "); slices.Contains(all, fact) == denied {
			t.Errorf("it is untrue that %q; what happens is:\n%s", claim, strings.Join(all, "; "))
		}
	}
	return runs
}

// covers is holds for a lesson's own scene, whose claims must also leave out nothing that its screen shows.
func covers(t *testing.T, setup *Setup, scene *Scene, all []string) {
	t.Helper()
	for _, run := range holds(t, setup, scene, all) {
		if missing := unclaimed(setup, scene, &run); len(missing) > 0 {
			t.Errorf("under the %s rules, %.40q has no claim for %q", run.Rules.Name, scene.Text, missing)
		}
	}
}

// errorFacts lists how the errors over the demo population compare, for a lesson that shows them.
func errorFacts(t *testing.T, before, after *Setup) (said []string) {
	t.Helper()
	if after.Step != Errors {
		return nil
	}
	mark := func(set *rules.Set) *marks.Tally {
		p, err := tune.Demo()
		if err != nil {
			t.Fatal(err)
		}
		tally, err := p.Mark(t.Context(), set)
		if err != nil {
			t.Fatal(err)
		}
		return &tally
	}
	was, is := mark(before.Sets[Classic]), mark(after.Sets[Classic])
	for fact, holds := range map[string]bool{
		"evidence errs less":    mark(after.Sets[Evidence]).Errors() < is.Errors(),
		"classic: more wrong":   is.Wrong > was.Wrong,
		"classic: fewer missed": is.Missed < was.Missed,
	} {
		if holds {
			said = append(said, fact)
		}
	}
	return said
}

func all(t *testing.T) []Lesson {
	t.Helper()
	lessons, err := All()
	if err != nil || len(lessons) < 10 {
		t.Fatalf("%d lessons, %v", len(lessons), err)
	}
	return lessons
}

func open(t *testing.T, l *Lesson) *Setup {
	t.Helper()
	setup, err := l.Open()
	if err != nil {
		t.Fatal(err)
	}
	return setup
}

func TestEachLessonDoesWhatItSays(t *testing.T) {
	for _, l := range all(t) {
		t.Run(l.Title, func(t *testing.T) {
			setup := open(t, &l)
			before := setup.Clone()
			covers(t, setup, &l.Start, errorFacts(t, before, setup))
			for _, column := range setup.Columns {
				if _, known := compare.FieldNamed(column); !known {
					t.Errorf("the column %q is no field", column)
				}
			}
			if len(l.Tries) == 0 {
				t.Error("there is nothing to try")
			}
			for _, try := range l.Tries {
				setup.Apply(&try)
				covers(t, setup, &try, errorFacts(t, before, setup))
			}
		})
	}
}

func titled(t *testing.T, title string) *Setup {
	t.Helper()
	lessons := all(t)
	return open(t, &lessons[slices.IndexFunc(lessons, func(l Lesson) bool { return l.Title == title })])
}

func claim(t *testing.T, setup *Setup, claims ...string) {
	t.Helper()
	holds(t, setup, &Scene{Text: t.Name(), Claims: claims}, nil)
}

func TestAnEarlierApplicationCountsOnlyWhileItIsRecent(t *testing.T) {
	setup := titled(t, "A thief's phone")
	setup.Forms["1"][DaysAgoColumn] = "89"
	claim(t, setup, "flag shared_contact high")
	setup.Forms["1"][DaysAgoColumn] = "91"
	claim(t, setup, "flag shared_contact low")
}

func TestAnyEarlierApplicationCanBeFoundAFraud(t *testing.T) {
	setup := titled(t, "What an investigator finds")
	// The same form is ruled on twice, and then one that names nobody on file.
	setup.Forms[setup.AddForm()][FindingColumn] = "impostor"
	setup.Forms["2"][FindingColumn] = "impostor"
	claim(t, setup, "flag impostor hold", "1 found impostor", "2 found confirmed", "3 risk hold")
}

func TestOpeningAgainUndoesEveryChange(t *testing.T) {
	for _, l := range all(t) {
		setup := open(t, &l)
		first := setup.Clone()
		setup.Apply(&l.Tries[0])
		setup.Forms[Applicant]["name"], setup.Forms[setup.AddForm()]["dob"] = "Someone Else", "1/1/2001"
		if !reflect.DeepEqual(first, open(t, &l)) {
			t.Errorf("%s opens differently the second time", l.Title)
		}
	}
}

func TestHalfTypedFormsStillPlay(t *testing.T) {
	for _, l := range all(t) {
		setup := open(t, &l)
		setup.Rules = Both
		for _, typed := range []string{"", " ", "1", "J", "-/,", "李 \x00\u202e", strings.Repeat("Ab 1", 500)} {
			for _, form := range setup.Forms {
				for column := range form {
					form[column] = typed
				}
				if runs, err := setup.Play(t.Context()); err != nil || runs[1].Row("A").Step == "" {
					t.Fatalf("%s with %.10q: %v", l.Title, typed, err)
				}
			}
		}
	}
}
