package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app/files/intake"
)

// fileFlags say how to read a file, for every command that reads one.
type fileFlags struct {
	mappings, codes            []string
	dateOrder, encoding, sheet string
	layout                     string
	noNames                    bool
}

func (f *fileFlags) addTo(command *cobra.Command) {
	f.addProfileTo(command)
	command.Flags().StringVar(&f.sheet, "sheet", "", "the `NAME` of the workbook's sheet to read")
	command.Flags().BoolVar(&f.noNames, "no-names", false, "read a file in which no column holds names")
}

// addProfileTo adds the flags that a source remembers.
func (f *fileFlags) addProfileTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&f.mappings, "map", nil, "read a column as a field: `COLUMN=FIELD`; repeat for more")
	flags.StringArrayVar(&f.codes, "code", nil,
		"say what a value of the bank's own means: `FIELD:CODE=VALUE`; repeat for more")
	flags.StringVar(&f.dateOrder, "date-order", "", "the `ORDER` of dates such as 01/02/2003: mdy or dmy")
	flags.StringVar(&f.encoding, "encoding", "", "the `NAME` of the text's encoding, such as windows-1252 (default UTF-8)")
	flags.StringVar(&f.layout, "layout", "",
		"read fixed-width text, as described by a CSV `FILE` of heading,start,length,decimals")
	suggest(command, "date-order", intake.MonthFirst, intake.DayFirst)
	suggest(command, "encoding", "utf-8", "utf-16le", "windows-1252", "latin1", "macintosh")
}

// suggest gives shell completion the usual values of a flag.
func suggest[Value ~string](command *cobra.Command, flag string, values ...Value) {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	// It fails only for a flag that doesn't exist.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(texts, cobra.ShellCompDirectiveNoFileComp))
}

func (f *fileFlags) options(ctx context.Context, s *shell, applicants bool) (options intake.Options, err error) {
	options = intake.Options{
		Applicants: applicants, NoNames: f.noNames, Map: map[string]string{}, Stdin: s.stdin,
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
	for _, code := range f.codes {
		field, rest, _ := strings.Cut(code, ":")
		written, means, found := strings.Cut(rest, "=")
		if !found || written == "" {
			return options, wrongUsage("--code takes FIELD:CODE=VALUE, as in --code closure_reason:F=fraud, not %q", code)
		}
		options.Codes = append(options.Codes, intake.Code{Field: field, Written: written, Means: means})
	}
	if f.layout != "" {
		options.Layout, err = intake.ReadLayout(ctx, f.layout)
		if err != nil {
			return options, err
		}
	}
	if err := options.Check(); err != nil {
		return options, usageError{err}
	}
	return options, nil
}
