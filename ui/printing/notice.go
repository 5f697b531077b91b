package printing

import (
	"context"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"namesake/app"
	"namesake/app/rights/adverse"
	"namesake/app/rights/letter"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/shell"
)

type noticeDesk interface {
	Notice(ctx context.Context, request adverse.Request) (adverse.Notices, error)
}

var _ noticeDesk = (*app.Desk)(nil)

// Notice prints the adverse-action notice of the check that a screen shows, with one key for each language.
type Notice struct {
	Session *session.Session
	// Inquiry returns the check's ID.
	Inquiry func() string
}

// Actions returns the keys, which work when a function says so.
func (n Notice) Actions(when func() bool) []shell.Action {
	return []shell.Action{
		{Label: "Print the adverse-action notice", Key: fyne.KeyD, Do: n.printer(letter.English), When: when},
		{Label: "Print the adverse-action notice in Spanish", Key: fyne.KeyS, Do: n.printer(letter.Spanish), When: when},
	}
}

// Bar returns the reminder that a notice is owed, with its buttons.
func (n Notice) Bar() fyne.CanvasObject {
	reminder := kit.NewText("If this answer played a part, the bank owes an adverse-action notice.",
		look.Label.In(look.Caution.Ink)).Lines(2)
	buttons := kit.Row(look.Near-2, kit.Button(kit.Primary, "Print the notice", "Ctrl+D", n.printer(letter.English)),
		kit.Button(kit.Secondary, "In Spanish", "Ctrl+S", n.printer(letter.Spanish)))
	return kit.RowOrStack(look.Near-2, buttons, kit.Flex(200, 1, reminder))
}

// printer asks nothing: it saves the PDF in the user's folder, and opens it.
func (n Notice) printer(language letter.Language) func() {
	return func() {
		request, font := adverse.Request{Inquiry: n.Inquiry(), Language: language}, theme.TextFont().Content()
		path := shell.FullPath(filepath.Join("~", letter.FileName("notice-"+string(language))))
		session.Run(n.Session, new(session.Job), func(ctx context.Context, desk noticeDesk) (adverse.Notices, error) {
			notices, err := desk.Notice(ctx, request)
			if err != nil {
				return notices, err
			}
			return notices, letter.Save(path, notices.Letters, font)
		}, func(notices adverse.Notices, err error) {
			if err != nil {
				kit.LongDialog("The notice was not printed", kit.DialogWidth, kit.Failure("Not done", err))
				return
			}
			showNotices(path, notices)
		})
	}
}

func showNotices(path string, notices adverse.Notices) {
	count, language := len(notices.Letters), notices.Letters[0].Language
	said := "The PDF has " + words.Count(count, "notice") + " in " + language.Name() + "."
	if count > 1 {
		said += " Print on one side of the paper, and give each person their own."
	}
	content := kit.Column(look.Near, kit.Paragraph(said, look.Body), kit.Paragraph(path, look.Quiet))
	for _, remark := range notices.Remarks {
		content.Add(kit.Notice(look.Caution, look.IconInfo, remark))
	}
	if err := openFile(path); err != nil {
		content.Add(kit.Failure("It could not be opened", err))
	}
	kit.LongDialog("The notice is ready to print", kit.DialogWidth, content)
}
