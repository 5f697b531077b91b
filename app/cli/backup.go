package cli

import (
	"context"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/matching/words"
)

// backupMaker is what the command asks of a store.
type backupMaker interface {
	statusReader
	Backup(ctx context.Context, folder string) error
}

func backupCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "backup PATH",
		Short: "Copy a local store",
		Long: `Backup copies a local store, as it is at one moment, to a new folder. The copy is itself a store:
name it with --store, or move it into place. It is sealed, and the secret is not in it.`,
		Example: "  namesake backup /mnt/backups/monday\n  namesake verify --store /mnt/backups/monday",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.backup(ctx, desk, args[0])
			})
		},
	}
}

func (s *shell) backup(ctx context.Context, desk backupMaker, folder string) error {
	status, err := desk.Status(ctx)
	if err != nil {
		return err
	}
	if err := desk.Backup(ctx, folder); err != nil {
		return err
	}
	if s.json {
		return s.printJSON(map[string]any{"backup": folder, "records": status.Records, "key_file": status.KeyFile})
	}
	s.printf("Copied %s to %s.", words.Count(status.Records, "record"), folder)
	s.printf("To be read, the copy needs the secret in %s.", status.KeyFile)
	return nil
}
