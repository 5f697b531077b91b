package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/files/export"
	"namesake/app/train/learn"
	"namesake/matching/marks"
	"namesake/matching/rules"
)

// examiner is what this file's commands ask of a store.
type examiner interface {
	TestRules(ctx context.Context, questions []learn.Question, options check.Options) (*marks.Report, error)
	TrainRules(ctx context.Context, name string, questions []learn.Question, options check.Options) (string, error)
}

func rulesCommand(s *shell) *cobra.Command {
	command := &cobra.Command{
		Use:     "rules",
		Short:   "Print, test, fit, use or put back a rule set",
		Example: "  namesake rules show classic\n  namesake rules train --out trained.toml",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return wrongUsage("say which: rules show, rules test, rules train, rules use or rules undo")
		},
	}
	command.AddCommand(rulesShowCommand(s), rulesTestCommand(s), rulesTrainCommand(s))
	command.AddCommand(rulesUseCommand(s), rulesUndoCommand(s))
	return command
}

func rulesShowCommand(s *shell) *cobra.Command {
	var nameOrFile string
	command := &cobra.Command{
		Use:     "show [NAME_OR_FILE]",
		Short:   "Print a rule set as TOML, by default the one in use",
		Example: "  namesake rules show\n  namesake rules show classic > ours.toml",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 0 {
				nameOrFile = args[0]
			}
			return s.showRules(command.Context(), nameOrFile)
		},
	}
	command.Flags().StringVar(&nameOrFile, "rules", "", "the rule set's `NAME_OR_FILE`, in place of the argument")
	return command
}

func (s *shell) showRules(ctx context.Context, nameOrFile string) (err error) {
	var text string
	if nameOrFile == "" {
		text, err = s.rulesInUse(ctx)
	} else {
		text, err = readRules(nameOrFile)
	}
	if err != nil {
		return err
	}
	set, err := rules.Resolve(text)
	if err != nil {
		return fmt.Errorf("%s: %w", nameOrFile, err)
	}
	_, err = io.WriteString(s.stdout, set.TOML())
	return err
}

// examFlags name a rule set and the known answers to try it on.
type examFlags struct {
	checkFlags
	fileFlags
	truth, file string
}

func (f *examFlags) addTo(command *cobra.Command) {
	f.checkFlags.addTo(command)
	f.fileFlags.addTo(command)
	command.Flags().StringVar(&f.truth, "truth", "",
		"the known answers: a CSV `FILE` of applicant_id,record_ids or of person_id,source,record_id")
	command.Flags().StringVar(&f.file, "file", "", "a `FILE` of applicants, such as those that --truth covers")
}

// exam is the known answers, and how their applicants are to be checked.
type exam struct {
	questions []learn.Question
	options   check.Options
}

// withQuestions reads the flags' files and opens the store, for as long as use runs.
func (f *examFlags) withQuestions(
	ctx context.Context, s *shell, use func(context.Context, examiner, exam) error,
) error {
	defer collectForChecks()()
	options, err := f.checkFlags.options(ctx)
	if err != nil {
		return err
	}
	reading, err := f.fileFlags.options(ctx, s, true)
	if err != nil {
		return err
	}
	var questions []learn.Question
	if f.truth != "" || f.file != "" {
		questions, err = learn.ReadQuestions(ctx, f.truth, f.file, reading)
		if err != nil {
			return err
		}
	}
	return s.withDesk(ctx, func(ctx context.Context, desk *app.Desk) error {
		return use(ctx, desk, exam{questions, options})
	})
}

func rulesTestCommand(s *shell) *cobra.Command {
	var f examFlags
	command := &cobra.Command{
		Use:   "test --truth FILE [--file APPLICANTS]",
		Short: "Count a rule set's errors against known answers",
		Example: `  namesake rules test --file demo/applicants.csv --truth demo/truth.csv
  namesake rules test --truth people.csv --rules ours.toml`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if f.truth == "" {
				return wrongUsage("name the known answers with --truth")
			}
			return f.withQuestions(command.Context(), s, s.testRules)
		},
	}
	f.addTo(command)
	return command
}

func (s *shell) testRules(ctx context.Context, desk examiner, e exam) error {
	report, err := desk.TestRules(ctx, e.questions, e.options)
	if err != nil {
		return err
	}
	return s.printMarks(report)
}

func rulesTrainCommand(s *shell) *cobra.Command {
	var f examFlags
	var name, out string
	command := &cobra.Command{
		Use:   "train [--file APPLICANTS] [--truth FILE]",
		Short: "Fit a rule set to the store's own records or to some applicants, with or without known answers",
		Example: `  namesake rules train --out trained.toml
  namesake rules train --file applicants.csv --out trained.toml
  namesake rules train --file demo/applicants.csv --truth demo/truth.csv > trained.toml`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return f.withQuestions(command.Context(), s, func(ctx context.Context, desk examiner, e exam) error {
				return s.trainRules(ctx, desk, e, name, out)
			})
		},
	}
	f.addTo(command)
	command.Flags().StringVar(&name, "name", "trained", "the new rule set's `NAME`")
	command.Flags().StringVar(&out, "out", "", "write the rule set to this `FILE` (default: standard output)")
	return command
}

func (s *shell) trainRules(ctx context.Context, desk examiner, e exam, name, out string) error {
	fitted, err := desk.TrainRules(ctx, name, e.questions, e.options)
	if err != nil {
		return err
	}
	write := func(to io.Writer) error {
		_, err := io.WriteString(to, fitted)
		return err
	}
	if out == "" {
		return write(s.stdout)
	}
	if err := export.SaveFile(out, write); err != nil {
		return err
	}
	s.warnf("Wrote %s. Test it with `namesake rules test --rules`, before `namesake rules use`.", out)
	return nil
}
