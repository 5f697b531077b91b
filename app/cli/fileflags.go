package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"namesake/app/intake"
)

// fileFlags say how to read a file, for every command that reads one.
type fileFlags struct {
	mappings                   []string
	dateOrder, encoding, sheet string
}

func (f *fileFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&f.mappings, "map", nil, "read a column as a field: `COLUMN=FIELD`; repeat for more")
	flags.StringVar(&f.dateOrder, "date-order", "", "the `ORDER` of dates such as 01/02/2003: mdy or dmy")
	flags.StringVar(&f.encoding, "encoding", "", "the `NAME` of the text's encoding, such as windows-1252 (default UTF-8)")
	flags.StringVar(&f.sheet, "sheet", "", "the `NAME` of the workbook's sheet to read")
	suggest(command, "date-order", string(intake.MonthFirst), string(intake.DayFirst))
	suggest(command, "encoding", "utf-8", "utf-16le", "windows-1252", "latin1", "macintosh")
}

// suggest gives shell completion the usual values of a flag.
func suggest(command *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that doesn't exist.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

func (f *fileFlags) options(s *shell, applicants bool) (intake.Options, error) {
	options := intake.Options{
		Applicants: applicants, Map: map[string]string{}, Stdin: s.stdin,
		DateOrder: intake.DateOrder(strings.ToLower(f.dateOrder)), Encoding: f.encoding, Sheet: f.sheet,
	}
	for _, mapping := range f.mappings {
		// A heading may hold an equals sign, and a field's name never does.
		split := strings.LastIndex(mapping, "=")
		if split <= 0 {
			return options, wrongUsage("--map takes COLUMN=FIELD, as in --map \"Holder=name\", not %q", mapping)
		}
		options.Map[mapping[:split]] = strings.TrimSpace(mapping[split+1:])
	}
	if err := options.Check(); err != nil {
		return options, usageError{err}
	}
	return options, nil
}
