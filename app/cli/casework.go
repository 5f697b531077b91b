package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/casework/colleague"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/files/intake"
	"namesake/matching/answer"
	"namesake/matching/words"
)

const howToWriteADay = `A day is a date such as 2027-03-31, a weekday, "tomorrow" or a number of days from now.`

func caseworkCommands(s *shell) []*cobra.Command {
	assign := caseCommand(s, queue.Assign, "USER", "Give a case to a colleague", " ana",
		func(change *queue.Change, user string) error {
			change.To = user
			return nil
		})
	assign.Long = `Assign gives a case to someone who can see it. "namesake cases colleagues" lists them.`
	due := caseCommand(s, queue.SetDue, "DAY|none", "Set or clear a case's due date", " friday",
		func(change *queue.Change, day string) (err error) {
			if day != "none" {
				change.Day, err = queue.ReadDay(day, time.Now())
			}
			return err
		})
	due.Long = "Due sets the last day for closing a case.\n" + howToWriteADay
	other := func(change *queue.Change, id string) error {
		change.Other = id
		return nil
	}
	return []*cobra.Command{
		assign, colleaguesCommand(s), due, waitCommand(s),
		changeCaseCommand(s, queue.Resume, "Stop waiting for more ID", ""),
		caseCommand(s, queue.AddLink, "OTHER_CASE_ID", "Link two cases to each other", " 4F2A-91C7", other),
		caseCommand(s, queue.RemoveLink, "OTHER_CASE_ID", "Remove the link between two cases", " 4F2A-91C7", other),
		attachCommand(s), attachmentsCommand(s), saveAttachmentCommand(s), detachCommand(s),
	}
}

func waitCommand(s *shell) *cobra.Command {
	var until string
	command := caseCommand(s, queue.Wait, "", "Wait for more ID, without closing the case",
		` --note "Ask for a passport or a state ID." --until friday`,
		func(change *queue.Change, _ string) (err error) {
			change.Day, err = queue.ReadDay(until, time.Now())
			return err
		})
	command.Long = `Wait shows the note to the officer, word for word, so name no other bank's customer in it.
Any hold stands. The case leaves the list until its day has passed, or the applicant is checked or referred again.
` + howToWriteADay
	command.Flags().Lookup("note").Usage = "`TEXT` that tells the officer what to ask for"
	command.Flags().StringVar(&until, "until", fmt.Sprint(queue.UsualWaitDays), "the last `DAY` of the wait")
	return command
}

func colleaguesCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use: "colleagues CASE_ID", Short: "List who can be assigned a case",
		Example: "  namesake cases colleagues CASE_ID", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.withCase(command.Context(), args[0], func(ctx context.Context, desk *app.Desk, c *queue.Case) error {
				colleagues, err := desk.Colleagues(ctx, c.ID)
				if err != nil {
					return err
				}
				return printEach(s, colleagues, func(one *colleague.Colleague) string {
					return oneLine(words.Join(one.User, one.Bank))
				})
			})
		},
	}
}

// withCase opens the store, and finds a case in it by its number, its ID or its check's.
func (s *shell) withCase(
	ctx context.Context, id string, use func(context.Context, *app.Desk, *queue.Case) error,
) error {
	return s.withDesk(ctx, func(ctx context.Context, desk *app.Desk) error {
		c, err := caseNamed(ctx, desk, id)
		if err != nil {
			return err
		}
		return use(ctx, desk, c)
	})
}

func caseNamed(ctx context.Context, desk *app.Desk, id string) (_ *queue.Case, err error) {
	subject := dossier.Subject{ID: id}
	if answer.IsCaseNumber(id) {
		subject, err = caseNumbered(ctx, desk, id)
		if err != nil {
			return nil, err
		}
	}
	file, err := desk.Dossier(ctx, subject)
	if err != nil {
		return nil, err
	}
	if file.Case == nil {
		return nil, errors.New("that check has no case; `namesake refer` opens one")
	}
	return file.Case, nil
}

// noteFlags are the two ways to give a note.
type noteFlags struct{ text, file string }

func (n *noteFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&n.text, "note", "", "`TEXT` to keep with the case")
	command.Flags().StringVar(&n.file, "note-file", "", "read the note from this `FILE`, or - for standard input")
	command.MarkFlagsMutuallyExclusive("note", "note-file")
}

func (n *noteFlags) read(stdin io.Reader) (string, error) {
	// This is more than the longest note can take, so the store refuses whatever is cut here.
	const mostBytes = 64 << 10
	if n.file == "" {
		return strings.ToValidUTF8(n.text, string(utf8.RuneError)), nil
	}
	from := stdin
	if n.file != intake.StandardInput {
		file, err := os.Open(n.file)
		if err != nil {
			return "", err
		}
		defer func() { _ = file.Close() }() // It was only read.
		from = file
	}
	text, err := io.ReadAll(io.LimitReader(from, mostBytes))
	if err == nil && len(text) < mostBytes && !utf8.Valid(text) {
		return "", errors.New("the note is not text in UTF-8; `namesake cases attach` takes any file")
	}
	return strings.TrimPrefix(string(text), "\uFEFF"), err
}

// casework adds whose a case is, when it is due, what it waits for, and its links and attachments.
func (p *page) casework(c *queue.Case) *page {
	if c == nil {
		return p
	}
	p.heading("Case " + answer.CaseNumber(c.ID))
	p.paragraph(2, bold, words.Join(c.Standing(), c.Deadline(time.Now())))
	if c.Wanted != nil {
		p.paragraph(2, plain, "It goes back to "+c.Owner+" after "+words.Date(c.Wanted.Until)+". The officer was asked:")
		p.passage(4, plain, c.Wanted.Ask)
	}
	for _, link := range c.Links {
		p.paragraph(2, plain, words.Join("Linked to "+link.Name, link.Bank, "namesake show "+link.Case))
	}
	for i := range c.Attachments {
		p.paragraph(2, plain, "Attached: "+describeAttachment(&c.Attachments[i]))
	}
	return p
}

// passage is paragraph for a text that keeps its own lines. A bar starts each, so none can pass for the page's own.
func (p *page) passage(indent int, look style, text string) {
	const bar = "| "
	if text == "" {
		return
	}
	quoted := page{width: p.width - indent - len(bar), color: p.color}
	for line := range strings.SplitSeq(text, "\n") {
		if strings.TrimSpace(line) == "" {
			quoted.line()
		}
		quoted.paragraph(0, look, line)
	}
	for line := range strings.Lines(quoted.text.String()) {
		p.line(strings.Repeat(" ", indent), p.paint(faint, bar), strings.TrimSuffix(line, "\n"))
	}
}
