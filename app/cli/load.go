package cli

import (
	"context"
	"sync"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/files/intake"
	"namesake/app/files/load"
	"namesake/app/onfile"
	"namesake/app/serve/connect"
	"namesake/matching/record"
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
		Short: "Add or replace records",
		Long: `Load adds the records in CSV, xlsx, JSON or JSON Lines files, which may be gzipped; - is standard input.
A row with the source and record ID of one on file replaces it, so loading a file twice changes nothing.
A bad row is refused with its line and cause, and the rest load. The store is created if need be.`,
		Example: `  namesake load customers.csv
  namesake load --source BANK03 monday.csv.gz tuesday.xlsx
  namesake load --dry-run --map "Holder=name" --date-order dmy export.csv
  namesake load --code closure_reason:07=fraud --code status:9=closed core.csv
  namesake load --rejects refused.csv --encoding windows-1252 legacy.txt
  namesake load --watchlist ofac/ --list-date 2021-07-23`,
		Args: func(_ *cobra.Command, paths []string) error {
			switch {
			case watchlist.path != "" && (len(paths) > 0 || options.Rejects != ""):
				return wrongUsage("--watchlist takes one path and no --rejects: a list is loaded alone, and whole or not at all")
			case watchlist.path == "" && watchlist.date != "":
				return wrongUsage("--list-date goes with --watchlist")
			case watchlist.path == "" && len(paths) == 0:
				return wrongUsage("name a file to load, or - for standard input")
			}
			return nil
		},
		RunE: func(command *cobra.Command, paths []string) (err error) {
			options.Options, err = files.options(s, false)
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
		"the source's `NAME`, for rows that give none (default: a loader's bank, else the file's name)")
	flags.BoolVar(&options.DryRun, "dry-run", false, "read and report, but store nothing")
	flags.BoolVar(&options.Restore, "restore", false, "bring back records that were deleted, which otherwise stay so")
	flags.StringVar(&options.Rejects, "rejects", "", "list the refused rows in this CSV `FILE`")
	files.addTo(command)
	watchlist.addTo(command)
	return command
}

// storeOnDemand creates the store only when there is a record for it, so that a file that is refused leaves none.
type storeOnDemand struct {
	open func() (*app.Desk, error)
	// Desk is nil until it has been opened.
	*app.Desk
}

func (s *storeOnDemand) Put(ctx context.Context, records []record.Record) (onfile.PutResult, error) {
	desk, err := s.open()
	if err != nil {
		return onfile.PutResult{}, err
	}
	return desk.Put(ctx, records)
}

func (s *storeOnDemand) Restore(ctx context.Context, records []record.Record) (onfile.PutResult, error) {
	desk, err := s.open()
	if err != nil {
		return onfile.PutResult{}, err
	}
	return desk.Restore(ctx, records)
}

func (s *shell) load(ctx context.Context, paths []string, options load.Options) error {
	defer collectForLoad()()
	if options.Source == "" && !options.DryRun && connect.IsService(s.storeOptions().Location) {
		err := s.withDesk(ctx, func(ctx context.Context, desk *app.Desk) error {
			status, err := desk.Status(ctx)
			options.Source = status.OwnSource()
			return err
		})
		if err != nil {
			return err
		}
	}
	progress := s.newProgress()
	options.OnNotice = progress.notice
	options.OnProgress = func(p load.Progress) { progress.show(p.Fraction, words.Count(p.Loaded, "record")) }
	store := new(storeOnDemand)
	store.open = sync.OnceValues(func() (_ *app.Desk, err error) {
		store.Desk, err = s.createDesk(ctx, true)
		return store.Desk, err
	})
	report, err := load.Files(ctx, store, paths, options)
	if store.Desk != nil {
		err = closeAfter(store.Desk, err)
	}
	progress.clear()
	for _, file := range report.Files {
		s.listUnrecognised(file.File, "kept, but not matched on", file.Unrecognised)
	}
	if err != nil {
		if report.Loaded > 0 && !report.DryRun {
			s.warnf("Stopped after storing %s. Loading again is safe, and finishes the job.",
				words.Count(report.Loaded, "record"))
		}
		return err
	}
	if s.json {
		err = s.printJSON(report)
	} else {
		s.printLoad(report, options.Rejects)
	}
	if err == nil && report.Refused > 0 {
		return errSomeRefused
	}
	return err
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
	case report.Loaded+report.HeldBack == 0:
		s.printf("Loaded nothing: there are no rows in %s.", from)
	case report.DryRun:
		s.printf("Dry run: would load %s from %s.", words.Count(report.Loaded, "record"), from)
	default:
		s.printf("Loaded %s from %s in %.1f s.", words.Count(report.Loaded, "record"), from, report.Seconds)
	}
	for _, file := range report.Files {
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
	if report.HeldBack > 0 {
		s.printf("  Left out %s; --restore brings them back.", words.Count(report.HeldBack, "deleted record"))
	}
	if report.Duplicates > 0 {
		s.printf("  %s replaced an earlier row with the same record ID.", words.Count(report.Duplicates, "row"))
	}
	if report.Problems > 0 {
		s.printf("  Found %s; what can't be read counts as unknown, unless --code says what it means.",
			words.Count(report.Problems, "doubtful value"))
	}
}
