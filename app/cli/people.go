package cli

import (
	"context"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/people"
)

func peopleCommand(s *shell) *cobra.Command {
	var query people.Query
	command := &cobra.Command{
		Use:     "people",
		Short:   "List everyone on file with their records",
		Example: `  namesake people --json`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			defer collectForPeople()()
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				_, err := desk.WritePeople(ctx, query, s.stdout)
				return err
			})
		},
	}
	command.Flags().StringVar(&query.Source, "source", "", "list only the customers of the source with this `NAME`")
	command.Flags().BoolVar(&query.Duplicates, "duplicates", false, "list only those with more than one record")
	return command
}
