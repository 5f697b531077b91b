package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/serve/access"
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
		"waiting": {queue.Open, queue.Taken},
		"open":    {queue.Open}, "taken": {queue.Taken}, "closed": {queue.Closed},
		"awaiting_id": {queue.AwaitingID}, "all": {},
	}
	command := &cobra.Command{
		Use:   "cases",
		Short: "List and work the cases that wait for an investigator",
		Long: `A check opens a case when it has a high or hold flag, when a review could change its risk, ` +
			`or when an officer refers it.
Each ring and each alert has a case too. Cases lists them, worst first; "namesake show CASE_ID" shows one.`,
		Example: `  namesake cases --at-least high
  namesake cases close CASE_ID --outcome cleared --note "The passport settles it."`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			query.States = states[state]
			if query.States == nil {
				return wrongUsage("--state takes waiting, open, taken, awaiting_id, closed or all, not %q", state)
			}
			if (query.Overdue || query.DueSoon) && !command.Flags().Changed("state") {
				query.States = nil // A case that awaits more ID can be late too.
			}
			if query.Name != "" && !command.Flags().Changed("state") && query.States != nil {
				query.States = append(query.States, queue.AwaitingID)
			}
			if query.AtLeast != "" && query.AtLeast.Rank() < 0 {
				return wrongUsage("--at-least takes low, medium, high or hold, not %q", query.AtLeast)
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.listCases(ctx, desk, query)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&state, "state", "waiting",
		"the cases' `STATE`: waiting (open or taken), open, taken, awaiting_id, closed or all")
	flags.StringVar((*string)(&query.AtLeast), "at-least", "", "only with a flag of this `LEVEL` or worse")
	flags.StringVar(&query.Flag, "flag", "", "only with the flag of this `CODE`")
	flags.StringVar(&query.Bank, "bank", "", "only applications at this `BANK`")
	flags.StringVar(&query.Name, "name", "", "only applicants whose name holds this `TEXT`, even if they await ID")
	flags.BoolVar(&query.Mine, "mine", false, "only those that you took or were assigned")
	flags.StringVar(&query.Owner, "owner", "", "only those of this `USER`")
	flags.BoolVar(&query.Overdue, "overdue", false, "only those that are past their due date")
	flags.BoolVar(&query.DueSoon, "due-soon", false, "only those that are overdue, or are due within two days")
	flags.BoolVar(&query.Referred, "referred", false, "only those that an officer referred")
	flags.BoolVar(&query.Escalated, "escalated", false, "only those that a bank handed to the consortium's staff")
	flags.StringVar((*string)(&query.Order), "order", "worst", "the `ORDER`: worst, newest, oldest or due first")
	flags.IntVar(&query.Limit, "limit", 50, "at most `N` cases, up to 5,000")
	flags.IntVar(&query.Offset, "skip", 0, "pass over the first `N`")
	command.AddCommand(
		changeCaseCommand(s, queue.Take, "Make a case yours", ""),
		changeCaseCommand(s, queue.Release, "Give a case back to the queue", ""),
		changeCaseCommand(s, queue.Note, "Add a note to a case", ` --note "Asked the branch for the passport."`),
		changeCaseCommand(s, queue.Close, "Close a case; the referring officer sees the outcome and the note",
			" --outcome cleared"),
		changeCaseCommand(s, queue.Escalate, "Hand your bank's case to the consortium's staff, who see every bank",
			` --note "Is the fraud closure this applicant's?"`),
		changeCaseCommand(s, queue.SendBack, "Give a case back to its bank, which reads the note",
			` --note "The closure is someone else's."`),
		changeCaseCommand(s, queue.Reopen, "Put a closed case back in the queue", ""))
	command.AddCommand(caseworkCommands(s)...)
	return command
}

func (s *shell) listCases(ctx context.Context, desk caseWorker, query queue.Query) error {
	page, err := desk.Queue(ctx, query)
	if err != nil {
		return err
	}
	err = printEach(s, page.Cases, describeCase)
	s.warnf("%s of %s.", words.Number(len(page.Cases)), words.Count(page.Total, "case"))
	for _, trouble := range page.Troubles {
		s.warnf("%s", trouble)
	}
	if page.MoreMayReopen {
		s.warnf("The latest load may reopen more cases. Run this again to finish checking it.")
	}
	return err
}

func describeCase(c *queue.Case) string {
	why := words.Phrase(strings.Join(c.Flags, ", "))
	if c.MayMatch() {
		why = strings.Join(words.Present("may match", why), ", ")
	}
	if c.Alert != nil {
		why = strings.ToLower(c.Alert.Title())
	}
	if c.Referred {
		why = strings.Join(words.Present("referred", why), ", ")
	}
	head := c.ID + "  " + cell(words.ShortDay(c.At), dayWidth) + "  " + cell(string(c.Worst), 7)
	return head + cell(c.Name, 24) + " " + cell(c.Bank, 12) + " " + cell(c.Standing(), 19) + " " +
		words.Join(c.Deadline(time.Now()), why)
}

