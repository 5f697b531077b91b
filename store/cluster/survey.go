package cluster

import (
	"cmp"
	"context"
	"net/netip"
	"time"
)

// survey is what one node says of its cluster.
type survey struct {
	*session
	// nodes starts with the one that was asked.
	nodes []surveyedNode
	// tables has the speculative_retry of each table in the keyspace.
	tables map[string]string
	took   time.Duration
}

type surveyedNode struct {
	address    netip.AddrPort
	dataCentre string
}

func (d *dialer) survey(ctx context.Context, through contact) (*survey, error) {
	began := time.Now()
	session, err := d.openSession(ctx, through, nil)
	if err != nil {
		return nil, err
	}
	s := &survey{session: session, nodes: []surveyedNode{{address: through.address}}, tables: map[string]string{}}
	err = session.Query("SELECT data_center FROM system.local").WithContext(ctx).Scan(&s.nodes[0].dataCentre)

	peers := session.Query("SELECT rpc_address, data_center FROM system.peers").WithContext(ctx).Iter()
	for peer, centre := "", ""; peers.Scan(&peer, &centre); {
		if ip, _ := netip.ParseAddr(peer); centre != "" { // a node that is still joining has none
			s.nodes = append(s.nodes, surveyedNode{netip.AddrPortFrom(ip, through.address.Port()), centre})
		}
	}
	const selectTables = "SELECT table_name, speculative_retry FROM system_schema.tables WHERE keyspace_name = ?"
	present := session.Query(selectTables, d.Keyspace).WithContext(ctx).Iter()
	for table, retry := "", ""; present.Scan(&table, &retry); {
		s.tables[table] = retry
	}
	if err := cmp.Or(err, peers.Close(), present.Close()); err != nil {
		session.close()
		return nil, err
	}
	s.took = time.Since(began)
	return s, nil
}
