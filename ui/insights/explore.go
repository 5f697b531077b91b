package insights

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app/insights"
	"namesake/ui/chart"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

const nothing, anyValue = "Nothing", "Anything"

// explorer is the view in which drop-downs put a question.
type explorer struct {
	*work
	shell           *shell.Shell
	scope           *scope
	content, panes  fyne.CanvasObject
	body            kit.Slot
	title, subtitle *kit.Text
	chart           *chart.Chart
	table           *chart.Table
	lists           struct{ measure, first, second, filter, value, period *kit.Select }

	choice choice
	shown  exploration
}

// exploration is an answer, ready to draw.
type exploration struct {
	data  *chart.Data
	sheet chart.Sheet
	// values are what the filter can be set to.
	values []chart.Point
}

func newExplorer(sh *shell.Shell, of *scope) *explorer {
	v := &explorer{work: newWork(sh.Session), shell: sh, scope: of, body: kit.NewSlot()}
	v.chart = chart.New(&chart.Data{})
	v.table = chart.NewTable()
	v.choice = choice{measure: &measures[0], first: insights.Bank, second: insights.Risk, period: periods[usualPeriod]}
	v.title, v.subtitle = kit.NewText("", look.Heading), kit.NewText("", look.Caption)
	header := kit.Row(look.Near, kit.Grow(1, kit.Column(0, v.title, v.subtitle)),
		smallButton("Save", func() { offerToSave(sh, v.shown.data, v.shown.sheet) }))
	v.panes = kit.Panes(look.Gap,
		kit.Flex(410, 3, panel(kit.Pad(0, look.Tight, header), v.chart)),
		kit.Flex(370, 1, kit.Panel(kit.Pad(look.Near, look.Gap, v.table.Content))))
	v.content = kit.Column(look.Gap, v.dropDowns(), kit.Grow(1, v.body.Container))
	return v
}

func (v *explorer) dropDowns() fyne.CanvasObject {
	c, l := &v.choice, &v.lists
	spans := append(slices.Clone(periods), allTime)
	var row []fyne.CanvasObject
	add := func(label string, share float32, list **kit.Select, choose func(place int)) {
		*list = kit.NewSelect(nil, "", func(string) {
			choose((*list).SelectedIndex())
			v.load()
		})
		row = append(row, kit.Grow(share, kit.Labelled(label, *list)))
	}
	// The first option of some lists is no choice at all.
	optional := func(of []insights.Dimension, place int) insights.Dimension {
		return append([]insights.Dimension{""}, of...)[place]
	}
	add("Measure", 5, &l.measure, func(place int) { c.measure = v.measures()[place] })
	add("Group by", 4, &l.first, func(place int) { c.first = c.dimensions()[place] })
	add("Then by", 4, &l.second, func(place int) { c.second = optional(c.seconds(), place) })
	add("Filter by", 4, &l.filter, func(place int) {
		c.filter = optional(c.filters(), place)
		c.value, v.shown.values = nil, nil
	})
	add("Which is", 5, &l.value, func(place int) {
		c.value = nil
		if place > 0 {
			c.value = &v.shown.values[place-1].Key
		}
	})
	add("Period", 5, &l.period, func(place int) { c.period = spans[place] })
	l.period.Options = namesOf(spans, func(p period) string { return p.name })
	return kit.Panel(kit.Pad(look.Margin, look.Gap, kit.Row(look.Gap, row...)))
}

func (v *explorer) drawChoice() {
	c, l := &v.choice, &v.lists
	optional := func(list *kit.Select, of []insights.Dimension, chosen insights.Dimension) {
		options := append([]string{nothing}, namesOf(of, titleOf)...)
		offer(list, options, options[slices.Index(of, chosen)+1])
	}
	offer(l.measure, namesOf(v.measures(), func(m *measure) string { return m.name }), c.measure.name)
	offer(l.first, namesOf(c.dimensions(), titleOf), titleOf(c.first))
	optional(l.second, c.seconds(), c.second)
	optional(l.filter, c.filters(), c.filter)
	value, span := anyValue, c.period
	if c.value != nil {
		value = pointOf(c.filter, *c.value).Name
	}
	values := namesOf(v.shown.values, func(p chart.Point) string { return p.Name })
	offer(l.value, append([]string{anyValue}, values...), value)
	if c.ofRecords() {
		span = allTime
	}
	offer(l.period, l.period.Options, span.name)
	for list, usable := range map[*kit.Select]bool{l.value: c.filter != "", l.period: !c.ofRecords()} {
		if usable {
			list.Enable()
		} else {
			list.Disable()
		}
	}
}

// measures are those that the user is offered.
func (v *explorer) measures() (offered []*measure) {
	for i := range measures {
		if measures[i].question.Measure != insights.Latency || seesTimings(v.shell) {
			offered = append(offered, &measures[i])
		}
	}
	return offered
}

func (v *explorer) load() {
	if !slices.Contains(v.measures(), v.choice.measure) {
		v.choice.measure = &measures[0]
	}
	v.choice.practice = v.scope.practice
	v.choice.reconcile()
	v.drawChoice()
	asked := v.choice
	run(v.work, v.body, asked.explore, func(answer exploration) {
		v.shown = answer
		v.drawChoice()
		if len(answer.sheet.Rows) == 0 {
			v.body.Set(kit.Panel(kit.Empty(look.Info, look.IconSearch, "Nothing to count",
				"Choose a longer period, or another filter.")))
			return
		}
		v.title.Set(answer.data.Title, look.Heading)
		v.subtitle.Set(answer.data.Subtitle, look.Caption)
		v.chart.Set(answer.data)
		v.table.Set(answer.sheet)
		v.body.Set(v.panes)
	})
}

func (c *choice) explore(ctx context.Context, desk screenDesk) (answer exploration, _ error) {
	table, err := desk.Ask(ctx, c.question())
	if err != nil {
		return answer, err
	}
	answer.data, answer.sheet = c.present(&table)
	if c.filter == "" {
		return answer, nil
	}
	table, err = desk.Ask(ctx, c.valuesQuestion())
	slices.SortFunc(table.Groups, func(a, b insights.Group) int { return c.filter.Compare(a.Keys[0], b.Keys[0]) })
	for _, group := range table.Groups {
		answer.values = append(answer.values, pointOf(c.filter, group.Keys[0]))
	}
	return answer, err
}

// forget leaves nothing of the last store on show.
func (v *explorer) forget() {
	v.choice.value, v.shown = nil, exploration{}
	v.body.Set()
}
