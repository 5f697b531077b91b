package insights

import (
	"context"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/app/insights"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

const allBanks = "All banks"

// mostOptions keeps a drop-down quick to open.
const mostOptions = 300

// overview is the view that the screen opens on.
type overview struct {
	*work
	controls                      fyne.CanvasObject
	cards                         *container.Scroll
	body, figures                 kit.Slot
	bank, branch                  *kit.Select
	checks, flags, stages, versus *card

	period, split int
	summary       summary
}

var splits = []insights.Dimension{insights.Risk, insights.Verdict}

func newOverview(sh *shell.Shell) *overview {
	v := &overview{work: newWork(sh.Session), period: usualPeriod, body: kit.NewSlot(), figures: kit.NewSlot()}
	v.bank = kit.NewSelect([]string{allBanks}, allBanks, func(string) { v.load() })
	v.branch = kit.NewSelect(nil, "", func(name string) { v.versus.set(v.summary.branch(name)) })
	v.controls = kit.Row(look.Gap, kit.Sized(200, headerHeight, kit.Edged(v.bank)),
		kit.Edged(kit.Segments(namesOf(periods, func(p period) string { return p.short }), &v.period, v.load)))

	split := kit.Segments(namesOf(splits, titleOf), &v.split, func() { v.checks.set(v.summary.checks(splits[v.split])) })
	v.checks = newCard(sh, kit.Row(look.Near, kit.NewText("Checks by", look.Heading), split))
	v.flags = newCard(sh, kit.Header("Top flags"))
	v.stages = newCard(sh, kit.Header("Mean time per stage"))
	branch := kit.Grow(1, kit.Sized(0, headerHeight, v.branch))
	v.versus = newCard(sh, kit.Row(look.Near, kit.NewText("Branch", look.Heading), branch))
	pair := func(share float32, left, right *card) fyne.CanvasObject {
		const leastHeight = 230
		return kit.Grow(share, kit.PanesOrStack(look.Gap,
			kit.Flex(470, 3, kit.Sized(0, leastHeight, left.content)),
			kit.Flex(420, 2, kit.Sized(0, leastHeight, right.content))))
	}
	v.cards = kit.Scroll(kit.Column(look.Gap,
		v.figures.Container, pair(2, v.checks, v.flags), pair(1, v.stages, v.versus)))
	return v
}

// load shows the rollups as they were kept, and then with whatever the log has gained.
func (v *overview) load() {
	window := insights.Window{Days: periods[v.period].days, Zone: insights.ZoneOf(time.Local), AsKept: true}
	if v.bank.Selected != allBanks {
		window.Bank = v.bank.Selected
	}
	scope := words.Join(periods[v.period].name, window.Bank)
	v.fetch(window, scope)
}

func (v *overview) fetch(window insights.Window, scope string) {
	run(v.work, v.body, func(ctx context.Context, desk screenDesk) (insights.Overview, error) {
		return desk.Overview(ctx, window)
	}, func(o insights.Overview) {
		v.summary = summary{o, scope}
		if !window.AsKept || o.All.Checks > 0 {
			v.draw(window.Bank == "")
		}
		if window.AsKept {
			window.AsKept = false
			v.fetch(window, scope)
		}
	})
}

func (v *overview) draw(ofAllBanks bool) {
	s := &v.summary
	if ofAllBanks {
		banks := namesOf(s.Branches, func(b insights.BranchTally) string { return b.Bank })
		slices.Sort(banks)
		banks = slices.DeleteFunc(slices.Compact(banks), func(bank string) bool { return bank == "" })
		offer(v.bank, append([]string{allBanks}, banks[:min(len(banks), mostOptions)]...), allBanks)
	}
	if s.All.Checks == 0 {
		v.body.Set(kit.Panel(kit.Empty(look.Info, look.IconChart, "No checks in this period",
			"Every check is counted here as soon as it is answered. Check an applicant, or choose a longer period.")))
		return
	}
	branches := namesOf(s.Branches[:min(len(s.Branches), mostOptions)], branchName)
	chosen := branches[max(slices.Index(branches, v.branch.Selected), 0)]
	slices.Sort(branches)
	offer(v.branch, branches, chosen)

	var figures []fyne.CanvasObject
	for _, f := range s.figures() {
		figures = append(figures, kit.Grow(1, kit.Panel(kit.Pad(look.Margin, look.Near, kit.Column(0,
			kit.NewText(f.label, look.Label), kit.NewText(f.value, look.Display),
			kit.NewText(f.change, look.Caption).Lines(2))))))
	}
	v.figures.Set(kit.Panes(look.Gap, figures...))
	v.checks.set(s.checks(splits[v.split]))
	v.flags.set(s.flags())
	v.stages.set(s.stages())
	v.versus.set(s.branch(chosen))
	v.body.Set(v.cards)
}

// forget leaves nothing of the last store on show.
func (v *overview) forget() {
	offer(v.bank, []string{allBanks}, allBanks)
	v.body.Set()
}
