package insights

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"namesake/app/insights"
	"namesake/matching/words"
	"namesake/ui/chart"
	"namesake/ui/look"
)

// mostPeriods is as many as a chart has pixels for.
const mostPeriods = 400

// pivot lays the groups of an answer out as a chart's points and series.
type pivot struct {
	*choice
	insights.Question
	groups []insights.Group
	// along and across are the places, among a group's keys, of its point and its series. With one key, across is -1.
	along, across int
}

// present returns an answer as a chart and as a table.
func (c *choice) present(table *insights.Table) (*chart.Data, chart.Sheet) {
	p := pivot{choice: c, Question: c.question(), groups: table.Groups, across: -1}
	switch {
	case c.second.IsTime():
		p.along, p.across = 1, 0
	case c.second != "":
		p.across = 1
	}
	axis := p.GroupBy[p.along]
	d := &chart.Data{
		Title: c.title(), Subtitle: c.subtitle(table),
		Form: chart.Bars, Stacked: p.addsUp(), Unit: c.measure.unit, Axis: titleOf(axis),
	}
	keys := p.pointKeys()
	if axis.IsTime() {
		d.Form = chart.Lines
		if d.Stacked {
			d.Form = chart.Columns
		}
		if len(keys) > mostPeriods {
			keys = keys[len(keys)-mostPeriods:]
			d.Subtitle += " · the chart shows the latest"
		}
	}
	for _, key := range keys {
		point := pointOf(axis, key)
		if axis == insights.Hour && len(keys) > 24 {
			point.Short = point.Name
		}
		d.Points = append(d.Points, point)
	}
	d.Series = p.series(keys)
	if p.across >= 0 && !d.Stacked && len(p.ranked(p.across, p.weight)) > len(d.Series) {
		d.Subtitle += " · the chart shows " + words.Number(len(d.Series)) + " series and the table all"
	}
	return d, p.sheet()
}

// isAmount says that a group with no rows has a value all the same: zero.
func (p *pivot) isAmount() bool { return p.Measure != insights.Latency && len(p.Of) == 0 }

// addsUp says that the sum of a point's series means something.
func (p *pivot) addsUp() bool {
	if p.across < 0 {
		return p.isAmount()
	}
	return p.isAmount() && !p.GroupBy[p.across].IsSet() && (p.Measure != insights.Rate || p.across == 1)
}

// ranked lists the keys in one place: in their natural order if they have one, or else heaviest first.
func (p *pivot) ranked(place int, weight func(*insights.Group) float64) []string {
	d, weights := p.GroupBy[place], map[string]float64{}
	for i := range p.groups {
		weights[p.groups[i].Keys[place]] += weight(&p.groups[i])
	}
	return slices.SortedFunc(maps.Keys(weights), func(a, b string) int {
		if d.IsTime() || d.Values() != nil && d != insights.Field {
			return d.Compare(a, b)
		}
		return cmp.Or(cmp.Compare(weights[b], weights[a]), d.Compare(a, b))
	})
}

func (p *pivot) weight(g *insights.Group) float64 {
	if p.across < 0 || p.Measure == insights.Owed {
		return g.Value
	}
	return float64(g.Count)
}

// pointKeys leaves no gap in time, so that a quiet day shows as one.
func (p *pivot) pointKeys() []string {
	d, keys := p.GroupBy[p.along], p.ranked(p.along, p.weight)
	if !d.IsTime() || len(keys) == 0 {
		return keys
	}
	at, _ := time.Parse(d.Layout(), keys[len(keys)-1]) // written in that layout
	var filled []string
	for ; len(filled) <= mostPeriods && at.Format(d.Layout()) >= keys[0]; at = previous(at, d) {
		filled = append(filled, at.Format(d.Layout()))
	}
	slices.Reverse(filled)
	return filled
}

func previous(start time.Time, period insights.Dimension) time.Time {
	if period == insights.Month {
		return start.AddDate(0, -1, 0)
	}
	hours := map[insights.Dimension]time.Duration{insights.Hour: 1, insights.Day: 24, insights.Week: 7 * 24}[period]
	return start.Add(-hours * time.Hour)
}

// parts returns the series that there are colors for, and the place of each key among them.
func (p *pivot) parts() (series []chart.Series, places map[string]int) {
	if p.across < 0 {
		return []chart.Series{{Name: p.measure.name, Colour: look.Accent}}, nil
	}
	d, keys, places := p.GroupBy[p.across], p.ranked(p.across, p.weight), map[string]int{}
	parts := slices.DeleteFunc(slices.Clone(ownColours[d]), func(t tinted) bool { return !slices.Contains(keys, t.key) })
	for i := 0; ownColours[d] == nil && i < min(len(keys), len(look.Series)); i++ {
		parts = append(parts, tinted{keys[i], look.Series[i]})
	}
	for i, part := range parts {
		series = append(series, chart.Series{Name: pointOf(d, part.key).Name, Colour: part.colour})
		places[part.key] = i
	}
	if p.addsUp() && len(keys) > len(parts) {
		for _, key := range keys[len(parts):] {
			places[key] = len(parts)
		}
		series = append(series, chart.Series{Name: "Others", Colour: look.Slate})
	}
	return series, places
}

func (p *pivot) series(keys []string) []chart.Series {
	series, places := p.parts()
	none, points := math.NaN(), make(map[string]int, len(keys))
	if p.isAmount() {
		none = 0
	}
	for i, key := range keys {
		points[key] = i
	}
	for i := range series {
		series[i].Values = slices.Repeat([]float64{none}, len(keys))
	}
	for _, g := range p.groups {
		point, shown := points[g.Keys[p.along]]
		place := 0
		if shown && p.across >= 0 {
			place, shown = places[g.Keys[p.across]]
		}
		switch {
		case shown && p.isAmount():
			series[place].Values[point] += g.Value
		case shown:
			series[place].Values[point] = g.Value
		}
	}
	return series
}

// sheet has a row for each group, in the chart's order.
func (p *pivot) sheet() chart.Sheet {
	sheet := chart.Sheet{Keys: namesOf(p.GroupBy, titleOf), Numbers: []chart.Number{{Title: "Checks"}}}
	if p.ofRecords() {
		sheet.Numbers[0].Title = "Records"
	}
	if p.Measure != insights.Count {
		titles := map[insights.Measure]string{insights.Rate: "Rate", insights.Latency: "Time", insights.Owed: "Owed"}
		sheet.Numbers = append(sheet.Numbers, chart.Number{Title: titles[p.Measure], Unit: p.measure.unit})
	}
	ranks := map[string]int{}
	for rank, key := range p.ranked(p.along, p.weight) {
		ranks[key] = rank
	}
	byPoint := func(a, b insights.Group) int { return ranks[a.Keys[p.along]] - ranks[b.Keys[p.along]] }
	for _, g := range slices.SortedStableFunc(slices.Values(p.groups), byPoint) {
		row := chart.Row{Values: []float64{float64(g.Count), g.Value}[:len(sheet.Numbers)]}
		for i, key := range g.Keys {
			row.Keys = append(row.Keys, pointOf(p.GroupBy[i], key))
		}
		sheet.Rows = append(sheet.Rows, row)
	}
	return sheet
}
