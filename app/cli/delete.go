package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/matching/record"
	"namesake/matching/words"
)

// recordDeleter is what the command asks of a store.
type recordDeleter interface {
	Delete(ctx context.Context, refs []record.Ref) (missing []record.Ref, err error)
}

func deleteCommand(s *shell) *cobra.Command {
	var source string
	command := &cobra.Command{
		Use:   "delete --source NAME RECORD_ID...",
		Short: "Remove records",
		Long: `Delete removes records, which changes the very next answer.
An ID that is not on file is reported, the others are removed, and the exit status is 3.`,
		Example: "  namesake delete --source BANK03 R12 R13",
		RunE: func(command *cobra.Command, ids []string) error {
			if source == "" || len(ids) == 0 || slices.Contains(ids, "") {
				return wrongUsage("give --source and at least one record ID")
			}
			var refs []record.Ref
			for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
				refs = append(refs, record.Ref{Source: source, ID: id})
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.delete(ctx, desk, refs)
			})
		},
	}
	command.Flags().StringVar(&source, "source", "", "the `NAME` of the records' source")
	return command
}

func (s *shell) delete(ctx context.Context, desk recordDeleter, refs []record.Ref) error {
	missing, err := desk.Delete(ctx, refs)
	if err != nil {
		return err
	}
	for _, ref := range missing {
		s.warnf("%s is not on file", oneLine(ref.String()))
	}
	if slices.ContainsFunc(missing, func(ref record.Ref) bool { return !strings.Contains(ref.ID, ":") }) {
		s.warnf("If a file had a customer's ID beside account numbers, each record's ID is both, as 77:1001; " +
			"`namesake search NAME` lists them.")
	}
	deleted := len(refs) - len(missing)
	if s.json {
		err = s.printJSON(struct {
			Deleted int          `json:"deleted"`
			Missing []record.Ref `json:"missing,omitempty"`
		}{deleted, missing})
	} else {
		s.printf("Deleted %s.", words.Count(deleted, "record"))
	}
	if err == nil && len(missing) > 0 {
		return errSomeRefused
	}
	return err
}
