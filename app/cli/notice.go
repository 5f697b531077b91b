package cli

import (
	"context"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/rights/adverse"
)

func noticeCommand(s *shell) *cobra.Command {
	command := &cobra.Command{
		Use:   "notice INQUIRY_ID",
		Short: "Write the adverse-action notice for an applicant who was declined",
		Long: `Notice writes the letter that a bank owes someone whom it declined on a report. First record the outcome with
"namesake outcome INQUIRY_ID declined". The PDF has a notice for each individual who applied, and none for a company.
It tells nothing of what is on file. Writing it is audited.`,
		Example: "  namesake notice INQUIRY_ID --out notice.pdf\n  namesake notice INQUIRY_ID --out aviso.pdf --language es",
		Args:    cobra.ExactArgs(1),
	}
	flags := addLetterFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
			notices, err := desk.Notice(ctx, adverse.Request{Inquiry: args[0], Language: flags.Language})
			if err != nil {
				return err
			}
			for _, remark := range notices.Remarks {
				s.warnf("%s", oneLine(remark))
			}
			return s.saveLetters(flags, "notice", notices.Letters...)
		})
	}
	return command
}
