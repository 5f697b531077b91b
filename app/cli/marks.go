package cli

import (
	"maps"
	"slices"

	"namesake/matching/marks"
	"namesake/matching/words"
)

func (s *shell) printMarks(report *marks.Report) error {
	if s.json {
		return s.printJSON(report)
	}
	s.printf("%s%11s%9s%7s%8s%8s%9s%11s%8s", cell("", 20),
		"applicants", "own", "wrong", "missed", "unseen", "reviews", "precision", "recall")
	row := func(kind string, n *marks.Tally) {
		s.printf("%s%11s%9s%7s%8s%8s%9s%11.4f%8.4f", cell(kind, 20), words.Number(n.Applicants), words.Number(n.Own),
			words.Number(n.Wrong), words.Number(n.Missed), words.Number(n.Unseen), words.Number(n.Reviews),
			n.Precision(), n.Recall())
	}
	for _, kind := range slices.Sorted(maps.Keys(report.ByKind)) {
		row(kind, report.ByKind[kind])
	}
	row("all", &report.All)
	s.printf("\n%s%11s%12s%8s", cell("scores from", 20), "candidates", "mean score", "right")
	for _, band := range report.Bands {
		if n := float64(band.Candidates); n > 0 {
			s.printf("%-20g%11s%11.1f%%%7.1f%%",
				band.From, words.Number(band.Candidates), 100*band.Expected/n, 100*float64(band.Right)/n)
		}
	}
	return nil
}
