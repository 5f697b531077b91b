package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/rights/letter"
	"namesake/matching/words"
)

func lettersCommand(s *shell) *cobra.Command {
	command := &cobra.Command{
		Use:     "letters",
		Short:   "List, print or change the wording of letters to consumers",
		Example: "  namesake letters show notice > notice.txt\n  namesake letters use notice notice.txt",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return s.withDesk(command.Context(), s.listLetters) },
	}
	command.AddCommand(&cobra.Command{
		Use: "list", Short: "List the letters, and who last changed each", Example: "  namesake letters list",
		Args: cobra.NoArgs, RunE: command.RunE,
	}, showLetterCommand(s), useLetterCommand(s), resetLetterCommand(s))
	return command
}

func (s *shell) listLetters(ctx context.Context, desk *app.Desk) error {
	all, err := desk.Wordings(ctx)
	if err != nil {
		return err
	}
	return printEach(s, all, func(w *letter.Wording) string {
		whose := "Built in"
		if !w.Changed.IsZero() {
			whose = words.ShortDay(w.Changed.Local()) + " by " + oneLine(w.ChangedBy)
		}
		return cell(w.Name, 20) + cell(string(w.Language), 4) + cell(whose, 26) + " " + w.About
	})
}

// wordingCommand completes a command about the letter that its first argument names, in one language.
func (s *shell) wordingCommand(
	command *cobra.Command, run func(_ context.Context, _ *app.Desk, args []string, _ letter.Language) error,
) *cobra.Command {
	var language letter.Language
	addLanguageFlag(command, &language)
	command.RunE = func(command *cobra.Command, args []string) error {
		return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
			return run(ctx, desk, args, language)
		})
	}
	return command
}

func showLetterCommand(s *shell) *cobra.Command {
	var sample letterFlags
	command := &cobra.Command{
		Use: "show NAME", Short: "Print a letter's template, or write a sample of the letter",
		Example: `  namesake letters show notice --language es > aviso.txt
  namesake letters show notice --sample sample.pdf`,
		Args: cobra.ExactArgs(1),
	}
	command.Flags().StringVar(&sample.out, "sample", "",
		"write the letter with invented details to a PDF `FILE`, or - for text")
	return s.wordingCommand(command, func(ctx context.Context, desk *app.Desk, args []string, in letter.Language) error {
		wording, err := desk.Wording(ctx, args[0], in)
		switch {
		case err != nil:
			return err
		case sample.out != "":
			written, err := wording.Try()
			if err != nil {
				return err
			}
			return s.saveLetters(&sample, wording.Name, written)
		case s.json:
			return s.printJSON(wording)
		}
		_, err = io.WriteString(s.stdout, printable(wording.Text))
		return err
	})
}

func useLetterCommand(s *shell) *cobra.Command {
	command := &cobra.Command{
		Use: "use NAME FILE", Short: "Put a template to use, for every desk on the store",
		Long: `Use tries a template on invented details, and refuses it if it fails or leaves out something that the law
requires. That is a guard against slips, and no review by counsel. The change is written to the audit trail.`,
		Example: "  namesake letters use notice aviso.txt --language es",
		Args:    cobra.ExactArgs(2),
	}
	return s.wordingCommand(command, func(ctx context.Context, desk *app.Desk, args []string, in letter.Language) error {
		text, err := readStart(args[1], letter.MaxBytes+1)
		if err != nil {
			return err
		}
		if err := desk.UseWording(ctx, args[0], in, text); err != nil {
			return err
		}
		return s.printWordingInUse("your", args[0], in)
	})
}

func resetLetterCommand(s *shell) *cobra.Command {
	command := &cobra.Command{
		Use: "reset NAME", Short: "Go back to a letter's built-in wording", Example: "  namesake letters reset notice",
		Args: cobra.ExactArgs(1),
	}
	return s.wordingCommand(command, func(ctx context.Context, desk *app.Desk, args []string, in letter.Language) error {
		if err := desk.ResetWording(ctx, args[0], in); err != nil {
			return err
		}
		return s.printWordingInUse("the built-in", args[0], in)
	})
}

func (s *shell) printWordingInUse(whose, name string, language letter.Language) error {
	return s.printResult(map[string]any{"name": name, "language": language},
		"Every desk on this store now uses "+whose+" wording for the letter "+name+", in "+language.Name()+".")
}
