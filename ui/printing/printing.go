// Package printing saves a check or a case as a PDF, for the Check and Review screens.
package printing

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"namesake/app"
	"namesake/app/dossier"
	"namesake/app/evidence"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// Ask asks where to save the evidence of the inquiry or case with an ID, saves what read returns, and offers to open it.
func Ask(s *session.Session, id string, read func(context.Context, app.Desk) (*dossier.Dossier, error)) {
	suggested, font := filepath.Join("~", evidence.FileName(id)), theme.TextFont().Content()
	kit.Prompt{
		Title: "Save as a PDF", Label: "File", Text: suggested, Action: "Save",
		Detail: "It shows what was seen at the time, with tax IDs masked. Saving it is written to the audit trail.",
		Submit: func(typed string, done func(error)) {
			path := shell.FullPath(typed)
			session.Run(s, new(session.Job), func(ctx context.Context, desk app.Desk) (string, error) {
				if _, err := os.Stat(path); err == nil && typed != suggested {
					return "", errors.New("a file of that name exists: choose another")
				}
				file, err := read(ctx, desk)
				if err == nil {
					err = evidence.Save(ctx, desk, path, file, font)
				}
				if err != nil {
					return "", err
				}
				return filepath.Abs(path)
			}, func(saved string, err error) {
				if done(err); err == nil {
					offer(saved)
				}
			})
		},
	}.Show()
}

func offer(path string) {
	const width = 560
	var hide func()
	failure := kit.NewSlot()
	open := kit.Button(kit.Primary, "Open it to print", "Enter", func() {
		if err := fyne.CurrentApp().OpenURL(&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}); err != nil {
			failure.Set(kit.Failure("It could not be opened", err))
			return
		}
		hide()
	})
	hide = kit.Dialog("The PDF is saved", width, kit.Paragraph(path, look.Body), kit.Row(0, kit.Grow(1), open), failure.Container)
	kit.Focus(open)
}
