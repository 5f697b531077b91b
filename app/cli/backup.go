package cli

import (
	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/matching/words"
)

func backupCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "backup PATH",
		Short: "Copy a local store",
		Long: `Backup copies a local store, as it is at one moment, to a new folder. The copy is itself a store:
name it with --store, or move it into place. It is sealed, and the secret is not in it.`,
		Example: "  namesake backup /mnt/backups/monday\n  namesake verify --store /mnt/backups/monday",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.withDesk(command.Context(), func(desk *app.Desk) error {
				status, err := desk.Status(command.Context())
				if err == nil {
					err = desk.Backup(command.Context(), args[0])
				}
				switch {
				case err != nil:
					return err
				case s.json:
					return s.printJSON(map[string]any{"backup": args[0], "records": status.Records, "key_file": status.KeyFile})
				}
				s.printf("Copied %s to %s.", words.Count(status.Records, "record"), args[0])
				s.printf("To be read, the copy needs the secret in %s.", status.KeyFile)
				return nil
			})
		},
	}
}
