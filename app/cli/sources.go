package cli

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/onfile"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/sources"
	"namesake/matching/words"
)

// sourceLister is what listing the sources asks of a store.
type sourceLister interface {
	Sources(ctx context.Context) (sources.Sources, error)
	SourceSizes(ctx context.Context) (onfile.SourceSizes, error)
}

func sourcesCommand(s *shell) *cobra.Command {
	var noCount bool
	command := &cobra.Command{
		Use:   "sources",
		Short: "List, rename, merge and remove the banks' sources",
		Long:  "Sources says how many records each source has, when it last loaded, and how its files are read.",
		Example: "  namesake sources\n  namesake sources rename CIF_EXTRACT BANK03\n" +
			"  namesake sources merge --into BANK03 CIF_20270101 CIF_20270102",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.listSources(ctx, desk, !noCount)
			})
		},
	}
	command.Flags().BoolVar(&noCount, "no-count", false, "do not count the records, which reads the whole store")
	command.AddCommand(setSourceCommand(s), renameSourceCommand(s), mergeSourcesCommand(s), removeSourceCommand(s))
	return command
}

// countedSource is a source, with its size if that was asked for.
type countedSource struct {
	sources.Source
	Records *int `json:"records,omitempty"`
}

func (s *shell) listSources(ctx context.Context, desk sourceLister, count bool) error {
	all, err := desk.Sources(ctx)
	var sizes onfile.SourceSizes
	if err == nil && count {
		sizes, err = desk.SourceSizes(ctx)
	}
	if err != nil {
		return err
	}
	counted := make([]countedSource, len(all))
	for i, source := range all {
		counted[i].Source = source
		if count {
			counted[i].Records = new(sizes[source.Name])
		}
	}
	switch {
	case s.json:
		return printEach(s, counted, nil)
	case len(all) == 0:
		s.warnf("There are no sources.")
		return nil
	}
	table := tabwriter.NewWriter(s.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Source\tRecords\tLast loaded\tGoes stale\tNotes")
	for _, source := range counted {
		fmt.Fprintln(table, source.row())
	}
	return table.Flush()
}

func (c *countedSource) row() string {
	records, loaded, stale := "-", "not known", "after "+words.Count(c.StaleAfterDays, "day")
	if c.Records != nil {
		records = words.Number(*c.Records)
	}
	if !c.LastLoaded.IsZero() {
		loaded = words.Moment(c.LastLoaded.Local())
	}
	if c.Stale {
		stale = "STALE"
	} else if c.StaleAfterDays == sources.Never {
		stale = "never"
	}
	notes := words.Join(words.Labelled("formerly", words.List(c.Formerly)), words.Labelled("reads", c.Profile.String()))
	return strings.Join([]string{cmp.Or(oneLine(c.Name), "(no name)"), records, loaded, stale, oneLine(notes)}, "\t")
}

func setSourceCommand(s *shell) *cobra.Command {
	var (
		files      fileFlags
		settings   sources.Settings
		staleAfter string
	)
	command := &cobra.Command{
		Use:   "set SOURCE",
		Short: "Change how a source's files are read, or when it goes stale",
		Long:  "A source also remembers these flags from each load that gives them.",
		Example: "  namesake sources set BANK03 --map Holder=name --date-order dmy\n" +
			"  namesake sources set OLDBANK --stale-after never\n  namesake sources set BANK03 --forget",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			options, err := files.options(command.Context(), s, false)
			if err != nil {
				return err
			}
			settings.Source, settings.Profile = args[0], options.Profile()
			settings.StaleAfterDays, err = parseStaleAfter(staleAfter)
			if err != nil {
				return err
			}
			if !settings.Forget && staleAfter == "" && settings.Profile.String() == "" {
				return wrongUsage("say what to change, as with --map or --stale-after")
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				if err := desk.SetSource(ctx, settings); err != nil {
					return err
				}
				return s.printResult(settings, "Changed the settings of "+oneLine(settings.Source)+".")
			})
		},
	}
	files.addProfileTo(command)
	command.Flags().BoolVar(&settings.Forget, "forget", false, "forget how the source's files were read until now")
	command.Flags().StringVar(&staleAfter, "stale-after", "",
		"call it stale after so many `DAYS` without a load, or never, or as usual")
	suggest(command, "stale-after", "never", "usual")
	return command
}

func parseStaleAfter(text string) (days *int, _ error) {
	switch number, err := strconv.Atoi(text); {
	case text == "":
		return days, nil
	case text == "never":
		return new(sources.Never), nil
	case text == "usual":
		return new(0), nil
	case err == nil && number > 0:
		return &number, nil
	}
	return nil, wrongUsage("--stale-after takes a number of days, never or usual, not %q", text)
}

func renameSourceCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:     "rename SOURCE NEW_NAME",
		Short:   "Give a source another name",
		Long:    "Decisions and cases follow the records, and files under the old name go to the new one.",
		Example: "  namesake sources rename CIF_EXTRACT BANK03",
		Args:    cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			return s.moveSources(command.Context(), onfile.MoveRequest{From: args[:1], Into: args[1]})
		},
	}
}

func mergeSourcesCommand(s *shell) *cobra.Command {
	var into string
	command := &cobra.Command{
		Use:   "merge --into NAME SOURCE...",
		Short: "Make one source of several that are the same bank's",
		Long: `Merge moves the records of some sources into another, which may be new. Name them oldest first.
Where several have one record ID, the record of --into stands, and then that of the source named last.`,
		Example: "  namesake sources merge --into BANK03 CIF_EXTRACT_20270101 CIF_EXTRACT_20270102",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if into == "" {
				return wrongUsage("name the source that is to remain with --into")
			}
			return s.moveSources(command.Context(), onfile.MoveRequest{From: args, Into: into, Merge: true})
		},
	}
	command.Flags().StringVar(&into, "into", "", "the `NAME` of the source that is to remain")
	return command
}

func (s *shell) moveSources(ctx context.Context, request onfile.MoveRequest) error {
	return s.withDesk(ctx, func(ctx context.Context, desk *app.Desk) error {
		load, err := desk.MoveSources(ctx, request)
		if err != nil {
			return err
		}
		s.warnf("A token or a webhook that names a former source as its bank no longer serves it, so make a new one.")
		return s.printSourceChange(&load)
	})
}

func removeSourceCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:     "remove SOURCE",
		Short:   "Take all of a source's records off file",
		Example: "  namesake sources remove OLDBANK",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				load, err := desk.RemoveSource(ctx, args[0])
				if err != nil {
					return err
				}
				return s.printSourceChange(&load)
			})
		},
	}
}

func (s *shell) printSourceChange(load *loads.Load) error {
	return s.printResult(load, fmt.Sprintf("%s, which had %s. To take that back: namesake loads undo %s",
		oneLine(load.What()), words.Count(load.Removed, "record"), oneLine(load.ID)))
}
