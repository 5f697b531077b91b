package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/rights/barred"
	"namesake/app/rights/dispute"
	"namesake/matching/record"
	"namesake/matching/words"
)

func disputeStepCommands(s *shell) []*cobra.Command {
	return list(
		notedStepCommand(s, dispute.Verify, "Give the bank's answer that the record is right"),
		correctDisputeCommand(s),
		notedStepCommand(s, dispute.Delete, "Give the bank's answer that the record is to be deleted"),
		reinsertCommand(s), extendDisputeCommand(s), frivolousCommand(s), statementCommand(s),
		notedStepCommand(s, dispute.Withdraw, "End a dispute that the consumer has taken back"))
}

// stepCommand returns a command that makes a change, which its flags fill in, to the dispute that it is given.
func stepCommand(s *shell, change *dispute.Change, name, short, exampleFlags string) *cobra.Command {
	return &cobra.Command{
		Use:     name + " DISPUTE_ID",
		Short:   short,
		Example: "  namesake disputes " + name + " DISPUTE_ID " + exampleFlags,
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			change.ID = args[0]
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				changed, err := desk.ChangeDispute(ctx, *change)
				if err != nil {
					return err
				}
				return s.printResult(&changed, describeDispute(&changed))
			})
		},
	}
}

const stepNoteHelp = "a note for the dispute's history, as `TEXT`"

func notedStepCommand(s *shell, step dispute.Step, short string) *cobra.Command {
	change := &dispute.Change{Step: step}
	command := stepCommand(s, change, string(step), short, `--note "By letter of January 12."`)
	command.Flags().StringVar(&change.Text, "note", "", stepNoteHelp)
	return command
}

func correctDisputeCommand(s *shell) *cobra.Command {
	change := &dispute.Change{Step: dispute.Correct}
	command := stepCommand(s, change, "correct", "Give the bank's answer that corrects the record",
		"--set amount_owed=0 --set closure_reason=customer_request")
	command.Long = "Correct changes the record, and holds back any later row that has a disputed value again.\n" +
		"The columns are " + words.List(barred.Correctable()) + "."
	command.Flags().StringVar(&change.Text, "note", "", stepNoteHelp)
	command.Flags().Func("set", "a new value, as `COLUMN=VALUE`; an empty one is removed", func(text string) error {
		name, value, found := strings.Cut(text, "=")
		if !found {
			return wrongUsage("write it as COLUMN=VALUE, such as amount_owed=0")
		}
		change.Corrections = append(change.Corrections, record.Column{Name: name, Value: value})
		return nil
	})
	command.MarkFlagsOneRequired("set")
	return command
}

func reinsertCommand(s *shell) *cobra.Command {
	change := &dispute.Change{Step: dispute.Reinsert}
	command := stepCommand(s, change, "reinsert", "Put back a deleted record that its bank has certified",
		`--certificate "Complete and accurate. J. Ruiz" --contact "12 Pier Rd, Tacoma, WA 98402, 253-555-0142"`)
	command.Long = `Reinsert puts a deleted record back, or lets the bank's files restore a value that was corrected.
The consumer must then be sent the reinsertion letter within 5 business days.`
	flags := command.Flags()
	flags.StringVar(&change.Text, "certificate", "", "the bank's `TEXT` that the record is complete and accurate")
	flags.StringVar(&change.BankContact, "contact", "", "the bank's address and phone number, as `TEXT` for the letter")
	return command
}

func extendDisputeCommand(s *shell) *cobra.Command {
	change := &dispute.Change{Step: dispute.AddInformation}
	command := stepCommand(s, change, "extend", "Allow 45 days, after more information or the free annual report",
		`--information "A receipt of May 3 for the whole balance."`)
	command.Long = `Extend passes on to the bank what the consumer sent later. If that came in the first 30 days,
the bank has 45 days in all. It also has 45 if the dispute follows the free annual report.`
	flags := command.Flags()
	flags.StringVar(&change.Text, "information", "", "what the consumer sent, as `TEXT`")
	addDayFlag(command, &change.Received, "received", "the `DATE` on which it came (default: today)")
	annual := flags.Bool("annual-report", false, "the dispute follows the free annual report")
	command.MarkFlagsOneRequired("information", "annual-report")
	command.MarkFlagsMutuallyExclusive("information", "annual-report")
	command.PreRun = func(*cobra.Command, []string) {
		if *annual {
			change.Step = dispute.AnnualReport
		}
	}
	return command
}

func frivolousCommand(s *shell) *cobra.Command {
	change := &dispute.Change{Step: dispute.FindFrivolous}
	command := stepCommand(s, change, "frivolous", "End a dispute that cannot be looked into",
		`--why "It does not say what is wrong." --missing "Which part of the record you dispute."`)
	command.Flags().StringVar(&change.Text, "why", "", "the reasons, as `TEXT` for the consumer's letter")
	command.Flags().StringVar(&change.Missing, "missing", "", "what the consumer must send, as `TEXT` for the letter")
	return command
}

func statementCommand(s *shell) *cobra.Command {
	change := &dispute.Change{Step: dispute.AddStatement}
	command := stepCommand(s, change, "statement", "Set the consumer's statement, which answers carry with the record",
		`--text "I paid this in full when I closed the account."`)
	command.Flags().StringVar(&change.Text, "text", "", "the `TEXT`, of up to 100 words; an empty one is removed")
	command.MarkFlagsOneRequired("text")
	return command
}
