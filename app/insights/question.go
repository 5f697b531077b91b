// Package insights answers questions about the inquiry log and the records on file.
//
// An [Overview] comes from rollups that are kept in the store, and a [Question] is answered from
// dictionary-coded columns in memory. Both read only what was recorded since they last looked, and both
// can be rebuilt from the log.
package insights

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ErrQuestion says that a question is wrongly put.
var ErrQuestion = errors.New("that cannot be asked")

func badQuestion(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrQuestion, fmt.Sprintf(format, args...))
}

// Subject is what a question counts.
type Subject string

// The subjects.
const (
	Inquiries Subject = "inquiries"
	Records   Subject = "records"
)

// Measure is what is worked out for each group.
type Measure string

const (
	// Count is the number of rows.
	Count Measure = "count"
	// Rate is the share of the group that meets a question's Of. Without that, it is the group's share of
	// all rows, or where there are two keys, of the rows with its first.
	Rate Measure = "rate"
	// Latency is a percentile of the time that a stage took, in milliseconds.
	Latency Measure = "latency"
	// Owed is the sum of what records owe, in dollars.
	Owed Measure = "owed"
)

// Stage is a timed part of a check.
type Stage string

// The stages. Total is the whole check.
const (
	Search Stage = "search"
	Rank   Stage = "rank"
	Total  Stage = "total"
)

// Filter keeps the rows that have any of some values, or with Not, the others. The empty value stands for none.
type Filter struct {
	Dimension Dimension `json:"dimension"`
	Values    []string  `json:"values"`
	Not       bool      `json:"not,omitempty"`
}

// Question asks for a measure of each group. Its zero value counts every inquiry but practice.
type Question struct {
	Over    Subject `json:"over,omitempty"`
	Measure Measure `json:"measure,omitempty"`
	// GroupBy has two dimensions at most.
	GroupBy []Dimension `json:"group_by,omitempty"`
	// Where are all to be met.
	Where []Filter `json:"where,omitempty"`
	// Of are all to be met by the rows that a Rate counts.
	Of []Filter `json:"of,omitempty"`
	// Percentile and Stage are those of a Latency: by default 50 and Total.
	Percentile float64 `json:"percentile,omitempty"`
	Stage      Stage   `json:"stage,omitempty"`
	// Days keeps the inquiries of so many days, up to and including today.
	Days int `json:"days,omitempty"`
	// From and To are the first and last day to keep, as 2006-01-02.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	Zone Zone   `json:"zone,omitempty"`
	// Top keeps so many groups, those with the highest values.
	Top int `json:"top,omitempty"`
	// Practice keeps practice checks. So does a filter that asks for their kind.
	Practice bool `json:"practice,omitempty"`
}

// Table is the answer to a question.
type Table struct {
	// Groups are highest first, or in order of time where they are grouped by it and there is no Top.
	Groups []Group `json:"groups"`
	// Omitted counts the groups beyond Top.
	Omitted int `json:"omitted,omitempty"`
	// Rows counts the inquiries or records that met the filters.
	Rows int `json:"rows"`
}

// Group is the rows that share a key for each dimension.
type Group struct {
	Keys  []string `json:"keys"`
	Count int      `json:"count"`
	Value float64  `json:"value"`
}

const mostFilters = 32

// Complete returns the question with its defaults filled in, or an ErrQuestion.
func (q Question) Complete() (Question, error) {
	q.Over, q.Measure = cmp.Or(q.Over, Inquiries), cmp.Or(q.Measure, Count)
	if q.Measure == Latency {
		q.Percentile, q.Stage = cmp.Or(q.Percentile, 50), cmp.Or(q.Stage, Total)
	}
	for _, check := range []func() error{q.checkMeasure, q.checkDimensions, q.checkDays, q.Zone.check} {
		if err := check(); err != nil {
			return q, err
		}
	}
	return q, nil
}

func (q *Question) checkMeasure() error {
	switch {
	case q.Over != Inquiries && q.Over != Records:
		return badQuestion("a question is over inquiries or records")
	case !slices.Contains(q.Over.Measures(), q.Measure):
		return badQuestion("the measures of %s are %s", q.Over, listed(q.Over.Measures()))
	case q.Measure != Latency && (q.Stage != "" || q.Percentile != 0):
		return badQuestion("only a latency has a stage or a percentile")
	case q.Measure == Latency && !(q.Percentile > 0 && q.Percentile <= 100):
		return badQuestion("a percentile is above 0, and 100 at most")
	case q.Measure == Latency && q.Stage != Search && q.Stage != Rank && q.Stage != Total:
		return badQuestion("the stages are search, rank and total")
	case q.Measure != Rate && len(q.Of) > 0:
		return badQuestion("only a rate is of something")
	case q.Measure == Rate && len(q.Of)+len(q.GroupBy) == 0:
		return badQuestion("a rate needs something to be of, or groups to share the rows")
	case q.Top < 0:
		return badQuestion("the number of groups to keep cannot be negative")
	}
	return nil
}

func (q *Question) checkDimensions() error {
	switch {
	case len(q.GroupBy) > 2 || len(q.GroupBy) == 2 && q.GroupBy[0] == q.GroupBy[1]:
		return badQuestion("group by one dimension, or by two different ones")
	case len(q.Where)+len(q.Of) > mostFilters:
		return badQuestion("a question has %d filters at most", mostFilters)
	}
	used := slices.Clone(q.GroupBy)
	for _, filter := range slices.Concat(q.Where, q.Of) {
		used = append(used, filter.Dimension)
		// A mistyped value would otherwise count nothing, and look like good news.
		known := filter.Dimension.Values()
		for _, value := range filter.Values {
			if known != nil && value != "" && !slices.Contains(known, value) {
				return badQuestion("the values of %s are %s", filter.Dimension, listed(known))
			}
		}
	}
	for _, dimension := range used {
		if !slices.Contains(q.Over.Dimensions(), dimension) {
			return badQuestion("%s have no %.40q, only %s", q.Over, dimension, listed(q.Over.Dimensions()))
		}
	}
	return nil
}

func (q *Question) checkDays() error {
	switch {
	case q.Days == 0 && q.From == "" && q.To == "":
		return nil
	case q.Over == Records:
		return badQuestion("only inquiries have a period")
	case q.Days < 0:
		return badQuestion("the number of days cannot be negative")
	case q.Days > 0 && q.From+q.To != "":
		return badQuestion("give a number of days, or a first and last day, but not both")
	}
	first, last, err := q.days(0)
	if err == nil && first > last {
		return badQuestion("the first day is after the last")
	}
	return err
}

// Measures lists what can be measured of a subject.
func (s Subject) Measures() []Measure {
	if s == Records {
		return []Measure{Count, Rate, Owed}
	}
	return []Measure{Count, Rate, Latency}
}

func listed[Word ~string](words []Word) string {
	texts := make([]string, 0, len(words))
	for _, word := range words {
		if word != "" {
			texts = append(texts, string(word))
		}
	}
	return strings.Join(texts, ", ")
}

// Heading names the measure of a complete question as a column: count, rate, p99_ms, search_p50_ms or owed.
func (q *Question) Heading() string {
	if q.Measure != Latency {
		return string(q.Measure)
	}
	heading := "p" + strconv.FormatFloat(q.Percentile, 'f', -1, 64) + "_ms"
	if q.Stage != Total {
		heading = string(q.Stage) + "_" + heading
	}
	return heading
}
