package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/files/download"
	"namesake/app/files/lists"
	"namesake/app/onfile/watchlists"
	"namesake/app/onfile/watchlists/origins"
	"namesake/app/onfile/watchlists/refresh"
	"namesake/matching/words"
)

const acceptShrinkUsage = "take a download although it has far fewer entries than the edition in force"

func watchlistRefreshCommand(s *shell) *cobra.Command {
	var request refresh.Request
	command := &cobra.Command{
		Use:   "refresh [NAME...]",
		Short: "Download again the watchlists that were loaded from URLs",
		Long: `Refresh downloads the named lists, or every list that was loaded from a URL. A download that fails or has
shrunk leaves the old edition in force, and the command then fails, once it has tried the other lists.`,
		Example: "  namesake watchlist refresh\n  namesake watchlist refresh \"OFAC SDN\" --accept-shrink",
		RunE: func(command *cobra.Command, names []string) error {
			if request.AcceptShrink && len(names) == 0 {
				return wrongUsage("--accept-shrink needs the name of the list")
			}
			request.Names = names
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				results, err := desk.RefreshWatchlists(ctx, request)
				if err != nil {
					return err
				}
				return s.finishDownloads(ctx, desk, results)
			})
		},
	}
	command.Flags().BoolVar(&request.AcceptShrink, "accept-shrink", false, acceptShrinkUsage)
	return command
}

func watchlistScheduleCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "schedule PERIOD|off",
		Short: "Refresh the watchlists that have URLs on a schedule, or stop",
		Long: `Schedule has the lists that were loaded from URLs downloaded again, every 15 minutes to 7 days, by a window or
a service that has the store open. It is off at first. Where nothing stays open, run "watchlist refresh" from cron.`,
		Example: "  namesake watchlist schedule 6h\n  namesake watchlist schedule off",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			period, err := origins.ParsePeriod(args[0])
			if err != nil {
				return usageError{err}
			}
			err = s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return desk.ScheduleWatchlists(ctx, period)
			})
			switch {
			case err != nil:
				return err
			case s.json:
				return s.printJSON(origins.Status{Period: period})
			}
			s.printf("Lists that were loaded from URLs are refreshed %s.", describePeriod(period))
			return nil
		},
	}
}

func watchlistForgetCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:     "forget-url NAME",
		Short:   "Stop refreshing a watchlist, and keep its edition",
		Example: `  namesake watchlist forget-url "OFAC SDN"`,
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, names []string) error {
			err := s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return desk.ForgetWatchlistURL(ctx, names[0])
			})
			switch {
			case err != nil:
				return err
			case s.json:
				return s.printJSON(map[string]string{"url_forgotten": names[0]})
			}
			s.printf("The watchlist %s stays as it is, and is no longer refreshed.", names[0])
			return nil
		},
	}
}

// loadFromURL has the store's own desk download the list, as it will at each refresh.
func (w *watchlistFlags) loadFromURL(ctx context.Context, s *shell, options lists.EditionOptions) error {
	if _, err := download.Parse(w.path); err != nil {
		return usageError{err}
	}
	desk, err := s.createDesk(ctx, false)
	if err != nil {
		return err
	}
	result, err := desk.LoadWatchlistURL(ctx, refresh.URLRequest{
		URL: w.path, Name: options.Source, Date: options.Date, Profile: options.Profile(), Sheet: options.Sheet,
		AcceptShrink: w.acceptShrink,
	})
	if err != nil {
		return closeAfter(desk, fmt.Errorf("the watchlist was not replaced: %w", err))
	}
	if err := s.finishDownloads(ctx, desk, []refresh.Result{result}); err != nil || s.json {
		return closeAfter(desk, err)
	}
	status, err := desk.Status(ctx)
	if err == nil && status.Refresh.Period == origins.Off {
		s.printf("To keep the list current, run `namesake watchlist schedule 6h`, or `namesake watchlist refresh` from cron.")
	}
	return closeAfter(desk, err)
}

// finishDownloads screens customers, and reports. It fails if any download did, or there were none, so cron is told.
func (s *shell) finishDownloads(ctx context.Context, desk customerScreener, results []refresh.Result) error {
	if len(results) == 0 {
		return errors.New("no watchlist has a URL to be refreshed from: give one with `namesake load --watchlist URL`")
	}
	screened := screenAfterLists(ctx, desk)
	var failed []string
	for _, result := range results {
		if result.Outcome == refresh.Failed {
			failed = append(failed, result.Name)
			s.warnf("%s keeps its old edition: %s", result.Name, oneLine(result.Error))
		}
		for _, notice := range result.Notices {
			s.warnf("%s", oneLine(notice))
		}
		switch {
		case s.json:
			line := struct {
				refresh.Result
				withScreening
			}{result, screened}
			if err := s.printJSON(line); err != nil {
				return err
			}
		case result.Outcome == refresh.Replaced:
			s.printf("Now screening against %s.", describeWatchlist(result.Edition))
		case result.Outcome == refresh.Unchanged:
			s.printf("%s has not changed, and is confirmed current.", describeWatchlist(result.Edition))
		}
	}
	s.printScreening(screened)
	if len(failed) > 0 {
		return fmt.Errorf("%s could not be refreshed", words.List(failed))
	}
	return nil
}

// warnOfNextRefresh tells of the editions, just loaded by hand, whose lists have URLs.
func (s *shell) warnOfNextRefresh(ctx context.Context, desk statusReader, editions []watchlists.Edition) {
	status, _ := desk.Status(ctx) // The lists are in force, whether or not this can be told.
	for i := range editions {
		if list := status.Refresh.Of(editions[i].Name); list != nil {
			s.warnf("%s: The next refresh from %s replaces this edition, unless you run `namesake watchlist forget-url`.",
				list.Name, list.From)
		}
	}
}

func describePeriod(period origins.Period) string {
	if period == origins.Off {
		return period.String()
	}
	return period.String() + ", while a window or a service has the store open"
}

// describeRefresh returns the lines of status that say how current the lists are.
func describeRefresh(status *app.Status) (lines []string) {
	kept := status.Refresh
	switch {
	case len(kept.Lists) > 0 || kept.Period != origins.Off:
		lines = append(lines, describePeriod(kept.Period))
	case status.StaleWatchlists > 0:
		lines = append(lines, words.Count(status.StaleWatchlists, "watchlist")+" may be out of date, so tell an operator")
	}
	for _, list := range kept.Lists {
		lines = append(lines, fmt.Sprintf("%s, from %s. %s", list.Name, list.From, list.Currency()))
		if trouble := list.Trouble(); trouble != "" {
			lines = append(lines, "  "+oneLine(trouble))
		}
	}
	return lines
}
