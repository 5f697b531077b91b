package insights

import (
	"slices"
	"strings"
	"time"

	"namesake/app/insights"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/chart"
)

// measure is an option of the first drop-down.
type measure struct {
	name     string
	unit     chart.Unit
	question insights.Question
}

func rateOf(name string, filter insights.Filter) measure {
	question := insights.Question{Over: insights.Inquiries, Measure: insights.Rate, Of: []insights.Filter{filter}}
	return measure{name, chart.Share, question}
}

func timeOf(name string, stage insights.Stage, percentile float64) measure {
	question := insights.Question{
		Over: insights.Inquiries, Measure: insights.Latency, Stage: stage, Percentile: percentile,
	}
	return measure{name, chart.Milliseconds, question}
}

var measures = []measure{
	{"Checks", chart.Count, insights.Question{Over: insights.Inquiries, Measure: insights.Count}},
	{"Share of checks", chart.Share, insights.Question{Over: insights.Inquiries, Measure: insights.Rate}},
	rateOf("High-risk rate", insights.Filter{Dimension: insights.Risk, Values: seriousRisks}),
	rateOf("Flag rate", insights.Filter{Dimension: insights.Flag, Values: []string{""}, Not: true}),
	rateOf("Match rate", insights.Filter{Dimension: insights.Verdict, Values: []string{string(answer.Match)}}),
	rateOf("Review rate", insights.Filter{Dimension: insights.Verdict, Values: []string{string(answer.Review)}}),
	timeOf("Median time", insights.Total, 50),
	timeOf("95th percentile time", insights.Total, 95),
	timeOf("99th percentile time", insights.Total, 99),
	timeOf("Median search time", insights.Search, 50),
	timeOf("Median rank time", insights.Rank, 50),
	{"Records", chart.Count, insights.Question{Over: insights.Records, Measure: insights.Count}},
	{"Share of records", chart.Share, insights.Question{Over: insights.Records, Measure: insights.Rate}},
	{"Amount owed", chart.Dollars, insights.Question{Over: insights.Records, Measure: insights.Owed}},
}

// mostRows is as many groups as the table takes.
const mostRows = 50_000

// choice is the state of the drop-downs. An empty dimension is no choice.
type choice struct {
	measure       *measure
	first, second insights.Dimension
	filter        insights.Dimension
	value         *string
	period        period
	practice      bool
}

var allTime = period{name: "All time"}

// dimensions lists what the measure can be grouped by.
func (c *choice) dimensions() []insights.Dimension {
	all := c.measure.question.Over.Dimensions()
	return slices.DeleteFunc(all, func(d insights.Dimension) bool { return d == insights.Period })
}

// reconcile drops whatever no longer goes with the rest.
func (c *choice) reconcile() {
	offered := c.dimensions()
	if !slices.Contains(offered, c.first) {
		c.first = offered[0]
	}
	if !slices.Contains(c.seconds(), c.second) {
		c.second = ""
	}
	if !slices.Contains(c.filters(), c.filter) {
		c.filter, c.value = "", nil
	}
}

func (c *choice) seconds() []insights.Dimension {
	return slices.DeleteFunc(c.dimensions(), func(d insights.Dimension) bool {
		return d == c.first || d.IsTime() && c.first.IsTime()
	})
}

func (c *choice) filters() []insights.Dimension {
	return slices.DeleteFunc(c.dimensions(), insights.Dimension.IsTime)
}

func (c *choice) ofRecords() bool { return c.measure.question.Over == insights.Records }

// scoped returns a question over the chosen period.
func (c *choice) scoped(q insights.Question) insights.Question {
	q.Over = c.measure.question.Over
	if !c.ofRecords() {
		q.Days, q.Zone, q.Practice = c.period.days, insights.ZoneOf(time.Local), c.practice
	}
	return q
}

func (c *choice) question() insights.Question {
	q := c.scoped(c.measure.question)
	q.GroupBy, q.Top = []insights.Dimension{c.first}, mostRows
	if c.second != "" {
		q.GroupBy = append(q.GroupBy, c.second)
	}
	if c.value != nil {
		q.Where = []insights.Filter{{Dimension: c.filter, Values: []string{*c.value}}}
	}
	return q
}

// valuesQuestion finds the commonest values of the filter's dimension.
func (c *choice) valuesQuestion() insights.Question {
	return c.scoped(insights.Question{GroupBy: []insights.Dimension{c.filter}, Top: mostOptions})
}

func (c *choice) title() string {
	groupedBy := namesOf(c.question().GroupBy, func(d insights.Dimension) string { return words.Phrase(string(d)) })
	return c.measure.name + " by " + strings.Join(groupedBy, " and ")
}

func (c *choice) subtitle(table *insights.Table) string {
	var filter, omitted string
	if c.value != nil {
		filter = titleOf(c.filter) + ": " + pointOf(c.filter, *c.value).Name
	}
	if table.Omitted > 0 {
		omitted = "the lowest " + words.Count(table.Omitted, "group") + " left out"
	}
	if c.ofRecords() {
		return words.Join(words.Count(table.Rows, "record"), filter, omitted)
	}
	return words.Join(c.period.name, words.Count(table.Rows, "check"), practiceNote(c.practice), filter, omitted)
}
