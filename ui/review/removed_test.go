package review

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/ui/look"
	"namesake/ui/session/sessiontest"
)

func TestARecordThatALoadRemovedOpensOnEveryTab(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	desk, ann := app.OpenMemory(), recordtest.Record("source=BANK; record_id=1; name=Ann Lee; dob=1970-05-06")
	loop := sessiontest.StartOn(t, desk)
	_, err := desk.Put(t.Context(), []record.Record{*ann})
	must(t, err)
	_, err = desk.RemoveSource(t.Context(), "BANK")
	must(t, err)

	application := test.NewTempApp(t)
	application.Settings().SetTheme(look.Theme(look.Light))
	window := application.NewWindow("")
	p := newFilePanel(loop.Session)
	p.readOnly = func() bool { return false }
	window.SetContent(p.content)
	window.Resize(fyne.NewSize(900, 600))
	p.current.open(dossier.Subject{Record: ann.Ref()})
	loop.Until(func() bool { return !p.current.reading.Busy() })
	must(t, p.current.err)
	for _, key := range "1234tnc" {
		p.typed(key)
	}
	if said := circumstances(p.current.file, p.answer()); !strings.Contains(said, "removed by a load") {
		t.Errorf("the heading says %q", said)
	}
}
