package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/logs/retention"
	"namesake/matching/words"
)

// tidier is what the command asks of a store.
type tidier interface {
	Tidy(ctx context.Context, options retention.Options) (retention.Kept, error)
}

func tidyCommand(s *shell) *cobra.Command {
	var options retention.Options
	command := &cobra.Command{
		Use:   "tidy",
		Short: "Remove data older than the retention period, or set how long checks are kept",
		Long: `Tidy removes the checks, closed cases and audit events that are older than the retention period, and takes them
and all deleted, replaced and expired records out of the store's files. It cannot be undone. Checks with a watchlist
hit are kept for at least ten years. Namesake also does all this by itself, about once a day.`,
		Example: "  namesake tidy\n  namesake tidy --years 7\n  namesake tidy --today 2027-03-01",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if command.Flags().Changed("years") && options.Years < 1 {
				return wrongUsage("--years is at least 1")
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.tidy(ctx, desk, options)
			})
		},
	}
	command.Flags().IntVar(&options.Years, "years", 0,
		fmt.Sprintf("keep the last `N` years from now on (at first %d)", retention.DefaultYears))
	command.Flags().StringVar(&options.Today, "today", "",
		"confirm that today is `YYYY-MM-DD`, after the store was idle for more than five days")
	return command
}

func (s *shell) tidy(ctx context.Context, desk tidier, options retention.Options) error {
	kept, err := desk.Tidy(ctx, options)
	if err != nil {
		return err
	}
	if s.json {
		return s.printJSON(kept)
	}
	s.printKept(&kept)
	return nil
}

func (s *shell) printKept(kept *retention.Kept) {
	period := words.Count(kept.Years, "year")
	if kept.Since == "" {
		s.printf("The replica keeps the last %s, and removes older checks once its cluster has.", period)
	} else {
		s.printf("The store keeps the last %s. Removed %s from before %s.", period, kept.Removed, words.Date(kept.Since))
	}
	if kept.OpenCases > 0 {
		s.printf("Kept %s from before that day: see `namesake cases`.", words.Count(kept.OpenCases, "open case"))
	}
	if kept.AwaitsCompaction {
		s.printf("What was removed stays in the nodes' files, sealed, until Cassandra compacts them.")
	} else {
		s.printf("Deleted and replaced records are gone from its files.")
	}
}
