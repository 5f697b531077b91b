package cli

import (
	"context"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/matching/record"
	"namesake/matching/words"
)

// referrer is what this file's commands ask of a store.
type referrer interface {
	Refer(ctx context.Context, inquiryID, note string) (queue.Referral, error)
	ReferCustomer(ctx context.Context, ref record.Ref, note string) (queue.Referral, error)
	Referrals(ctx context.Context) ([]queue.Referral, error)
}

func referCommand(s *shell) *cobra.Command {
	var note string
	command := &cobra.Command{
		Use:   "refer INQUIRY_ID|SOURCE/RECORD_ID",
		Short: "Send a check or a customer to an investigator",
		Long: `Refer opens a case for a check, by the inquiry ID in its answer, or for a customer, by their record.
"namesake referrals" says what became of it.`,
		Example: `  namesake refer INQUIRY_ID --note "The photo does not fit."
  namesake refer BANK03/R12 --note "Cash deposits just under the limit."`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.refer(ctx, desk, args[0], note)
			})
		},
	}
	command.Flags().StringVar(&note, "note", "", "`TEXT` for the investigator")
	return command
}

func (s *shell) refer(ctx context.Context, desk referrer, named, note string) (err error) {
	var referral queue.Referral
	if subject := subjectOf(named); subject.Record == (record.Ref{}) {
		referral, err = desk.Refer(ctx, subject.ID, note)
	} else {
		referral, err = desk.ReferCustomer(ctx, subject.Record, note)
	}
	if err != nil {
		return err
	}
	return s.printResult(&referral, "Referred, as case "+referral.Case+".")
}

func referralsCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use: "referrals", Short: "Show what became of your referrals", Example: "  namesake referrals", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.listReferrals(ctx, desk)
			})
		},
	}
}

func (s *shell) listReferrals(ctx context.Context, desk referrer) error {
	referrals, err := desk.Referrals(ctx)
	if err != nil {
		return err
	}
	if len(referrals) == 0 {
		s.warnf("You have referred nobody.")
	}
	return printEach(s, referrals, func(r *queue.Referral) string {
		return cell(words.Moment(r.At), momentWidth) + "  " + cell(r.Name, 24) + " " + cell(r.Standing(), 22) +
			oneLine(r.Says())
	})
}
