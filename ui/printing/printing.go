// Package printing saves a check or a case as a PDF, for the Check and Review screens.
package printing

import (
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"namesake/app/casework/dossier"
	"namesake/app/files/evidence"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// Ask asks where to save the evidence of the inquiry or case with an ID, saves what read returns, and offers
// to open it.
func Ask[D evidence.Auditor](s *session.Session, id string, read func(context.Context, D) (*dossier.Dossier, error)) {
	name, font := evidence.FileName(id), theme.TextFont().Content()
	kit.Prompt{
		Title: "Save as a PDF", Label: "File", Text: filepath.Join("~", name), Action: "Save",
		Detail: "It shows what was seen at the time, with tax IDs masked. Saving it is written to the audit trail.",
		Submit: func(typed string, done func(error)) {
			job := new(session.Job)
			session.Run(s, job, func(ctx context.Context, desk D) (string, error) {
				path, err := freePath(typed, name)
				if err != nil {
					return "", err
				}
				file, err := read(ctx, desk)
				if err != nil {
					return "", err
				}
				if err := evidence.Save(ctx, desk, path, file, font); err != nil {
					return "", err
				}
				return filepath.Abs(path)
			}, func(saved string, err error) {
				done(err)
				if err == nil {
					offer(saved)
				}
			})
			job.Catch()
		},
	}.Show()
}

// freePath returns the new PDF file that was meant by what was typed. In a folder, the file takes a name.
func freePath(typed, name string) (string, error) {
	if typed == "" {
		return "", errors.New("name a file or a folder")
	}
	path := shell.FullPath(typed)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, name)
	}
	if !strings.EqualFold(filepath.Ext(path), ".pdf") {
		path += ".pdf"
	}
	_, err := os.Stat(filepath.Dir(path))
	if errors.Is(err, fs.ErrNotExist) || strings.HasSuffix(filepath.ToSlash(path), "/.pdf") {
		return "", errors.New("there is no folder " + filepath.Dir(path))
	}
	if _, err := os.Stat(path); err == nil {
		return "", errors.New("a file of that name exists: choose another")
	}
	return path, nil
}

func offer(path string) {
	var hide func()
	failure := kit.NewSlot()
	open := kit.Button(kit.Primary, "Open it to print", "Enter", func() {
		if err := fyne.CurrentApp().OpenURL(&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}); err != nil {
			failure.Set(kit.Failure("It could not be opened", err))
			return
		}
		hide()
	})
	hide = kit.Dialog("The PDF is saved", kit.DialogWidth,
		kit.Paragraph(path, look.Body), kit.Row(0, kit.Grow(1), open), failure.Container)
	kit.Focus(open)
}
