package drills

import (
	"context"
	"iter"
	"slices"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/logs/audit"
	"namesake/app/logs/retention"
	"namesake/app/onfile/watchlists"
	"namesake/app/testing/desktest"
	"namesake/matching/answer"
	"namesake/matching/watchlist"
	"namesake/store"
	"namesake/store/cluster"
	st "namesake/store/storetest"
)

// aged is a cluster that says that it is later than it is, and can hold up whoever sweeps it.
type aged struct {
	store.Backend
	by      time.Duration
	onSweep func()
}

func (a *aged) Now(ctx context.Context) (store.Cursor, error) {
	now, err := a.Backend.Now(ctx)
	return store.CursorAt(now.Time().Add(a.by)), err
}

// Read hides the change feed, which would all seem old, and which a replica that keeps the true time still needs.
func (a *aged) Read(ctx context.Context, log store.Log, from store.Cursor, back bool) iter.Seq2[store.LogEntry, error] {
	if slices.Contains(store.ChangeLogs, log) {
		return func(func(store.LogEntry, error) bool) {}
	}
	return a.Backend.Read(ctx, log, from, back)
}

func (a *aged) Sweep(context.Context, time.Time) error {
	a.onSweep()
	return nil
}

func retentionOnACluster(t *testing.T, address string) {
	ctx, options := t.Context(), at(t, address)
	desk := open(t, options)
	b := &desktest.Bench{T: t, Desk: desk, Other: desk}
	entries := []watchlist.Entry{{ID: "7", Names: []watchlist.Name{{Text: "Ada Quillfeather"}}}}
	b.OK(desk.PutWatchlists(ctx, []watchlists.Edition{{Name: "List", Date: "2026-01-01", Entries: entries}}))
	b.Check("name=Ida Marsh; dob=1960-01-02")
	hit := dossier.Subject{ID: b.Check("name=Ada Quillfeather; dob=1981-03-14").InquiryID}
	b.Check("name=Jo Penn; dob=1961-01-02")
	held := b.Dossier(hit).Case
	closing := queue.Change{Case: held.ID, Version: held.Version, Action: queue.Close, Outcome: answer.Cleared}
	st.Must(desk.ChangeCase(ctx, closing))(t)

	backend := st.Must(cluster.Open(ctx, st.Must(cluster.ParseAddress(address))(t), cluster.Options{}))(t)
	s := st.Must(store.Open(ctx, backend, store.Options{KeyFile: options.KeyFile}))(t)
	defer func() { st.OK(t, s.Close()) }()
	st.AwaitSettling(t, s)
	options.Replica = t.TempDir()
	sync := func() { st.Must(app.Sync(ctx, options, func(int, float64) {}))(t) }
	sync()
	events := func(on *app.Desk, action audit.Action) int {
		return len(st.Must(on.AuditTrail(ctx, audit.Query{Actions: []audit.Action{action}}))(t).Events)
	}

	later := &aged{Backend: backend, by: 6 * 366 * 24 * time.Hour}
	keeper := retention.Keeper{Store: s.On(later), Cluster: true}
	later.onSweep = func() { b.OK(keeper.TidyIfDue(ctx, 0)) }
	_, err := keeper.Tidy(ctx)
	b.Fails(err, retention.ErrLeap)
	b.Is("checks after a leap", events(desk, audit.Check), 3)
	b.Is("runs, with a second desk looking meanwhile", events(desk, audit.Retention), 1)

	b.OK(keeper.Settle(ctx, retention.Options{Today: time.Now().Add(later.by).Format(time.DateOnly)}))
	b.Is("removed", st.Must(keeper.Tidy(ctx))(t).Removed.Inquiries, 2)
	sync()
	replica := open(t, app.StoreOptions{Location: options.Replica, KeyFile: options.KeyFile})
	st.Must(replica.Tidy(ctx, retention.Options{}))(t)
	for _, on := range []*app.Desk{desk, replica} {
		b.Is("checks and case events", []int{events(on, audit.Check), events(on, audit.Case)}, "[1 1]")
		b.Is("the hit's case", st.Must(on.Dossier(ctx, hit))(t).Case.State, queue.Closed)
	}
}
