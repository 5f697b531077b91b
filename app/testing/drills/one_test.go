package drills

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/zalando/go-keyring"

	"namesake/app"
	"namesake/app/logs/audit"
	"namesake/app/onfile/watchlists"
	"namesake/app/testing/desktest"
	"namesake/matching/watchlist"
	"namesake/store/cluster"
	"namesake/store/cluster/clustertest"
	st "namesake/store/storetest"
)

// dependsOnTheStore names the desk tests in which desks race, or that write large values or many kinds of them.
var dependsOnTheStore = regexp.MustCompile(
	`one_instant|from_two_desks|many_writers|overwrite|is_one_inquiry|several_parts|documents|from_decline`)

func TestOneNode(t *testing.T) {
	nodes := clustertest.New(t, 1).Start(t)
	var keyspaces atomic.Int64
	keyspace := func() string { return nodes.Address(1, fmt.Sprint("drill", keyspaces.Add(1))) }
	t.Run("two desks", func(t *testing.T) {
		desktest.Run(t, func(t *testing.T) (*app.Desk, *app.Desk) {
			if testing.Short() && !dependsOnTheStore.MatchString(t.Name()) {
				t.Skip("it has run on the other kinds of store")
			}
			t.Parallel()
			options := at(t, keyspace())
			return open(t, options), open(t, options)
		})
	})
	t.Run("stores agree", func(t *testing.T) { storesAgree(t, keyspace(), 2000) })
	t.Run("the search is complete", func(t *testing.T) { searchIsCompleteOnACluster(t, keyspace()) })
	t.Run("change feed", func(t *testing.T) { feedNamesPeople(t, open(t, at(t, keyspace()))) })
	t.Run("review on a replica", func(t *testing.T) { reviewOnAReplica(t, keyspace()) })
	if testing.Short() {
		return
	}
	t.Run("people on a replica", func(t *testing.T) { peopleOnAReplica(t, keyspace()) })
	t.Run("retention", func(t *testing.T) { retentionOnACluster(t, keyspace()) })
	t.Run("outage", func(t *testing.T) { replicaStandsIn(t, nodes, keyspace()) })
	t.Run("password and TLS", func(t *testing.T) { passwordAndTLS(t, nodes) })
}

func replicaStandsIn(t *testing.T, nodes *clustertest.Nodes, address string) {
	options := at(t, address)
	plain := open(t, options)
	options.Replica = t.TempDir()
	desk := st.Must(app.Open(t.Context(), options))(t)
	status := func() app.Status { return st.Must(desk.Status(t.Context()))(t) }
	await(t, "the first copy ended", func() bool { return !status().Replica.Synced.IsZero() })
	st.Must(plain.Put(t.Context(), bobs("a")))(t)
	await(t, "the replica had a new record", func() bool { return status().Records == 1 })
	st.Equal(t, "caveats from the cluster", st.Must(checkBob(t, desk))(t).Caveats, []string{})

	nodes.Stop(t)
	_, err := checkBob(t, plain)
	st.Equal(t, "a desk with no replica fails", errors.Is(err, app.ErrUnreachable), true)
	for range 2 { // the second time from a cold start
		caveat := st.Must(checkBob(t, desk))(t).Caveats[0]
		if !strings.Contains(caveat, "from a replica that synced") || !strings.Contains(caveat, "cannot be reached") {
			t.Errorf("the answer says %q", caveat)
		}
		_, err = desk.Put(t.Context(), bobs("b"))
		st.Equal(t, "a load is refused", errors.Is(err, app.ErrReplica), true)
		entry := watchlist.Entry{ID: "1", Names: []watchlist.Name{{Text: "Ivo Brandt"}}}
		list := watchlists.Edition{Name: "Own", Date: "2021-07-23", Entries: []watchlist.Entry{entry}}
		st.Equal(t, "and so is a first watchlist",
			errors.Is(desk.PutWatchlists(t.Context(), []watchlists.Edition{list}), app.ErrReplica), true)
		st.OK(t, desk.Close())
		desk = st.Must(app.Open(t.Context(), options))(t)
	}
	defer func() { st.OK(t, desk.Close()) }()
	st.Equal(t, "kind, and checks waiting", []any{status().Kind, status().Replica.Unsent}, []any{"replica", 2})

	nodes.Start(t)
	await(t, "the desk was back on the cluster", func() bool { return status().Kind == app.ClusterStore })
	await(t, "the other desk answered", func() bool { _, err := checkBob(t, plain); return err == nil })
	st.Equal(t, "checks waiting", status().Replica.Unsent, 0)
	trail := st.Must(plain.AuditTrail(t.Context(), audit.Query{Actions: []audit.Action{audit.Check}}))(t)
	st.Equal(t, "checks on the cluster", len(trail.Events), 4)
}

func passwordAndTLS(t *testing.T, nodes *clustertest.Nodes) {
	keyring.MockInit() // a test must not write to the keyring of whoever runs it
	t.Setenv(cluster.PasswordVariable, "")
	ca := newAuthority(t)
	nodes.Stop(t)
	nodes.Start(t, "CLUSTER_SETTINGS=authenticator: PasswordAuthenticator\n"+ca.secureNodes(nodes, 1))
	trusting, own := "/secure?ca="+ca.file("ca"), "&cert="+ca.issueToDesk("desk")
	withUser := "cassandra://cassandra@" + nodeName(1)
	secure := withUser + trusting + own
	expectRefusal(t, secure, "no password")
	st.OK(t, app.SavePassword(secure, "cassandra"))
	options := at(t, secure)
	var desk *app.Desk
	await(t, "the first user existed", func() bool { desk, _ = app.Open(t.Context(), options); return desk != nil })
	st.Must(desk.Put(t.Context(), bobs("a")))(t)
	st.OK(t, desk.Close())

	t.Setenv(cluster.PasswordVariable, "cassandra")
	options.Location = "cassandra://cassandra@" + nodes.Network + ".1" + trusting + own // as other nodes are known
	st.Must(checkBob(t, open(t, options)))(t)

	expectRefusal(t, secure+"&server_name=other.example", `is for "node1.bank.test", not for other.example`)
	expectRefusal(t, "cassandra://cassandra@alias.bank.test"+trusting+own, "not for alias.bank.test")
	expectRefusal(t, withUser+"/secure?tls=true"+own, "unknown authority")
	expectRefusal(t, withUser+trusting, "wants a client certificate")
	expectRefusal(t, withUser+trusting+"&cert="+newAuthority(t).issueToDesk("stranger"), "certificate of CN=stranger")
	expectRefusal(t, withUser+trusting+"&cert="+ca.file("ca"), "cannot be used")
	t.Setenv(cluster.PasswordVariable, "wrong")
	expectRefusal(t, secure, "incorrect")
}
