package result

import (
	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// Candidates is a list of people, best first.
type Candidates struct {
	*kit.List
	shown []answer.Candidate
}

// NewCandidates returns an empty list. Its List goes into the layout.
func NewCandidates(chosen func(*answer.Candidate)) *Candidates {
	const rowHeight = 82
	c := &Candidates{}
	c.List = kit.NewList(rowHeight,
		func(place int) fyne.CanvasObject { return CandidateRow(&c.shown[place]) },
		func(place int) { chosen(&c.shown[place]) })
	return c
}

// Set shows candidates and chooses the first.
func (c *Candidates) Set(candidates []answer.Candidate) {
	c.shown = candidates
	c.Reset(len(candidates))
	c.Select(0)
}

// CandidateRow is a candidate in a list.
func CandidateRow(c *answer.Candidate) fyne.CanvasObject {
	name, score := look.Lead, look.Strong
	name.Bold = true
	about := words.Count(len(c.Records), "record")
	if c.Withheld {
		about = ""
		if len(c.Records) > 0 {
			about = "Your bank's customer"
		}
	}
	if c.Verdict == answer.Different {
		name, score = name.In(look.Muted), score.In(look.Muted)
		if c.Rival != "" {
			about = words.Join(about, "likely "+c.Rival)
		}
	}
	if c.Decision != nil {
		about = words.Join(words.Count(len(c.Records), "record"), "decided by "+c.Decision.By)
	}
	return kit.Pad(look.Near+2, look.Near+1, kit.Column(2,
		kit.Row(look.Near, VerdictSign(c.Verdict).Badge(), kit.Grow(1), kit.NewText(answer.Score(c.Score, c.Unit), score)),
		kit.Grow(1),
		kit.Sized(1, 0, kit.NewText(c.Title(), name)),
		kit.Sized(1, 0, kit.NewText(about, look.Caption))))
}
