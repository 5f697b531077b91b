package batch

import (
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"

	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// workingPanel shows how far a run has come.
type workingPanel struct {
	content fyne.CanvasObject
	body    kit.Slot
	stop    *kit.Control
}

func newWorkingPanel(st *state) *workingPanel {
	p := &workingPanel{body: kit.NewSlot(), stop: kit.Button(kit.Secondary, "Cancel", "Esc", st.stop)}
	p.content = kit.Column(0, kit.Panel(kit.Pad(look.Margin, look.Margin,
		kit.Column(look.Margin, p.body.Container, kit.Row(0, kit.Grow(1), p.stop)))))
	return p
}

func (p *workingPanel) draw(r *run) {
	title := "Checking " + filepath.Base(r.path)
	if r.stopping.Load() {
		title = "Stopping once the rows in progress are done…"
	}
	advice := "You can use the other screens meanwhile. If you cancel, those already checked stay logged as applications."
	if r.practice {
		advice = "You can use the other screens meanwhile. This is practice, so none counts as an application."
	}
	now := r.progress
	counts := words.Join(fmt.Sprintf("%.0f%%", 100*now.fraction), words.Count(now.applicants, "applicant")+" so far")
	p.stop.SetEnabled(!r.stopping.Load())
	p.body.Set(kit.Column(look.Gap,
		kit.NewText(title, look.Title), kit.Paragraph(advice, look.Quiet),
		kit.Column(look.Tight, kit.NewText(counts, look.Strong), kit.Progress(now.fraction)),
		totalsRow(now.totals, nil)))
}
