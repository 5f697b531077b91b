package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/people"
	"namesake/store"
)

// changeFeed is what the command asks of a store.
type changeFeed interface {
	Changes(ctx context.Context, since string) (people.ChangePage, error)
}

func changesCommand(s *shell) *cobra.Command {
	var since string
	command := &cobra.Command{
		Use:   "changes",
		Short: "Print the change feed, as JSON Lines",
		Long: `Changes prints a line for each record that was loaded or deleted in the last week, oldest first, with the
other records of the same person. To resume, pass the cursor of the last line that you dealt with.
A change may then come again, but is never missed.`,
		Example: `  namesake changes > changes.jsonl
  namesake changes --since "$(tail -n 1 changes.jsonl | jq -r .cursor)"`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			err := s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.printChanges(ctx, desk, since)
			})
			switch {
			case errors.Is(err, people.ErrBadCursor):
				return wrongUsage("--since: %w", err)
			case errors.Is(err, store.ErrBehind):
				return fmt.Errorf("%w: start again from `namesake export records`", err)
			}
			return err
		},
	}
	command.Flags().StringVar(&since, "since", "", "the `CURSOR` of the last change that was dealt with")
	return command
}

func (s *shell) printChanges(ctx context.Context, desk changeFeed, since string) error {
	defer collectForChecks()()
	out := bufio.NewWriter(s.stdout)
	lines := newJSONLines(out)
	for {
		page, err := desk.Changes(ctx, since)
		if err != nil {
			return errors.Join(err, out.Flush())
		}
		for i := range page.Changes {
			if err := lines.Encode(&page.Changes[i]); err != nil {
				return errors.Join(err, out.Flush())
			}
		}
		if page.Next == "" {
			return out.Flush()
		}
		since = page.Next
	}
}
