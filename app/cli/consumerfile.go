package cli

import (
	"context"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/rights/disclosure"
)

func consumerFileCommand(s *shell) *cobra.Command {
	var request disclosure.Request
	command := &cobra.Command{
		Use:   "file SOURCE/RECORD_ID",
		Short: "Write everything that is held about a person, its sources, and who asked in the last year",
		Long: `File writes the disclosure that a consumer may ask for. Name any one of their records, once they have proved
who they are. It holds nothing about anyone else, and has their whole SSN unless you add --hide-ssn.`,
		Example: `  namesake consumer file BANK03/R12 --out file.pdf --address "9 Elm St, Boise, ID 83702"
  namesake consumer file BANK03/R12 --out expediente.pdf --language es --hide-ssn`,
		Args: cobra.ExactArgs(1),
	}
	flags := addMailingFlags(command)
	command.Flags().BoolVar(&request.HideSSN, "hide-ssn", false, "show only the last four digits of the SSN")
	command.RunE = func(command *cobra.Command, args []string) error {
		refs, err := refsOf(args)
		if err != nil {
			return err
		}
		request.Record, request.Mailing = refs[0], flags.Mailing
		return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
			return s.discloseFile(ctx, desk, request, flags)
		})
	}
	return command
}

func (s *shell) discloseFile(ctx context.Context, desk *app.Desk, request disclosure.Request, f *letterFlags) error {
	written, err := desk.Disclosure(ctx, request)
	if err != nil {
		return err
	}
	person, err := desk.Consumer(ctx, request.Record)
	if err != nil {
		return err
	}
	for _, ref := range person.Possible {
		s.warnf("%s is left out, since it is only possibly this person's. An investigator can settle that with "+
			"`namesake decide`.", oneLine(ref.String()))
	}
	return s.saveLetters(f, "file", written)
}
