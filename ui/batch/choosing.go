package batch

import (
	"errors"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/app/check/filecheck"
	"namesake/app/files/intake"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/preview"
)

// choosingPanel takes a file, and shows how it will be read before anything is checked.
type choosingPanel struct {
	content fyne.CanvasObject
	state   *state

	path                   *kit.TextBox
	scroll                 *container.Scroll
	dropZone, footer       fyne.CanvasObject
	trouble, options, rows kit.Slot
	format                 *preview.Format
	columns                *preview.Columns
	about, effect          *kit.Text
	practice, start        *kit.Control
	// shownPath and shown are what the controls were made for.
	shownPath string
	shown     *intake.Sample
}

func newChoosingPanel(st *state, browse func()) *choosingPanel {
	p := &choosingPanel{
		state: st, trouble: kit.NewSlot(), options: kit.NewSlot(), rows: kit.NewSlot(),
		path: preview.PathBox(st.choose), columns: preview.NewColumns(preview.ApplicantChoices(), st.adjust),
		about: kit.NewText("", look.Strong), effect: kit.Paragraph("", look.Quiet),
		practice: kit.Switch("Practice", &st.practice, st.changed),
		start:    kit.Button(kit.Primary, "Check them all", "Ctrl+Enter", st.start),
	}
	p.dropZone = preview.DropZone("Drop a file of applicants here",
		"Use an Excel workbook or a CSV file with a row for each applicant, under headings such as Name, Birth date "+
			"and SSN. You will see how it is read before anyone is checked.")
	p.scroll = kit.Scroll(kit.Pad(look.Margin, look.Near, kit.Column(look.Margin,
		p.trouble.Container, p.rows.Container, p.columns.Content.Container, p.options.Container)))
	p.footer = kit.Column(0, kit.Rule(), kit.Pad(look.Margin, look.Gap,
		kit.Row(look.Gap, kit.Grow(1, kit.Column(0, p.about, p.effect)), p.practice, p.start)))
	p.content = kit.Panel(kit.Column(0,
		kit.Pad(look.Margin, look.Gap, kit.Column(look.Near, kit.Header("Check a file of applicants"),
			kit.Row(look.Near, kit.Grow(1, p.path), kit.Button(kit.Secondary, "Browse", "Ctrl+O", browse)))),
		kit.Grow(1, p.scroll, p.dropZone),
		p.footer))
	return p
}

func (p *choosingPanel) draw() {
	st := p.state
	kit.Show(p.dropZone, st.path == "" && st.trouble == nil)
	kit.Show(p.footer, st.path != "")
	p.start.SetEnabled(st.isReady())
	p.trouble.Set(p.troubles()...)
	if st.path != p.shownPath {
		p.drawFile()
	}
	if st.sample != p.shown {
		p.drawSample()
	}
	if st.path == "" {
		return
	}
	p.format.Show(st.options.DateOrder, st.options.Encoding)
	about := filepath.Base(st.path)
	if st.sample != nil {
		about = words.Join(about, st.sample.Format, words.Bytes(st.sample.Bytes))
	}
	p.about.Set(about, look.Strong)
	if st.practice {
		p.effect.Set("Practice is on. These checks do not count as applications.", look.Body.In(look.Amber))
	} else {
		p.effect.Set("Each is logged as a real application, and may open a case.", look.Quiet)
	}
}

func (p *choosingPanel) drawFile() {
	p.shownPath = p.state.path
	p.path.Replace(p.shownPath)
	p.options.Set()
	if p.shownPath != "" {
		p.format = preview.NewFormat(p.shownPath, p.state.adjust)
		p.options.Set(kit.Grid(look.Near+2, 170, p.format.Controls...))
	}
}

func (p *choosingPanel) drawSample() {
	p.shown = p.state.sample
	if p.shown == nil {
		p.columns.Clear()
		p.rows.Set()
		return
	}
	p.columns.Show(p.shown.Columns)
	p.rows.Set(preview.Rows(p.shown.Rows, "Applicant", func(row *intake.Row) string {
		party := filecheck.PartyOf(row)
		return words.Join(slices.Compact([]string{party.ID, party.Application, words.Phrase(party.Role)})...)
	}))
}

func (p *choosingPanel) troubles() []fyne.CanvasObject {
	const notYet = "This file can't be checked yet"
	var notice fyne.CanvasObject
	switch st := p.state; {
	case errors.Is(st.trouble, errSwitched):
		notice = kit.Failure("The file was not finished", st.trouble)
	case st.trouble != nil:
		notice = kit.Failure("This file can't be read", st.trouble)
	case st.sample == nil:
		return nil
	case st.session.Err != nil:
		notice = kit.Failure("No store is open, so nobody can be checked", st.session.Err)
	case st.sample.LacksNames:
		hasNone := kit.Button(kit.Secondary, "It has no names", "", func() {
			st.adjust(func(o *intake.Options) { o.NoNames = true })
		})
		notice = kit.Notice(look.Danger, look.IconWarning, notYet+": "+kit.Reworded(st.sample.Refusal)+".", hasNone)
	case st.sample.Refusal != "":
		notice = kit.Failure(notYet, errors.New(st.sample.Refusal))
	case len(st.sample.Rows) == 0:
		notice = kit.Notice(look.Caution, look.IconCaution, "This file has headings, but no applicants.")
	default:
		return nil
	}
	return []fyne.CanvasObject{notice}
}
