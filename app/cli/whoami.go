package cli

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/logs/caller"
	"namesake/app/serve/connect"
	"namesake/app/settings"
	"namesake/matching/words"
)

func whoAmICommand(s *shell) *cobra.Command {
	var bank, branch string
	command := &cobra.Command{
		Use:   "whoami",
		Short: "Show who your checks are logged under, or set your bank and branch",
		Long: `A check is logged under your user name, and under your bank and branch unless the applicant names its own.
Namesake warns you when someone has just applied at other banks, so it needs to know which is yours.
On a service, this shows the name, role and bank that your token or your sign-in gives you.`,
		Example: `  namesake whoami --bank "Harbor Savings" --branch Downtown`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if flags := command.Flags(); flags.Changed("bank") || flags.Changed("branch") {
				err := settings.Update(func(saved *settings.Settings) {
					if flags.Changed("bank") {
						saved.Bank = strings.TrimSpace(bank)
					}
					saved.Branch = strings.TrimSpace(branch)
				})
				if err != nil {
					return err
				}
			}
			if connect.IsService(s.storeOptions().Location) {
				return s.withDesk(command.Context(), s.printGrant)
			}
			who, err := caller.From(command.Context())
			if err != nil {
				return err
			}
			return printEach(s, []caller.Caller{who}, func(who *caller.Caller) string {
				return oneLine(words.Join(who.User, cmp.Or(who.Bank, "no bank set"), who.Branch))
			})
		},
	}
	command.Flags().StringVar(&bank, "bank", "", "set your `BANK`")
	command.Flags().StringVar(&branch, "branch", "", "set your `BRANCH`")
	return command
}

func (s *shell) printGrant(ctx context.Context, desk *app.Desk) error {
	status, err := desk.Status(ctx)
	if err != nil {
		return err
	}
	how := "with a token for "
	if status.Grant.IsSignedIn() {
		how = "signed in to "
	}
	return s.printResult(status.Grant, oneLine(words.Join(status.Grant.String(), how+status.Location)))
}
