package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/logs/audit"
	"namesake/matching/words"
)

// auditReader is what the command asks of a store.
type auditReader interface {
	AuditTrail(ctx context.Context, query audit.Query) (audit.Page, error)
}

func auditCommand(s *shell) *cobra.Command {
	var query audit.Query
	var actions []string
	var since string
	var limit int
	var full bool
	command := &cobra.Command{
		Use:   "audit",
		Short: "Show who checked, searched, revealed, decided, loaded, deleted or exported what",
		Long: `Audit prints the audit trail, newest first. It never shows a whole tax ID.
A long event, such as the deletion of many records, is summed up unless you add --full or --json.`,
		Example: `  namesake audit
  namesake audit --record BANK03/R12
  namesake audit --action reveal,export --since 2027-01-01 --limit 0 --json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			for _, action := range actions {
				query.Actions = append(query.Actions, audit.Action(action))
				if !slices.Contains(audit.Actions, audit.Action(action)) {
					return wrongUsage("--action takes any of %v, not %q", audit.Actions, action)
				}
			}
			query.Since, err = parseSince(since)
			if err != nil {
				return err
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.audit(ctx, desk, query, limit, full)
			})
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&actions, "action", nil, fmt.Sprintf("only these `ACTIONS`, of %v", audit.Actions))
	flags.StringVar(&query.User, "user", "", "only what this `USER` did")
	flags.StringVar(&since, "since", "", "only from this `DATE` on")
	flags.StringVar(&query.Record, "record", "", "only the deletions of this `SOURCE/RECORD_ID`")
	flags.BoolVar(&full, "full", false, "print long events whole, and every deleted record on a line of its own")
	flags.IntVar(&limit, "limit", 100, "at most `N` events; 0 is all")
	suggest(command, "action", audit.Actions...)
	command.AddCommand(auditVerifyCommand(s), auditCheckpointCommand(s))
	return command
}

func (s *shell) audit(ctx context.Context, desk auditReader, query audit.Query, limit int, full bool) error {
	const perPage = 1000
	for shown := 0; ; {
		query.Limit = perPage
		if limit > 0 {
			query.Limit = min(perPage, limit-shown)
		}
		page, err := desk.AuditTrail(ctx, query)
		if err != nil {
			return err
		}
		if err := printEach(s, page.Events, func(e *audit.Event) string { return describeEvent(e, full) }); err != nil {
			return err
		}
		shown += len(page.Events)
		query.Before = page.Next
		switch {
		case shown == 0:
			s.warnf("The audit trail has no such events.")
			return nil
		case page.Next == "":
			return nil
		case shown == limit:
			s.warnf("There are earlier events; --limit 0 shows all.")
			return nil
		}
	}
}

func describeEvent(e *audit.Event, full bool) string {
	const longestDetail = 200
	where := strings.Join(words.Present(e.Bank, e.Branch), "/")
	head := cell(words.Moment(e.At), momentWidth) + "  " + cell(e.User, 12) + " " + cell(where, 18) + " " +
		cell(string(e.Action), 10)
	if !full {
		return head + words.Join(words.Shorten(oneLine(e.Detail), longestDetail), e.Why())
	}
	lines := []string{head + words.Join(oneLine(e.Detail), e.Why())}
	for _, deleted := range e.Records {
		lines = append(lines, "  "+oneLine(deleted))
	}
	return strings.Join(lines, "\n")
}

// parseSince reads the flag --since, which may be empty.
func parseSince(date string) (time.Time, error) {
	if date == "" {
		return time.Time{}, nil
	}
	since, err := time.ParseInLocation(time.DateOnly, date, time.Local)
	if err != nil {
		return since, wrongUsage("--since takes a date such as 2027-01-31, not %q", date)
	}
	return since, nil
}
