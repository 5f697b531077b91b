package drills

import (
	"testing"

	"namesake/app"
	"namesake/app/testing/desktest"
	st "namesake/store/storetest"
)

func peopleOnAReplica(t *testing.T, address string) {
	const ada = "; name=Ada Quillfeather; dob=1981-03-14; tax_id=531-27-6408"
	options := at(t, address)
	cluster := open(t, options)
	online := &desktest.Bench{T: t, Desk: cluster, Other: cluster}
	online.Load("a" + ada)
	online.Is("on the cluster", online.Everyone(), "P1:a")
	online.Load("b"+ada, "c; name=Hugo Wren; dob=1950-01-09")

	options.Replica = t.TempDir()
	onReplica := func() string {
		st.Must(app.Sync(t.Context(), options, func(int, float64) {}))(t)
		replica := st.Must(app.Open(t.Context(), app.StoreOptions{Location: options.Replica, KeyFile: options.KeyFile}))(t)
		defer func() { st.OK(t, replica.Close()) }()
		return (&desktest.Bench{T: t, Desk: replica, Other: replica}).Everyone()
	}
	online.Is("a replica gives out no ID", onReplica(), "P1:a+b :c")
	online.Is("on the cluster", online.Everyone(), "P1:a+b P2:c")
	online.Is("and then has the cluster's", onReplica(), "P1:a+b P2:c")
}
