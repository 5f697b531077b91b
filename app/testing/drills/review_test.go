package drills

import (
	"testing"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/testing/desktest"
	"namesake/matching/answer"
	"namesake/matching/risk"
	st "namesake/store/storetest"
)

func reviewOnAReplica(t *testing.T, address string) {
	const ada = "name=Ada Quillfeather; dob=1981-03-14; tax_id=531-27-6408"
	options := at(t, address)
	cluster := open(t, options)
	online := &desktest.Bench{T: t, Desk: cluster, Other: cluster}
	online.Load("1; " + ada + "; alert=fraud_alert")
	applied := online.CheckAll(check.Options{},
		desktest.Applicant(ada, "A", ""), desktest.Applicant(ada, "B", ""), desktest.Applicant(ada, "C", ""))
	online.Decide(dossier.Subject{ID: applied[0].InquiryID}, answer.RuledDifferent, desktest.Ref("1"))
	options.Replica = t.TempDir()
	sync := func() { st.Must(app.Sync(t.Context(), options, func(int, float64) {}))(t) }
	sync()

	replica := st.Must(app.Open(t.Context(), app.StoreOptions{Location: options.Replica, KeyFile: options.KeyFile}))(t)
	offline := &desktest.Bench{T: t, Desk: replica, Other: replica}
	checked := offline.Check(ada)
	offline.Is("the decision and the velocity",
		[]any{desktest.People(checked), desktest.Level(checked, risk.Velocity)}, "[different:1 high]")
	offline.Says(checked.Caveats, "recent applications may be missing")
	bo := offline.Check("name=Bo Reed; dob=1970-05-06")
	st.Must(replica.Refer(offline.As("olga", "First"), bo.InquiryID, "Offline."))(t)
	page := offline.Queue(queue.Query{})
	offline.Is("cases, and whether read-only", []any{page.Total, page.ReadOnly}, "[5 true]")
	take := queue.Change{Case: page.Cases[0].ID, Version: page.Cases[0].Version, Action: queue.Take}
	_, err := replica.ChangeCase(t.Context(), take)
	offline.Fails(err, app.ErrReplica)
	st.OK(t, replica.Close())

	sync()
	sync()
	online.Is("cases and referrals on the cluster",
		[]int{online.Queue(queue.Query{}).Total, online.Queue(queue.Query{Referred: true}).Total}, "[5 1]")
	online.Is("applications", len(online.Dossier(dossier.Subject{ID: checked.InquiryID}).Applications), 4)
}
