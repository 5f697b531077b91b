package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/check/recent"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/store"
)

// recentDesk is what this file's commands ask of a store.
type recentDesk interface {
	RecentChecks(ctx context.Context, query recent.Query) (recent.Page, error)
	Inquiry(ctx context.Context, id string) (*inquiry.Inquiry, error)
}

func checksCommand(s *shell) *cobra.Command {
	var query recent.Query
	command := &cobra.Command{
		Use: "checks [SEARCH]", Aliases: []string{"recent"},
		Short: "List or search your recent checks, or show one again",
		Long: `Checks lists your checks of the last 90 days, newest first. Search by the start of a name or an ID, a birth
date, or the last four digits of a tax ID. Give a whole inquiry ID to see its answer as it was.`,
		Example: "  namesake checks\n  namesake checks halloran 3/14/1981\n  namesake checks INQUIRY_ID",
		RunE: func(command *cobra.Command, args []string) error {
			if query.Limit < 1 {
				return wrongUsage("--limit takes 1 or more")
			}
			query.Text = words.JoinWith(" ", args...)
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				if new(store.ID).UnmarshalText([]byte(query.Text)) == nil {
					return s.showCheck(ctx, desk, query.Text)
				}
				return s.listChecks(ctx, desk, query)
			})
		},
	}
	flags := command.Flags()
	flags.BoolVar(&query.Everyone, "everyone", false, "list the checks of everyone at your bank")
	flags.BoolVar(&query.Batches, "batches", false, "list the checks that came from files, not those made one at a time")
	flags.IntVar(&query.Limit, "limit", 50, "list at most `N` checks")
	return command
}

func (s *shell) listChecks(ctx context.Context, desk recentDesk, query recent.Query) error {
	wanted := query.Limit
	for {
		page, err := desk.RecentChecks(ctx, query)
		if err != nil {
			return err
		}
		if err := printEach(s, page.Checks, checkLine); err != nil {
			return err
		}
		if page.Incomplete {
			s.warnf("Some checks are missing, because too many were made in one minute.")
		}
		query.Before, query.Limit = page.Next, query.Limit-len(page.Checks)
		switch {
		case page.Next == "" && query.Limit == wanted:
			s.warnf("No check was found in the last %d days. --batches and --everyone list others.", recent.Days)
			return nil
		case page.Next == "":
			return nil
		case query.Limit == 0:
			s.warnf("There are more. Add a search, or raise --limit.")
			return nil
		}
	}
}

func checkLine(c *recent.Check) string {
	risk := words.Capital(string(c.Risk))
	if c.Risk == answer.None {
		risk = "No flags"
	}
	if c.Pending != "" && c.Risk.Rank() < answer.Medium.Rank() {
		risk = c.Pending
	}
	return cell(words.Moment(c.At), 23) + cell(c.Name, 24) + " " + cell(risk, 14) + " " + c.ID + "  " +
		words.Join(c.Remarks()...)
}

func (s *shell) showCheck(ctx context.Context, desk recentDesk, id string) error {
	in, err := desk.Inquiry(ctx, id)
	if err != nil {
		return err
	}
	if s.json {
		return s.printJSON(in)
	}
	p := newPage(s.stdout, false).answer(&in.Applicant, &in.Answer)
	p.heading("This check")
	p.paragraph(2, plain, "Made by "+in.Officer+" on "+words.Moment(in.Recorded))
	p.paragraph(2, plain, words.Labelled("Outcome:", in.Outcome.String()))
	p.paragraph(2, plain, words.Labelled("Corrects", in.Corrects))
	p.paragraph(2, bold, words.Labelled("Corrected by", in.CorrectedBy))
	return p.flush()
}

func outcomeCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "outcome INQUIRY_ID opened|declined|withdrawn|error",
		Short: "Record what the bank did with an application",
		Long: `Outcome records that the bank opened the account or declined it, that the applicant withdrew, or that the
check was entered in error. Run it again to change the outcome; the audit trail keeps each one.
To fix a typo, use "namesake match --corrects" instead.`,
		Example: "  namesake outcome INQUIRY_ID declined",
		Args:    cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			outcome := inquiry.Outcome(args[1])
			if !slices.Contains(inquiry.Outcomes, outcome) {
				return wrongUsage("an outcome is opened, declined, withdrawn or error, not %.40q", args[1])
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				report, err := desk.RecordOutcome(ctx, args[0], outcome)
				if err != nil {
					return err
				}
				if outcome == inquiry.Declined && !s.json {
					s.warnf("If the answer played a part, write the adverse-action notice: namesake notice %s", args[0])
				}
				return s.printResult(&report, "Recorded: "+outcome.String()+".")
			})
		},
	}
}
