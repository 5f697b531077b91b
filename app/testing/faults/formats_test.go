package faults

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gocql/gocql"

	"namesake/app/casework/queue"
	"namesake/app/onfile"
	"namesake/app/rights/calendar"
	"namesake/app/rights/dispute"
	"namesake/app/testing/desktest"
	"namesake/matching/answer"
	"namesake/matching/risk"
	"namesake/store"
	"namesake/store/cluster/clustertest"
	st "namesake/store/storetest"
)

var writeFixtures = flag.Bool("write-fixtures", false,
	"write the current format's fixtures anew, which is for a format that is not yet released")

var tamsin = []string{
	"match", "--name", "Tamsin Orlavik", "--dob", "1984-03-09", "--tax-id", "607253391", "--as-of", "2027-01-01",
}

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

	s.write("other.csv", `record_id,name,dob,phone
S1,Marisol Vantongeren,1975-08-21,509-555-0166
S2,Mari Oakhollow,1975-08-12,360-555-0121
S3,Desmond Achterberg,1990-02-17,541-555-0188
`)
	s.run("load", "other.csv")
	s.run("decide", "same", "other/S1", "other/S2", "--note", "Married.")
	s.run("dispute", "other/S3", "--note", "Never his.")
	// An open dispute would delete its record a month after the fixture was written.
	disputeID := decode[dispute.Dispute](s.run("disputes", "--json")).ID
	s.run("disputes", "verify", disputeID)
	s.run("disputes", "statement", disputeID, "--text", "It was never mine.")
	// A name alone has none of the usual keys, and is remembered in a way of its own.
	listed := decode[answer.Answer](s.run("match", "--json", "--name", "Anne Wray", "--bank", "First"))
	s.run("decide", "different", listed.InquiryID, "--watchlist-entry", "Own list/W1", "--note", "Too young.")
	s.applyAtThreeBanks()
}

var lena = []string{"match", "--json", "--name", "Lena Strathmoor", "--dob", "1988-06-02", "--phone", "775-555-0132"}

func (s site) applyAtThreeBanks() {
	for _, bank := range []string{"First", "Second", "Third"} {
		s.run(append(lena, "--bank", bank, "--applied-at", "2025-03-01T09:00:00Z")...)
	}
}

// checkVelocity asks about a fourth bank, and leaves no application.
func (s site) checkVelocity(want answer.Risk) {
	s.Helper()
	fourth := s.run(append(lena, "--bank", "Fourth", "--applied-at", "2025-03-01T15:00:00Z", "--practice")...)
	st.Equal(s, "velocity at a fourth bank", desktest.Level(new(decode[answer.Answer](fourth)), risk.Velocity), want)
}

// checkRemembered asks for what is found through notes.
func (s site) checkRemembered() {
	s.checkVelocity(answer.High)
	married := decode[answer.Answer](s.run("match", "--json", "--name", "Marisol Vantongeren", "--dob", "1975-08-21"))
	st.Equal(s, "the records that were ruled one person's", desktest.People(&married), "match:S1+S2")
	s.run("match", "--name", "Desmond Achterberg", "--dob", "1990-02-17").prints("disputed")
	listed := decode[answer.Answer](s.run("match", "--json", "--name", "Anne Wray", "--bank", "First"))
	s.run("show", listed.InquiryID).prints("Too young.")
	s.try("decide", "different", listed.InquiryID, "--watchlist-entry", "Own list/W1").refuses("--override")
}

// checkFilled asks nothing that depends on the day on which it runs.
func (s site) checkFilled() {
	s.holds(5)
	s.checkRemembered()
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
	s.holds(15)
	s.run("audit", "verify").prints("The audit trail is intact.")
}

// holds allows stale keys, which a deletion leaves on a cluster.
func (s site) holds(records int) {
	found := decode[onfile.Verification](s.try("verify", "--json"))
	st.Equal(s, "records, unreadable records and missing keys",
		[]int{found.Records, found.Unreadable, found.MissingKeys}, []int{records, 0, 0})
}

// keepNotesForever lifts the expiry from the applications in a store that is to be a fixture.
// It leaves their sealed bytes and their keys as the program wrote them.
func (s site) keepNotesForever() {
	backend := s.backend()
	opened := st.Must(store.Open(s.Context(), backend, store.Options{KeyFile: s.path("key")}))(s)
	notes := slices.Concat(st.Collect(s, backend.Scan(s.Context(), store.Notes))...)
	for i := range notes {
		notes[i].Terms, notes[i].Expires = st.Must(opened.TermsOf(store.Notes, notes[i]))(s), 0
	}
	st.Must(backend.Commit(s.Context(), store.Batch{Notes: notes}))(s)
	st.OK(s, opened.Close())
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
		s.keepNotesForever()
		st.OK(t, os.RemoveAll(current))
		st.OK(t, os.CopyFS(current, os.DirFS(s.store)))
	}
	for _, folder := range folders {
		s := newSite(t)
		st.OK(t, os.CopyFS(s.store, os.DirFS(folder)))
		s.checkFilled()
	}
}

func TestAnEarlierDisputeBecomesACaseWhoseClockStartsToday(t *testing.T) {
	s := newSite(t)
	st.OK(t, os.CopyFS(s.store, os.DirFS(filepath.Join("testdata", "local-1"))))
	adopted, today := decode[dispute.Dispute](s.run("disputes", "--json")), calendar.Today()
	st.Equal(t, "the case", fmt.Sprint(adopted.Record, " ", adopted.State), "other/S3 open")
	st.Equal(t, "its days", []calendar.Day{adopted.Received, adopted.Due}, []calendar.Day{today, today.Add(29)})
	st.Equal(t, "what the bank may read of the investigator's note", adopted.Reason, "")
	st.Equal(t, "the only case", decode[dispute.Dispute](s.run("disputes", "--json")).ID, adopted.ID)
	s.run("match", "--name", "Desmond Achterberg", "--dob", "1990-02-17").prints("disputed")
	s.run("undo", adopted.ID)
	st.Equal(t, "once undone", decode[dispute.Dispute](s.run("disputes", "--json")).State, dispute.Withdrawn)
}

func everyClusterFormatOpens(t *testing.T, nodes *clustertest.Nodes) {
	session := connectTo(t, nodes)
	files := fixtures("cluster-%d.cql")
	if *writeFixtures {
		s := newSite(t).at(nodes.Address(1, "written"))
		s.run("init")
		s.fill()
		s.keepNotesForever()
		statements := strings.ReplaceAll(dump(t, session, "written"), " written", fmt.Sprint(" format", store.Format))
		st.OK(t, os.WriteFile(files[store.Format-1], []byte(statements), 0o600))
	}
	for i, file := range files {
		keyspace := fmt.Sprint("format", i+1)
		restore(t, session, file, keyspace, keyspace)
		newSite(t).at(nodes.Address(1, keyspace)).checkFilled()
	}
}

func connectTo(t *testing.T, nodes *clustertest.Nodes) *gocql.Session {
	config := gocql.NewCluster(nodes.Network + ".1")
	config.Timeout, config.ConnectTimeout = timeout, timeout
	session := st.Must(config.CreateSession())(t)
	t.Cleanup(session.Close)
	return session
}

// restore makes a keyspace from a dump of another.
func restore(t *testing.T, session *gocql.Session, file, dumped, keyspace string) {
	for statement := range strings.Lines(string(st.Must(os.ReadFile(file))(t))) {
		st.OK(t, session.Query(strings.Replace(statement, " "+dumped, " "+keyspace, 1)).Exec())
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
