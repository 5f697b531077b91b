package cli

import (
	"context"
	"fmt"
	"strconv"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/serve/access"
	"namesake/matching/words"
)

// tokenKeeper is what this file's commands ask of a store.
type tokenKeeper interface {
	IssueToken(ctx context.Context, grant access.Grant) (access.Issued, error)
	ListTokens(ctx context.Context) ([]access.Grant, error)
	RevokeToken(ctx context.Context, id string) error
}

func tokenCommand(s *shell) *cobra.Command {
	command := &cobra.Command{
		Use:   "token",
		Short: "Make, list and revoke the service's tokens",
		Long: "A token names a user, a bank and a role. " +
			"Each command works while the service runs, and holds from its next request.",
		Example: "  namesake token add --role officer --bank BANK03 ana\n  namesake token list\n  namesake token revoke ana",
	}
	command.AddCommand(addTokenCommand(s), listTokensCommand(s), revokeTokenCommand(s))
	return command
}

func addTokenCommand(s *shell) *cobra.Command {
	const day = 24 * time.Hour
	var grant access.Grant
	var days int
	command := &cobra.Command{
		Use:   "add --role ROLE [--bank NAME] USER",
		Short: "Print a new token",
		Long: `Add prints a new token, once: the store keeps only its hash. The roles are:

  officer       checks and refers the bank's applicants, and sees nothing that is on file
  loader        writes the records whose source is the bank
  investigator  works the bank's cases, and sees of other banks what an officer does
  examiner      reads what an investigator may, with tax IDs masked, and changes nothing
  agent         serves consumers: their files, disputes, freezes, alerts and blocks
  operator      does all of that, and looks after records, watchlists, rules and tokens
  monitor       reads the status and the metrics

An investigator or an examiner with no bank is of the consortium's own staff, and sees every bank.`,
		Example: "  namesake token add --role officer --bank BANK03 ana\n" +
			"  namesake token add --role loader --bank BANK03 --days 365 nightly",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			grant.User = args[0]
			grant.Expires = time.Now().AddDate(0, 0, days).Truncate(time.Second)
			if err := grant.Check(); err != nil {
				return usageError{err}
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.addToken(ctx, desk, grant)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar((*string)(&grant.Role), "role", "",
		"the `ROLE`: officer, loader, investigator, examiner, agent, operator or monitor")
	flags.StringVar(&grant.Bank, "bank", "", "the bank's `NAME`, exactly as in its records' source column")
	flags.StringVar(&grant.Branch, "branch", "", "the `NAME` of the user's usual branch")
	flags.IntVar(&days, "days", int(access.UsualLife/day), "expire after `N` days")
	flags.IntVar(&grant.Rate, "rate", 0, "allow `N` checks or other requests a second (default: the service's --rate)")
	suggest(command, "role", access.Roles...)
	return command
}

func (s *shell) addToken(ctx context.Context, desk tokenKeeper, grant access.Grant) error {
	issued, err := desk.IssueToken(ctx, grant)
	if err != nil {
		return err
	}
	if s.json {
		return s.printJSON(issued)
	}
	expires := words.Day(issued.Expires)
	s.warnf("Token %s is for %s, until %s. It is not shown again.", issued.ID, &issued.Grant, expires)
	if issued.Role == access.Investigator || issued.Role == access.Examiner {
		s.warnf("%s", reachOf(&issued.Grant))
	}
	_, err = fmt.Fprintln(s.stdout, printable(issued.Token))
	return err
}

// reachOf tells apart the two kinds of investigator or examiner.
func reachOf(g *access.Grant) string {
	if g.SeesAll() {
		return "It has no bank, so it sees every bank's customers and cases. A member bank's own staff need --bank."
	}
	return "It sees only the customers and cases of " + g.Bank + ". The consortium's own staff need no --bank."
}

// banksSeen says in a word or two whose customers a token's holder may see.
func banksSeen(g *access.Grant) string {
	switch {
	case g.SeesAll():
		return "every bank"
	case g.Role == access.Monitor:
		return "no bank"
	}
	return "own bank"
}

func listTokensCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the tokens",
		Example: "  namesake token list --json",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.listTokens(ctx, desk)
			})
		},
	}
}

func (s *shell) listTokens(ctx context.Context, desk tokenKeeper) error {
	grants, err := desk.ListTokens(ctx)
	if err != nil {
		return err
	}
	if len(grants) == 0 {
		s.warnf("There are no tokens.")
		return nil
	}
	return s.printGrants(grants)
}

func (s *shell) printGrants(grants []access.Grant) error {
	if s.json {
		return printEach(s, grants, nil)
	}
	table := tabwriter.NewWriter(s.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tUser\tRole\tSees\tBank\tBranch\tRate\tExpires")
	for _, g := range grants {
		rate, expires := "usual", words.ShortDay(g.Expires)
		if g.Rate > 0 {
			rate = strconv.Itoa(g.Rate)
		}
		if g.Expires.Before(time.Now()) {
			expires += " (expired)"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", oneLine(g.ID), oneLine(g.User), oneLine(string(g.Role)),
			banksSeen(&g), oneLine(g.Bank), oneLine(g.Branch), rate, expires)
	}
	return table.Flush()
}

func revokeTokenCommand(s *shell) *cobra.Command {
	var bank string
	command := &cobra.Command{
		Use:     "revoke ID_OR_USER_OR_TOKEN",
		Short:   "End a token, or all of a user's",
		Example: "  namesake token revoke 3f9c01b7a2e4\n  namesake token revoke --bank BANK03 ana",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.revoke(ctx, desk, args[0], bank)
			})
		},
	}
	command.Flags().StringVar(&bank, "bank", "", "the `NAME` of the user's bank, where several have such a user")
	return command
}

func (s *shell) revoke(ctx context.Context, desk tokenKeeper, named, bank string) error {
	grants, err := desk.ListTokens(ctx)
	if err != nil {
		return err
	}
	var chosen []access.Grant
	for _, g := range grants {
		if g.ID != named && g.ID != access.IDOf(named) && g.User != named || bank != "" && g.Bank != bank {
			continue
		}
		chosen = append(chosen, g)
		if g.Bank != chosen[0].Bank {
			return wrongUsage("several banks have such a user: add --bank, or give the token's ID")
		}
	}
	if len(chosen) == 0 {
		return fmt.Errorf("%w: see `namesake token list`", access.ErrUnknown)
	}
	for i := range chosen {
		if err := desk.RevokeToken(ctx, chosen[i].ID); err != nil {
			return err
		}
		s.warnf("Revoked token %s of %s.", chosen[i].ID, &chosen[i])
	}
	if s.json {
		return s.printGrants(chosen)
	}
	return nil
}
