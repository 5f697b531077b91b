package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/casework/attachment"
	"namesake/app/casework/queue"
	"namesake/matching/words"
)

func describeAttachment(a *queue.Attachment) string {
	return oneLine(words.Join(a.Name, words.Bytes(int64(a.Size)), a.By, words.Moment(a.At)))
}

func attachCommand(s *shell) *cobra.Command {
	var note noteFlags
	command := &cobra.Command{
		Use: "attach CASE_ID FILE", Short: "Attach a document to a case",
		Long:    "Attach seals a copy of any file of up to 10 MB in the store. It is kept for as long as its case is.",
		Example: "  namesake cases attach CASE_ID passport.pdf", Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			upload, err := attachment.ReadFile(args[1])
			if err != nil {
				return err
			}
			upload.Note, err = note.read(s.stdin)
			if err != nil {
				return err
			}
			return s.withCase(command.Context(), args[0], func(ctx context.Context, desk *app.Desk, c *queue.Case) error {
				upload.Case, upload.Version = c.ID, c.Version
				changed, err := desk.Attach(ctx, upload)
				if err != nil {
					return err
				}
				added := &changed.Attachments[len(changed.Attachments)-1]
				return s.printResult(added, oneLine(changed.Name+": attached "+added.Name+"."))
			})
		},
	}
	note.addTo(command)
	return command
}

func attachmentsCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use: "attachments CASE_ID", Short: "List a case's documents",
		Example: "  namesake cases attachments CASE_ID", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.withCase(command.Context(), args[0], func(_ context.Context, _ *app.Desk, c *queue.Case) error {
				if len(c.Attachments) == 0 {
					s.warnf("The case has no attachments.")
				}
				return printEach(s, c.Attachments, func(a *queue.Attachment) string {
					return a.ID + "  " + describeAttachment(a)
				})
			})
		},
	}
}

// attachmentCommand is a command on one of a case's attachments, which is given by its name or its ID.
func attachmentCommand(
	s *shell, name, short string, run func(context.Context, *app.Desk, *queue.Case, *queue.Attachment) error,
) *cobra.Command {
	return &cobra.Command{
		Use: name + " CASE_ID NAME|ATTACHMENT_ID", Short: short,
		Example: "  namesake cases " + name + " CASE_ID passport.pdf", Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			return s.withCase(command.Context(), args[0], func(ctx context.Context, desk *app.Desk, c *queue.Case) error {
				a, err := attachmentNamed(c, args[1])
				if err != nil {
					return err
				}
				return run(ctx, desk, c, a)
			})
		},
	}
}

func attachmentNamed(c *queue.Case, name string) (found *queue.Attachment, _ error) {
	for i, a := range c.Attachments {
		if a.ID != name && a.Name != name {
			continue
		}
		if found != nil {
			return nil, fmt.Errorf("several attachments are called %s: give the ID from `namesake cases attachments`", a.Name)
		}
		found = &c.Attachments[i]
	}
	if found == nil {
		return nil, fmt.Errorf("%w; `namesake cases attachments` lists them", attachment.ErrUnknown)
	}
	return found, nil
}

func saveAttachmentCommand(s *shell) *cobra.Command {
	var out string
	command := attachmentCommand(s, "save", "Save a copy of a case's document",
		func(ctx context.Context, desk *app.Desk, c *queue.Case, a *queue.Attachment) error {
			write := func(to io.Writer) error { return desk.CopyAttachment(ctx, attachment.Ref{Case: c.ID, ID: a.ID}, to) }
			if out == standardOutput && terminalWidth(s.stdout) > 0 {
				return wrongUsage("a document is not for a terminal: pipe it, or name a file with --out")
			}
			if out == standardOutput {
				return write(s.stdout)
			}
			path, err := attachment.SaveFile(out, a.Name, write)
			if err != nil {
				return err
			}
			saved := map[string]any{"attachment_id": a.ID, "out": path, "bytes": a.Size, "sha256": a.SHA256}
			return s.printResult(saved, oneLine("Saved "+path+"."))
		})
	command.Long = "Save writes a document exactly as it was attached, and is audited. It never replaces a file."
	command.Flags().StringVar(&out, "out", ".", "the `PATH` of a new file or of a folder, or - for standard output")
	return command
}

func detachCommand(s *shell) *cobra.Command {
	var note noteFlags
	command := attachmentCommand(s, "detach", "Remove a document from a case, for good",
		func(ctx context.Context, desk *app.Desk, c *queue.Case, a *queue.Attachment) (err error) {
			removal := attachment.Removal{Ref: attachment.Ref{Case: c.ID, ID: a.ID}, Version: c.Version}
			removal.Note, err = note.read(s.stdin)
			if err != nil {
				return err
			}
			changed, err := desk.Detach(ctx, removal)
			if err != nil {
				return err
			}
			return s.printResult(changed, oneLine(changed.Name+": removed "+a.Name+"."))
		})
	note.addTo(command)
	return command
}
