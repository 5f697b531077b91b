package insights

import (
	"testing"

	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
)

func TestAMistakeIsTakenBackFromKeptBlocksAndRollups(t *testing.T) {
	w := newWorld(t)
	mistake := inquiry.Summary{At: now, Kind: inquiry.Application, Risk: answer.High, Flags: []string{"velocity"}}
	plain := inquiry.Summary{At: now, Kind: inquiry.Application, Risk: answer.None}
	correction := plain
	correction.Replaced = []inquiry.Summary{mistake}
	for i := range 20 {
		w.record(map[bool]inquiry.Summary{true: plain, false: mistake}[i > 1], i+1)
		if i == 9 {
			w.record(correction, i+1)
		}
	}
	w.settle(100)
	w.record(correction, 1) // which has not settled
	// The second analyst starts from what the first one kept.
	for range 2 {
		a := w.analyst()
		table, err := a.Ask(t.Context(), Question{GroupBy: []Dimension{Risk}})
		must(t, err)
		if len(table.Groups) != 1 || table.Rows != 20 {
			t.Errorf("a question gives %+v", table)
		}
		overview, err := a.Overview(t.Context(), Window{Days: 7})
		must(t, err)
		if all := overview.All; all.Checks != 20 || len(all.Risks) != 1 || len(all.Flags) != 0 {
			t.Errorf("the overview has %+v", all)
		}
	}
}
