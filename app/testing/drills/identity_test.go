//go:build drills

package drills

import (
	"crypto/x509"
	"errors"
	"strings"
	"testing"

	"github.com/gocql/gocql"

	"namesake/app"
	"namesake/store/cluster/clustertest"
	st "namesake/store/storetest"
)

// TestNodesWithNamesAndNoPasswords uses an authenticator that gocql does not know, and a node that the address lacks.
func TestNodesWithNamesAndNoPasswords(t *testing.T) {
	nodes, ca := clustertest.New(t, 2).Start(t), newAuthority(t)
	admin := st.Must(gocql.NewCluster(nodes.Network + ".1").CreateSession())(t)
	st.OK(t, admin.Query("INSERT INTO system_auth.roles (role, can_login, is_superuser) "+
		"VALUES ('desk', true, true)").Exec())
	st.OK(t, admin.Query("INSERT INTO system_auth.identity_to_role (identity, role) VALUES (?, 'desk')",
		deskIdentity("desk")).Exec())
	admin.Close()
	nodes.Stop(t)
	nodes.Start(t, "CLUSTER_SETTINGS="+ca.secureNodes(nodes, 2)+"\nauthenticator: {class_name: MutualTlsAuthenticator, "+
		"parameters: {validator_class_name: SpiffeCertificateValidator}}")
	address := "cassandra://" + nodeName(1) + "/drill?ca=" + ca.file("ca") + "&cert="
	expectRefusal(t, address+ca.issueToDesk("stranger"), "not authorized")
	desk := open(t, at(t, address+ca.issueToDesk("desk")))
	st.Must(desk.Put(t.Context(), bobs("a")))(t)
	st.Must(checkBob(t, desk))(t)

	// The listed node's new certificate is wrong, so only the other can serve the desk that knows of it.
	ca.issue("node1", &x509.Certificate{DNSNames: []string{"elsewhere.test"}})
	nodes.Stop(t)
	nodes.Start(t)
	await(t, "the desk answered through the other node", func() bool { _, err := checkBob(t, desk); return err == nil })

	ca.issue("node2", &x509.Certificate{DNSNames: []string{"elsewhere.test"}})
	nodes.Stop(t)
	nodes.Start(t)
	await(t, "the running desk named the certificate", func() bool {
		_, err := checkBob(t, desk)
		return err != nil && !errors.Is(err, app.ErrUnreachable) && strings.Contains(err.Error(), "elsewhere.test")
	})
}
