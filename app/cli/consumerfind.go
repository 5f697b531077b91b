package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app"
)

func consumerFindCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:     "find TEXT...",
		Short:   "Find a consumer's records by a name and birth date, an SSN or a phone number",
		Long:    "Find lists each person who fits, with their records, and says nothing of their risk. It is audited.",
		Example: "  namesake consumer find Robert Smith 1978-12-11",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				found, err := desk.FindConsumers(ctx, strings.Join(args, " "))
				if err != nil {
					return err
				}
				return s.printFound(found)
			})
		},
	}
}
