package review

import (
	"context"
	"io"
	"path/filepath"

	"fyne.io/fyne/v2"

	"namesake/app/casework/attachment"
	"namesake/app/casework/queue"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/preview"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// showAttachments lists the case's documents, over a box that attaches another.
func (p *filePanel) showAttachments() {
	c := p.shownCase()
	if c == nil {
		return
	}
	var hide func()
	var content []fyne.CanvasObject
	var first fyne.Focusable
	if p.notable() != nil {
		content, first = p.attachBox(func() { hide() })
	}
	var rows []fyne.CanvasObject
	for _, a := range c.Attachments {
		save := kit.Button(kit.Secondary, "Save a copy", "", func() { hide(); p.saveAttachment(c.ID, a) })
		buttons := []fyne.CanvasObject{save}
		if p.workable() != nil {
			buttons = append(buttons, kit.Button(kit.Plain, "Remove", "", func() { hide(); p.detach(a) }))
		}
		rows = append(rows, itemRow(a.Name, words.Join(words.Bytes(int64(a.Size)), a.By, words.Moment(a.At)), buttons...))
		if len(rows) == 1 {
			first = save
		}
	}
	hide = listDialog("Documents of this case", rows, "No document is attached.", content, first)
}

func (p *filePanel) attachBox(hide func()) (content []fyne.CanvasObject, _ fyne.Focusable) {
	failure, busy := kit.NewSlot(), false
	failed := func(err error) { failure.Set(kit.Failure("Not attached", err)) }
	attach := func(path string) {
		if busy {
			return
		}
		busy = true
		failure.Set(kit.Notice(look.Info, look.IconClock, "Attaching it…"))
		p.attach([]string{path}, func(err error) {
			busy = false
			if err != nil {
				failed(err)
			} else {
				hide()
			}
		})
	}
	box := preview.PathBox(attach)
	browse := kit.Button(kit.Secondary, "Browse", "", func() { preview.Browse(p.window, attach, failed) })
	return []fyne.CanvasObject{
		kit.Labelled("Attach a file of up to 10 MB", kit.Row(look.Near, kit.Grow(1, box), browse)),
		kit.Paragraph("A copy is sealed in the store. You can also drop files on the case.", look.Caption),
		failure.Container,
	}, box
}

// itemRow is a document or a linked case, with what can be done to it.
func itemRow(title, detail string, buttons ...fyne.CanvasObject) fyne.CanvasObject {
	said := kit.Column(0, kit.NewText(title, look.Strong).Lines(2), kit.NewText(detail, look.Caption).Lines(2))
	return kit.Pad(0, look.Tight, kit.Row(look.Near, kit.Grow(1, said), kit.Row(look.Tight, buttons...)))
}

// listDialog shows some rows over the controls that add another.
func listDialog(
	title string, rows []fyne.CanvasObject, ifNone string, adding []fyne.CanvasObject, first fyne.Focusable,
) (hide func()) {
	var list fyne.CanvasObject = kit.Paragraph(ifNone, look.Quiet)
	if len(rows) > 0 {
		list = kit.Ruled(rows...)
	}
	hide = kit.Dialog(title, kit.DialogWidth, append([]fyne.CanvasObject{list}, adding...)...)
	if first != nil {
		kit.Focus(first)
	}
	return hide
}

// dropped asks before it attaches some files, since they may have been meant for another screen.
func (p *filePanel) dropped(paths []string) {
	if p.current.file == nil || p.notable() == nil {
		return
	}
	var names []string
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	kit.Choose("Attach to the case of "+p.current.file.Name()+"?", words.List(names), []kit.Option{{
		Name: "Attach " + words.Count(len(paths), "file"), Effect: "A copy is sealed in the store.", Default: true,
		Do: func() { p.attach(paths, p.report) },
	}})
}

// attach attaches the files in turn, once it knows that each can be read.
func (p *filePanel) attach(paths []string, done func(error)) {
	c := p.shownCase()
	if c == nil {
		done(queue.ErrUnknown)
		return
	}
	p.current.write(func(ctx context.Context, desk screenDesk) (string, error) {
		var uploads []attachment.Upload
		for _, path := range paths {
			upload, err := attachment.ReadFile(path)
			if err != nil {
				return "", err
			}
			uploads = append(uploads, upload)
		}
		var names []string
		for _, upload := range uploads {
			upload.Case, upload.Version = c.ID, c.Version
			changed, err := desk.Attach(ctx, upload)
			if err != nil {
				return "", err
			}
			c, names = changed, append(names, changed.Attachments[len(changed.Attachments)-1].Name)
		}
		return "Attached " + words.List(names), nil
	}, done)
}

func (p *filePanel) saveAttachment(caseID string, a queue.Attachment) {
	kit.Prompt{
		Title: "Save a copy", Label: "File", Text: filepath.Join("~", attachment.PlainName(a.Name)), Action: "Save",
		Detail:  "The copy is not sealed, and nothing in it is masked. Saving it is written to the audit trail.",
		IfEmpty: "Name a file or a folder.",
		Submit: func(typed string, done func(error)) {
			job := new(session.Job)
			session.Run(p.current.session, job, func(ctx context.Context, desk screenDesk) (string, error) {
				return attachment.SaveFile(shell.FullPath(typed), a.Name, func(out io.Writer) error {
					return desk.CopyAttachment(ctx, attachment.Ref{Case: caseID, ID: a.ID}, out)
				})
			}, func(path string, err error) {
				done(err)
				if err == nil {
					p.current.lastDone = "Saved " + path
					p.drawLastDone()
				}
			})
			job.Catch()
		},
	}.Show()
}

func (p *filePanel) detach(a queue.Attachment) {
	kit.Prompt{
		Title: "Remove this document?", Label: "Why, if you wish to say", Action: "Remove",
		Detail: a.Name + " is erased from the store, and cannot be brought back. The history keeps its name.",
		Submit: func(note string, done func(error)) {
			c := p.shownCase()
			if c == nil {
				done(queue.ErrUnknown)
				return
			}
			removal := attachment.Removal{Ref: attachment.Ref{Case: c.ID, ID: a.ID}, Version: c.Version, Note: note}
			p.current.write(func(ctx context.Context, desk screenDesk) (string, error) {
				if _, err := desk.Detach(ctx, removal); err != nil {
					return "", err
				}
				return "Removed " + a.Name, nil
			}, done)
		},
	}.Show()
}
