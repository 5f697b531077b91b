package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/insights"
	"namesake/app/insights/report"
)

// analyst is what the command asks of a store.
type analyst interface {
	RebuildInsights(ctx context.Context) error
	Overview(ctx context.Context, window insights.Window) (insights.Overview, error)
	Report(ctx context.Context, request report.Request) (report.Report, error)
	Ask(ctx context.Context, question insights.Question) (insights.Table, error)
}

// insightFlags are a question as it is typed.
type insightFlags struct {
	insights.Question
	groupBy, where, of []string
	zone, bank         string
	rebuild            bool
}

// questionFlags ask for an answer in place of the report.
var questionFlags = []string{"group-by", "over", "measure", "where", "of", "stage", "top"}

func insightsCommand(s *shell) *cobra.Command {
	var f insightFlags
	command := &cobra.Command{
		Use:   "insights",
		Short: "Show a manager's figures, or count inquiries or records by group",
		Long: `Insights shows the backlog and its age, the time to close a case, how often each flag proved right,
declines, the money at stake, and the disputes near their deadline. The period is all time unless it is given.

With --group-by, --measure, --over, --where, --of or --top, it answers a question about the inquiry log or the
records on file. Practice checks are left out unless you give --practice or ask for kind=practice.

Inquiries have bank, branch, officer, verdict, risk, flag, state, kind, and hour, day (or period), week and month.
Records have source, status, closure_reason, amount_owed, alert, and field, for each field that is filled.

A filter is DIMENSION=VALUE,VALUE or DIMENSION!=VALUE. ` +
			`An empty value stands for none, so flag!= keeps whatever is flagged.
A rate is the share of each group that meets --of. Without --of it is the group's share of all rows,
or with two dimensions, of the rows that have the first.`,
		Example: `  namesake insights --days 30
  namesake insights --group-by bank,risk
  namesake insights --group-by branch --of risk=high,hold --days 30 --top 10
  namesake insights --group-by week --measure p99 --stage search
  namesake insights --over records --group-by source,field --measure rate`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			question, err := f.question()
			if err != nil {
				return usageError{err}
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				if f.rebuild {
					if err := rebuildInsights(ctx, desk, question.Zone); err != nil {
						return err
					}
				}
				if !slices.ContainsFunc(questionFlags, command.Flags().Changed) {
					return s.report(ctx, desk, &question, f.bank)
				}
				return s.ask(ctx, desk, &question, f.bank)
			})
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&f.groupBy, "group-by", nil, "one or two `DIMENSIONS`")
	flags.StringVar((*string)(&f.Over), "over", "",
		"`WHAT` to count: inquiries or records (default: whichever has the dimensions)")
	flags.StringVar((*string)(&f.Measure), "measure", "",
		"the `MEASURE`: count, rate, a latency percentile such as p50 or p99, or owed")
	flags.StringArrayVar(&f.where, "where", nil, "keep the rows that meet a `FILTER`, such as risk=high,hold")
	flags.StringArrayVar(&f.of, "of", nil, "give the rate of the rows that meet a `FILTER`")
	flags.StringVar((*string)(&f.Stage), "stage", "", "the `STAGE` of a latency: search, rank or total (default total)")
	flags.IntVar(&f.Days, "days", 0, "keep the last `N` days, with today")
	flags.StringVar(&f.From, "from", "", "the first `DAY` to keep, as 2026-03-14")
	flags.StringVar(&f.To, "to", "", "the last `DAY` to keep")
	flags.StringVar(&f.zone, "zone", "Local", "the time `ZONE` of days, such as America/Chicago")
	flags.IntVar(&f.Top, "top", 0, "keep the `K` highest groups")
	flags.StringVar(&f.bank, "bank", "", "keep the figures of one `BANK`")
	flags.BoolVar(&f.Practice, "practice", false, "count practice checks too")
	flags.BoolVar(&f.rebuild, "rebuild", false, "first discard every summary, and make them again from the log")
	suggest(command, "group-by", slices.Concat(insights.Inquiries.Dimensions(), insights.Records.Dimensions())...)
	return command
}

func (f *insightFlags) question() (insights.Question, error) {
	q := f.Question
	for _, name := range f.groupBy {
		q.GroupBy = append(q.GroupBy, dimensionOf(name))
	}
	var whereErr, ofErr error
	q.Where, whereErr = filtersOf(f.where)
	q.Of, ofErr = filtersOf(f.of)
	location, zoneErr := time.LoadLocation(f.zone)
	if err := errors.Join(whereErr, ofErr, zoneErr); err != nil {
		return q, err
	}
	q.Zone = insights.ZoneOf(location)
	if digits, found := strings.CutPrefix(string(q.Measure), "p"); found {
		if percentile, err := strconv.ParseFloat(digits, 64); err == nil && percentile != 0 {
			q.Measure, q.Percentile = insights.Latency, percentile
		}
	}
	if len(q.Of) > 0 {
		q.Measure = cmp.Or(q.Measure, insights.Rate)
	}
	if q.Over == "" {
		overRecords := q
		overRecords.Over = insights.Records
		if _, err := q.Complete(); err != nil {
			if complete, err := overRecords.Complete(); err == nil {
				return complete, nil
			}
		}
	}
	return q.Complete()
}

func dimensionOf(name string) insights.Dimension {
	return insights.Dimension(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "-", "_"))
}

func filtersOf(typed []string) (filters []insights.Filter, _ error) {
	for _, one := range typed {
		name, values, found := strings.Cut(one, "=")
		if !found {
			return nil, errors.New("a filter is written like risk=high,hold or bank!=BANK03")
		}
		name, not := strings.CutSuffix(name, "!")
		filter := insights.Filter{Dimension: dimensionOf(name), Not: not}
		for value := range strings.SplitSeq(values, ",") {
			filter.Values = append(filter.Values, strings.TrimSpace(value))
		}
		// A name may hold a comma itself, as in "First Bank, N.A.".
		if len(filter.Values) > 1 && filter.Dimension.Values() == nil {
			filter.Values = append(filter.Values, values)
		}
		filters = append(filters, filter)
	}
	return filters, nil
}

func rebuildInsights(ctx context.Context, desk analyst, zone insights.Zone) error {
	if err := desk.RebuildInsights(ctx); err != nil {
		return err
	}
	_, err := desk.Overview(ctx, insights.Window{Days: 1, Zone: zone})
	return err
}

func (s *shell) ask(ctx context.Context, desk analyst, q *insights.Question, bank string) error {
	if bank != "" {
		q.Where = append(q.Where, insights.Filter{Dimension: q.Over.Whose(), Values: []string{bank}})
	}
	table, err := desk.Ask(ctx, *q)
	switch {
	case err != nil:
		return err
	case s.json:
		return s.printGroups(q, table.Groups)
	}
	return s.printInsights(q, &table)
}
