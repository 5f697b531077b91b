package insights

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"namesake/app/insights"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/chart"
	"namesake/ui/look"
)

// summary turns an overview into figures and charts.
type summary struct {
	insights.Overview
	// scope names the period, and the bank if one is chosen.
	scope string
}

// outcome is something that a share of checks come to.
type outcome struct {
	name  string
	count func(*insights.Tally) int
}

var (
	matched  = outcome{"Matched", func(t *insights.Tally) int { return t.Verdicts.Of(string(answer.Match)) }}
	reviewed = outcome{"For review", func(t *insights.Tally) int { return t.Verdicts.Of(string(answer.Review)) }}
	noFile   = outcome{"No file", func(t *insights.Tally) int { return t.Verdicts.Of(string(answer.NoFile)) }}
	medium   = outcome{"Medium risk", func(t *insights.Tally) int { return t.Risks.Of(string(answer.Medium)) }}
	serious  = outcome{"High risk or hold", func(t *insights.Tally) int { return t.Risks.Of(seriousRisks...) }}
)

func (o outcome) share(t *insights.Tally) float64 { return t.Share(o.count(t)) }

// moved says how a figure differs from that of the period before.
func (s *summary) moved(by float64, unit string) string {
	switch {
	case s.Before.Checks == 0 || math.IsNaN(by) || math.IsInf(by, 0):
		return "nothing before to compare"
	case math.Abs(by) < 0.0005:
		return "as in the period before"
	case by > 0:
		return fmt.Sprintf("up %.1f%s from the period before", 100*by, unit)
	}
	return fmt.Sprintf("down %.1f%s from the period before", -100*by, unit)
}

// count gives no rise or fall, which would mislead since today is not over.
func (s *summary) count() figure {
	before := words.Number(s.Before.Checks) + " in the period before"
	return figure{value: words.Number(s.All.Checks), label: "Checks", remark: before}
}

func (s *summary) figures() []figure {
	figures := []figure{s.count()}
	for _, o := range []outcome{matched, reviewed, serious} {
		change := s.moved(o.share(&s.All)-o.share(&s.Before), " pts")
		figures = append(figures, figure{value: chart.Share.Write(o.share(&s.All)), label: o.name, remark: change})
	}
	return figures
}

func (s *summary) timings() []figure {
	now, before := &s.All, &s.Before
	mean := func(label string, spent, spentBefore int64) figure {
		change := s.moved(now.Mean(spent)/before.Mean(spentBefore)-1, "%")
		return figure{value: chart.Milliseconds.Write(now.Mean(spent)), label: label, remark: change}
	}
	return []figure{
		s.count(), mean("Mean time", now.Total, before.Total), mean("Mean search time", now.Search, before.Search),
		mean("Mean rank time", now.Rank, before.Rank),
	}
}

func (s *summary) overTime(title string, unit chart.Unit) *chart.Data {
	d := &chart.Data{Title: title, Subtitle: s.scope, Form: chart.Columns, Stacked: true, Unit: unit, Axis: titleOf(s.Per)}
	for _, p := range s.Periods {
		d.Points = append(d.Points, pointOf(s.Per, p.Period))
	}
	return d
}

func (s *summary) series(name string, colour look.Colour, value func(*insights.Tally) float64) chart.Series {
	series := chart.Series{Name: name, Colour: colour}
	for i := range s.Periods {
		series.Values = append(series.Values, value(&s.Periods[i].Tally))
	}
	return series
}

// checks are split by risk or by verdict.
func (s *summary) checks(by insights.Dimension) *chart.Data {
	d := s.overTime("Checks by "+string(by), chart.Count)
	for _, part := range ownColours[by] {
		count := func(t *insights.Tally) float64 {
			if by == insights.Risk {
				return float64(t.Risks.Of(part.key))
			}
			return float64(t.Verdicts.Of(part.key))
		}
		if count(&s.All) > 0 {
			d.Series = append(d.Series, s.series(pointOf(by, part.key).Name, part.colour, count))
		}
	}
	return d
}

func (s *summary) stages() *chart.Data {
	d := s.overTime("Mean time per stage", chart.Milliseconds)
	stage := func(name string, colour look.Colour, microseconds func(*insights.Tally) int64) {
		d.Series = append(d.Series, s.series(name, colour, func(t *insights.Tally) float64 {
			if t.Checks == 0 {
				return math.NaN()
			}
			return t.Mean(microseconds(t))
		}))
	}
	stage("Search", look.Accent, func(t *insights.Tally) int64 { return t.Search })
	stage("Rank", look.Sky, func(t *insights.Tally) int64 { return t.Rank })
	stage("The rest", look.Slate, func(t *insights.Tally) int64 { return max(t.Total-t.Search-t.Rank, 0) })
	return d
}

func (s *summary) flags() *chart.Data {
	d := &chart.Data{
		Title: "Top flags", Subtitle: s.scope, Form: chart.Bars, Axis: "Flag",
		Series: []chart.Series{{Name: "Checks", Colour: look.Accent}},
	}
	commonestFirst := func(a, b insights.Counted) int { return b.Count - a.Count }
	for _, flag := range slices.SortedStableFunc(slices.Values(s.All.Flags), commonestFirst) {
		d.Points = append(d.Points, pointOf(insights.Flag, flag.Key))
		d.Series[0].Values = append(d.Series[0].Values, float64(flag.Count))
	}
	return d
}

func branchName(b insights.BranchTally) string {
	return cmp.Or(words.Join(b.Branch, b.Bank), "No branch given")
}

// branch sets one branch against all of them, which weigh as much as their checks.
func (s *summary) branch(name string) *chart.Data {
	place := max(slices.IndexFunc(s.Branches, func(b insights.BranchTally) bool { return branchName(b) == name }), 0)
	own := &s.Branches[place]
	averageChecks := int(math.Round(float64(s.All.Checks) / float64(len(s.Branches))))
	d := &chart.Data{
		Title: branchName(*own) + " against the average", Subtitle: s.scope,
		Form: chart.Bars, Unit: chart.Share, Axis: "Share of checks",
		Series: []chart.Series{
			{Name: "This branch: " + words.Count(own.Checks, "check"), Colour: look.Accent},
			{Name: "Average: " + words.Count(averageChecks, "check"), Colour: look.Slate},
		},
	}
	for _, o := range []outcome{serious, medium, reviewed, noFile} {
		d.Points = append(d.Points, chart.Named(o.name))
		d.Series[0].Values = append(d.Series[0].Values, o.share(&own.Tally))
		d.Series[1].Values = append(d.Series[1].Values, o.share(&s.All))
	}
	return d
}
