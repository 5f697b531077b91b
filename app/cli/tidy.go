package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/matching/words"
)

func tidyCommand(s *shell) *cobra.Command {
	var years int
	command := &cobra.Command{
		Use:   "tidy",
		Short: "Remove inquiries, cases and audit events that are past keeping",
		Long: `Tidy removes the inquiries, cases and audit events older than the retention period, and frees the space of
expired records. It cannot be undone. Run it from a nightly job: nothing is removed otherwise.`,
		Example: "  namesake tidy\n  namesake tidy --years 7",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if command.Flags().Changed("years") && years < 1 {
				return wrongUsage("--years is at least 1")
			}
			return s.withDesk(command.Context(), func(desk app.Desk) error {
				kept, err := desk.Tidy(command.Context(), years)
				if err != nil {
					return err
				}
				return printEach(s, []app.Kept{kept}, func(k *app.Kept) string {
					return fmt.Sprintf("The store keeps the last %s; nothing from before %s is left.", words.Count(k.Years, "year"), k.Since)
				})
			})
		},
	}
	command.Flags().IntVar(&years, "years", 0, fmt.Sprintf("keep the last `N` years from now on (at first %d)", app.DefaultRetentionYears))
	return command
}
