package insights

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"namesake/app/insights"
	"namesake/ui/chart"
)

func chosen(name string, first, second insights.Dimension) *choice {
	place := slices.IndexFunc(measures, func(m measure) bool { return m.name == name })
	return &choice{measure: &measures[place], first: first, second: second, period: allTime}
}

// groups reads "key|key=value, ...".
func groups(lines string) *insights.Table {
	table := new(insights.Table)
	for line := range strings.SplitSeq(lines, ", ") {
		keys, value, _ := strings.Cut(line, "=")
		group := insights.Group{Keys: strings.Split(keys, "|"), Count: 1}
		_, _ = fmt.Sscan(value, &group.Value)
		table.Groups = append(table.Groups, group)
	}
	return table
}

func described(d *chart.Data) string {
	form := []string{"columns", "lines", "bars"}[d.Form]
	points := namesOf(d.Points, func(p chart.Point) string { return p.Short })
	text := fmt.Sprint(form, " stacked=", d.Stacked, " ", points)
	for _, s := range d.Series {
		text += fmt.Sprint(" ", s.Name, s.Values)
	}
	return text
}

func TestAnAnswerTakesTheFormThatSuitsIt(t *testing.T) {
	for _, c := range []struct {
		choice       *choice
		groups, want string
	}{
		{chosen("Checks", insights.Risk, insights.Day), "none|2026-03-01=4, high|2026-02-27=1",
			"columns stacked=true [Feb 27 Feb 28 Mar 1] High[1 0 0] None[0 0 4]"},
		{chosen("Median time", insights.Month, ""), "2026-03=2, 2026-01=1",
			"lines stacked=false [Jan 2026 Feb 2026 Mar 2026] Median time[1 NaN 2]"},
		{chosen("Match rate", insights.Branch, ""), "=0.5, Quay=0.9", "bars stacked=false [Quay (none)] Match rate[0.9 0.5]"},
		// An inquiry has several flags, so they do not add up.
		{chosen("Checks", insights.Bank, insights.Flag), "A|freeze=2, A|shared_tax_id=1",
			"bars stacked=false [A] Freeze[2] Shared tax ID[1]"},
		{chosen("Checks", insights.Bank, insights.State), "A|a=1, A|b=1, A|c=1, A|d=1, A|e=1, A|f=1, A|g=1, A|h=1, A|i=1",
			"bars stacked=true [A] a[1] b[1] c[1] d[1] e[1] f[1] g[1] Others[2]"},
	} {
		table := groups(c.groups)
		if data, sheet := c.choice.present(table); described(data) != c.want || len(sheet.Rows) != len(table.Groups) {
			t.Errorf("%s is\n%s in %d rows, want\n%s", data.Title, described(data), len(sheet.Rows), c.want)
		}
	}
}

func TestEveryChoiceIsAQuestionThatCanBeAsked(t *testing.T) {
	every := slices.Concat(insights.Inquiries.Dimensions(), insights.Records.Dimensions())
	for _, m := range measures {
		for _, first := range every {
			for _, other := range every {
				c := choice{measure: &m, first: first, second: other, filter: other, value: new(""), period: periods[0]}
				c.reconcile()
				if _, err := c.question().Complete(); err != nil {
					t.Fatalf("%s: %v", c.title(), err)
				}
			}
		}
	}
}

func TestASavedTableKeepsTextAsText(t *testing.T) {
	_, sheet := chosen("Median time", insights.Branch, insights.Day).present(groups("@SUM(A1)|2026-03-01=0.25"))
	var file strings.Builder
	const want = "Branch,Day,Checks,Time (ms)\n'@SUM(A1),2026-03-01,1,0.25\n"
	if err := sheet.WriteCSV(&file); err != nil || file.String() != want {
		t.Errorf("%q, %v", file.String(), err)
	}
}
