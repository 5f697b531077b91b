package insights

import (
	"context"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/app/insights"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

// overview is a view of the rollups: a row of figures over some charts.
type overview struct {
	*work
	scope         *scope
	cards         *container.Scroll
	body, figures kit.Slot
	summary       summary
	// fill gives the charts the summary, and returns the figures.
	fill func() []figure
}

const leastChartHeight = 230

func newOverview(sh *shell.Shell, of *scope) *overview {
	return &overview{work: newWork(sh.Session), scope: of, body: kit.NewSlot(), figures: kit.NewSlot()}
}

var splits = []insights.Dimension{insights.Risk, insights.Verdict}

// newChecksView shows how many checks there were, and what they came to.
func newChecksView(sh *shell.Shell, of *scope) *overview {
	v := newOverview(sh, of)
	var checks, versus *card
	var split int
	splitter := kit.Segments(namesOf(splits, titleOf), &split, func() { checks.set(v.summary.checks(splits[split])) })
	checks = newCard(sh, kit.Row(look.Near, kit.NewText("Checks by", look.Heading), splitter))
	flags := newCard(sh, kit.Header("Top flags"))
	branch := kit.NewSelect(nil, "", func(name string) { versus.set(v.summary.branch(name)) })
	versus = newCard(sh, kit.Row(look.Near,
		kit.NewText("Branch", look.Heading), kit.Grow(1, kit.Sized(0, headerHeight, branch))))
	v.cards = kit.Scroll(kit.Column(look.Gap, v.figures.Container,
		kit.Grow(1, kit.Sized(0, leastChartHeight, checks.content)),
		kit.Grow(1, kit.PanesOrStack(look.Gap,
			kit.Flex(420, 1, kit.Sized(0, leastChartHeight, flags.content)),
			kit.Flex(470, 1, kit.Sized(0, leastChartHeight, versus.content))))))
	v.fill = func() []figure {
		s := &v.summary
		branches := namesOf(s.Branches[:min(len(s.Branches), mostOptions)], branchName)
		chosen := branches[max(slices.Index(branches, branch.Selected), 0)]
		slices.Sort(branches)
		offer(branch, branches, chosen)
		checks.set(s.checks(splits[split]))
		flags.set(s.flags())
		versus.set(s.branch(chosen))
		return s.figures()
	}
	return v
}

// newTimingsView shows an operator how long checks took.
func newTimingsView(sh *shell.Shell, of *scope) *overview {
	v := newOverview(sh, of)
	stages := newCard(sh, kit.Header("Mean time per stage"))
	v.cards = kit.Scroll(kit.Column(look.Gap,
		v.figures.Container, kit.Grow(1, kit.Sized(0, leastChartHeight, stages.content))))
	v.fill = func() []figure {
		stages.set(v.summary.stages())
		return v.summary.timings()
	}
	return v
}

// load shows the rollups as they were kept, and then with whatever the log has gained.
func (v *overview) load() {
	v.fetch(insights.Window{
		Days: v.scope.period().days, Bank: v.scope.bank(), Practice: v.scope.practice, Zone: insights.ZoneOf(time.Local),
		AsKept: true,
	}, v.scope.describe())
}

func (v *overview) fetch(window insights.Window, scope string) {
	run(v.work, v.body, func(ctx context.Context, desk screenDesk) (insights.Overview, error) {
		return desk.Overview(ctx, window)
	}, func(o insights.Overview) {
		v.summary = summary{o, scope}
		if !window.AsKept || o.All.Checks > 0 {
			v.draw()
		}
		if window.AsKept {
			window.AsKept = false
			v.fetch(window, scope)
		}
	})
}

func (v *overview) draw() {
	v.scope.offerBanks(namesOf(v.summary.Branches, func(b insights.BranchTally) string { return b.Bank }))
	if v.summary.All.Checks == 0 {
		v.body.Set(kit.Panel(kit.Empty(look.Info, look.IconChart, "No checks in this period",
			"Every check but practice is counted here as soon as it is answered. "+
				"Check an applicant, or choose a longer period.")))
		return
	}
	var figures []fyne.CanvasObject
	for _, f := range v.fill() {
		figures = append(figures, f.tile(nil))
	}
	v.figures.Set(kit.Panes(look.Gap, figures...))
	v.body.Set(v.cards)
}
