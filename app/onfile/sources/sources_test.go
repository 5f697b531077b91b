package sources

import (
	"errors"
	"testing"
	"time"

	"namesake/store/memory"
	"namesake/store/stored"
	st "namesake/store/storetest"
)

func TestAFilesNameLosesItsDate(t *testing.T) {
	for name, want := range map[string]string{
		"CIF_EXTRACT_20270101": "CIF_EXTRACT", "2027-01-02 bank03": "bank03", "bank03_01-02-2027_full": "bank03_full",
		"cif20270102T231500Z": "cif", "cif_20270102_2315": "cif", "dda_Jan2027": "dda", "dda_202701": "dda",
		"cif_20270102 (1)": "cif", "20270102": "records", "bank03_01_2027": "bank03",
		"bank03": "bank03", "bank_021000021": "bank_021000021", "branch_270102": "branch_270102", "fund2027": "fund2027",
	} {
		st.Equal(t, name, Undated(name), want)
	}
}

func TestAFileGoesToTheSourceThatHadItsLike(t *testing.T) {
	known := Sources{
		{Name: "BANK03", FileNames: []string{"cif"}}, {Name: "dda_20270101"},
		{Name: "loans_20270101"}, {Name: "loans_20270102"},
	}
	for path, want := range map[string]string{
		"in/CIF_20270105.csv.gz": "BANK03", "dda_20270105.csv": "dda_20270101", "cif.csv": "cif",
		"loans_20270101.csv": "loans_20270101", "cards_20270105.csv": "cards",
	} {
		st.Equal(t, path, st.Must(known.OfFile(path))(t), want)
	}
	_, err := known.OfFile("loans_20270103.csv")
	st.Equal(t, "one of two", errors.Is(err, ErrUnclear), true)
}

func TestASourceGoesStaleByItsOwnHabits(t *testing.T) {
	today := time.Date(2027, time.March, 1, 2, 0, 0, 0, time.Local)
	for _, c := range []struct{ loads, everyDays, freshFor int }{{1, 1, 35}, {9, 1, 4}, {5, 7, 14}, {4, 30, 60}} {
		s := memory.Store()
		for i := c.loads - 1; i >= 0; i-- {
			loaded := Loaded{At: today.AddDate(0, 0, -i*c.everyDays)}
			st.OK(t, Change(t.Context(), s, "B", func(kept *stored.Source) {
				kept.Removed = false
				loaded.AddTo(kept)
			}))
		}
		staleAfter := func(days int) int {
			return len(st.Must(NewWatch().Stale(t.Context(), s, today.AddDate(0, 0, days)))(t))
		}
		st.Equal(t, "stale sources", []int{staleAfter(c.freshFor), staleAfter(c.freshFor + 1)}, []int{0, 1})
	}
}
