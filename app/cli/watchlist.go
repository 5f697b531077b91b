package cli

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/files/download"
	"namesake/app/files/lists"
	"namesake/app/files/load"
	"namesake/app/onfile/watchlists"
	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/words"
)

func watchlistCommand(s *shell) *cobra.Command {
	command := &cobra.Command{
		Use:     "watchlist",
		Short:   "Refresh or remove watchlists; load --watchlist adds one, and status lists them",
		Example: "  namesake watchlist refresh\n  namesake watchlist schedule 6h",
	}
	command.AddCommand(watchlistRefreshCommand(s), watchlistScheduleCommand(s), watchlistForgetCommand(s))
	command.AddCommand(&cobra.Command{
		Use:     "remove NAME",
		Short:   "Stop screening against a watchlist",
		Example: `  namesake watchlist remove "Own list"`,
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, names []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.removeWatchlist(ctx, desk, names[0])
			})
		},
	})
	return command
}

func (s *shell) removeWatchlist(ctx context.Context, desk *app.Desk, name string) error {
	if err := desk.RemoveWatchlist(ctx, name); err != nil {
		return err
	}
	screened := screenAfterLists(ctx, desk)
	defer s.printScreening(screened)
	result := struct {
		Removed string `json:"removed"`
		withScreening
	}{name, screened}
	return s.printResult(&result, "Removed the watchlist "+name+".")
}

// watchlistFlags are the part of load that replaces a watchlist.
type watchlistFlags struct {
	path, date   string
	acceptShrink bool
}

func (w *watchlistFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&w.path, "watchlist", "",
		"replace a watchlist with `PATH`: a published sanctions list, a folder of them, "+
			"or your own list, which --source names; or the URL of one")
	command.Flags().BoolVar(&w.acceptShrink, "accept-shrink", false, acceptShrinkUsage)
	command.Flags().StringVar(&w.date, "list-date", "", "the `DATE` of the watchlist's edition, if its file states none")
}

func (w *watchlistFlags) load(ctx context.Context, s *shell, options load.Options) error {
	day, err := normalise.ParseDate(w.date, false)
	// A day's grace allows for time zones.
	if err != nil || time.Until(day.Time()) > 24*time.Hour {
		return wrongUsage("--list-date takes a date that is not in the future, such as 2021-07-23")
	}
	// The whole of a list is in use until it is stored, so the heap is given little room beyond it.
	defer collectAt(30, math.MaxInt64)()
	reading := lists.EditionOptions{Options: options.Options, Date: day.Time()}
	if download.IsURL(w.path) && !options.DryRun {
		return w.loadFromURL(ctx, s, reading)
	}
	editions, notices, err := lists.Editions(ctx, w.path, reading)
	var screened withScreening
	if err == nil && !options.DryRun {
		screened, err = s.putWatchlists(ctx, editions)
	}
	if err != nil {
		return fmt.Errorf("the watchlist was not replaced: %w", err)
	}
	for _, notice := range notices {
		s.warnf("%s", notice)
	}
	for _, edition := range editions {
		list := edition.Describe()
		if list.Date == "" {
			s.warnf("%s: The file states no date, so the list is undated; --list-date gives it one.", list.Name)
		}
		switch {
		case s.json:
			result := struct {
				answer.Watchlist
				withScreening
			}{list, screened}
			if err := s.printJSON(result); err != nil {
				return err
			}
		case options.DryRun:
			s.printf("Dry run: would screen against %s.", describeWatchlist(list))
		default:
			s.printf("Now screening against %s.", describeWatchlist(list))
		}
	}
	s.printScreening(screened)
	return nil
}

func (s *shell) putWatchlists(ctx context.Context, editions []watchlists.Edition) (screened withScreening, _ error) {
	desk, err := s.createDesk(ctx, false)
	if err != nil {
		return screened, err
	}
	if err := desk.PutWatchlists(ctx, editions); err != nil {
		return screened, closeAfter(desk, err)
	}
	s.warnOfNextRefresh(ctx, desk, editions)
	screened = screenAfterLists(ctx, desk)
	return screened, closeAfter(desk, nil)
}

func describeWatchlist(list answer.Watchlist) string {
	entries := words.Count(list.Entries, "entry")
	if list.Date == "" {
		return fmt.Sprintf("%s (%s; %s)", list.Name, entries, list.Day())
	}
	return fmt.Sprintf("%s (%s)", list, entries)
}

func describeWatchlists(status *app.Status) string {
	lists := status.Watchlists
	if status.WatchlistsDamaged {
		return "damaged, so every check fails until they are loaded again"
	}
	if len(lists) == 0 {
		return "none, so applicants are not screened"
	}
	described := make([]string, len(lists))
	for i, list := range lists {
		described[i] = describeWatchlist(list)
	}
	return strings.Join(described, "; ")
}

func describeScreening(lists []answer.Watchlist, hit int) string {
	if len(lists) == 0 {
		return answer.Screening{}.String()
	}
	described := describeWatchlists(&app.Status{Watchlists: lists})
	return fmt.Sprintf("Screened against %s: %s with a hit.", described, words.Count(hit, "applicant"))
}
