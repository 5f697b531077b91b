package app_test

import (
	"testing"
	"testing/synctest"

	"namesake/app"
	"namesake/app/testing/desktest"
	st "namesake/store/storetest"
)

func TestOneConsumerUnderAMovedClock(t *testing.T) {
	for name, open := range map[string]func(*testing.T) *app.Desk{
		"in memory": func(*testing.T) *app.Desk { return app.OpenMemory() },
		"local":     func(t *testing.T) *app.Desk { return st.Must(app.Open(t.Context(), newStoreIn(t.TempDir())))(t) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				desk := open(t)
				defer func() { st.OK(t, desk.Close()) }()
				desktest.FromDeclineToACleanCheck(&desktest.Bench{T: t, Desk: desk, Other: desk})
			})
		})
	}
}
