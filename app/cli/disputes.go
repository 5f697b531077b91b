package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/casework/decision"
	"namesake/app/rights/calendar"
	"namesake/app/rights/dispute"
	"namesake/matching/record"
	"namesake/matching/words"
)

// disputeKeeper is what this file's commands ask of a store.
type disputeKeeper interface {
	OpenDispute(ctx context.Context, request dispute.Request) (dispute.Opened, error)
	Disputes(ctx context.Context, query dispute.Query) ([]dispute.Dispute, error)
}

func addDayFlag(command *cobra.Command, day *calendar.Day, name, usage string) {
	command.Flags().Func(name, usage, func(text string) error {
		*day = calendar.Day(text)
		return day.Check()
	})
}

func disputeCommand(s *shell) *cobra.Command {
	var request dispute.Request
	command := &cobra.Command{
		Use:   "dispute SOURCE/RECORD_ID",
		Short: "Open a consumer's dispute of a record, and tell its bank",
		Long: `Dispute gives the bank 30 days, beginning on the day of receipt, to verify, correct or delete its record.
Until then the record counts, and every answer that uses it says that it is disputed. If the bank is silent, the
record is deleted. "namesake disputes" lists the deadlines, and takes the later steps.`,
		Example: `  namesake dispute BANK03/R12 --note "The customer says that the account was never hers."
  namesake dispute BANK03/R12 --received 2027-01-04 --note "She paid this balance in May."`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			refs, err := refsOf(args)
			if err != nil {
				return err
			}
			request.Record = refs[0]
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.openDispute(ctx, desk, request)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&request.Reason, "note", "", "what the consumer says is wrong, as `TEXT`, which the bank is sent")
	addDayFlag(command, &request.Received, "received", "the `DATE` on which the dispute came (default: today)")
	addConsumerFlag(command, &request.Consumer)
	flags.BoolVar(&request.AfterAnnualReport, "annual-report", false, "allow 45 days, as after the free annual report")
	flags.BoolVar(&request.Late, "late", false, "open it even though its time has run out, which deletes the record")
	return command
}

func addConsumerFlag(command *cobra.Command, consumer *record.Ref) {
	const usage = "another `SOURCE/RECORD_ID` of whoever made the dispute, if that is not the record's first holder"
	command.Flags().Func("consumer", usage, func(text string) error {
		refs, err := refsOf([]string{text})
		if err == nil {
			*consumer = refs[0]
		}
		return err
	})
}

func (s *shell) openDispute(ctx context.Context, desk disputeKeeper, request dispute.Request) error {
	opened, err := desk.OpenDispute(ctx, request)
	if err != nil {
		return err
	}
	// Scripts read the mark as they would any other decision.
	result := struct {
		decision.Decision
		DisputeID string           `json:"dispute_id"`
		Due       calendar.Day     `json:"due,omitempty"`
		Dispute   *dispute.Dispute `json:"dispute"`
	}{opened.Mark, opened.ID, opened.Due, &opened.Dispute}
	next := "To take it back: namesake disputes withdraw " + opened.ID + "\nor, as an investigator: namesake undo "
	if opened.State != dispute.Open {
		next = "To print the letter: namesake disputes letter "
	}
	return s.printResult(&result, oneLine(opened.Summary())+"\n"+next+opened.ID)
}

func disputesCommand(s *shell) *cobra.Command {
	var query dispute.Query
	command := &cobra.Command{
		Use:   "disputes",
		Short: "List disputes, soonest deadline first, or take a step in one",
		Long: `Disputes lists each dispute with its state, and what must be done next and by when. With a loader's token it
lists that bank's own, which the bank answers with verify, correct or delete.`,
		Example: `  namesake disputes --pending
  namesake disputes --as-of 2027-03-01 --json
  namesake disputes verify DISPUTE_ID`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.listDisputes(ctx, desk, query)
			})
		},
	}
	addDayFlag(command, &query.AsOf, "as-of", "show them as they will stand on this `DATE`, if nothing more is done")
	command.Flags().BoolVar(&query.Pending, "pending", false, "only those in which something is left to do")
	command.AddCommand(showDisputeCommand(s), disputeLetterCommand(s))
	command.AddCommand(disputeStepCommands(s)...)
	return command
}

