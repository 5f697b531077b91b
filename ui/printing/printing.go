// Package printing saves a check, a case or a letter as a PDF.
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
	"namesake/app/rights/letter"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// Ask asks where to save the evidence of the inquiry or case with an ID, saves what read returns, and offers
// to open it.
func Ask[D evidence.Desk](s *session.Session, id string, read func(context.Context, D) (*dossier.Dossier, error)) {
	const detail = "It shows what was seen at the time, with tax IDs masked. Saving it is written to the audit trail."
	font := theme.TextFont().Content()
	askWhere(s, evidence.FileName(id), detail, func(ctx context.Context, desk D, path string) error {
		file, err := read(ctx, desk)
		if err != nil {
			return err
		}
		return evidence.Save(ctx, desk, path, file, font)
	})
}

// AskLetter is Ask for a letter to a consumer. It suggests a file's name, such as letter.FileName gives.
func AskLetter[D any](s *session.Session, fileName string, write func(context.Context, D) (letter.Letter, error)) {
	const detail = "Folded in three, the letter fits a window envelope. Writing it is recorded in the audit trail."
	font := theme.TextFont().Content()
	askWhere(s, fileName, detail, func(ctx context.Context, desk D, path string) error {
		written, err := write(ctx, desk)
		if err != nil {
			return err
		}
		return letter.Save(path, []letter.Letter{written}, font)
	})
}

func askWhere[D any](s *session.Session, name, detail string, save func(_ context.Context, _ D, path string) error) {
	kit.Prompt{
		Title: "Save as a PDF", Label: "File", Text: filepath.Join("~", name), Action: "Save", Detail: detail,
		Submit: func(typed string, done func(error)) {
			job := new(session.Job)
			session.Run(s, job, func(ctx context.Context, desk D) (string, error) {
				path, err := freePath(typed, name)
				if err != nil {
					return "", err
				}
				if err := save(ctx, desk, path); err != nil {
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

// openFile has the system show a file in its own viewer.
func openFile(path string) error {
	return fyne.CurrentApp().OpenURL(&url.URL{Scheme: "file", Path: filepath.ToSlash(path)})
}

func offer(path string) {
	var hide func()
	failure := kit.NewSlot()
	open := kit.Button(kit.Primary, "Open it to print", "Enter", func() {
		if err := openFile(path); err != nil {
			failure.Set(kit.Failure("It could not be opened", err))
			return
		}
		hide()
	})
	hide = kit.Dialog("The PDF is saved", kit.DialogWidth,
		kit.Paragraph(path, look.Body), kit.Row(0, kit.Grow(1), open), failure.Container)
	kit.Focus(open)
}
