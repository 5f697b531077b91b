package cli

import (
	"context"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/rights/protection"
	"namesake/app/rights/protection/protect"
	"namesake/matching/record"
)

var alertKinds = map[string]protection.Kind{
	"initial": protection.InitialAlert, "extended": protection.ExtendedAlert, "active-duty": protection.ActiveDutyAlert,
}

// protectCommand completes a command that makes a request about the record, or the protection, that it is given.
// Prepare fills in what depends on the flags.
func (s *shell) protectCommand(
	command *cobra.Command, request *protection.Request, prepare func() error,
) *cobra.Command {
	command.Args = cobra.ExactArgs(1)
	command.RunE = func(command *cobra.Command, args []string) error {
		subject := subjectOf(args[0])
		request.Record, request.ID = subject.Record, subject.ID
		if err := prepare(); err != nil {
			return err
		}
		if err := request.Check(); err != nil {
			return wrongUsage("%s", err)
		}
		return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
			done, err := desk.Protect(ctx, *request)
			if err != nil {
				return err
			}
			return s.printResult(done, done.Kind.Title()+" of "+oneLine(done.Name)+": "+done.Standing()+".\n"+
				"Write to the consumer with: namesake consumer confirm "+done.ID)
		})
	}
	return command
}

func nothingToPrepare() error { return nil }

func freezeCommand(s *shell) *cobra.Command {
	return s.protectCommand(&cobra.Command{
		Use: "freeze SOURCE/RECORD_ID", Short: "Freeze the file of the person who has a record",
		Long: `While a freeze stands, a check of that person says only that the file is frozen. It belongs to the person, so
no change to their records removes it. Freezing again cuts short a lifting.`,
		Example: "  namesake consumer freeze BANK03/R12",
	}, &protection.Request{Action: protection.Place, Kind: protection.Freeze}, nothingToPrepare)
}

func unfreezeCommand(s *shell) *cobra.Command {
	request := &protection.Request{Action: protection.End, Kind: protection.Freeze}
	command := &cobra.Command{
		Use: "unfreeze SOURCE/RECORD_ID", Short: "Lift a freeze for some days, or remove it",
		Long:    "With --until, the freeze comes back by itself after that day. Without it, it is removed for good.",
		Example: "  namesake consumer unfreeze BANK03/R12 --until 2027-03-05",
	}
	command.Flags().StringVar(&request.From, "from", "", "the first `DAY` of the lifting, as YYYY-MM-DD (default: now)")
	command.Flags().StringVar(&request.Until, "until", "", "the last `DAY` of the lifting, as YYYY-MM-DD")
	return s.protectCommand(command, request, func() error {
		if command.Flags().Changed("from") || command.Flags().Changed("until") {
			request.Action = protection.Lift
		}
		return nil
	})
}

func consumerAlertCommand(s *shell) *cobra.Command {
	request := &protection.Request{Action: protection.Place}
	command := &cobra.Command{
		Use: "alert SOURCE/RECORD_ID", Short: "Place, renew or end a fraud alert or an active duty alert",
		Long:    "An initial or active duty alert lasts one year. An extended one lasts seven, and needs --report.",
		Example: "  namesake consumer alert BANK03/R12 --phone 206-555-0142\n  namesake consumer alert BANK03/R12 --end",
	}
	kind := command.Flags().String("kind", "initial", "the alert's `KIND`: initial, extended or active-duty")
	end := command.Flags().Bool("end", false, "end the alert of that kind")
	command.Flags().StringVar(&request.Phone, "phone", "", "the `NUMBER` that officers are told to call")
	command.Flags().StringVar(&request.TheftReport, "report", "", "the identity theft report, in a few `WORDS`")
	return s.protectCommand(command, request, func() error {
		if request.Kind = alertKinds[*kind]; request.Kind == "" {
			return wrongUsage("--kind is initial, extended or active-duty")
		}
		if *end {
			request.Action = protection.End
		}
		return nil
	})
}

func blockCommand(s *shell) *cobra.Command {
	request := &protection.Request{Action: protection.Place, Kind: protection.Block}
	command := &cobra.Command{
		Use: "block SOURCE/RECORD_ID", Short: "Block records that come from an identity theft",
		Long: `Name the consumer by a record of their own, and each of the thief's with --item. If they have none,
name the thief's in both places. A block is refused without --proof, --report, --item and --statement.`,
		Example: `  namesake consumer block BANK03/R12 --item BANK07/R88 --proof "WA license, seen" \` + "\n" +
			`    --report "FTC report 1234" --statement "Signed March 1"`,
	}
	items := command.Flags().StringArray("item", nil, "a `SOURCE/RECORD_ID` to block; may be repeated")
	command.Flags().StringVar(&request.Proof, "proof", "", "the proof of the consumer's identity, in a few `WORDS`")
	command.Flags().StringVar(&request.TheftReport, "report", "", "the identity theft report, in a few `WORDS`")
	command.Flags().StringVar(&request.Statement, "statement", "",
		"the consumer's statement that the transactions are not theirs, in a few `WORDS`")
	return s.protectCommand(command, request, func() (err error) {
		request.Items, err = refsOf(*items)
		return err
	})
}

func unblockCommand(s *shell) *cobra.Command {
	request := &protection.Request{Action: protection.End, Kind: protection.Block}
	command := &cobra.Command{
		Use: "unblock SOURCE/RECORD_ID", Short: "Rescind a block, and put its records back on file",
		Long:    "The law allows only three reasons, and has you tell the consumer within 5 business days.",
		Example: "  namesake consumer unblock BANK07/R88 --reason error",
	}
	command.Flags().StringVar((*string)(&request.Reason), "reason", "",
		"the `REASON`: error, misrepresentation or benefit")
	return s.protectCommand(command, request, nothingToPrepare)
}

func protectionsCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use: "protections [SOURCE/RECORD_ID]", Short: "List one consumer's freezes, alerts and blocks, or everyone's",
		Example: "  namesake consumer protections BANK03/R12", Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			refs, err := refsOf(args)
			if err != nil {
				return err
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.listProtections(ctx, desk, append(refs, record.Ref{})[0])
			})
		},
	}
}

func (s *shell) listProtections(ctx context.Context, desk *app.Desk, whose record.Ref) error {
	all, err := desk.Protections(ctx, protection.Query{Record: whose})
	if err != nil {
		return err
	}
	if len(all) == 0 {
		s.warnf("There are no freezes, alerts or blocks.")
	}
	return printEach(s, all, func(p *protection.Protection) string {
		return cell(p.ID, 34) + cell(p.Kind.Title(), 22) + cell(oneLine(p.Name), 24) + " " + oneLine(p.Standing())
	})
}

func confirmCommand(s *shell) *cobra.Command {
	var request protect.LetterRequest
	command := &cobra.Command{
		Use: "confirm ID", Short: "Write the letter that confirms how a freeze, alert or block stands",
		Example: "  namesake consumer confirm ID --language es --out letter.pdf", Args: cobra.ExactArgs(1),
	}
	flags := addMailingFlags(command)
	command.Flags().StringVar(&request.BankContact, "bank-contact", "",
		"for a rescinded block, the bank's address and phone number, in a few `WORDS`")
	command.RunE = func(command *cobra.Command, args []string) error {
		request.ID, request.Mailing = args[0], flags.Mailing
		return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
			written, err := desk.ProtectionLetter(ctx, request)
			if err != nil {
				return err
			}
			return s.saveLetters(flags, "confirmation", written)
		})
	}
	return command
}
