package faults

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/serve/remote"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/store/cluster/clustertest"
	st "namesake/store/storetest"
)

var (
	kills = flag.Int("kills", 3, "how many times to kill each of load, sync, serve and secret rotate")
	seed  = flag.Uint64("seed", 1, "chooses the moments of the kills")
	crowd = flag.Int("records", 6000, "how many records are in the file that is loaded")
)

const (
	// A store takes this many kills, of which the first may find it being made.
	killsPerStore = 3
)

// killer ends commands with SIGKILL, each at a random share of the time that it is expected to take.
type killer struct {
	random *rand.Rand
	// expected follows the machine's speed: it grows after a kill, and shrinks when a command ends first.
	expected time.Duration
}

func newKiller() *killer {
	return &killer{random: rand.New(rand.NewPCG(*seed, 1)), expected: 100 * time.Millisecond}
}

// kill reports whether the command, which has been started, was still running.
func (k *killer) kill(command *exec.Cmd) bool {
	moment := time.AfterFunc(time.Duration(k.random.Int64N(int64(k.expected))), func() { _ = command.Process.Kill() })
	defer moment.Stop()
	_ = command.Wait() // The state says more.
	return !command.ProcessState.Exited()
}

// interrupt runs a command until it is killed, and returns 1, or until it ends first, and returns 0.
func (k *killer) interrupt(s site, args ...string) (killed int) {
	command := s.command(args...)
	st.OK(s, command.Start())
	if k.kill(command) {
		k.expected += k.expected / 10
		return 1
	}
	st.Equal(s, "the status of a command that was left alone", command.ProcessState.ExitCode(), 0)
	k.expected -= k.expected / 3
	return 0
}

// pace sets the expected time from a whole run.
func (k *killer) pace(s site, args ...string) {
	began := time.Now()
	s.run(args...)
	k.expected = time.Since(began)
}

// verifiedIfMade allows for a kill that came before there was a store.
func (s site) verifiedIfMade() {
	s.Helper()
	if o := s.try("verify"); o.status != 0 && !o.failedWith("there is no store") {
		s.Fatal(o)
	}
}

func TestAKilledLoadIsFinishedByTheNext(t *testing.T) {
	s, k := newSite(t), newKiller()
	s.writeCrowd(*crowd)
	k.pace(s, "load", "crowd.csv")
	for round, killed := 0, 0; killed < *kills; round++ {
		s, earlier := s.at(s.path(fmt.Sprint("store", round/killsPerStore))), round%killsPerStore
		load := []string{"load", "crowd.csv", "--source", fmt.Sprint("bank", earlier), "--new-source"}
		killed += k.interrupt(s, load...)
		if earlier == 0 {
			s.verifiedIfMade()
			if o := s.try("status", "--json"); o.status == 0 && decode[app.Status](o).Records < *crowd {
				s.try(bob...).isNeverPlainNoFile()
			}
		} else {
			s.verified()
		}
		s.run(load...)
		st.Equal(t, "records, with those of earlier loads", s.verified(), (earlier+1)**crowd)
	}
}

func TestOnACluster(t *testing.T) {
	nodes := clustertest.New(t, 1).Start(t)
	t.Run("every format opens", func(t *testing.T) { everyClusterFormatOpens(t, nodes) })
	t.Run("an upgrade survives kills, and desks at once", func(t *testing.T) { clusterUpgradedThroughKills(t, nodes) })
	t.Run("a replica is upgraded with its outbox", func(t *testing.T) { replicaUpgradedWithItsOutbox(t, nodes) })
	if testing.Short() {
		return
	}
	t.Run("a repair converts what came late", func(t *testing.T) { repairConvertsLeftovers(t, nodes) })
	t.Run("a rotation reaches a replica and its outbox", func(t *testing.T) {
		rotatedWithAWaitingOutbox(newSite(t).at(nodes.Address(1, "rotated")))
	})
	t.Run("two desks re-key at once", func(t *testing.T) {
		rekeyedByTwoDesksAtOnce(newSite(t).at(nodes.Address(1, "rekeyed")))
	})
	t.Run("a replica is re-keyed with its outbox", func(t *testing.T) {
		rekeyedWithAWaitingOutbox(newSite(t).at(nodes.Address(1, "outbox")))
	})
	t.Run("replicas that each saw one application", func(t *testing.T) {
		burstAcrossReplicas(newSite(t).at(nodes.Address(1, "burst")))
	})
	t.Run("a killed service leaves no change without its event", func(t *testing.T) {
		s := newSite(t).at(nodes.Address(1, "audited"))
		s.run("init")
		killAmidChanges(s)
	})
	t.Run("a killed sync is finished by the next", func(t *testing.T) {
		killSync(newSite(t).at(nodes.Address(1, "synced")))
	})
}

