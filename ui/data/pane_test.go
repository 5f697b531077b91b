package data

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"namesake/app/files/intake"
	"namesake/app/onfile"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/sources"
	"namesake/ui/session/sessiontest"
)

const (
	columns  = "record_id,name,dob\n"
	book     = columns + "1,Ann Lee,1970-01-02\n2,Bo Park,1981-03-04\n3,Cy Diaz,1992-05-06\n"
	cutShort = columns + "1,Ann Lee,1970-01-02\n"
	others   = columns + "1,Tom Ruiz,1955-07-08\n2,Uma Shah,1964-09-10\n3,Vic Wong,2001-11-12\n"
)

// bench is the state of the pane, without its widgets, on a store that holds the book as "bank".
type bench struct {
	*loading
	t       *testing.T
	loop    *sessiontest.Loop
	changes *changes
}

func newBench(t *testing.T) *bench {
	t.Helper()
	l, loop := previewed(t, book, false, nil)
	b := &bench{l, t, loop, newChanges(loop.Session, func() {}, func(*change) {})}
	b.load()
	return b
}

func (b *bench) settle() {
	b.loop.Until(func() bool {
		return !b.previewing.Busy() && !b.running.Busy() && !b.listing.Busy() && !b.changes.job.Busy()
	})
}

func (b *bench) pick(name, text string) {
	b.choose([]string{write(b.t, filepath.Join(b.t.TempDir(), name), text)})
	b.settle()
}

func (b *bench) load() *outcome {
	b.settle()
	b.start(false)
	b.settle()
	return b.outcome
}

func (b *bench) sizes() string {
	list := &sourceList{session: b.session, changed: func() {}}
	list.count()
	b.loop.Until(func() bool { return !list.sizes.job.Busy() })
	return fmt.Sprint(list.sizes.value)
}

func TestEachGuardNamesItsButtonAndCanBePassed(t *testing.T) {
	for _, c := range []struct {
		file, text string
		full       bool
		err        error
		then       loads.Counts
	}{
		{"copy.csv", book, false, onfile.ErrDoubledSource, loads.Counts{Added: 3}},
		{"bank.csv", others, false, onfile.ErrStrangers, loads.Counts{Changed: 3}},
		{"bank.csv", cutShort, true, onfile.ErrManyRemovals, loads.Counts{Unchanged: 1, Removed: 2}},
	} {
		b := newBench(t)
		b.pick(c.file, c.text)
		b.setFull(c.full)
		o := b.load()
		_, _, said := o.headline()
		if !errors.Is(o.err, c.err) || strings.Contains(said, "--") || !strings.Contains(said, guardOf(c.err).button) {
			t.Fatalf("want %q; the screen says %q", c.err, said)
		}
		b.goOn()
		b.settle()
		if o := b.outcome; o.err != nil || o.Counts != c.then || !o.canBeUndone() {
			t.Errorf("past %q, the outcome is %+v", c.err, o)
		}
	}
}

func TestRefusedRowsAreListedThoughAGuardStoppedTheLoad(t *testing.T) {
	b := newBench(t)
	b.pick("bank.csv", others+"4,\"Wes\" Day,1960-01-01,extra,cells\n")
	if o := b.load(); !errors.Is(o.err, onfile.ErrStrangers) || o.Refused != 1 {
		t.Fatalf("the outcome is %+v", o)
	}
	b.listRefused()
	b.settle()
	listed, err := os.ReadFile(b.outcome.listed)
	if err != nil || b.outcome.unlisted != nil || !strings.Contains(string(listed), "Wes") {
		t.Errorf("listed %q, with %v and %v", listed, err, b.outcome.unlisted)
	}
}

