// Package clustertest starts real Cassandra nodes for tests. A test that cannot have them fails.
package clustertest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// Nodes is a cluster of a test's own, on loopback addresses that nothing else uses.
type Nodes struct {
	// Network is the first three parts of the nodes' addresses.
	Network string
	count   int
	env     []string
}

// New describes a cluster that ends with the test. Settings are the variables of .ci/cluster.
func New(t testing.TB, count int, settings ...string) *Nodes {
	n := &Nodes{Network: fmt.Sprintf("127.%d.%d", 1+rand.IntN(250), rand.IntN(250)), count: count}
	n.env = append([]string{
		"CLUSTER_NETWORK=" + n.Network, "CLUSTER_FOLDER=" + t.TempDir(), "CLUSTER_OWNER=" + strconv.Itoa(os.Getpid()),
		// A short life is over before the optimizing compiler pays for itself, and the commit log keeps the schema.
		"CLUSTER_HEAP=768m", "CLUSTER_JAVA_OPTIONS=-XX:TieredStopAtLevel=1 -Dcassandra.test.flush_local_schema_changes=false",
	}, settings...)
	t.Cleanup(func() {
		for node := range count {
			n.Kill(t, node+1)
		}
	})
	return n
}

// Start starts the nodes that are not running, and returns when all are ready. Settings hold from now on.
func (n *Nodes) Start(t testing.TB, settings ...string) *Nodes {
	t.Helper()
	n.env = append(n.env, settings...)
	n.run(t, "start", strconv.Itoa(n.count))
	return n
}

// Kill ends a node, counted from 1, without warning.
func (n *Nodes) Kill(t testing.TB, node int) {
	t.Helper()
	n.run(t, "kill", strconv.Itoa(node))
}

// Pause freezes a node, with its connections open, until Resume.
func (n *Nodes) Pause(t testing.TB, node int) {
	t.Helper()
	n.run(t, "pause", strconv.Itoa(node))
}

// Resume lets a paused node go on.
func (n *Nodes) Resume(t testing.TB, node int) {
	t.Helper()
	n.run(t, "resume", strconv.Itoa(node))
}

// Stop ends every node in good order.
func (n *Nodes) Stop(t testing.TB) {
	t.Helper()
	n.run(t, "stop")
}

// Address returns a keyspace's address through one node.
func (n *Nodes) Address(node int, keyspace string) string {
	return fmt.Sprintf("cassandra://%s.%d:9042/%s", n.Network, node, keyspace)
}

// AddressOfAll returns a keyspace's address through every node.
func (n *Nodes) AddressOfAll(keyspace string) string {
	hosts := make([]string, n.count)
	for i := range hosts {
		hosts[i] = fmt.Sprintf("%s.%d:9042", n.Network, i+1)
	}
	return "cassandra://" + strings.Join(hosts, ",") + "/" + keyspace
}

func (n *Nodes) run(t testing.TB, arguments ...string) {
	t.Helper()
	if said, err := n.Script(arguments...); err != nil {
		t.Fatalf("cluster %v: %v\n%s", arguments, err, said)
	}
}

// Script runs .ci/cluster on these nodes, and returns what it said.
func (n *Nodes) Script(arguments ...string) (string, error) {
	moduleFile, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", err
	}
	script := exec.Command(filepath.Join(filepath.Dir(string(moduleFile)), ".ci/cluster"), arguments...)
	script.Env = append(os.Environ(), n.env...)
	said, err := script.CombinedOutput()
	return string(said), err
}
