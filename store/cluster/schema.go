package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gocql/gocql"

	"namesake/store"
)

const (
	// A row's item is its expiry and then its sealed bytes. Loads never write the tombstone.
	itemColumns = "(bucket bigint, key blob, item blob, tombstone blob, PRIMARY KEY (bucket, key))"
	// A posting is a term and then a key. The empty cell lets one UPDATE write a list of them, and dates each.
	postingColumns = "(bucket bigint, posting blob, cell blob, PRIMARY KEY (bucket, posting))"
)

// Ciphertext and hashes do not compress. A read that has waited 50 ms asks another copy: left to its
// percentile, a quiet table would wait seconds for a node that has just died.
const tableOptions = "compression = {'enabled': false} AND speculative_retry = '50ms'"

var tables = [][2]string{
	{"records", itemColumns},
	{"postings", postingColumns},
	{"notes", itemColumns},
	{"note_postings", postingColumns},
	{"logs", "(log text, period bigint, cursor blob, body blob, pending boolean, PRIMARY KEY ((log, period), cursor))"},
	{"entry_ids", "(log text, id blob, recorded bigint, PRIMARY KEY ((log, id)))"},
	{"listings", "(listing text, member blob, PRIMARY KEY (listing, member))"},
	{"named_values", "(name text PRIMARY KEY, version bigint, body blob)"},
}

// prepare settles the local data centre, and checks that the tables are there or makes them.
func (d *dialler) prepare(ctx context.Context, options Options) error {
	session, err := d.dial(ctx, false)
	if err != nil {
		return err
	}
	defer session.Close()
	asking, cancel := context.WithTimeout(ctx, prompt.total)
	defer cancel()
	nearest, nodes, err := dataCentres(asking, session)
	if err != nil {
		return d.explain(err)
	}
	d.DataCentre = cmp.Or(d.DataCentre, nearest)
	if err := checkCopies(options.Copies, nodes); err != nil {
		return err
	}
	if nodes[d.DataCentre] == 0 {
		return unknownCentre(d.DataCentre, nodes)
	}
	present, err := texts(session.Query("SELECT table_name FROM system_schema.tables WHERE keyspace_name = ?", d.Keyspace).WithContext(asking))
	if err != nil {
		return d.explain(err)
	}
	missing := slices.DeleteFunc(slices.Clone(tables), func(table [2]string) bool { return slices.Contains(present, table[0]) })
	switch {
	case len(missing) == 0:
		return nil
	case !options.Create:
		return fmt.Errorf("%w at %s: check the keyspace, or make one with `namesake init`", store.ErrNoStore, d.Address)
	}
	return d.create(ctx, session, replication(options.Copies, nodes), missing)
}

func texts(q *gocql.Query) (all []string, _ error) {
	rows := q.Iter()
	for text := ""; rows.Scan(&text); {
		all = append(all, text)
	}
	return all, rows.Close()
}

// dataCentres returns the data centre of a host that answers, and the number of nodes in each.
func dataCentres(ctx context.Context, session *gocql.Session) (nearest string, nodes map[string]int, _ error) {
	// The queries may reach different hosts, so nodes are told apart by their IDs.
	centres := map[gocql.UUID]string{}
	for _, table := range []string{"local", "peers", "peers"} {
		rows := session.Query("SELECT host_id, data_center FROM system." + table).WithContext(ctx).Iter()
		var host gocql.UUID
		for centre := ""; rows.Scan(&host, &centre); {
			if centre != "" { // as it is for a node that is still joining
				centres[host], nearest = centre, cmp.Or(nearest, centre)
			}
		}
		if err := rows.Close(); err != nil {
			return "", nil, err
		}
	}
	nodes = map[string]int{}
	for _, centre := range centres {
		nodes[centre]++
	}
	return nearest, nodes, nil
}

func unknownCentre(name string, nodes map[string]int) error {
	return fmt.Errorf("the cluster has no data centre %q, only %s", name, strings.Join(slices.Sorted(maps.Keys(nodes)), ", "))
}

func checkCopies(copies, nodes map[string]int) error {
	for centre, count := range copies {
		if nodes[centre] == 0 {
			return unknownCentre(centre, nodes)
		}
		if count < 1 || count > nodes[centre] {
			return fmt.Errorf("%s cannot hold %d copies: it needs a node for each, and has %d", centre, count, nodes[centre])
		}
	}
	return nil
}

func replication(copies, nodes map[string]int) string {
	if len(copies) == 0 {
		copies = map[string]int{}
		for centre, count := range nodes {
			copies[centre] = min(3, count)
		}
	}
	parts := []string{"'class': 'NetworkTopologyStrategy'"}
	for centre, count := range copies {
		parts = append(parts, fmt.Sprintf("'%s': %d", strings.ReplaceAll(centre, "'", "''"), count))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func (d *dialler) create(ctx context.Context, session *gocql.Session, replication string, missing [][2]string) error {
	statements := []string{fmt.Sprintf(`CREATE KEYSPACE IF NOT EXISTS "%s" WITH replication = %s`, d.Keyspace, replication)}
	for _, table := range missing {
		statements = append(statements, fmt.Sprintf(`CREATE TABLE IF NOT EXISTS "%s".%s %s WITH %s`, d.Keyspace, table[0], table[1], tableOptions))
	}
	for _, statement := range statements {
		if err := session.Query(statement).WithContext(ctx).Exec(); err != nil {
			return errors.Join(errors.New("creating the keyspace failed"), err)
		}
	}
	return nil
}

// Copies returns the keyspace's number of copies in each data centre.
func (b *Backend) Copies(ctx context.Context) (map[string]int, error) {
	rows, err := column[map[string]string]("SELECT replication FROM system_schema.keyspaces WHERE keyspace_name = ?", b.Keyspace).all(ctx, b.connection, prompt)
	copies := map[string]int{}
	for _, row := range rows {
		for centre, text := range row {
			if count, err := strconv.Atoi(text); err == nil {
				copies[centre] = count
			}
		}
	}
	return copies, err
}
