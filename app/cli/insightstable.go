package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/rivo/uniseg"

	"namesake/app/insights"
	"namesake/matching/words"
)

func (s *shell) printGroups(q *insights.Question, groups []insights.Group) error {
	out := bufio.NewWriter(s.stdout)
	lines := newJSONLines(out)
	for _, group := range groups {
		line := map[string]any{q.Heading(): group.Value}
		line["count"] = group.Count
		for i, dimension := range q.GroupBy {
			line[string(dimension)] = group.Keys[i]
		}
		if err := lines.Encode(line); err != nil {
			return err
		}
	}
	return out.Flush()
}

// printInsights draws the groups as a table, with a bar for each value.
func (s *shell) printInsights(q *insights.Question, table *insights.Table) error {
	const widestKey, longestBar = 32, 24
	if table.Rows == 0 {
		s.printf("No %s meet the question.", q.Over)
		return nil
	}
	rows, highest := insightRows(q, table)
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, text := range row {
			widths[i] = min(max(widths[i], uniseg.StringWidth(oneLine(text))), widestKey)
		}
	}
	p := newPage(s.stdout, false)
	for i, row := range rows {
		for j, text := range row {
			row[j] = fmt.Sprintf("%*s", widths[j], text)
			if j < len(q.GroupBy) {
				row[j] = cell(text, widths[j])
			}
		}
		switch line := strings.Join(row, "  "); {
		case i == 0:
			p.line(p.paint(bold, line))
		case len(table.Groups) > 1 && highest > 0:
			length := int(math.Round(longestBar * table.Groups[i-1].Value / highest))
			p.line(line, "  ", p.paint(cyan, strings.Repeat("▇", length)))
		default:
			p.line(line)
		}
	}
	if len(q.GroupBy) > 0 {
		groups := words.Count(len(table.Groups)+table.Omitted, "group")
		total := fmt.Sprintf("%s of %s %s", groups, words.Number(table.Rows), q.Over)
		if table.Omitted > 0 {
			total = "The highest " + words.Number(len(table.Groups)) + " among " + total
		}
		p.line(p.paint(faint, total))
	}
	return p.flush()
}

func insightRows(q *insights.Question, table *insights.Table) (rows [][]string, highest float64) {
	rows = make([][]string, 1+len(table.Groups))
	for _, dimension := range q.GroupBy {
		rows[0] = append(rows[0], string(dimension))
	}
	rows[0] = append(rows[0], "count")
	if q.Measure != insights.Count {
		rows[0] = append(rows[0], q.Heading())
	}
	for i, group := range table.Groups {
		var row []string
		for j, key := range group.Keys {
			if q.GroupBy[j].IsTime() {
				key, _ = q.GroupBy[j].PeriodInWords(key)
			}
			row = append(row, cmp.Or(key, "(none)"))
		}
		row = append(row, words.Number(group.Count))
		switch q.Measure {
		case insights.Rate:
			row = append(row, fmt.Sprintf("%.1f%%", 100*group.Value))
		case insights.Latency:
			row = append(row, fmt.Sprintf("%.3f", group.Value))
		case insights.Owed:
			cents := int(math.Round(100 * group.Value))
			row = append(row, fmt.Sprintf("$%s.%02d", words.Number(cents/100), cents%100))
		}
		rows[i+1] = row
		highest = max(highest, group.Value)
	}
	return rows, highest
}
