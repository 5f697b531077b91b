package report

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"namesake/app/casework/queue"
	"namesake/app/insights"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

var now = time.Date(2026, time.March, 15, 12, 0, 0, 0, time.Local)

func ago(hours int) time.Time { return now.Add(-time.Duration(hours) * time.Hour) }

func closedCase(made, closed int, outcome answer.Outcome, flags ...string) *queue.Case {
	return &queue.Case{
		At: ago(made), State: queue.Closed, Outcome: outcome, Flags: flags,
		History: []queue.Event{{At: ago(closed), Action: queue.Close}},
	}
}

func asJSON(t *testing.T, value any) string { return string(st.Must(json.Marshal(value))(t)) }

func TestBacklogByHand(t *testing.T) {
	reopened := closedCase(2000, 1900, "")
	reopened.State, reopened.History = queue.Open, append(reopened.History, queue.Event{At: ago(72), Action: queue.Refer})
	b := backlogOf([]*queue.Case{
		{ID: "young", At: ago(23), State: queue.Open, Due: "2026-03-15"},
		{ID: "ahead", At: ago(-5), State: queue.Open},
		{ID: "a day", At: ago(24), State: queue.Taken, Owner: "ines", Due: "2026-03-14"},
		{ID: "a month", At: ago(31*24 - 1), State: queue.AwaitingID, Owner: "ines"},
		{ID: "oldest", At: ago(31 * 24), State: queue.Taken, Owner: "ivo", Due: "2026-02-20"},
		reopened, closedCase(5000, 10, answer.Cleared),
	}, now, access.From(t.Context()))
	st.Equal(t, "load", b.Load, Load{Cases: 6, Open: 3, Taken: 2, AwaitingID: 1, Overdue: 2})
	st.Equal(t, "ages", fmt.Sprint(b.Ages), "[{Under a day 0 {2 2 0 0 0}} {1 to 2 days 1 {1 0 1 0 1}} "+
		"{3 to 7 days 3 {1 1 0 0 0}} {8 to 30 days 8 {1 0 0 1 0}} {Over 30 days 31 {1 0 1 0 1}}]")
	st.Equal(t, "owners", fmt.Sprint(b.Owners), "[{ {3 3 0 0 0} 72} {ines {2 0 1 1 1} 743} {ivo {1 0 1 0 1} 744}]")
	st.Equal(t, "oldest", *b.Oldest, Oldest{"oldest", 744})
}

func TestClosedCasesByHand(t *testing.T) {
	twice := closedCase(900, 800, answer.Confirmed, "velocity")
	twice.History = append(twice.History,
		queue.Event{At: ago(30), Action: queue.Reopen}, queue.Event{At: ago(20), Action: queue.Close})
	lastWeek := func(at time.Time) bool { return at.After(ago(7 * 24)) }
	closed := closedOf([]*queue.Case{
		closedCase(3, 1, answer.Confirmed, "fraud_closure", "velocity"), closedCase(9, 5, answer.Cleared, "velocity"),
		closedCase(500, 100, answer.AskForID, "fraud_closure"), twice,
		closedCase(400, 300, answer.Cleared, "velocity"), closedCase(9, 5, answer.Withdrawn, "velocity"),
		{At: ago(4), State: queue.Open, Flags: []string{"velocity"}},
	}, lastWeek)
	// They took 2, 4, 400 and, since it was reopened, 10 hours.
	st.Equal(t, "closed", asJSON(t, closed), `{"cases":4,"confirmed":2,"cleared":1,"ask_for_id":1,`+
		`"median_hours":7,"slowest_hours":400,"flags":[`+
		`{"flag":"velocity","cases":3,"confirmed":2,"cleared":1,"ask_for_id":0},`+
		`{"flag":"fraud_closure","cases":2,"confirmed":1,"cleared":0,"ask_for_id":1}]}`)
	st.Equal(t, "in words", closed.Tail()+"; "+closed.Proved(), "the slowest took 16 days; too few to say")
}

func TestAShareTakesTwentyDecidedCases(t *testing.T) {
	cases := []*queue.Case{closedCase(21, 0, answer.AskForID)}
	for i := 1; i <= FewestForShare; i++ {
		if closed := closedOf(cases, func(time.Time) bool { return true }); closed.Right != nil {
			t.Fatalf("%d decided cases have a share", i-1)
		}
		cases = append(cases, closedCase(i, 0, []answer.Outcome{answer.Cleared, answer.Confirmed}[min(i%4, 1)]))
	}
	closed := closedOf(cases, func(time.Time) bool { return true })
	// For 15 of 20, the interval is (0.75 + 0.09604 ± 0.21265) / 1.19208.
	st.Equal(t, "share", *closed.Right, Share{0.75, 0.531, 0.888})
	st.Equal(t, "in words", closed.Tail()+"; "+closed.Proved(), "9 in 10 within 19 hours; 75% (53–89%)")
}

func TestAFigureThatFailsIsAbsent(t *testing.T) {
	s := memory.Store()
	from := Sources{Store: s, Analyst: insights.New(s, s)}
	from.Cases = func(context.Context) (map[string]*queue.Case, error) { return nil, errors.New("the disk is gone") }
	made := st.Must(new(Reporter).Make(t.Context(), from, Request{}))(t)
	var keys map[string]any
	st.Equal(t, "reading it", json.Unmarshal([]byte(asJSON(t, made)), &keys), nil)
	st.Equal(t, "keys", fmt.Sprint(slices.Sorted(maps.Keys(keys))), "[count declines disputes failures]")
	st.Equal(t, "failures", fmt.Sprint(made.Failures),
		"map[backlog:the disk is gone closed:the disk is gone money:the disk is gone]")
}
