package batch

import (
	"fyne.io/fyne/v2"

	"namesake/app/check/filecheck"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
)

var signs = [filecheck.Standings]result.Sign{
	filecheck.Hold:       result.RiskSign(answer.Hold),
	filecheck.High:       result.RiskSign(answer.High),
	filecheck.Medium:     result.RiskSign(answer.Medium),
	filecheck.NotChecked: {Icon: look.IconDifferent, Tone: look.Danger},
	filecheck.FollowUp:   {Icon: look.IconUnsure, Tone: look.Caution},
	filecheck.Low:        result.RiskSign(answer.Low),
	filecheck.Clear:      result.RiskSign(answer.None),
}

func badgeOf(standing filecheck.Standing) fyne.CanvasObject {
	return kit.Badge(standing.String(), signs[standing].Icon, signs[standing].Tone)
}

// totalsRow has a tile for each standing. If goTo is set, pressing a tile that counts anything calls it.
func totalsRow(counts totals, goTo func(filecheck.Standing)) fyne.CanvasObject {
	tiles := make([]fyne.CanvasObject, len(counts))
	for standing := range filecheck.Standings {
		tone := signs[standing].Tone
		if counts[standing] == 0 {
			tone = look.Tone{Ink: look.Faint, Wash: look.Inset}
		}
		face := kit.Pad(look.Near+2, look.Tight, kit.Column(0,
			kit.Row(look.Tight+2, kit.Icon(signs[standing].Icon, 16, tone.Ink),
				kit.NewText(words.Number(counts[standing]), look.Heading.In(tone.Ink))),
			kit.NewText(standing.String(), look.Caption)))
		if goTo == nil || counts[standing] == 0 {
			tiles[standing] = kit.Flex(0, 1, kit.Tinted(tone.Wash, face))
			continue
		}
		tiles[standing] = kit.Flex(0, 1, kit.NewControl(face, func(c *kit.Control, p *kit.Pen) {
			edge := tone.Wash
			if c.Focused || c.Hovered {
				edge = look.Accent
			}
			p.Slab(tone.Wash, edge)
		}, func() { goTo(standing) }))
	}
	return kit.Panes(look.Near, tiles...)
}