// killSync kills first copies, and syncs that have both changes to fetch and a check to send.
func killSync(cluster site) {
	const changed = 20
	cluster.writeCrowd(*crowd / 2)
	cluster.run("init")
	cluster.run("load", "bank.csv", "crowd.csv")
	cluster.writeCrowd(changed)
	records, k, sync := 3+*crowd/2, newKiller(), []string{"sync", "--from", cluster.store}
	k.pace(cluster.at(cluster.path("replica")), sync...)
	for round, killed := 0, 0; killed < *kills; round++ {
		replica, inquiry := cluster.at(cluster.path(fmt.Sprint("replica", round/killsPerStore))), ""
		if round%killsPerStore == 0 {
			killed += k.interrupt(replica, sync...)
			replica.verifiedIfMade()
			if o := replica.try(bob...); o.status != 1 {
				o.findsBob() // Half a copy must not answer "no file".
			}
		} else {
			inquiry = replica.run(bob...).findsBob()
			cluster.run("load", "crowd.csv", "--source", fmt.Sprint("bank", round), "--new-source")
			records += changed
			killed += k.interrupt(replica, sync...)
			replica.verified()
		}
		replica.run(sync...)
		st.Equal(cluster, "the replica's records", replica.verified(), records)
		if inquiry != "" {
			cluster.run("show", inquiry).prints("Bob Quillfeather")
		}
	}
}

// serve returns once the service is listening.
func (s site) serve(token string) (*exec.Cmd, *app.Desk) {
	command := s.command("serve", "--json", "--listen", "127.0.0.1:0", "--rate", "1000000")
	said := st.Must(command.StdoutPipe())(s)
	st.OK(s, command.Start())
	var listening struct{ URL string }
	st.OK(s, json.NewDecoder(said).Decode(&listening))
	return command, st.Must(remote.Open(listening.URL, token))(s)
}

// traffic is what a service acknowledged before it was killed.
type traffic struct {
	records []record.Ref
	// inquiries holds the ID that each idempotency key was answered with, or nothing for the check in flight.
	inquiries map[string]string
}

func (s site) check(desk *app.Desk, key string) (inquiry string, _ error) {
	applicant := record.Applicant{Identity: recordtest.Record("name=Tamsin Orlavik; dob=1984-03-09").Identity}
	answers, err := desk.Check(s.Context(), []record.Applicant{applicant}, check.Options{Keys: []string{key}})
	if err != nil {
		return "", err
	}
	return answers[0].InquiryID, nil
}

// busy loads and checks until the service stops answering.
func (s site) busy(desk *app.Desk, round int) traffic {
	const batchSize = 20
	done := traffic{inquiries: map[string]string{}}
	var clients sync.WaitGroup
	clients.Go(func() {
		for {
			first := round*1_000_000 + len(done.records)
			batch := st.People(first, first+batchSize)
			if _, err := desk.Put(s.Context(), batch); err != nil {
				return
			}
			for i := range batch {
				done.records = append(done.records, batch[i].Ref())
			}
		}
	})
	for err := error(nil); err == nil; {
		key := fmt.Sprint(round, "-", len(done.inquiries))
		done.inquiries[key], err = s.check(desk, key)
	}
	clients.Wait()
	return done
}

func TestAKilledServiceLosesNothingAcknowledged(t *testing.T) {
	s, k := newSite(t), newKiller()
	s.run("load", "bank.csv")
	token := strings.TrimSpace(s.run("token", "add", "--role", "operator", "--bank", "bank", "olga").stdout)
	service, desk := s.serve(token)
	var records, checks int
	for round := 0; round < *kills || records == 0 || checks == 0; round++ {
		// One request goes first, so that a service that refuses them all is not taken for a killed one.
		st.Must(desk.Put(t.Context(), st.People(0, 1)))(t)
		st.Must(s.check(desk, "first"))(t)
		acknowledged := make(chan traffic)
		go func() { acknowledged <- s.busy(desk, round) }()
		st.Equal(t, "the service was running", k.kill(service), true)
		done := <-acknowledged
		s.verified()
		service, desk = s.serve(token)
		for key, inquiry := range done.inquiries {
			if again := st.Must(s.check(desk, key))(t); inquiry != "" {
				kept := st.Must(desk.Inquiry(t.Context(), inquiry))(t)
				st.Equal(t, "a check that is sent again", []any{again, kept.Name()}, []any{inquiry, "Tamsin Orlavik"})
			}
		}
		if len(done.records) > 0 {
			st.Equal(t, "records that are missing", len(st.Must(desk.Delete(t.Context(), done.records))(t)), 0)
		}
		records, checks = records+len(done.records), checks+len(done.inquiries)-1
		k.expected = min(k.expected*2, time.Second/2)
	}
	k.kill(service)
	t.Logf("%d records and %d checks were acknowledged", records, checks)
}