func (s *shell) listDisputes(ctx context.Context, desk disputeKeeper, query dispute.Query) error {
	disputes, err := desk.Disputes(ctx, query)
	if err != nil {
		return err
	}
	if err := printEach(s, disputes, describeDispute); err != nil {
		return err
	}
	s.warnf("%s.", words.Count(len(disputes), "dispute"))
	return nil
}

func describeDispute(d *dispute.Dispute) string {
	standing := d.State.Words() + "."
	if d.Due != "" {
		standing += " " + d.Next.Words() + " by " + words.Date(string(d.Due)) + "."
	}
	if d.Overdue {
		standing = "OVERDUE. " + standing
	}
	return d.ID + "  " + cell(d.Name, 24) + " " + oneLine(d.Record.String()) + "\n  " + standing
}

func showDisputeCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:     "show DISPUTE_ID",
		Short:   "Show what the consumer sent, the deadlines and the history",
		Example: "  namesake disputes show DISPUTE_ID",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.showDispute(ctx, desk, args[0])
			})
		},
	}
}

func (s *shell) showDispute(ctx context.Context, desk disputeKeeper, id string) error {
	if id == "" { // It would ask for them all.
		return dispute.ErrUnknown
	}
	found, err := desk.Disputes(ctx, dispute.Query{ID: id})
	if err != nil {
		return err
	}
	return printEach(s, found, describeWholeDispute)
}

func describeWholeDispute(d *dispute.Dispute) string {
	lines := []string{describeDispute(d), ""}
	add := func(label, text string) {
		const labelWidth = 35
		if text != "" {
			lines = append(lines, cell(label, labelWidth)+oneLine(text))
		}
	}
	add("Received", words.Date(string(d.Received)))
	add("The consumer says", d.Reason)
	for _, information := range d.Information {
		add("The consumer also sent", information)
	}
	add("The consumer's statement", d.Statement)
	for _, correction := range d.Corrections {
		add("Corrected", correction.Name+"="+correction.Value)
	}
	add("Missing", d.Missing)
	add("The bank's address and phone", d.BankContact)
	lines = append(lines, "")
	for _, deadline := range d.Deadlines {
		when := "by " + words.Date(string(deadline.Due))
		if deadline.Duty == dispute.Finish && deadline.Met != "" {
			when += "; ended on " + words.Date(string(deadline.Met))
		} else if deadline.Met != "" {
			when += "; done on " + words.Date(string(deadline.Met))
		}
		add(deadline.Duty.Words(), when)
	}
	lines = append(lines, "")
	for _, event := range d.History {
		add(words.Moment(event.At), words.Join(event.Step.Words(), event.By, event.Text))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func disputeLetterCommand(s *shell) *cobra.Command {
	var request dispute.LetterRequest
	command := &cobra.Command{
		Use:   "letter DISPUTE_ID [results|frivolous|reinsertion]",
		Short: "Write a dispute's letter to the consumer",
		Long: `Letter writes the letter that is due, or else the latest, and counts its deadline as met. The results letter
ends with the consumer's revised file. It goes to the first person whom the disputed record names. If someone
else made the dispute, such as a joint holder, name a record of theirs with --consumer.`,
		Example: `  namesake disputes letter DISPUTE_ID --out results.pdf
  namesake disputes letter DISPUTE_ID reinsertion --language es --address "9 Elm St, Boise, ID 83702"`,
		Args: cobra.RangeArgs(1, 2),
	}
	flags := addMailingFlags(command)
	addConsumerFlag(command, &request.Consumer)
	command.RunE = func(command *cobra.Command, args []string) error {
		request.ID, request.Mailing = args[0], flags.Mailing
		if len(args) > 1 {
			request.Letter = dispute.Duty(args[1] + "_letter")
		}
		return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
			written, err := desk.DisputeLetter(ctx, request)
			if err != nil {
				return err
			}
			return s.saveLetters(flags, "dispute", written)
		})
	}
	return command
}
