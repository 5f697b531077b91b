package train

import (
	"cmp"
	"fmt"
	"slices"

	"namesake/app/check/whynot"
	"namesake/app/train/lesson"
	"namesake/matching/words"
	"namesake/ui/look"
)

// drawKeys shows each key that was looked up. Those that lead to the followed record come first.
func drawKeys(b board, run *lesson.Run, row *lesson.Row) {
	const head, gap, leastWidth, leastHeight, mostHeight = 32, 6, 195, 46, 58
	var sought []whynot.Key
	for i := range run.Trace.Lookups {
		sought = append(sought, whynot.KeyOf(&run.Trace.Lookups[i]))
	}
	interest := func(key whynot.Key) int {
		switch {
		case slices.Contains(row.Keys, key):
			return 0
		case key.Records > 0 || key.OverCap:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(sought, func(a, b whynot.Key) int { return cmp.Compare(interest(a), interest(b)) })

	b.letter(0, head/2-3, row.Name, true)
	title := rowTitle(row) + " shares " + row.SharedKeys()
	b.text(34, head/2-3, b.width-210, title, largeBold)
	b.aligned(0, head/2-3, b.width-look.Near, flushRight, "records under each key", aside)
	down := max(1, int((b.height-head+gap)/(leastHeight+gap)))
	across := max(3, min(int((b.width+gap)/(leastWidth+gap)), (len(sought)+down-1)/down))
	down = max(1, min(down, (len(sought)+across-1)/across))
	width, height := (b.width+gap)/float32(across)-gap, min(mostHeight, (b.height-head+gap)/float32(down)-gap)
	for i, key := range sought {
		x, y := float32(i%across)*(width+gap), head+float32(i/across)*(height+gap)
		if more := len(sought) - i; i == across*down-1 && more > 1 {
			b.aligned(x, y+height/2, width, centred, fmt.Sprintf("and %d more", more), aside)
			break
		}
		drawKey(b, x, y, width, height, key, interest(key) == 0)
	}
}

func drawKey(b board, x, y, width, height float32, key whynot.Key, followed bool) {
	fill, edge, ink, holds := look.Card, look.Line, look.Muted, "0"
	switch {
	case key.OverCap:
		fill, ink, holds = look.AmberWash, look.Amber, "over cap"
	case followed:
		fill, edge, ink, holds = look.AccentWash, look.Accent, look.Accent, words.Number(key.Records)
	case key.Records > 0:
		fill, ink, holds = look.Inset, look.Ink, words.Number(key.Records)
	}
	kind := words.Capital(whynot.KindInWords(key.Kind))
	switch {
	case key.WiderLook:
		kind = "Wider: " + whynot.KindInWords(key.Kind)
	case key.SecondLook:
		kind = "2nd look: " + whynot.KindInWords(key.Kind)
	}
	b.edgedBox(x, y, width, height, fill, edge)
	x, y, width = x+10, y+height/2, width-20
	b.fitted(x, y-10, width, kind, aside)
	width -= b.aligned(x, y+10, width, flushRight, holds, mediumBold.In(ink)) + look.Near
	b.fitted(x, y+10, width, key.Value, largeBold.In(ink))
}