func changeCaseCommand(s *shell, action queue.Action, short, example string) *cobra.Command {
	return caseCommand(s, action, "", short, example, func(*queue.Change, string) error { return nil })
}

// caseCommand makes a change to a case. Complete fills it in, from the argument after the case's ID if there is one.
func caseCommand(
	s *shell, action queue.Action, argument, short, example string, complete func(*queue.Change, string) error,
) *cobra.Command {
	change, override := queue.Change{Action: action}, false
	name := strings.ReplaceAll(string(action), "_", "-")
	var note noteFlags
	use := words.Present(name, "CASE_ID", argument)
	command := &cobra.Command{
		Use:     strings.Join(use, " "),
		Short:   short,
		Example: "  namesake cases " + name + " CASE_ID" + example,
		Args:    cobra.ExactArgs(len(use) - 1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			if action == queue.Close && !slices.Contains(answer.Outcomes, change.Outcome) {
				return wrongUsage("--outcome takes cleared, ask_for_id or confirmed")
			}
			if err := complete(&change, args[len(args)-1]); err != nil {
				return usageError{err}
			}
			change.Note, err = note.read(s.stdin)
			if err != nil {
				return err
			}
			return s.withCase(command.Context(), args[0], func(ctx context.Context, desk *app.Desk, c *queue.Case) error {
				return s.changeCase(ctx, desk, c, change, override)
			})
		},
	}
	note.addTo(command)
	if action == queue.Close {
		command.Long = `Close ends a case. The referring officer sees the outcome and the note.
"confirmed" has later checks flag the identity and contacts of a fraud, though never those of its victim.
Closing a ring's case closes its applications' cases too, and "cleared" stops the flags on its phones and emails.`
		command.Flags().StringVar((*string)(&change.Outcome), "outcome", "",
			"the `OUTCOME`: cleared, ask_for_id or confirmed")
	}
	if !slices.Contains(anyonesActions, action) {
		command.Flags().BoolVar(&override, "override", false, "go ahead though someone else has taken the case")
	}
	return command
}

// anyonesActions take nothing from the case's owner.
var anyonesActions = []queue.Action{queue.Note, queue.Reopen, queue.AddLink, queue.RemoveLink}

// checkOwner refuses a case that someone else has. Only the store knows who a token's holder is.
func checkOwner(ctx context.Context, desk caseWorker, c *queue.Case) error {
	// No override takes a case from the consortium's staff, and the desk says so.
	if c.Owner == "" || c.Owner == access.Staff || c.State == queue.Closed {
		return nil
	}
	mine, err := desk.Queue(ctx, queue.Query{Mine: true, Number: answer.CaseNumber(c.ID)})
	if err == nil && mine.Total == 0 {
		return fmt.Errorf("%s has taken this case; --override goes ahead all the same", c.Owner)
	}
	return err
}

func (s *shell) changeCase(
	ctx context.Context, desk *app.Desk, c *queue.Case, change queue.Change, override bool,
) error {
	if !override && !slices.Contains(anyonesActions, change.Action) {
		if err := checkOwner(ctx, desk, c); err != nil {
			return err
		}
	}
	if change.Other != "" {
		other, err := caseNamed(ctx, desk, change.Other)
		if err != nil {
			return err
		}
		change.Other = other.ID
	}
	change.Case, change.Version = c.ID, c.Version
	changed, err := desk.ChangeCase(ctx, change)
	if err != nil {
		return err
	}
	err = s.printResult(changed, oneLine(changed.Name+": "+changed.After(change.Action)+"."))
	if err != nil || s.json || change.Action != queue.Close {
		return err
	}
	return s.printEffects(ctx, desk, changed.ID)
}

func (s *shell) printEffects(ctx context.Context, desk caseWorker, id string) error {
	file, err := desk.Dossier(ctx, dossier.Subject{ID: id})
	if err != nil {
		return fmt.Errorf("the case is closed, but cannot be read again: %w", err)
	}
	p := newPage(s.stdout, true)
	for _, effect := range file.Effects {
		p.paragraph(0, plain, effect)
	}
	if len(file.Effects) > 0 {
		p.line("To take it back: namesake cases reopen ", id)
	}
	return p.flush()
}

func caseNumbered(ctx context.Context, desk *app.Desk, number string) (dossier.Subject, error) {
	page, err := desk.Queue(ctx, queue.Query{Number: number})
	switch {
	case err != nil:
		return dossier.Subject{}, err
	case len(page.Cases) == 0:
		return dossier.Subject{}, fmt.Errorf("no case has the number %s", number)
	case len(page.Cases) > 1:
		return dossier.Subject{}, fmt.Errorf("several cases have the number %s, so give the whole ID", number)
	}
	return dossier.Subject{ID: page.Cases[0].ID}, nil
}
