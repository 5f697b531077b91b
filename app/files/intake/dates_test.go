package intake

import (
	"strings"
	"testing"
)

func TestTheOrderOfDates(t *testing.T) {
	// Each row is read d (day-first), m (month-first, or needing no order), ! (a reported stray) or x (refused).
	for name, c := range map[string]struct {
		dates string
		given DateOrder
		want  string
	}{
		"ISO": {dates: "1990-01-02 19900102 2-Jan-90 3/3/90", want: "mmmm"},
		"late proof": {
			dates: "1990-01-02 " + strings.Repeat("1/2/90 ", 30_000) + "13.2.1990",
			want:  "m" + strings.Repeat("d", 30_001),
		},
		"month-first":       {dates: "1/2/90 1/13/90", want: "mm"},
		"a stray":           {dates: "1/2/90 20/8/91 1/13/90 1/14/90 1/15/90", want: "m!mmm"},
		"no proof":          {dates: "1990-01-02 1/2/90 3/3/90", want: "mxm"},
		"both orders":       {dates: "1/2/90 13/1/90 1/13/90", want: "xmm"},
		"settled by a flag": {dates: "1/2/90 1/13/90", given: DayFirst, want: "d!"},
	} {
		t.Run(name, func(t *testing.T) {
			text := "name,dob\nAl," + strings.ReplaceAll(c.dates, " ", "\nAl,")
			rows, err := tryRead(t, StandardInput, Options{Stdin: strings.NewReader(text), DateOrder: c.given})
			var got []byte
			for _, row := range rows {
				switch {
				case strings.Contains(row.Refusal, "--date-order"):
					got = append(got, 'x')
				case len(row.Problems) > 0:
					got = append(got, '!')
				case row.Record.DayFirst:
					got = append(got, 'd')
				default:
					got = append(got, 'm')
				}
			}
			if err != nil || string(got) != c.want {
				t.Errorf("got %.20s, %v; want %.20s", got, err, c.want)
			}
		})
	}
}

func TestAnyDateColumnProvesTheOrder(t *testing.T) {
	for _, text := range []string{
		"name,dob,opened\nAl,1/2/90,\nBo,,31/1/2020",
		`[{"dob": "1/2/90"}, {"name": "Bo", "opened": "31/1/2020"}]`,
	} {
		expectEqual(t, read(t, text, Options{})[0].Record.DayFirst, true)
	}
}
