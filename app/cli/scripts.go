package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/matching/script"
	"namesake/matching/words"
)

func scriptsCommand(s *shell) *cobra.Command {
	command := &cobra.Command{
		Use:     "scripts",
		Short:   "Print or change what officers should ask and may say for each flag",
		Example: "  namesake scripts show > ours.toml\n  namesake scripts use ours.toml",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return wrongUsage("say which: scripts show, scripts use or scripts reset")
		},
	}
	command.AddCommand(&cobra.Command{
		Use: "show", Short: "Print the scripts in use as TOML", Example: "  namesake scripts show > ours.toml",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return s.withDesk(command.Context(), s.showScripts) },
	}, &cobra.Command{
		Use: "use FILE", Short: "Put a file of scripts to use, for every desk on the store",
		Long: `Use replaces the store's own scripts with those of a TOML file. A flag that the file leaves out has its
built-in script. The change is written to the audit trail.`,
		Example: "  namesake scripts use ours.toml",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			text, err := readScripts(args[0])
			if err != nil {
				return err
			}
			return s.useScripts(command.Context(), text)
		},
	}, &cobra.Command{
		Use: "reset", Short: "Go back to the built-in scripts", Example: "  namesake scripts reset",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return s.useScripts(command.Context(), "") },
	})
	return command
}

func (s *shell) showScripts(ctx context.Context, desk *app.Desk) error {
	text, err := desk.Scripts(ctx)
	if err != nil {
		return err
	}
	if !s.json {
		_, err = io.WriteString(s.stdout, printable(text))
		return err
	}
	own, err := script.Parse(text)
	if err != nil {
		return err
	}
	return s.printJSON(own.Whole())
}

func readScripts(path string) (string, error) {
	text, err := readStart(path, script.MaxBytes+1)
	switch {
	case err != nil:
		return "", fmt.Errorf("reading the scripts: %w", err)
	case text == "":
		return "", fmt.Errorf(`%s is empty; "scripts reset" goes back to the built-in scripts`, path)
	}
	return text, nil
}

// readStart reads no more of a file than it takes to know that it is too large.
func readStart(path string, mostBytes int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it only read
	text, err := io.ReadAll(io.LimitReader(file, mostBytes))
	return string(text), err
}

func (s *shell) useScripts(ctx context.Context, text string) error {
	own, err := script.Parse(text)
	if err != nil {
		return err
	}
	return s.withDesk(ctx, func(ctx context.Context, desk *app.Desk) error {
		if err := desk.UseScripts(ctx, text); err != nil {
			return err
		}
		said := "Every desk on this store now uses the built-in scripts."
		if len(own) > 0 {
			said = "Every desk on this store now uses your words for " + words.Count(len(own), "flag") + "."
		}
		return s.printResult(map[string]int{"changed": len(own)}, said)
	})
}
