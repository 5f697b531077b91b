package alerts_test

import (
	"errors"
	"fmt"
	"testing"

	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/notice"
	"namesake/app/onfile/news"
	"namesake/app/people/alerts"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/risk"
	"namesake/store"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

func TestEachChangeLeavesOneNotice(t *testing.T) {
	s, ctx := memory.Store(), t.Context()
	raising := alerts.Raising{Key: []string{"one"}, Bank: "B", Name: "Ada", Warning: alerts.Warning{
		Code: risk.Deceased, Level: answer.Hold, Records: []record.Ref{{Source: "B", ID: "1"}},
	}}
	id := alerts.IDOf(s, raising.Key)
	raise := func() int { return st.Must(alerts.Raise(ctx, s, []alerts.Raising{raising, raising}))(t) }
	change := func(action queue.Action) {
		c := st.Must(queue.Get(ctx, s, id))(t)
		asked := queue.Change{Case: id, Version: c.Version, Action: action, Outcome: answer.Cleared}
		st.Must(queue.Apply(ctx, s, asked, func(*queue.Case) ([]*fraud.Finding, error) { return nil, nil }))(t)
	}
	st.Equal(t, "raised", raise(), 1)
	change(queue.Close)
	st.Equal(t, "raised once it is cleared", raise(), 0)
	change(queue.Reopen)
	change(queue.Take)
	change(queue.Release)
	st.Equal(t, "withdrawn", st.Must(alerts.Withdraw(ctx, s, []string{id, id}, "A slip."))(t), 1)
	st.Equal(t, "raised once it is withdrawn", raise(), 1)

	var kinds []notice.Kind
	for _, entry := range st.Collect(t, s.Entries(ctx, store.Notices, store.Cursor{})) {
		n := st.Must(notice.Of(&entry))(t)
		st.Equal(t, "bank and alert", n.Bank+n.Alert, "B"+id)
		kinds = append(kinds, n.Kind)
	}
	st.Equal(t, "notices", fmt.Sprint(kinds), "[alert_raised case_closed case_reopened alert_withdrawn alert_raised]")
}

func TestAWriteThatIsOvertakenAndThenCutShortStillWarns(t *testing.T) {
	const ada = "; record_id=1; name=Ada Quillfeather; dob=1981-03-14; tax_id=531-27-6408"
	s, ctx := memory.Store(), t.Context()
	watcher := alerts.Watcher{Store: s, Checker: check.New(s, nil), Queue: new(queue.Queue)}
	death := recordtest.Record("source=A; alert=deceased" + ada)
	st.Must(s.Put(ctx, []record.Record{*recordtest.Record("source=B" + ada)}, false))(t)

	killed := errors.New("killed")
	err := news.Around(ctx, s, "", []news.Item{{Ref: death.Ref(), Gained: []string{risk.Deceased}}}, func() error {
		st.OK(t, watcher.CatchUp(ctx))
		st.Must(s.Put(ctx, []record.Record{*death}, false))(t)
		return killed
	})
	st.Equal(t, "the write was cut short", errors.Is(err, killed), true)
	st.OK(t, watcher.CatchUp(ctx))
	st.Equal(t, "alerts", st.Must(alerts.List(ctx, s, watcher.Queue, alerts.Query{}))(t).Total, 1)
}
