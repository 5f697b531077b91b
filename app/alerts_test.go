package app_test

import (
	"testing"
	"time"

	"namesake/app"
	"namesake/app/files/lists/liststest"
	"namesake/app/onfile/watchlists/origins"
	"namesake/app/onfile/watchlists/refresh"
	"namesake/app/people/alerts"
	"namesake/store/stored"
	st "namesake/store/storetest"
)

func TestAlertsSayThatAWatchlistIsStale(t *testing.T) {
	a := newAging(t)
	operator := a.As("otto", "")
	troubles := func() []string { return st.Must(a.Desk.Alerts(operator, alerts.Query{}))(t).Troubles }
	publisher := liststest.NewPublisher(t)
	publisher.Publish("barred.csv", liststest.Own(10))
	st.Must(a.Desk.LoadWatchlistURL(operator, refresh.URLRequest{URL: publisher.URL("barred.csv")}))(t)
	a.Is("with a current list", troubles(), "[]")

	a.OK(origins.Change(operator, app.StoreOf(a.Desk), func(all *stored.Origins) string {
		all.Lists[0].Confirmed = stored.TimeOf(time.Now().AddDate(0, 0, -9))
		return ""
	}))
	a.Says(troubles(), "has not been refreshed in time")

	st.Must(a.Desk.RefreshWatchlists(operator, refresh.Request{}))(t)
	a.Is("once it is refreshed", troubles(), "[]")
}
