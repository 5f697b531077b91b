package insights

// Window asks for an overview.
type Window struct {
	// Days counts back from today: 1 is shown by the hour, up to 92 by the day, and more, to 1,830, by whole months.
	Days int `json:"days"`
	// Bank keeps one bank's inquiries. A member gets their own in any case.
	Bank string `json:"bank,omitempty"`
	Zone Zone   `json:"zone,omitempty"`
	// Practice keeps practice checks.
	Practice bool `json:"practice,omitempty"`
	// AsKept answers from the rollups as they were last kept, without reading the log at all.
	AsKept bool `json:"as_kept,omitempty"`
}

// Overview sums up the inquiries of a window.
type Overview struct {
	// Per is Hour, Day or Month.
	Per Dimension `json:"per"`
	// Periods are oldest first, with none left out.
	Periods []PeriodTally `json:"periods"`
	All     Tally         `json:"all"`
	// Before is the window of the same length that ends where this one starts.
	Before Tally `json:"before"`
	// Branches are busiest first.
	Branches []BranchTally `json:"branches"`
}

// PeriodTally sums up one hour, day or month.
type PeriodTally struct {
	Period string `json:"period"`
	Tally
}

// BranchTally sums up one branch.
type BranchTally struct {
	Bank   string `json:"bank"`
	Branch string `json:"branch"`
	Tally
}

// bounds returns the window's kind of period, the start of the window before it, and its own start and end.
func (w *Window) bounds(now wall) (per Dimension, before, from, to wall) {
	if w.Days <= mostDaysByDay {
		to, length := now.start(Day).next(Day), wall(w.Days)*day
		per = Day
		if w.Days == 1 {
			per = Hour
		}
		return per, to - 2*length, to - length, to
	}
	to, months := now.start(Month).next(Month), (w.Days*12+182)/365
	return Month, wall(to.time().AddDate(0, -2*months, 0).Unix()), wall(to.time().AddDate(0, -months, 0).Unix()), to
}
