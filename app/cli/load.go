package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/files/download"
	"namesake/app/files/intake"
	"namesake/app/files/load"
	"namesake/app/onfile/loads"
	"namesake/app/serve/connect"
	"namesake/matching/words"
)

func loadCommand(s *shell) *cobra.Command {
	var (
		files     fileFlags
		source    string
		options   load.Options
		watchlist watchlistFlags
	)
	command := &cobra.Command{
		Use:   "load FILE...",
		Short: "Add, change or remove records",
		Long: `Load applies the rows of CSV, xlsx, JSON or JSON Lines files, which may be gzipped; - is standard input.
A row with the source and record ID of one on file changes it, so loading a file twice changes nothing.
A column that the file lacks leaves that value alone, and a row whose action is delete removes its record.
A bad row is refused with its line and cause, and the rest load. The store is created if need be.

A load stops before storing anything if it would put a source on file twice, or overwrite many other people.
A source remembers --map, --code, --date-order, --encoding and --layout. See "namesake loads" to undo a load.`,
		Example: `  namesake load customers.csv
  namesake load --source BANK03 monday.csv.gz tuesday.xlsx
  namesake load --full --source BANK03 CIF_EXTRACT_20270102.csv
  namesake load --dry-run --map "Holder=name" --date-order dmy export.csv
  namesake load --code closure_reason:07=fraud --code status:9=closed core.csv
  namesake load --rejects refused.csv --encoding windows-1252 legacy.txt
  namesake load --watchlist ofac/ --list-date 2021-07-23
  namesake load --watchlist https://lists.example/exports/SDN.CSV`,
		Args: func(_ *cobra.Command, paths []string) error {
			switch {
			case slices.ContainsFunc(paths, download.IsURL):
				return wrongUsage("only a watchlist is loaded from a URL, with --watchlist URL")
			case watchlist.acceptShrink && !download.IsURL(watchlist.path):
				return wrongUsage("--accept-shrink goes with --watchlist URL")
			case watchlist.path != "" && (len(paths) > 0 || options.Rejects != ""):
				return wrongUsage("--watchlist takes one path and no --rejects: a list is loaded alone, and whole or not at all")
			case watchlist.path != "" && options.Full:
				return wrongUsage("--full is for records: a watchlist always replaces its last edition whole")
			case watchlist.path == "" && watchlist.date != "":
				return wrongUsage("--list-date goes with --watchlist")
			case watchlist.path == "" && len(paths) == 0:
				return wrongUsage("name a file to load, or - for standard input")
			}
			return nil
		},
		RunE: func(command *cobra.Command, paths []string) (err error) {
			options.Options, err = files.options(command.Context(), s, false)
			if err != nil {
				return err
			}
			options.Source = source
			if watchlist.path != "" {
				return watchlist.load(command.Context(), s, options)
			}
			return s.load(command.Context(), paths, options)
		},
	}
	flags := command.Flags()
	flags.StringVar(&source, "source", "",
		"the source's `NAME`, for rows that give none (default: a loader's bank, else the file's name without its date)")
	flags.BoolVar(&options.DryRun, "dry-run", false, "report what the load would do, but store nothing")
	flags.BoolVar(&options.Full, "full", false, "the files hold all of the source's records, so remove any others")
	flags.BoolVar(&options.NewSource, "new-source", false, "go on although the rows seem to be another source's")
	flags.BoolVar(&options.ReplacePeople, "replace-people", false, "go on although rows take other people's record IDs")
	flags.BoolVar(&options.RemoveMany, "remove-many", false, "go on although --full removes a large share of a source")
	flags.BoolVar(&options.Restore, "restore", false, "bring back records that were deleted, which otherwise stay so")
	flags.StringVar(&options.Rejects, "rejects", "", "list the refused rows in this CSV `FILE`")
	files.addTo(command)
	watchlist.addTo(command)
	return command
}

// storeOnDemand stands in for a store that is not there yet. It creates that only when a load begins, so that a dry
// run or a file that is refused leaves none.
type storeOnDemand struct {
	app.Handler
	create func() (*app.Desk, error)
}

// Handle implements app.Handler. No other call is under way when a load begins.
func (s *storeOnDemand) Handle(ctx context.Context, call app.Call) error {
	if call.UseCase == app.BeginLoad.UseCase {
		desk, err := s.create()
		if err != nil {
			return err
		}
		s.Handler = desk
	}
	return s.Handler.Handle(ctx, call)
}

func (s *shell) openForLoad(ctx context.Context) (*app.Desk, error) {
	desk, err := connect.Open(ctx, s.storeOptions())
	if !errors.Is(err, app.ErrNoStore) {
		return desk, err
	}
	create := func() (*app.Desk, error) { return s.createDesk(ctx, true) }
	return &app.Desk{Handler: &storeOnDemand{app.OpenMemory(), create}}, nil
}

