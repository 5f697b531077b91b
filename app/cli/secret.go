package cli

import (
	"context"
	"errors"
	"sync"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/serve/connect"
)

func secretCommand(s *shell) *cobra.Command {
	command := &cobra.Command{
		Use:     "secret",
		Short:   "Replace, move or copy the store's secret",
		Long:    "These commands are for whoever holds the secret. They do not work through a service.",
		Example: "  namesake secret rotate\n  namesake secret move keyring\n  namesake secret copy /mnt/safe/store.key",
	}
	command.AddCommand(rotateSecretCommand(s), moveSecretCommand(s), copySecretCommand(s))
	return command
}

// ownStore is storeOptions for a command that opens the store itself.
func (s *shell) ownStore() (app.StoreOptions, error) {
	options := s.storeOptions()
	if connect.IsService(options.Location) {
		return options, errors.New("this needs the store itself, not a service's URL")
	}
	return options, nil
}

func rotateSecretCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "rotate",
		Short: "Replace the secret, and seal everything again",
		Long: `Rotate gives the store a new secret, in the place of the old one. Everything in the store is kept,
and the old secret then opens none of it. The old secret is kept beside the new one, for earlier backups.

Close every window and service first. A local store needs as much free disk space as it takes.
If the work is stopped, run the command again to finish it.`,
		Example: "  namesake secret rotate",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return s.rotateSecret(command.Context()) },
	}
}

func (s *shell) rotateSecret(ctx context.Context) error {
	options, err := s.ownStore()
	if err != nil {
		return err
	}
	var mu sync.Mutex
	bar := s.newProgress()
	bar.show(0, "Preparing")
	done, err := app.RotateSecret(ctx, options, func(share float64) {
		mu.Lock()
		defer mu.Unlock()
		bar.show(share, "Sealing")
	})
	bar.clear()
	switch {
	case err != nil:
		return err
	case s.json:
		return s.printJSON(done)
	case done.Resumed:
		s.printf("Finished the rotation that was stopped.")
	}
	s.printf("The store is sealed with a new secret:\n  %s", done.Secret)
	s.printf("Back it up with `namesake secret copy FILE`, and give it to every other desk and service.")
	if done.Retired != "" {
		s.printf("Earlier backups still need the old secret, and whoever has it can read them. It is kept as:\n  %s",
			done.Retired)
	}
	if app.IsCluster(options.Location) {
		s.printf("The nodes keep the old bytes until they compact. See \"Erasing on a cluster\" in the manual.")
	}
	return nil
}

func moveSecretCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "move keyring|file",
		Short: "Keep the secret in the system keyring, or in its file again",
		Long: `Move puts this desk's copy of the secret in the system keyring, or back in its file. It removes the secret from
where it was only after reading it back. Every command then finds it as before.`,
		Example:   "  namesake secret move keyring\n  namesake secret move file",
		ValidArgs: []string{"keyring", "file"},
		Args:      cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		RunE: func(command *cobra.Command, args []string) error {
			options, err := s.ownStore()
			if err != nil {
				return err
			}
			keyFile, err := app.MoveSecret(command.Context(), options, args[0] == "keyring")
			if err != nil {
				return err
			}
			line := "The secret is in " + keyFile + "."
			if app.InKeyring(keyFile) {
				line = "The secret is in the system keyring. Keep a copy elsewhere too: namesake secret copy FILE"
			}
			return s.printResult(map[string]string{"key_file": keyFile}, line)
		},
	}
}

func copySecretCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:     "copy FILE",
		Short:   "Write the secret to a new file, for a backup or another desk",
		Example: "  namesake secret copy /mnt/safe/store.key",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				status, err := desk.Status(ctx)
				if err != nil {
					return err
				}
				if err := app.CopySecret(status, args[0]); err != nil {
					return err
				}
				return s.printResult(map[string]string{"copy": args[0]},
					"Copied the secret to "+args[0]+". Whoever has that file can read the store.")
			})
		},
	}
}
