package cli

import (
	"context"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/onfile"
	"namesake/app/onfile/loads"
	"namesake/matching/words"
)

// loadHistory is what this file's commands ask of a store.
type loadHistory interface {
	Loads(ctx context.Context, query loads.Query) ([]loads.Load, error)
	UndoLoad(ctx context.Context, request onfile.UndoRequest) (onfile.Undone, error)
}

func loadsCommand(s *shell) *cobra.Command {
	var query loads.Query
	command := &cobra.Command{
		Use:     "loads",
		Short:   "List the loads, newest first, or undo one",
		Long:    "Loads says who loaded which file and when, and how many records that added, changed and removed.",
		Example: "  namesake loads\n  namesake loads --source BANK03 --limit 5\n  namesake loads undo 6584a1c29e3f07d2",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if query.Limit < 1 {
				return wrongUsage("--limit is 1 or more")
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.listLoads(ctx, desk, query)
			})
		},
	}
	command.Flags().StringVar(&query.Source, "source", "", "list only the loads of the source with this `NAME`")
	command.Flags().IntVar(&query.Limit, "limit", loads.LongestPage, "list at most `N` loads")
	command.AddCommand(undoLoadCommand(s))
	return command
}

func (s *shell) listLoads(ctx context.Context, desk loadHistory, query loads.Query) error {
	var all []loads.Load
	for query.Limit > 0 {
		page, err := desk.Loads(ctx, query)
		if err != nil {
			return err
		}
		all = append(all, page...)
		if len(page) < loads.LongestPage {
			break
		}
		query.Before = page[len(page)-1].ID
		query.Limit -= len(page)
	}
	switch {
	case s.json:
		return printEach(s, all, nil)
	case len(all) == 0:
		s.warnf("There are no loads.")
		return nil
	}
	const widest = 40
	table := tabwriter.NewWriter(s.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tWhen\tWho\tSource\tAdded\tChanged\tUnchanged\tRemoved\tState\tWhat")
	for i := range all {
		l := &all[i]
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n",
			oneLine(l.ID), words.Moment(l.At.Local()), oneLine(l.User), words.Shorten(oneLine(l.Source), widest),
			words.Number(l.Added), words.Number(l.Changed), words.Number(l.Unchanged), words.Number(l.Removed),
			oneLine(string(l.State)), oneLine(l.What()))
	}
	return table.Flush()
}

func undoLoadCommand(s *shell) *cobra.Command {
	var request onfile.UndoRequest
	command := &cobra.Command{
		Use:   "undo LOAD_ID",
		Short: "Restore what stood before a load",
		Long: fmt.Sprintf(`Undo takes back a load of the last %d days, even one that was cut short.
It stops if a later load has changed the same records. A record that has been deleted since stays deleted.`,
			loads.UndoDays),
		Example: "  namesake loads undo 6584a1c29e3f07d2",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			request.Load = args[0]
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.undoLoad(ctx, desk, request)
			})
		},
	}
	command.Flags().BoolVar(&request.KeepLater, "keep-later", false,
		"go on although later loads changed some of its records, and leave those as they are")
	return command
}

func (s *shell) undoLoad(ctx context.Context, desk loadHistory, request onfile.UndoRequest) error {
	undone, err := desk.UndoLoad(ctx, request)
	if err != nil {
		return err
	}
	return s.printResult(undone, oneLine(undone.Summary()))
}
