package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/logs/caller"
	"namesake/matching/answer"
	"namesake/matching/words"
)

// caseWorker is what this file's commands ask of a store.
type caseWorker interface {
	Queue(ctx context.Context, query queue.Query) (queue.Page, error)
	Dossier(ctx context.Context, subject dossier.Subject) (*dossier.Dossier, error)
	ChangeCase(ctx context.Context, change queue.Change) (*queue.Case, error)
}

func casesCommand(s *shell) *cobra.Command {
	var query queue.Query
	var state string
	states := map[string][]queue.State{
		"waiting": {queue.Open, queue.Taken}, "open": {queue.Open}, "taken": {queue.Taken}, "closed": {queue.Closed}, "all": {},
	}
	command := &cobra.Command{
		Use:   "cases",
		Short: "List and work the cases that wait for an investigator",
		Long: `A check opens a case when its verdict is review, when it has a high or hold flag, or when an officer refers it.
Cases lists them, worst first; "namesake show CASE_ID" shows one.`,
		Example: `  namesake cases --at-least high
  namesake cases close CASE_ID --outcome cleared --note "The passport settles it."`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			query.States = states[state]
			if query.States == nil {
				return wrongUsage("--state takes waiting, open, taken, closed or all, not %q", state)
			}
			if query.AtLeast != "" && query.AtLeast.Rank() < 0 {
				return wrongUsage("--at-least takes low, medium, high or hold, not %q", query.AtLeast)
			}
			return s.withDesk(command.Context(), func(desk *app.Desk) error { return s.listCases(command.Context(), desk, query) })
		},
	}
	flags := command.Flags()
	flags.StringVar(&state, "state", "waiting", "the cases' `STATE`: waiting (open or taken), open, taken, closed or all")
	flags.StringVar((*string)(&query.AtLeast), "at-least", "", "only with a flag of this `LEVEL` or worse")
	flags.StringVar(&query.Flag, "flag", "", "only with the flag of this `CODE`")
	flags.StringVar(&query.Bank, "bank", "", "only applications at this `BANK`")
	flags.StringVar(&query.Name, "name", "", "only applicants whose name holds this `TEXT`")
	flags.BoolVar(&query.Mine, "mine", false, "only those that you took")
	flags.BoolVar(&query.Referred, "referred", false, "only those that an officer referred")
	flags.StringVar((*string)(&query.Order), "order", "worst", "the `ORDER`: worst, newest or oldest first")
	flags.IntVar(&query.Limit, "limit", 50, "at most `N` cases, up to 5,000")
	flags.IntVar(&query.Offset, "skip", 0, "pass over the first `N`")
	command.AddCommand(
		changeCaseCommand(s, queue.Take, "Make a case yours", ""),
		changeCaseCommand(s, queue.Release, "Give a case back to the queue", ""),
		changeCaseCommand(s, queue.Note, "Add a note to a case", ` --note "Asked the branch for the passport."`),
		changeCaseCommand(s, queue.Close, "Close a case; the referring officer sees the outcome and the note", " --outcome cleared"),
		changeCaseCommand(s, queue.Reopen, "Put a closed case back in the queue", ""))
	return command
}

func (s *shell) listCases(ctx context.Context, desk caseWorker, query queue.Query) error {
	page, err := desk.Queue(ctx, query)
	if err != nil {
		return err
	}
	err = printEach(s, page.Cases, func(c *queue.Case) string {
		why := words.Phrase(strings.Join(c.Flags, ", "))
		if c.Verdict == answer.Review {
			why = strings.Join(words.Present("may match", why), ", ")
		}
		if c.Referred {
			why = strings.Join(words.Present("referred", why), ", ")
		}
		return c.ID + "  " + c.At.Format("2006-01-02") + "  " + cell(string(c.Worst), 7) + cell(c.Name, 24) + " " + cell(c.Bank, 12) + " " +
			cell(c.Standing(), 18) + " " + why
	})
	s.warnf("%s of %s.", words.Number(len(page.Cases)), words.Count(page.Total, "case"))
	if page.MoreMayReopen {
		s.warnf("The latest load may reopen more cases. Run this again to finish checking it.")
	}
	return err
}

func changeCaseCommand(s *shell, action queue.Action, short, example string) *cobra.Command {
	change, override := queue.Change{Action: action}, false
	command := &cobra.Command{
		Use: string(action) + " CASE_ID", Short: short, Example: "  namesake cases " + string(action) + " CASE_ID" + example, Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if action == queue.Close && !slices.Contains(answer.Outcomes, change.Outcome) {
				return wrongUsage("--outcome takes cleared, ask_for_id or confirmed")
			}
			return s.withDesk(command.Context(), func(desk *app.Desk) error { return s.changeCase(command.Context(), desk, args[0], change, override) })
		},
	}
	command.Flags().StringVar(&change.Note, "note", "", "`TEXT` to keep with the case")
	if action == queue.Close {
		command.Flags().StringVar((*string)(&change.Outcome), "outcome", "", "the `OUTCOME`: cleared, ask_for_id or confirmed")
	}
	if action != queue.Note && action != queue.Reopen {
		command.Flags().BoolVar(&override, "override", false, "go ahead though someone else has taken the case")
	}
	return command
}

func (s *shell) changeCase(ctx context.Context, desk caseWorker, id string, change queue.Change, override bool) error {
	who, err := caller.From(ctx)
	if err != nil {
		return err
	}
	file, err := desk.Dossier(ctx, dossier.Subject{ID: id})
	switch {
	case err != nil:
		return err
	case file.Case == nil:
		return errors.New("that check has no case; `namesake refer` opens one")
	case file.Case.State == queue.Taken && file.Case.Owner != who.User && change.Action != queue.Note && !override:
		return fmt.Errorf("%s has taken this case; --override goes ahead all the same", file.Case.Owner)
	}
	change.Case, change.Version = file.Case.ID, file.Case.Version
	changed, err := desk.ChangeCase(ctx, change)
	if err != nil {
		return err
	}
	return printEach(s, []queue.Case{*changed}, func(c *queue.Case) string { return oneLine(c.Name + ": " + c.Standing() + ".") })
}

func referCommand(s *shell) *cobra.Command {
	var note string
	command := &cobra.Command{
		Use:     "refer INQUIRY_ID",
		Short:   "Put a check before an investigator",
		Long:    `Refer opens a case for a check, by the inquiry ID in its answer. "namesake referrals" says what became of it.`,
		Example: `  namesake refer INQUIRY_ID --note "The photo does not fit."`,
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.withDesk(command.Context(), func(desk *app.Desk) error {
				referral, err := desk.Refer(command.Context(), args[0], note)
				if err != nil {
					return err
				}
				return printEach(s, []queue.Referral{referral}, func(r *queue.Referral) string { return "Referred, as case " + r.Case + "." })
			})
		},
	}
	command.Flags().StringVar(&note, "note", "", "`TEXT` for the investigator")
	return command
}

func referralsCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use: "referrals", Short: "Show what became of your referrals", Example: "  namesake referrals", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.withDesk(command.Context(), func(desk *app.Desk) error {
				referrals, err := desk.Referrals(command.Context())
				if err == nil && len(referrals) == 0 {
					s.warnf("You have referred nobody.")
				}
				return cmp.Or(err, printEach(s, referrals, func(r *queue.Referral) string {
					return r.At.Format(minuteOfDay) + "  " + cell(r.Name, 24) + " " + cell(r.Standing(), 22) + oneLine(r.Message)
				}))
			})
		},
	}
}