func (s *shell) load(ctx context.Context, paths []string, options load.Options) error {
	defer collectForLoad()()
	desk, err := s.openForLoad(ctx)
	if err != nil {
		return err
	}
	if connect.IsService(s.storeOptions().Location) {
		own, err := loadersSource(ctx, desk)
		if err != nil {
			return closeAfter(desk, err)
		}
		options.Source = cmp.Or(options.Source, own)
	}
	options.ToCluster = app.IsCluster(s.storeOptions().Location)
	progress := s.newProgress()
	options.OnNotice = progress.notice
	options.OnProgress = func(p load.Progress) { progress.show(p.Fraction, words.Count(p.Loaded, "record")) }
	report, err := load.Files(ctx, desk, paths, options)
	var screened withScreening
	if err == nil && !options.DryRun && report.LoadID != "" {
		screened = screenCustomers(ctx, desk)
	}
	err = closeAfter(desk, err)
	progress.clear()
	for _, file := range report.Files {
		s.listUnrecognised(file.File, "kept, but not matched on", file.Unrecognised)
	}
	if err != nil {
		if report.LoadID != "" {
			s.warnf("Stopped partway. Loading again is safe, and finishes the job. To take back what was stored: "+
				"namesake loads undo %s", oneLine(report.LoadID))
		}
		return err
	}
	if s.json {
		err = s.printJSON(struct {
			load.Report
			withScreening
		}{report, screened})
	} else {
		s.printLoad(report, options.Rejects)
	}
	s.printScreening(screened)
	if err == nil && report.Refused > 0 {
		return errSomeRefused
	}
	return err
}

// loadersSource returns the bank for which a service's user loads. It refuses one who may not load, since the service
// would only refuse a load's first step, which is to list the sources.
func loadersSource(ctx context.Context, desk *app.Desk) (string, error) {
	status, err := desk.Status(ctx)
	if err != nil {
		return "", err
	}
	if role := status.Grant.Role; !app.BeginLoad.Allows(role) {
		return "", fmt.Errorf("the role %s may not load records: use a loader's token", role)
	}
	return status.OwnSource(), nil
}

func (s *shell) listUnrecognised(file, fate string, columns []intake.Column) {
	if len(columns) > 0 {
		s.warnf("%s: unrecognized columns are %s (see --map): %s", file, fate, intake.ListHeadings(columns))
	}
	if risky := intake.Risky(columns); len(risky) > 0 {
		s.warnf("%s: these columns may carry risk, but raise no flag: %s. Say what each is, as in "+
			`--map "COLUMN=deceased", or set it aside with --map "COLUMN=other".`, file, intake.ListHeadings(risky))
	}
}

func (s *shell) printLoad(report load.Report, rejects string) {
	from := words.Count(len(report.Files), "file")
	if len(report.Files) == 1 {
		from = report.Files[0].File
	}
	switch {
	case report.Loaded+report.HeldBack+report.Removed == 0:
		s.printf("Loaded nothing: there are no rows in %s.", from)
	case report.DryRun:
		s.printf("Dry run: would load %s from %s.", words.Count(report.Loaded, "record"), from)
	default:
		s.printf("Loaded %s from %s in %.1f s.", words.Count(report.Loaded, "record"), from, report.Seconds)
	}
	if report.Source != "" && report.Counts != (loads.Counts{}) {
		const widest = 80
		s.printf("  %s: %s.", words.Shorten(oneLine(report.Source), widest), report.Counts)
	}
	for _, file := range report.Files {
		if file.Remembered != "" {
			s.printf("  Read %s as its source remembers: %s.", file.File, oneLine(file.Remembered))
		}
		if file.DateOrder != "" {
			s.printf("  Dates in %s were read %s.", file.File, file.DateOrder.InWords())
		}
	}
	listed := "--rejects FILE lists them"
	if rejects != "" {
		listed = "see " + rejects
	}
	if report.Refused > 0 {
		s.printf("  Refused %s; %s.", words.Count(report.Refused, "row"), listed)
	}
	if report.NotRemoved > 0 {
		s.printf("  Kept %s that the file leaves out, since a refused row has no ID that could be read.",
			words.Count(report.NotRemoved, "record"))
	}
	if report.HeldBack > 0 {
		s.printf("  Left out %s; --restore brings them back, unless a dispute or a block keeps them out.",
			words.Count(report.HeldBack, "deleted record"))
	}
	if report.Duplicates > 0 {
		s.printf("  %s replaced an earlier row with the same record ID.", words.Count(report.Duplicates, "row"))
	}
	if report.Problems > 0 {
		s.printf("  Found %s; what can't be read counts as unknown, unless --code says what it means.",
			words.Count(report.Problems, "doubtful value"))
	}
	if said := report.Summary(); said != "" {
		s.printf("  %s To see them: namesake alerts", said)
	}
	if report.LoadID != "" && report.Added+report.Changed+report.Removed > 0 {
		s.printf("  To take it back: namesake loads undo %s", oneLine(report.LoadID))
	}
}
