package queue

import (
	"testing"
	"time"

	"namesake/app/logs/caller"
	"namesake/store"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

func TestADayIsReadAsItIsTyped(t *testing.T) {
	tuesday := time.Date(2027, time.January, 5, 23, 30, 0, 0, time.FixedZone("west", -8*60*60))
	for typed, want := range map[string]string{
		"today": "2027-01-05", " Tomorrow": "2027-01-06", "30": "2027-02-04", "fri": "2027-01-08", "Tuesday": "2027-01-12",
		"2027-03-31": "2027-03-31", "3/4/2027": "2027-03-04", "mar 4, 2027": "2027-03-04",
		"3 days": "2027-01-08", "in 2 weeks": "2027-01-19", "1/15": "2027-01-15", "jan 15": "2027-01-15",
		"1/15/27": "2027-01-15", "12/30": "2026-12-30", "2/30": "", "99 weeks": "",
		"": "", "-1": "", "20270331": "", "2/30/2027": "", "soon": "",
	} {
		got, err := ReadDay(typed, tuesday)
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%q is read as %q with %v, want %q", typed, got, err, want)
		}
	}
	for due, want := range map[string]string{
		"": "", "2027-01-03": "2 days overdue", "2027-01-05": "Due today", "2027-01-06": "Due tomorrow",
		"2027-02-01": "Due Feb 1",
	} {
		st.Equal(t, "the deadline of "+due, (&Case{Due: due}).Deadline(tuesday), want)
	}
}

func TestAWaitEndsAfterItsLastDay(t *testing.T) {
	ctx, s := caller.With(t.Context(), caller.Caller{User: "ines"}), memory.Store()
	c := &Case{ID: store.NewID().String(), State: Open}
	st.OK(t, c.save(ctx, s, caller.Product, Flagged, ""))
	st.Must(Apply(ctx, s, Change{Case: c.ID, Version: c.Version, Action: Wait, Note: "A passport."}, nil))(t)
	var q Queue
	for days, want := range []State{UsualWaitDays: AwaitingID, Taken, Taken} {
		if want != "" {
			st.OK(t, q.ResumeOverdue(ctx, s, time.Now().AddDate(0, 0, days)))
			c = st.Must(Get(ctx, s, c.ID))(t)
			st.Equal(t, "the state", c.State, want)
		}
	}
	st.Equal(t, "the owner", c.Owner, "ines")
	st.Equal(t, "the events", len(c.History), 3)
}
