package insights

import (
	"slices"

	"fyne.io/fyne/v2"

	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

const allBanks = "All banks"

// mostOptions keeps a drop-down quick to open.
const mostOptions = 300

// scope is what the views count: a bank, a period, and practice checks or not.
type scope struct {
	session           *session.Session
	banks, periods    *kit.Select
	practice          bool
	choices, switcher fyne.CanvasObject
}

func newScope(s *session.Session, changed func()) *scope {
	const bankWidth, periodWidth = 190, 150
	c := &scope{session: s}
	c.banks = kit.NewSelect([]string{allBanks}, allBanks, func(string) { changed() })
	names := namesOf(periods, func(p period) string { return p.name })
	c.periods = kit.NewSelect(names, names[usualPeriod], func(string) { changed() })
	c.choices = kit.Row(look.Near, kit.Sized(bankWidth, headerHeight, kit.Edged(c.banks)),
		kit.Sized(periodWidth, headerHeight, kit.Edged(c.periods)))
	c.switcher = kit.Switch("Count practice", &c.practice, changed)
	return c
}

func (c *scope) period() period { return periods[c.periods.SelectedIndex()] }

// bank is empty for all.
func (c *scope) bank() string {
	if grant := c.session.Status.Grant; grant != nil && !grant.SeesAll() {
		return grant.Bank
	}
	if c.banks.Selected == allBanks {
		return ""
	}
	return c.banks.Selected
}

// describe names the scope under a chart's title.
func (c *scope) describe() string {
	return words.Join(c.period().name, c.bank(), practiceNote(c.practice))
}

func practiceNote(counted bool) string {
	if counted {
		return "with practice checks"
	}
	return ""
}

// offerBanks adds to those that can be chosen. A member has only their own.
func (c *scope) offerBanks(more []string) {
	if grant := c.session.Status.Grant; grant != nil && !grant.SeesAll() {
		offer(c.banks, []string{grant.Bank}, grant.Bank)
		return
	}
	banks := slices.Concat(c.banks.Options[1:], more)
	slices.Sort(banks)
	banks = slices.DeleteFunc(slices.Compact(banks), func(bank string) bool { return bank == "" })
	offer(c.banks, append([]string{allBanks}, banks[:min(len(banks), mostOptions)]...), c.banks.Selected)
}

// forget leaves nothing of the last store on show.
func (c *scope) forget() { offer(c.banks, []string{allBanks}, allBanks) }
