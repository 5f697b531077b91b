package insights

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"namesake/app/files/export"
	"namesake/matching/words"
	"namesake/ui/chart"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// saveBox shows a chart as it will be saved.
type saveBox struct {
	shell   *shell.Shell
	data    *chart.Data
	picture fyne.CanvasObject
	path    *kit.TextBox
	outcome kit.Slot
	job     session.Job
}

func offerToSave(sh *shell.Shell, data *chart.Data, sheet chart.Sheet) {
	room := sh.Window.Canvas().Size()
	b := &saveBox{shell: sh, data: data, path: kit.NewTextBox("A file's name"), outcome: kit.NewSlot()}
	heading := kit.Column(0,
		kit.NewText(data.Title, look.Title),
		kit.NewText(data.Subtitle+" · as of "+words.Day(time.Now()), look.Quiet))
	// Drawn without its widget, the chart shows no hover in the picture.
	still := kit.NewDrawing(0, 0, data.Draw)
	page := kit.Pad(look.Wide, look.Margin, kit.Column(look.Margin, heading, kit.Grow(1, still)))
	b.picture = kit.Sized(0.75*room.Width, 0.64*room.Height, page)
	asPNG := func() { b.save(".png", chart.PictureOf(b.picture).WritePNG) }
	b.path.OnSubmitted = func(string) { asPNG() }

	var popUp *widget.PopUp
	controls := kit.Row(look.Near, kit.NewText("File", look.Label), kit.Grow(1, b.path),
		kit.Button(kit.Primary, "Save PNG", "Enter", asPNG),
		kit.Button(kit.Secondary, "Save CSV", "", func() { b.save(".csv", sheet.WriteCSV) }),
		kit.Button(kit.Plain, "Close", "Esc", func() { popUp.Hide() }))
	footer := kit.Pad(look.Wide, look.Gap, kit.Column(look.Near, controls, kit.Sized(0, 40, b.outcome.Container)))
	popUp = widget.NewModalPopUp(kit.Column(0, b.picture, kit.Rule(), footer), sh.Window.Canvas())
	b.outcome.Set(kit.Notice(look.Neutral, look.IconInfo,
		"The PNG is this picture, and the CSV holds every row behind it. Saving is audited."))
	popUp.Show()
	kit.Focus(b.path)
	b.path.Replace(filepath.Join("~", fileName(data.Title)+time.Now().Format("-2006-01-02")))
}

func fileName(title string) string {
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(title), separates), "-")
}

func (b *saveBox) save(ending string, write func(io.Writer) error) {
	path := strings.TrimSuffix(strings.TrimSuffix(shell.FullPath(b.path.Text), ".png"), ".csv") + ending
	session.Run(b.shell.Session, &b.job, func(ctx context.Context, desk screenDesk) (string, error) {
		if _, err := os.Lstat(path); err == nil {
			return "", fmt.Errorf("%s already exists; choose another name", filepath.Base(path))
		}
		detail := fmt.Sprintf("The chart %s (%s) as %s", b.data.Title, b.data.Subtitle, ending[1:])
		if err := desk.AuditExport(ctx, "", detail); err != nil {
			return "", err
		}
		return path, export.SaveFile(path, write)
	}, func(path string, err error) {
		if err != nil {
			b.outcome.Set(kit.Failure("Not saved", err))
			return
		}
		b.outcome.Set(kit.Notice(look.Good, look.IconDone, "Saved "+shell.ShortPath(path)))
	})
}
