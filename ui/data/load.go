package data

import (
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/preview"
	"namesake/ui/shell"
)

// loadPanel takes files from choice to report.
type loadPanel struct {
	content fyne.CanvasObject
	shell   *shell.Shell
	state   *loading

	path                 *kit.TextBox
	reading              *readingPanel
	scroll               *container.Scroll
	dropZone, demoNotice fyne.CanvasObject
	footer, working      fyne.CanvasObject
	report, summary      kit.Slot
	reported             *outcome
	load, dryRun, cancel *kit.Control
	reportButtons
}

func newLoadPanel(sh *shell.Shell, changes *changes, useOwnStore func()) *loadPanel {
	p := &loadPanel{shell: sh, report: kit.NewSlot(), summary: kit.NewSlot(), dropZone: dropZone()}
	p.state = newLoading(sh.Session, p.draw)
	p.reading = newReadingPanel(p.state)
	p.path = preview.PathBox(func(path string) { p.choose([]string{path}) })
	p.demoNotice = kit.Notice(look.Caution, look.IconInfo, "The demo store is for invented people, so it takes no files.",
		kit.Button(kit.Secondary, "Use my own store", "", useOwnStore))
	p.load = kit.Button(kit.Primary, "Load", "Ctrl+Enter", func() { p.state.start(false) })
	p.dryRun = kit.Button(kit.Secondary, "Dry run", "", func() { p.state.start(true) })
	p.list = kit.Button(kit.Secondary, "Save the refused rows", "", p.state.listRefused)
	p.undo = kit.Button(kit.Secondary, "Undo", "", func() {
		o := p.state.outcome
		confirmUndo(changes, o.LoadID, words.Join(o.Source, filepath.Base(p.state.paths[0])))
	})
	p.goOn = p.state.goOn
	p.cancel = kit.Button(kit.Secondary, "Cancel", "Esc", p.state.running.Cancel)
	p.working = kit.Empty(look.Info, look.IconUpload, "Reading the rows",
		"You can go on checking applicants meanwhile. Canceling is safe: loading again finishes the job.")
	p.footer = kit.Column(0, kit.Rule(), kit.Pad(look.Margin, look.Gap,
		kit.Row(look.Near, kit.Grow(1, p.summary.Container), kit.Sized(look.Near, 0), p.cancel, p.dryRun, p.load)))
	p.scroll = kit.Scroll(kit.Pad(look.Margin, look.Near, kit.Column(look.Margin, p.report.Container, p.reading.content)))

	p.content = kit.Column(0,
		kit.Pad(look.Margin, 0, kit.Column(look.Gap,
			kit.Row(look.Near, kit.Grow(1, p.path), kit.Button(kit.Secondary, "Browse", "Ctrl+O", p.browse)),
			p.demoNotice, kit.Sized(0, 0))),
		kit.Grow(1, p.scroll, p.dropZone, p.working),
		p.footer)
	sh.Session.OnStatus(p.draw)
	return p
}

func dropZone() fyne.CanvasObject {
	return preview.DropZone("Drop a bank's file here",
		"CSV or other delimited text, an Excel workbook, JSON or JSON Lines, plain or gzipped. "+
			"You will see how its columns are read before anything is stored.")
}

func (p *loadPanel) choose(paths []string) {
	if p.state.progress != nil {
		return
	}
	if len(paths) == 0 {
		p.path.Replace("")
	} else {
		p.path.Replace(paths[0])
	}
	p.reading.reset()
	p.state.choose(paths)
}

func (p *loadPanel) browse() {
	preview.Browse(p.shell.Window, func(path string) { p.choose([]string{path}) }, p.state.fail)
}

func (p *loadPanel) key(key fyne.KeyName) {
	switch {
	case key != fyne.KeyEscape:
		kit.TurnPage(p.scroll, key)
	case p.state.progress != nil:
		p.state.running.Cancel()
	default:
		p.choose(nil)
		kit.Focus(p.path)
	}
}

// draw brings the widgets into line with the state.
func (p *loadPanel) draw() {
	state, session := p.state, p.shell.Session
	chosen, running := len(state.paths) > 0, state.progress != nil
	kit.Show(p.demoNotice, session.Status.Demo)
	kit.Show(p.dropZone, !chosen && state.unreadable == nil)
	kit.Show(p.footer, chosen)
	kit.Show(p.working, running)
	kit.Show(p.cancel, running)
	kit.Show(p.dryRun, !running)
	kit.Show(p.load, !running)
	p.dryRun.SetEnabled(state.ready() && session.Err == nil)
	p.load.SetEnabled(state.ready() && session.Err == nil && !session.Status.Demo)
	p.list.SetEnabled(!state.listing.Busy())
	p.reading.draw()
	if state.outcome != p.reported {
		p.reported = state.outcome
		p.scroll.ScrollToTop()
		p.report.Set(reportOf(state.outcome, p.reportButtons)...)
	}
	switch {
	case running:
		counts := words.Join(fmt.Sprintf("%.0f%%", 100*state.progress.Fraction),
			words.Count(state.progress.Loaded, "row")+" read", words.Number(state.progress.Refused)+" refused")
		p.summary.Set(kit.Column(look.Tight, kit.NewText(counts, look.Strong), kit.Progress(state.progress.Fraction)))
	case chosen:
		p.summary.Set(kit.Paragraph(describeFiles(state), look.Quiet).Lines(2))
	}
}

func describeFiles(state *loading) string {
	parts := []string{filepath.Base(state.paths[0])}
	if state.sample != nil {
		parts = append(parts, state.sample.Format, words.Bytes(state.sample.Bytes))
	} else if state.previewing.Busy() {
		parts = append(parts, "reading…")
	}
	if more := len(state.paths) - 1; more > 0 {
		parts = append(parts, "and "+words.Count(more, "more file")+", read in the same way")
	}
	return words.Join(parts...)
}
