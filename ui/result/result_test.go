package result

import (
	"strings"
	"testing"
	"time"

	"namesake/matching/answer"
	"namesake/matching/record"
)

func TestDifferences(t *testing.T) {
	bracket := func(value string, marked []bool) string {
		var shown strings.Builder
		for i, r := range []rune(value) {
			if i < len(marked) && marked[i] {
				shown.WriteString("[" + string(r) + "]")
			} else {
				shown.WriteRune(r)
			}
		}
		return shown.String()
	}
	plain := strings.NewReplacer("[", "", "]", "")
	for _, want := range [][2]string{
		{"220 Oak St", "[3]220 OAK ST."},
		{"Sm[i]th", "Sm[y]th[e]"},
		{"(206) 555-01[4]3", "20655501[7]3"},
		{"Серг[е]й", "Серг[і]й"},
		{"1959-0[9]-0[8]", "1959-0[8]-0[9]"},
		{"Smi[t][h]", "Smi[h][t]"},
		{"Bob", "Robert"},
		{"محمد", "محمود"},
		{"", "Ann"},
		{"", ""},
	} {
		a, b := plain.Replace(want[0]), plain.Replace(want[1])
		inA, inB := differences(a, b)
		if got := [2]string{bracket(a, inA), bracket(b, inB)}; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAccounts(t *testing.T) {
	today := time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC)
	for account, want := range map[record.Account]string{
		{}:                     "",
		{Opened: "2020-02-03"}: "Open since February 2020",
		{Status: "closed"}:     "Closed",
		{Closed: "2025-03-10", ClosureReason: "fraud"}:            "Closed for fraud, March 2025",
		{ClosureReason: "returned_checks", AmountOwed: "1240.05"}: "Closed for returned checks · $1,240.05 owed",
	} {
		got := ""
		for _, period := range Accounts([]answer.Record{{Record: record.Record{Account: account}}}, today) {
			got = period.Outcome
		}
		if got != want {
			t.Errorf("%+v: got %q, want %q", account, got, want)
		}
	}
}
