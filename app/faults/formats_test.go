package faults

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gocql/gocql"

	"namesake/app"
	"namesake/app/queue"
	"namesake/store"
	"namesake/store/cluster/clustertest"
	st "namesake/store/storetest"
)

var writeFixtures = flag.Bool("write-fixtures", false, "write the current format's fixtures anew, which is for a format that is not yet released")

var tamsin = []string{"match", "--name", "Tamsin Orlavik", "--dob", "1984-03-09", "--tax-id", "607253391", "--as-of", "2027-01-01"}

// fill gives a store one of everything. The fixtures hold its work, so checkFilled can ask for no more.
func (s site) fill() {
	s.run("load", "bank.csv")
	s.run("delete", "--source", "bank", "R3")
	s.write("barred.csv", "record_id,name,dob,category\nW1,Annie Wray,1970,Fraud ring\n")
	s.run("load", "--watchlist", "barred.csv")
	s.write("ours.toml", strings.Replace(s.run("rules", "show", "evidence").stdout, `"evidence"`, `"ours"`, 1))
	s.run("rules", "use", "ours.toml")
	s.run(tamsin...)
	inquiry := s.run(bob...).findsBob()
	s.run("refer", inquiry, "--note", "In a hurry.")
	s.run("decide", "same", inquiry, "bank/R1", "--note", "Passport.")
}

// checkFilled asks nothing that depends on the day on which it runs.
func (s site) checkFilled() {
	s.holds(2)
	referred := decode[queue.Case](s.run("cases", "--referred", "--json"))
	s.run("show", referred.ID).prints("Bob Quillfeather", "Robert Quillfeather", "In a hurry.", "Passport.")
	s.run("audit", "--action", "check").prints("Tamsin Orlavik", "Bob Quillfeather")
	again := s.run(bob...)
	again.findsBob()
	again.prints("ecided by")
	s.run(tamsin...).prints("Match", "bank/R2", "under the ours rules")
	s.run("match", "--name", "Annie Wray").prints("Own list/W1", "Fraud ring")
	s.run("load", "bank.csv").prints("Left out 1 deleted record")
	s.writeCrowd(10)
	s.run("load", "crowd.csv")
	s.holds(12)
}

// holds allows stale keys, which a deletion leaves on a cluster.
func (s site) holds(records int) {
	found := decode[app.Verification](s.try("verify", "--json"))
	st.Equal(s, "records, unreadable records and missing keys", []int{found.Records, found.Unreadable, found.MissingKeys}, []int{records, 0, 0})
}

// fixtures lists a kind's fixture for every format that there has been.
func fixtures(pattern string) (paths []string) {
	for format := 1; format <= store.Format; format++ {
		paths = append(paths, filepath.Join("testdata", fmt.Sprintf(pattern, format)))
	}
	return paths
}

func TestEveryLocalFormatOpens(t *testing.T) {
	folders := fixtures("local-%d")
	if current := folders[store.Format-1]; *writeFixtures {
		s := newSite(t)
		s.fill()
		st.OK(t, os.RemoveAll(current))
		st.OK(t, os.CopyFS(current, os.DirFS(s.store)))
	}
	for _, folder := range folders {
		s := newSite(t)
		st.OK(t, os.CopyFS(s.store, os.DirFS(folder)))
		s.checkFilled()
	}
}

func everyClusterFormatOpens(t *testing.T, nodes *clustertest.Nodes) {
	config := gocql.NewCluster(nodes.Network + ".1")
	config.Timeout, config.ConnectTimeout = patience, patience
	session := st.Must(config.CreateSession())(t)
	defer session.Close()
	files := fixtures("cluster-%d.cql")
	if *writeFixtures {
		s := newSite(t).at(nodes.Address(1, "written"))
		s.run("init")
		s.fill()
		statements := strings.ReplaceAll(dump(t, session, "written"), " written", fmt.Sprint(" format", store.Format))
		st.OK(t, os.WriteFile(files[store.Format-1], []byte(statements), 0o600))
	}
	for i, file := range files {
		for statement := range strings.Lines(string(st.Must(os.ReadFile(file))(t))) {
			st.OK(t, session.Query(statement).Exec())
		}
		newSite(t).at(nodes.Address(1, fmt.Sprint("format", i+1))).checkFilled()
	}
}

// expiring names the column that has a time to live in some of a table's rows.
var expiring = map[string]string{"records": "item", "notes": "item", "postings": "cell", "note_postings": "cell"}

// dump returns the statements that make a keyspace again, one a line. It leaves out the rows that expire,
// as a later release would find them gone.
func dump(t *testing.T, session *gocql.Session, keyspace string) string {
	var statements strings.Builder
	for _, part := range st.Must(session.Query("DESCRIBE KEYSPACE " + keyspace).Iter().SliceMap())(t) {
		// A table's options are no part of the format.
		create := strings.Join(strings.Fields(fmt.Sprint(part["create_statement"])), " ")
		if part["type"] != "table" {
			fmt.Fprintln(&statements, create)
			continue
		}
		create, _, _ = strings.Cut(create, " WITH ")
		fmt.Fprintln(&statements, create+";")
		name := fmt.Sprint(part["name"])
		table, lives := keyspace+"."+name, []map[string]any(nil)
		if column, found := expiring[name]; found {
			lives = st.Must(session.Query("SELECT TTL(" + column + ") AS life FROM " + table).Iter().SliceMap())(t)
		}
		for i, row := range st.Must(session.Query("SELECT JSON * FROM " + table).Iter().SliceMap())(t) {
			if lives == nil || lives[i]["life"] == 0 {
				fmt.Fprintf(&statements, "INSERT INTO %s JSON $$%s$$;\n", table, row["[json]"])
			}
		}
	}
	return statements.String()
}
