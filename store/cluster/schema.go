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
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
)

const (
	// A row's item is its expiry and then its sealed bytes. Loads never write the tombstone.
	itemColumns = "(bucket bigint, key blob, item blob, tombstone blob, PRIMARY KEY (bucket, key))"
	// A posting is a term and then a key. The empty cell lets one UPDATE write a list of them, and dates each.
	postingColumns = "(bucket bigint, posting blob, cell blob, PRIMARY KEY (bucket, posting))"
)

// spareCopyAfter is how long a node waits for one copy before it asks another. Left to its percentile, a quiet
// table would wait seconds for a node that has just paused. Each of a check's dozen rounds may wait this long.
const spareCopyAfter = "10ms"

// Ciphertext and hashes do not compress.
const (
	spareCopyOptions = "speculative_retry = '" + spareCopyAfter + "'" +
		" AND additional_write_policy = '" + spareCopyAfter + "'"
	tableOptions = "compression = {'enabled': false} AND " + spareCopyOptions
)

// firstSpareCopyAfter is what release 0.1.0 set. Any other setting is the operator's, and is left alone.
const firstSpareCopyAfter = "50ms"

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

// prepare settles the local data center, and checks that the tables are there or makes them.
func (d *dialer) prepare(ctx context.Context, options Options) error {
	found, err := firstToAnswer(ctx, d, d.survey)
	if err != nil {
		return err
	}
	defer found.close()
	d.DataCenter = cmp.Or(d.DataCenter, found.nodes[0].dataCentre)
	d.headStart = min(max(leastHeadStart, 2*found.took), connectTimeout/2)
	nodes := map[string]int{}
	for i, node := range found.nodes {
		nodes[node.dataCentre]++
		if i == 0 || node.dataCentre == d.DataCenter && node.address.IsValid() {
			d.known = append(d.known, node.address)
		}
	}
	if err := checkCopies(options.Copies, nodes); err != nil {
		return err
	}
	if nodes[d.DataCenter] == 0 {
		return unknownCentre(d.DataCenter, nodes)
	}
	missing := slices.DeleteFunc(slices.Clone(tables), func(table [2]string) bool { return found.tables[table[0]] != "" })
	switch {
	case len(missing) > 0 && !options.Create:
		return fmt.Errorf("%w at %s: check the keyspace, or make one with `namesake init`", store.ErrNoStore, d.Address)
	case len(missing) > 0:
		return d.create(ctx, found.Session, replication(options.Copies, nodes), missing)
	case options.Upgrade:
		return d.upgrade(ctx, found)
	}
	return nil
}

// upgrade gives the tables of an earlier release today's options.
func (d *dialer) upgrade(ctx context.Context, found *survey) error {
	for _, table := range tables {
		if found.tables[table[0]] != firstSpareCopyAfter {
			continue
		}
		statement := fmt.Sprintf(`ALTER TABLE "%s".%s WITH %s`, d.Keyspace, table[0], spareCopyOptions)
		if err := found.Query(statement).WithContext(ctx).Exec(); err != nil {
			return fmt.Errorf("updating the options of table %s failed: %w", table[0], err)
		}
	}
	return nil
}

func unknownCentre(name string, nodes map[string]int) error {
	known := strings.Join(slices.Sorted(maps.Keys(nodes)), ", ")
	return fmt.Errorf("the cluster has no data center %q, only %s", name, known)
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

func (d *dialer) create(ctx context.Context, session *gocql.Session, replication string, missing [][2]string) error {
	const createKeyspace = `CREATE KEYSPACE IF NOT EXISTS "%s" WITH replication = %s`
	const createTable = `CREATE TABLE IF NOT EXISTS "%s".%s %s WITH %s`
	statements := []string{fmt.Sprintf(createKeyspace, d.Keyspace, replication)}
	for _, table := range missing {
		statements = append(statements, fmt.Sprintf(createTable, d.Keyspace, table[0], table[1], tableOptions))
	}
	for _, statement := range statements {
		if err := session.Query(statement).WithContext(ctx).Exec(); err != nil {
			return errors.Join(errors.New("creating the keyspace failed"), err)
		}
	}
	return awaitSchema(ctx, session)
}

// awaitSchema gives the other nodes a little while to report the schema that this one has. A paused one never will.
func awaitSchema(ctx context.Context, session *gocql.Session) error {
	for began := time.Now(); time.Since(began) < 3*time.Second; time.Sleep(50 * time.Millisecond) {
		versions := map[gocql.UUID]bool{}
		for _, table := range []string{"local", "peers"} {
			rows := session.Query("SELECT schema_version FROM system." + table).WithContext(ctx).Iter()
			for version := (gocql.UUID{}); rows.Scan(&version); {
				versions[version] = true
			}
			if err := rows.Close(); err != nil {
				return err
			}
		}
		if len(versions) == 1 {
			break
		}
	}
	return nil
}

// Copies returns the keyspace's number of copies in each data center.
func (b *Backend) Copies(ctx context.Context) (map[string]int, error) {
	const statement = "SELECT replication FROM system_schema.keyspaces WHERE keyspace_name = ?"
	rows, err := column[map[string]string](statement, b.Keyspace).all(ctx, b.connection, prompt)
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
