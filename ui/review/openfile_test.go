package review

import (
	"context"
	"errors"
	"strings"
	"testing"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/ui/session/sessiontest"
)

// fixture is a store with one record, and the open file of a case whose applicant matches it.
type fixture struct {
	*openFile
	t      *testing.T
	loop   *sessiontest.Loop
	desk   *app.Desk
	record record.Ref
	// queueReads counts the times that the list was told to read the queue again.
	queueReads int
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	ann := recordtest.Record("source=BANK; record_id=1; name=Ann Lee; dob=1970-05-06; tax_id=531-48-4417")
	f := &fixture{t: t, desk: app.OpenMemory(), record: ann.Ref()}
	f.loop = sessiontest.StartOn(t, f.desk)
	_, err := f.desk.Put(t.Context(), []record.Record{*ann})
	must(t, err)
	answers, err := f.desk.Check(t.Context(), []record.Applicant{{Identity: ann.Identity}}, check.Options{})
	must(t, err)
	_, err = f.desk.Refer(t.Context(), answers[0].InquiryID, "In a hurry")
	must(t, err)
	page, err := f.desk.Queue(t.Context(), queue.Query{})
	must(t, err)

	f.openFile = &openFile{session: f.loop.Session, changed: func() {}, worked: func() { f.queueReads++ }}
	f.open(dossier.Subject{ID: page.Cases[0].ID})
	f.awaitFile()
	must(t, f.err)
	return f
}

func (f *fixture) awaitFile() { f.loop.Until(func() bool { return !f.reading.Busy() }) }

// await returns how a write ended, once the file has been read again.
func (f *fixture) await(write func(done func(error))) (err error) {
	ended := false
	write(func(failure error) { ended, err = true, failure })
	f.loop.Until(func() bool { return ended })
	f.awaitFile()
	return err
}

func (f *fixture) rule(ruling answer.Ruling) error {
	return f.await(func(done func(error)) { f.decide(f.file.Request(ruling, "Seen in person", f.record), done) })
}

func TestADecisionShowsAtOnceAndIsUndone(t *testing.T) {
	f := newFixture(t)
	must(t, f.rule(answer.RuledDifferent))
	made := f.latest()
	if made == nil || !f.justDecided(made) || f.file.Now.Verdict != answer.NoFile {
		t.Fatalf("the latest decision is %+v, the verdict %s, and the screen says %q", made, f.file.Now.Verdict, f.lastDone)
	}

	must(t, f.await(func(done func(error)) { f.undo(made.ID, done) }))
	if f.latest() != nil || f.file.Now.Verdict != answer.Match || !strings.HasPrefix(f.lastDone, "Undone: ") {
		t.Errorf("%+v stands, the verdict is %s, and the screen says %q", f.latest(), f.file.Now.Verdict, f.lastDone)
	}
	if f.queueReads != 2 {
		t.Errorf("the queue was read again %d times for two changes", f.queueReads)
	}
}

func TestAnotherFileDoesNotSayWhatWasDoneInTheLast(t *testing.T) {
	f := newFixture(t)
	must(t, f.rule(answer.RuledSame))
	f.open(dossier.Subject{Record: f.record})
	f.awaitFile()
	must(t, f.err)
	if f.file.Record != f.record || f.lastDone != "" {
		t.Errorf("the file of %v is open, and the screen says %q", f.file.Record, f.lastDone)
	}
}

func TestTheNextFileSaysWhatBecameOfACaseThatLeftTheList(t *testing.T) {
	f := newFixture(t)
	closing := queue.Change{Action: queue.Close, Outcome: answer.Cleared}
	must(t, f.await(func(done func(error)) { f.change(f.file.Case, closing, done) }))
	number := answer.CaseNumber(f.file.ID())
	f.open(dossier.Subject{Record: f.record})
	if f.lastDone != "Case "+number+" (Ann Lee): Cleared." {
		t.Errorf("the next file says %q", f.lastDone)
	}
	f.close()
	if f.lastDone != "" {
		t.Errorf("after that, the screen says %q", f.lastDone)
	}
}

func TestAConflictShowsTheOtherDecisionAndASecondTryOverrulesIt(t *testing.T) {
	f := newFixture(t)
	other, err := f.desk.Decide(t.Context(), f.file.Request(answer.RuledSame, "At another desk", f.record))
	must(t, err)
	if err := f.rule(answer.RuledDifferent); !errors.Is(err, app.ErrConflict) {
		t.Fatalf("overruling an unseen decision ended with %v", err)
	}
	if shown := f.latest(); shown == nil || shown.ID != other.ID || f.justDecided(shown) {
		t.Fatalf("the latest decision is %+v, and the screen says %q", shown, f.lastDone)
	}
	must(t, f.rule(answer.RuledDifferent))
}

func TestACaseThatChangedUnseenIsReadAgain(t *testing.T) {
	f := newFixture(t)
	seen := f.file.Case
	_, err := f.desk.ChangeCase(t.Context(), queue.Change{Case: seen.ID, Version: seen.Version, Action: queue.Take})
	must(t, err)
	closing := queue.Change{Action: queue.Close, Outcome: answer.Cleared}
	err = f.await(func(done func(error)) { f.change(seen, closing, done) })
	if !errors.Is(err, app.ErrConflict) || f.file.Case.State != queue.Taken {
		t.Errorf("closing ended with %v, and the case shows as %s", err, f.file.Case.State)
	}
}

func TestAFileCatchesUpWithTheQueue(t *testing.T) {
	f := newFixture(t)
	seen := f.file.Case
	taken, err := f.desk.ChangeCase(t.Context(), queue.Change{Case: seen.ID, Version: seen.Version, Action: queue.Take})
	must(t, err)
	f.catchUp([]queue.Case{*taken})
	f.awaitFile()
	if f.file.Case.State != queue.Taken {
		t.Errorf("the case shows as %s", f.file.Case.State)
	}
}

func TestASlowFileNeverReplacesTheOneOpenedAfterIt(t *testing.T) {
	loop := sessiontest.StartOn(t, app.OpenMemory())
	o := &openFile{session: loop.Session, changed: func() {}}
	slow, newer := new(dossier.Dossier), new(dossier.Dossier)
	release := make(chan struct{})
	o.read(func(screenDesk, context.Context, dossier.Subject) (*dossier.Dossier, error) {
		<-release
		return slow, nil
	})
	o.read(func(screenDesk, context.Context, dossier.Subject) (*dossier.Dossier, error) { return newer, nil })
	loop.Next()
	close(release)
	loop.Next()
	if o.file != newer {
		t.Error("the slow file is on show")
	}
}

func TestAFileThatCannotBeReadTakesTheLastOneAway(t *testing.T) {
	f := newFixture(t)
	f.open(dossier.Subject{Record: record.Ref{Source: "BANK", ID: "gone"}})
	f.awaitFile()
	if f.file != nil || f.err == nil {
		t.Errorf("the file is %+v, and the error %v", f.file, f.err)
	}
}
