package score

// Leeway is how far the match line could move without changing any of some verdicts.
type Leeway struct{ above, upTo float64 }

// Allows reports whether a match line would have given the same verdicts.
func (l *Leeway) Allows(line float64) bool { return l.above < line && line <= l.upTo }

func (l *Leeway) narrow(score, line float64) {
	if score >= line {
		l.upTo = min(l.upTo, score)
	} else {
		l.above = max(l.above, score)
	}
}

// WithLeeway returns a scorer for one goroutine, and the leeway of all the verdicts that it goes on to give.
func (s *Scorer) WithLeeway() (*Scorer, *Leeway) {
	own := *s
	own.leeway = &Leeway{upTo: 1}
	return &own, own.leeway
}
