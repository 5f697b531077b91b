package insights

import (
	"context"
	"testing"

	"fyne.io/fyne/v2/test"

	"namesake/app"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session/sessiontest"
)

func TestASlowFirstCountDoesNotLeaveTheScreenBlank(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(look.Theme(look.Light))
	loop := sessiontest.StartOn(t, app.OpenMemory())
	w, body := newWork(loop.Session), kit.NewSlot()
	endless := func(ctx context.Context, _ screenDesk) (any, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	for _, hadAnswer := range []bool{false, true} {
		run(w, body, endless, func(any) { t.Error("a stopped count gave an answer") })
		loop.Next()
		if !body.Visible() || w.note.Visible() != hadAnswer {
			t.Errorf("the body is shown: %t; the note is shown: %t", body.Visible(), w.note.Visible())
		}
		w.job.Cancel()
		loop.Next()
	}
}
