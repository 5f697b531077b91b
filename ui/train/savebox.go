package train

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/casework/approval"
	"namesake/app/train/lesson"
	"namesake/app/train/tune"
	"namesake/matching/marks"
	"namesake/matching/rules"
	"namesake/matching/words"
	"namesake/ui/approvals"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

// saveBox is the dialog in which a rule set is compared, saved, opened and put to use.
type saveBox struct {
	saving
	comparisonSlot, notice kit.Slot
	useButton, confirm     *kit.Control
}

func (s *screen) save() {
	const width, height = 760, 420
	box := &saveBox{comparisonSlot: kit.NewSlot(), notice: kit.NewSlot()}
	box.saving = saving{
		session: s.shell.Session, changed: box.draw, used: s.inUse.refresh, set: s.view.state.setup.Tuned().Clone(),
	}
	path := kit.NewTextBox("A TOML file")
	path.Replace(cmp.Or(s.path, filepath.Join("~", "our-rules.toml")))
	path.OnChanged = func(text string) { s.path = text }
	path.OnSubmitted = func(text string) { box.save(shell.FullPath(text)) }
	box.useButton = kit.Button(kit.Secondary, "Put to use…", "", func() {
		box.confirming = false
		box.use()
	})
	kit.Show(box.useButton, box.session.May(app.UseRules.UseCase))
	box.confirm = kit.Button(kit.Secondary, "Yes, put it to use", "", box.use)

	aboutUse := kit.Paragraph("Once it is in a file, a rule set can be put to use on the store that is open. "+
		"That is audited, and takes a second person if the store has several users.", aside)
	kit.Dialog("Save the rule set", width, kit.Sized(0, height, kit.Column(look.Gap,
		box.comparisonSlot.Container, kit.Grow(1),
		kit.Row(look.Near, kit.NewText("File", asideBold), kit.Grow(1, path),
			kit.Button(kit.Primary, "Save", "Enter", func() { path.OnSubmitted(path.Text) }),
			kit.Button(kit.Secondary, "Open", "", func() { box.open(shell.FullPath(path.Text), s.view.take) })),
		kit.Rule(),
		kit.Row(look.Margin, kit.Grow(1, aboutUse), box.useButton),
		kit.Sized(0, 60, kit.Column(0, box.notice.Container)))))
	box.compare()
	box.draw()
	kit.Focus(path)
}

func (b *saveBox) draw() {
	if b.comparison == nil {
		b.comparisonSlot.Set(kit.NewText("Counting its errors…", large.In(look.Muted)))
	} else {
		b.comparisonSlot.Set(compared(b.set, b.comparison))
	}
	b.useButton.SetEnabled(b.filed != "")
	switch {
	case b.confirming:
		store := cmp.Or(shell.ShortPath(b.session.Status.Location), "this store")
		warning := fmt.Sprintf("Every desk on %s will check applicants under the %s rules.", store, b.set.Name)
		b.notice.Set(kit.Notice(look.Caution, look.IconWarning, warning, b.confirm))
	case errors.Is(b.err, approval.ErrWaiting):
		advice := " Test the file with “namesake rules test”, and they will see its errors."
		b.notice.Set(kit.Notice(look.Caution, look.IconClock, approvals.NotDoneYet+advice))
	case b.err != nil:
		b.notice.Set(kit.Failure(b.failed, b.err))
	case b.done != "":
		b.notice.Set(kit.Notice(look.Good, look.IconDone, b.done))
	default:
		b.notice.Set()
	}
}

func compared(set *rules.Set, c *tune.Comparison) fyne.CanvasObject {
	table := kit.Table{{Width: 200, Share: 1}}
	for _, title := range []string{"Wrong", "Missed", "Errors in all", "For review"} {
		table = append(table, kit.TableColumn{Title: title, Width: 100, Numeric: true})
	}
	row := func(name string, n marks.Tally, style look.Type) fyne.CanvasObject {
		return kit.Pad(0, look.Tight, table.TextRow(style, name,
			words.Number(n.Wrong), words.Number(n.Missed), words.Number(n.Errors()), words.Number(n.Reviews)))
	}
	changes := "unchanged"
	if len(c.Changes) > 0 {
		changes = "with a change to " + words.List(c.Changes)
	}
	tone, icon, verdict := look.Neutral, look.IconSame, "As many errors as the default"
	if more := c.Tuned.Errors() - c.Default.Errors(); more > 0 {
		tone, icon, verdict = look.Caution, look.IconWarning, words.Count(more, "error")+" more than the default"
	} else if more < 0 {
		tone, icon, verdict = look.Good, look.IconDone, words.Count(-more, "error")+" fewer than the default"
	}
	advice := fmt.Sprintf("%s, over %s. "+
		"Your own records may differ: test the file on them with “namesake rules test”.",
		verdict, words.Count(tune.DemoApplicants, "invented applicant"))
	return kit.Column(look.Gap,
		kit.Paragraph(fmt.Sprintf("The %s rules, %s.", lesson.ChoiceOf(set), changes), large).Lines(3),
		kit.Ruled(table.Head(), row("These rules", c.Tuned, largeBold), row("The default", c.Default, large)),
		kit.Notice(tone, icon, advice))
}