func TestRememberedChoicesAreShownAndCanBeOverriddenOrForgotten(t *testing.T) {
	const file = "record_id,Inhaber,closure_reason\n7,Zoe Lee,07\n"
	b := newBench(t)
	b.pick("core_20270101.csv", file)
	b.adjust(func(o *intake.Options) { o.Map["Inhaber"], o.Encoding = "name", "windows-1252" })
	b.addCode(intake.Code{Field: "closure_reason", Written: "07", Means: "fraud"})
	b.load()

	b.pick("core_20270102.csv", file)
	said := b.aboutSource()
	if !b.ready() || b.reading.Source != "core" || !strings.Contains(said, "07 as fraud") || b.options.Encoding != "" {
		t.Fatalf("the next file is read with %+v, and the screen says %q", b.reading.Options, said)
	}
	b.adjust(func(o *intake.Options) { o.Encoding = "utf-8" })
	b.settle()
	if b.reading.Encoding != "utf-8" {
		t.Errorf("UTF-8 was chosen, but the file is read as %q", b.reading.Encoding)
	}

	b.changes.set(sources.Settings{Source: "core", Forget: true})
	b.settle()
	b.readSample()
	b.settle()
	if b.reading.Remembered != nil {
		t.Errorf("the screen still says %q", b.aboutSource())
	}
}

func TestAFixedWidthFileIsReadByItsLayout(t *testing.T) {
	b := newBench(t)
	b.pick("fixed.txt", "07Zoe Quinn 1975-08-09\n")
	layout, read := write(t, filepath.Join(t.TempDir(), "layout.csv"), "record_id,1,2\nname,3,10\ndob,13,10\n"), false
	b.useLayout(layout, func(error) { read = true })
	b.loop.Until(func() bool { return read })
	if o := b.load(); o == nil || o.Added != 1 {
		t.Errorf("the outcome is %+v", o)
	}
}

func TestAnUndoThatLaterLoadsStopCanLeaveThemBe(t *testing.T) {
	b := newBench(t)
	first := b.outcome.LoadID
	b.pick("bank.csv", "record_id,name,dob,phone\n1,Ann Lee,1970-01-02,206-555-0143\n")
	b.load()
	b.changes.undo(onfile.UndoRequest{Load: first})
	b.settle()
	if !b.changes.canUndoRest() || !strings.Contains(inWords(b.changes.last.err), "“Undo the rest”") {
		t.Fatalf("the undo ended as %+v", b.changes.last)
	}
	b.changes.undoRest()
	b.settle()
	h := &history{session: b.session, changed: func() {}}
	h.refresh()
	b.loop.Until(func() bool { return h.loads.known })
	all := h.loads.value
	if len(all) != 2 || !b.changes.mayUndo(&all[0]) || b.changes.mayUndo(&all[1]) || h.mayHaveOlder() {
		t.Errorf("the history is %+v", all)
	}
	if got := b.sizes(); got != "map[bank:1]" {
		t.Errorf("the store holds %s", got)
	}
}

func TestASourceIsRenamedAndRemoved(t *testing.T) {
	b := newBench(t)
	b.changes.move(onfile.MoveRequest{From: []string{"bank"}, Into: "BANK03"})
	b.settle()
	if got := b.sizes(); got != "map[BANK03:3]" {
		t.Errorf("after %+v, the store holds %s", b.changes.last, got)
	}
	b.changes.remove("BANK03")
	b.settle()
	if got := b.sizes(); got != "map[]" || !strings.Contains(b.changes.last.said, "3 records") {
		t.Errorf("after %+v, the store holds %s", b.changes.last, got)
	}
}

func TestTheDemoStoreTakesNoChange(t *testing.T) {
	_, loop := previewed(t, book, true, nil)
	c := newChanges(loop.Session, func() {}, func(*change) {})
	c.remove("bank")
	loop.Until(func() bool { return !c.job.Busy() })
	if c.mayMove() || !errors.Is(c.last.err, errDemo) {
		t.Errorf("the removal ended as %+v", c.last)
	}
}

func TestTheSourcesAreCountedOnlyWhileTheyAreShown(t *testing.T) {
	s, _ := opened(t, t.TempDir())
	for place, shown := range s.pane.offered {
		s.pane.place = place
		s.pane.showTab()
		if counting := s.pane.sources.sizes.job.Busy(); counting != (shown.name == "Sources") {
			t.Errorf("under %s, counting is %t", shown.name, counting)
		}
	}
}
