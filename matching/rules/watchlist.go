package rules

// Watchlist holds the limits of screening, whose scores run from 0 to 1.
type Watchlist struct {
	// Hit is the lowest score that raises a hit.
	Hit float64 `toml:"hit"`
	// BirthDate and WeakAlias are what each adds to a name's score where it agrees.
	BirthDate float64 `toml:"birth_date"`
	WeakAlias float64 `toml:"weak_alias"`
	// YearsApart is how far outside a listed year of birth an applicant may be and not be cleared.
	YearsApart int `toml:"years_apart"`
}

func (w *Watchlist) write(f *file) {
	f.table("watchlist",
		"A name scores the part of its words that agree with a listed name's, rare words counting for more.")
	f.number("hit", w.Hit, "the lowest score that raises a hit")
	f.number("birth_date", w.BirthDate, "added for the listed birth date, and half of it for the listed year")
	f.number("weak_alias", w.WeakAlias, "added for a weak alias, which is never a hit by itself")
	f.count("years_apart", w.YearsApart, "born further than this from a listed year, an applicant is cleared")
}

func (w *Watchlist) audit(a *audit) {
	a.within(w.Hit, 0.5, 1, "watchlist", "hit")
	a.within(w.BirthDate, 0, 0.3, "watchlist", "birth_date")
	a.within(w.WeakAlias, 0, 0.3, "watchlist", "weak_alias")
	a.within(float64(w.YearsApart), 0, 100, "watchlist", "years_apart")
}
