package cli

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/serve/access"
	"namesake/app/serve/signon"
)

func signOnCommand(s *shell) *cobra.Command {
	command := &cobra.Command{
		Use:   "signon",
		Short: "Show or set up single sign-on for the service",
		Long: `People sign in with an OpenID Connect provider, and their groups there give them a role and a bank here.
Each change is audited, and holds from the service's next request. Tokens keep working, for machines.`,
		Example: `  namesake signon set --issuer https://login.example --client-id namesake --user-claim preferred_username
  namesake signon map --role officer --bank BANK03 bank03-tellers
  namesake signon`,
		Args: cobra.NoArgs,
		RunE: s.runSignOn(func(ctx context.Context, desk *app.Desk, _ []string) (signon.Settings, error) {
			return desk.SignOn(ctx)
		}),
	}
	command.AddCommand(setSignOnCommand(s), mapGroupCommand(s), &cobra.Command{
		Use:     "unmap GROUP",
		Short:   "Take a group's role away",
		Example: "  namesake signon unmap bank03-tellers",
		Args:    cobra.ExactArgs(1),
		RunE: s.runSignOn(func(ctx context.Context, desk *app.Desk, args []string) (signon.Settings, error) {
			return desk.UnmapGroup(ctx, args[0])
		}),
	}, &cobra.Command{
		Use:     "off",
		Short:   "Stop accepting sign-ins, and keep the groups",
		Example: "  namesake signon off",
		Args:    cobra.NoArgs,
		RunE: s.runSignOn(func(ctx context.Context, desk *app.Desk, _ []string) (signon.Settings, error) {
			return desk.TurnOffSignOn(ctx)
		}),
	})
	return command
}

func setSignOnCommand(s *shell) *cobra.Command {
	var p signon.Provider
	command := &cobra.Command{
		Use:   "set --issuer URL --client-id ID",
		Short: "Name the provider",
		Long: `Set replaces all of the provider's settings, and keeps the groups.

People are logged under what --user-claim says at their first sign-in, so choose a claim that only the provider's
administrators can change. The default is always safe, but with many providers it is a long number.`,
		Example: "  namesake signon set --issuer https://login.example --client-id namesake --user-claim preferred_username",
		Args:    cobra.NoArgs,
		RunE: s.runSignOn(func(ctx context.Context, desk *app.Desk, _ []string) (signon.Settings, error) {
			settings, err := desk.SetSignOn(ctx, p)
			if err != nil {
				return settings, err
			}
			if _, err := signon.Discover(ctx, p.Issuer); err != nil {
				s.warnf("The settings are saved, but check the issuer: %v", err)
			}
			return settings, nil
		}),
	}
	flags, usual := command.Flags(), signon.Usual
	flags.StringVar(&p.Issuer, "issuer", "", "the provider's `URL`, exactly as it is in its tokens")
	flags.StringVar(&p.ClientID, "client-id", "", "the `ID` under which the provider knows Namesake")
	flags.StringVar(&p.GroupsClaim, "groups-claim", usual.GroupsClaim, "the ID token's `CLAIM` that lists groups")
	flags.StringVar(&p.UserClaim, "user-claim", usual.UserClaim, "the `CLAIM` that names the user in the audit trail")
	flags.StringSliceVar(&p.Scopes, "scopes", usual.Scopes, "the `SCOPES` to ask for beside openid, with commas between")
	flags.StringVar(&p.Redirect, "redirect", usual.Redirect,
		"the `URL` to which the browser returns; without a port, any free one is used")
	return command
}

func mapGroupCommand(s *shell) *cobra.Command {
	var group signon.Group
	command := &cobra.Command{
		Use:   "map --role ROLE --bank NAME GROUP",
		Short: "Give a group a role and a bank",
		Long: `Map says what the members of one of the provider's groups may do. An investigator or an examiner needs either
--bank or --consortium. Someone whose groups give two different roles or banks is refused.`,
		Example: "  namesake signon map --role officer --bank BANK03 bank03-tellers\n" +
			"  namesake signon map --role investigator --consortium fraud-unit",
		Args: cobra.ExactArgs(1),
		RunE: s.runSignOn(func(ctx context.Context, desk *app.Desk, args []string) (signon.Settings, error) {
			group.Name = args[0]
			return desk.MapGroup(ctx, group)
		}),
	}
	flags := command.Flags()
	flags.StringVar((*string)(&group.Role), "role", "", "the `ROLE`, as for a token")
	flags.StringVar(&group.Bank, "bank", "", "the bank's `NAME`, exactly as in its records' source column")
	flags.BoolVar(&group.Consortium, "consortium", false, "they are the consortium's own staff, and see every bank")
	suggest(command, "role", access.Roles...)
	return command
}

// runSignOn runs a command that ends by printing the settings.
func (s *shell) runSignOn(
	work func(context.Context, *app.Desk, []string) (signon.Settings, error),
) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
			settings, err := work(ctx, desk, args)
			if err != nil {
				return err
			}
			return s.printSignOn(&settings)
		})
	}
}

func (s *shell) printSignOn(settings *signon.Settings) error {
	if s.json {
		return s.printJSON(settings)
	}
	table := tabwriter.NewWriter(s.stdout, 0, 0, 2, ' ', 0)
	row := func(label, value string) { fmt.Fprintf(table, "%s\t%s\n", oneLine(label), oneLine(value)) }
	if settings.Issuer == "" {
		fmt.Fprintln(table, "Single sign-on is off. Turn it on with: namesake signon set --issuer URL --client-id ID")
	} else {
		row("Issuer", settings.Issuer)
		row("Client ID", settings.ClientID)
		row("Redirect", settings.Redirect)
		row("Scopes", "openid "+strings.Join(settings.Scopes, " "))
		row("Groups claim", settings.GroupsClaim)
		row("User claim", settings.UserClaim)
	}
	fmt.Fprintln(table)
	if len(settings.Groups) == 0 {
		fmt.Fprintln(table, "No group has a role yet. Give one with: namesake signon map --role ROLE --bank NAME GROUP")
		return table.Flush()
	}
	row("Group", "Grants")
	for _, group := range settings.Groups {
		row(group.Name, group.Grants())
	}
	return table.Flush()
}
