package train

import (
	"cmp"
	"fmt"
	"slices"

	"namesake/app/train/lesson"
	"namesake/matching/words"
	"namesake/ui/look"
	"namesake/ui/result"
)

// orderChart joins each record's place in stage 1 to its place in stage 2.
type orderChart struct {
	board
	focus  string
	follow func(name string)
	// A card is so wide, and the cards of a column so far apart.
	cardWidth, step float32
}

const orderHead, orderGap = 30, 8

// drawOrder puts stage 1 on the left or, under two rule sets, between them.
func drawOrder(b board, runs []lesson.Run, focus string, follow func(string)) {
	last := &runs[len(runs)-1]
	c := orderChart{b, focus, follow, b.width * 0.39, min(94, (b.height-orderHead+orderGap)/float32(len(last.Rows)))}
	var x float32
	if len(runs) > 1 {
		c.cardWidth = b.width * 0.28
		x = (b.width - c.cardWidth) / 2
		c.stage2(&runs[0], last.Rows, 0, x)
	}
	c.stage2(last, last.Rows, b.width-c.cardWidth, x)
	c.text(x, orderHead/2-3, c.cardWidth, "Stage 1, by shared keys", largeBold)
	for place := range last.Rows {
		row := &last.Rows[place]
		y := c.card(x, place, row)
		c.fitted(x+46, y, c.cardWidth-54, stage1Note(row), aside)
	}
}

func stage1Note(row *lesson.Row) string {
	switch {
	case row.Entry == nil:
		return "not found: " + words.Phrase(string(row.Step))
	case row.Place == 0:
		return words.Join(row.SharedKeys(), row.KeysWorth(), "outside the net")
	}
	return words.Join(row.SharedKeys(), row.KeysWorth())
}

func (c orderChart) stage2(run *lesson.Run, stage1 []lesson.Row, x, stage1X float32) {
	c.text(x, orderHead/2-3, c.cardWidth, "Stage 2, "+run.Rules.Name+" rules", largeBold)
	from, to := stage1X+c.cardWidth, x
	if x < stage1X {
		from, to = stage1X, x+c.cardWidth
	}
	compared := run.Compared()
	if len(compared) == 0 {
		c.text(x, c.middle(0), c.cardWidth, "Nothing to compare", large.In(look.Muted))
	}
	for place := range compared {
		row := &compared[place]
		y := c.card(x, place, row)
		sign := result.VerdictSign(row.Candidate.Verdict)
		c.text(x+46, y, c.cardWidth/3, row.Score(), asideBold)
		c.badge(x+c.cardWidth-look.Near, y, sign)
	}
	for earlier, row := range stage1 {
		colour, thickness := look.Faint, float32(2)
		if row.Name == c.focus {
			colour, thickness = look.Accent, 3
		}
		if place := slices.IndexFunc(compared, func(other lesson.Row) bool { return other.Name == row.Name }); place >= 0 {
			c.link(from, c.middle(earlier), to, c.middle(place), thickness, colour)
		} else if row.Entry != nil {
			stop := from + (to-from)/3
			c.line(from, c.middle(earlier), stop, c.middle(earlier), thickness, colour)
			c.box(stop-2, c.middle(earlier)-14, 4, 28, 2, look.Against)
		}
	}
}

func (c orderChart) middle(place int) float32 {
	return orderHead + c.step*float32(place) + (c.step-orderGap)/2
}

// card draws a record's name, and returns the height of the line under it.
func (c orderChart) card(x float32, place int, row *lesson.Row) float32 {
	y, height, followed := c.middle(place), c.step-orderGap, row.Name == c.focus
	fill, edge := look.Card, look.Border
	if followed {
		edge = look.Accent
	}
	if row.Place == 0 {
		fill = look.Inset
	}
	spread := min(14, height/4)
	c.edgedBox(x, y-height/2, c.cardWidth, height, fill, edge)
	c.letter(x+10, y, row.Name, followed)
	c.fitted(x+46, y-spread, c.cardWidth-54, rowTitle(row), largeBold)
	c.put(newDragArea(func(_, _ float32) { c.follow(row.Name) }), x, y-height/2, c.cardWidth, height)
	return y + spread
}

func rowTitle(row *lesson.Row) string {
	title := cmp.Or(row.Written.Title(), "No name")
	if row.Others > 0 {
		return fmt.Sprintf("%s, the closest of %d", title, row.Others+1)
	}
	return title
}
