package batch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"namesake/app/check/filecheck"
	"namesake/app/files/intake"
	"namesake/app/files/sheet"
	"namesake/ui/kit"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// askToSave asks where the answers of a run should go, and saves them there. The dialog may have been
// closed by then, so ended is told the outcome too.
func askToSave(s *session.Session, r *run, ended func(path string, err error)) {
	beside := filepath.Join(filepath.Dir(r.path), intake.SourceOf(r.path)+"-answers.xlsx")
	kit.Prompt{
		Title: "Save for Excel", Label: "File", Text: shell.ShortPath(beside), Action: "Save", Working: "Saving…",
		Detail: "It has a row for each applicant, in the file's order, with tax IDs masked. " +
			"End the name with .csv for a CSV file. Saving it is written to the audit trail.",
		Submit: func(typed string, done func(error)) {
			session.Run(s, new(session.Job), func(ctx context.Context, desk screenDesk) (string, error) {
				path, err := freePath(typed)
				if err != nil {
					return "", err
				}
				return path, filecheck.Save(ctx, desk, path, r.path, r.toSave())
			}, func(path string, err error) {
				done(err)
				ended(path, err)
			})
		},
	}.Show()
}

// freePath returns the new spreadsheet that was meant by what was typed.
func freePath(typed string) (string, error) {
	path := shell.FullPath(typed)
	if info, err := os.Stat(path); path == "" || err == nil && info.IsDir() {
		return "", errors.New("give the file a name, such as answers.xlsx")
	}
	if _, err := sheet.FormatOf(path); err != nil {
		path += ".xlsx"
	}
	if _, err := os.Lstat(path); err == nil {
		return "", fmt.Errorf("the name %s is taken; choose another", filepath.Base(path))
	}
	return path, nil
}
