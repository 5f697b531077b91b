package data

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"namesake/app"
	"namesake/app/files/intake"
	"namesake/app/onfile"
	"namesake/ui/kit"
	"namesake/ui/session"
	"namesake/ui/session/sessiontest"
)

func newStoreIn(folder string) app.StoreOptions {
	return app.StoreOptions{
		Location: filepath.Join(folder, "store"), KeyFile: filepath.Join(folder, "secret"), Create: true,
	}
}

// previewed returns the state once a file has been chosen and read. wrap may stand between it and a new store.
func previewed(t *testing.T, file string, demo bool, wrap func(*app.Desk) session.Desk) (*loading, *sessiontest.Loop) {
	t.Helper()
	folder := t.TempDir()
	path := write(t, filepath.Join(folder, "bank.csv"), file)
	options := newStoreIn(folder)
	options.Demo = demo
	loop := sessiontest.Start(t, func(ctx context.Context, options app.StoreOptions) (session.Desk, error) {
		desk, err := app.Open(ctx, options)
		if wrap != nil {
			return wrap(desk), err
		}
		return desk, err
	}, options)
	l := newLoading(loop.Session, func() {})
	l.choose([]string{path})
	loop.Next()
	return l, loop
}

// finish waits for a load's outcome, and for the status that follows it.
func finish(l *loading, loop *sessiontest.Loop) {
	loop.Until(func() bool { return l.outcome != nil })
	loop.Next()
}

func TestACorrectedColumnIsLoadedAsCorrected(t *testing.T) {
	l, loop := previewed(t, "Inhaber,Notiz\nAnn Lee,x\n,y\n", false, nil)
	if l.ready() {
		t.Fatal("a file with no identity column is ready to load")
	}
	l.adjust(func(o *intake.Options) { o.Map["Inhaber"] = "name" })
	loop.Next()
	l.start(false)
	finish(l, loop)
	if o := l.outcome; o.err != nil || o.Loaded != 1 || o.Refused != 1 || loop.Status.Records != 1 {
		t.Errorf("outcome %+v, with %d records in the store", o, loop.Status.Records)
	}
}

func TestTheDemoStoreTakesADryRunButNoFile(t *testing.T) {
	l, loop := previewed(t, "name\nAnn Lee\n", true, nil)
	l.start(true)
	finish(l, loop)
	if l.outcome.err != nil || l.outcome.Loaded != 1 {
		t.Errorf("the dry run's outcome is %+v", l.outcome)
	}
	l.start(false)
	finish(l, loop)
	if !errors.Is(l.outcome.err, errDemo) || loop.Status.Records != 0 {
		t.Errorf("the load ended with %v, and stored %d records", l.outcome.err, loop.Status.Records)
	}
}

type stuckDesk struct{ *app.Desk }

func (stuckDesk) PutRows(ctx context.Context, _ onfile.PutRequest) (onfile.PutResult, error) {
	<-ctx.Done()
	return onfile.PutResult{}, ctx.Err()
}

func TestALoadCanBeCancelled(t *testing.T) {
	l, loop := previewed(t, "name\nAnn Lee\n", false, func(desk *app.Desk) session.Desk { return stuckDesk{desk} })
	l.start(false)
	l.running.Cancel()
	finish(l, loop)
	if !errors.Is(l.outcome.err, context.Canceled) || !l.ready() {
		t.Errorf("the load ended with %v; ready for another: %t", l.outcome.err, l.ready())
	}
}

func TestWhatVerifyFoundIsNeverPlayedDown(t *testing.T) {
	for _, c := range []struct {
		found             onfile.Verification
		says              string
		sound, repairable bool
	}{
		{onfile.Verification{Records: 2}, "agree, for 2 records", true, false},
		{onfile.Verification{MissingKeys: 1, StaleKeys: 2}, "3 wrong search keys", false, true},
		{onfile.Verification{MissingKeys: 1, Repaired: true}, "Repaired 1 search key", true, false},
		{onfile.Verification{MissingKeys: 1, Repaired: true, Unreadable: 1}, "1 damaged record", false, false},
	} {
		message, sound, repairable := verdictOn(c.found)
		if !strings.Contains(message, c.says) || sound != c.sound || repairable != c.repairable {
			t.Errorf("%+v: %q, sound %t, repairable %t", c.found, message, sound, repairable)
		}
	}
}

func TestAFilesFaultNamesAControlAndNoFlag(t *testing.T) {
	for file, control := range map[string]string{
		"Inhaber,Notiz\nAnn Lee,x\n":                                   "Columns",
		"name,dob\nZo\xeb Lee,1970-01-02\n":                            "Encoding",
		"n\x00a\x00m\x00e\x00\n\x00":                                   "Encoding",
		"name,dob\nA Lee,13/1/1970\nB Lee,1/13/1970\nC Lee,1/2/1970\n": "Date order",
	} {
		l, _ := previewed(t, file, false, nil)
		said := fmt.Sprint(l.unreadable)
		if l.sample != nil {
			said = l.sample.Refusal
			for _, row := range l.sample.Rows {
				said += row.Refusal
			}
		}
		said = kit.Reworded(said)
		if !strings.Contains(said, control) || strings.Contains(said, "--") {
			t.Errorf("of %q the window says %q", file, said)
		}
	}
}

func TestAFileWithNoRecognizedNamesWaitsToBeToldThatItHasNone(t *testing.T) {
	l, loop := previewed(t, "Inhaber,SSN\nAnn Lee,531276408\n", false, nil)
	said := kit.Reworded(l.sample.Refusal)
	if l.ready() || !l.sample.LacksNames || !strings.Contains(said, `"Inhaber"`) || strings.Contains(said, "--") {
		t.Fatalf("ready is %v, and the screen says %q", l.ready(), said)
	}
	l.adjust(func(o *intake.Options) { o.NoNames = true })
	loop.Next()
	if !l.ready() {
		t.Errorf("the file is still refused: %s", l.sample.Refusal)
	}
}
