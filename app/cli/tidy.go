package cli

import (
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
			return s.withDesk(command.Context(), func(desk app.Desk) error {
				err := desk.Tidy(command.Context(), years)
				if err == nil {
					s.warnf("The store now keeps the last %s.", words.Count(years, "year"))
				}
				return err
			})
		},
	}
	command.Flags().IntVar(&years, "years", app.DefaultRetentionYears, "keep the last `N` years")
	return command
}
