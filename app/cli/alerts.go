package cli

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/people/alerts"
	"namesake/matching/words"
)

// alertLister is what this file's command asks of a store.
type alertLister interface {
	Alerts(ctx context.Context, query alerts.Query) (alerts.Page, error)
}

func alertsCommand(s *shell) *cobra.Command {
	var query alerts.Query
	var since, until string
	command := &cobra.Command{
		Use:   "alerts",
		Short: "List what has happened to customers since they were checked",
		Long: `An alert warns a bank that has an open account for someone of a new fraud closure, death, fraud alert,
freeze, confirmed fraud or watchlist hit. Alerts first catches up, and then lists them, newest first.
Each has a case under the same ID, which "namesake show ALERT_ID" shows.`,
		Example: `  namesake alerts
  namesake alerts --bank BANK03 --since 2027-01-01 --json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			query.Since, err = parseLocalDay("--since", since)
			if err != nil {
				return err
			}
			last, err := parseLocalDay("--until", until)
			if err != nil {
				return err
			}
			if !last.IsZero() {
				query.Before = last.AddDate(0, 0, 1)
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.listAlerts(ctx, desk, query)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&query.Bank, "bank", "", "only those that warn this `BANK`")
	flags.StringVar(&since, "since", "", "only those raised on or after this `DATE`, as 2027-01-31")
	flags.StringVar(&until, "until", "", "only those raised on or before this `DATE`")
	flags.BoolVar(&query.Withdrawn, "all", false, "also list those that were withdrawn")
	flags.IntVar(&query.Limit, "limit", 0, "only the newest `N`")
	return command
}

func parseLocalDay(flag, text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	day, err := time.ParseInLocation(time.DateOnly, text, time.Local)
	if err != nil {
		return day, wrongUsage("%s takes a date such as 2027-01-31, not %q", flag, text)
	}
	return day, nil
}

func (s *shell) listAlerts(ctx context.Context, desk alertLister, query alerts.Query) error {
	page, err := desk.Alerts(ctx, query)
	if err != nil {
		return err
	}
	if err := printEach(s, page.Alerts, describeAlert); err != nil {
		return err
	}
	if len(page.Troubles) > 0 {
		return errors.New("this list may be incomplete. " + strings.Join(page.Troubles, " "))
	}
	count := words.Number(len(page.Alerts)) + " of " + words.Count(page.Total, "alert") + "."
	s.warnf("%s", words.JoinWith(" ", count, page.Caveat))
	return nil
}

func describeAlert(a *alerts.Alert) string {
	head := a.ID + "  " + cell(words.ShortDay(a.At), dayWidth) + "  " + cell(string(a.Level), 7)
	lines := []string{
		head + cell(a.Name, 24) + " " + cell(a.Bank, 12) + " " + a.Standing(),
		oneLine(a.Reason), oneLine(refList(a.Records)),
	}
	return strings.Join(lines, "\n  ")
}

// alert adds the warning that opened a dossier's case, if one did.
func (p *page) alert(file *dossier.Dossier) *page {
	if file.Case == nil || file.Case.Alert == nil {
		return p
	}
	p.paragraph(0, bold, words.Join(file.Case.Alert.Title(), file.Case.Standing()))
	for _, said := range file.Case.AlertStory() {
		p.paragraph(2, plain, said)
	}
	p.line()
	return p
}
