package retention

import (
	"testing"
	"testing/synctest"
	"time"

	"namesake/app/logs/caller"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

func TestAMatterIsKeptForAsLongAsAnyPartOfIt(t *testing.T) {
	now := time.Now()
	ago := func(years int) time.Time { return now.AddDate(-years, 0, 0) }
	p := plan{before: ago(DefaultYears), hitsBefore: ago(SanctionsYears), matters: matters{}}
	p.matters.add(matter{latest: ago(6)}, "old", "")
	p.matters.add(matter{latest: ago(6), hit: true}, "hit")
	p.matters.add(matter{latest: ago(11), hit: true}, "old hit")
	p.matters.add(matter{latest: ago(20), open: true}, "open", "")
	p.matters.add(matter{latest: ago(6)}, "check")
	p.matters.add(matter{latest: ago(1)}, "decision")
	p.matters.add(matter{latest: ago(6)}, "case", "check", "decision")
	for id, want := range map[string]bool{
		"old": false, "hit": true, "old hit": false, "open": true, "check": true, "case": true, "unknown": false, "": false,
	} {
		st.Equal(t, id+" is kept", p.isHeld(id), want)
	}
}

func TestABadPeriodOrDateChangesNothing(t *testing.T) {
	ctx, k := caller.With(t.Context(), caller.Product), Keeper{Store: memory.Store()}
	st.OK(t, k.Settle(ctx, Options{Years: 7}))
	for _, options := range []Options{
		{Years: -1}, {Years: mostYears + 1}, {Today: "soon"}, {Years: 1, Today: "1999-01-01"},
	} {
		if err := k.Settle(ctx, options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
	st.Equal(t, "years", st.Must(k.Status(ctx))(t).Years, 7)
}

func TestTidyingIsDueAboutOnceADay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := Keeper{Store: memory.Store()}
		runsAfter := func(wait time.Duration) bool {
			time.Sleep(wait)
			st.OK(t, k.TidyIfDue(t.Context(), 0))
			lastRun := st.Must(k.Status(t.Context()))(t).LastRun
			return time.Since(lastRun).Abs() < time.Minute
		}
		st.Equal(t, "a run on a new store", runsAfter(0), false)
		st.Equal(t, "a run the next day", runsAfter(day), true)
		st.Equal(t, "a run an hour later", runsAfter(time.Hour), false)
		st.Equal(t, "a run the day after", runsAfter(runEvery), true)
	})
}
