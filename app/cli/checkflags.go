package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/spf13/cobra"

	"namesake/app/check"
	"namesake/app/files/intake"
	"namesake/matching/rules"
)

// checkFlags say how applicants are checked.
type checkFlags struct {
	rules, aliases, asOf string
}

func (f *checkFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.rules, "rules", "",
		"the rule set's `NAME_OR_FILE`: evidence, classic, or a TOML file (default: the store's own, at first evidence)")
	flags.StringVar(&f.aliases, "aliases", "", "more nicknames: a CSV `FILE` of name,alias")
	flags.StringVar(&f.asOf, "as-of", "", "judge account history against this `DATE`, as 2027-01-31 (default today)")
	// A file's name is completed where neither fits.
	builtIn := cobra.FixedCompletions([]string{rules.Default, rules.Classic}, cobra.ShellCompDirectiveDefault)
	_ = command.RegisterFlagCompletionFunc("rules", builtIn) // It fails only for a flag that doesn't exist.
}

// parseAsOf returns the zero time for no date.
func parseAsOf(text string) (time.Time, error) {
	day, err := time.Parse(time.DateOnly, text)
	if err != nil && text != "" {
		return day, wrongUsage("--as-of takes a date such as 2027-01-31, not %q", text)
	}
	return day, nil
}

func (f *checkFlags) options(ctx context.Context) (options check.Options, err error) {
	options.AsOf, err = parseAsOf(f.asOf)
	if err != nil {
		return options, err
	}
	options.Rules, err = readRules(f.rules)
	if err != nil {
		return options, err
	}
	if f.aliases != "" {
		options.Aliases, err = intake.ReadAliases(ctx, f.aliases)
	}
	return options, err
}

// readRules returns what check.Options.Rules takes: a built-in rule set's name, or the text of a file.
func readRules(nameOrFile string) (string, error) {
	if nameOrFile == "" || rules.IsBuiltin(nameOrFile) {
		return nameOrFile, nil
	}
	text, err := os.ReadFile(nameOrFile)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", wrongUsage("the rule set %q is not evidence, classic or a file", nameOrFile)
	case err != nil:
		return "", fmt.Errorf("reading the rule set: %w", err)
	}
	if _, err := rules.Parse(string(text)); err != nil {
		return "", fmt.Errorf("%s: %w", nameOrFile, err)
	}
	return string(text), nil
}
