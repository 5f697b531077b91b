package ui

import (
	"cmp"
	"path/filepath"
	"testing"

	"namesake/app"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/store/cluster/clustertest" //nolint:depguard // it only starts a node
	"namesake/ui/windowtest"
)

func TestScreenshotsOfAClusterAndItsReplica(t *testing.T) {
	nodes, home := clustertest.New(t, 1).Start(t), t.TempDir()
	options := app.StoreOptions{Location: nodes.Address(1, "namesake"), KeyFile: filepath.Join(home, "key"), Create: true}
	desk, err := app.Open(t.Context(), options)
	must(t, err)
	robert := recordtest.Record("source=harbour; record_id=1; name=Robert Quillfeather; dob=1981-03-14")
	_, err = desk.Put(t.Context(), []record.Record{*robert})
	must(t, err)
	must(t, desk.Close())

	w := windowtest.Open(t, windowtest.Options{Home: home})
	w.See("Demo store")
	w.Press(keyOf("Data"), "ctrl+l")
	w.Type(options.Location)
	w.See("Answer from")
	w.Press("Tab", "Right", "Tab")
	w.Type("key")
	w.See("stands in")
	w.Type("\n")
	w.See("Cluster store", "1 record")

	w.Press("shift+Tab", "Right", "Tab", "Return")
	w.See("Replica store", "Answering from the replica")
	w.Press("shift+Tab", "Left", "Tab", "Return")
	w.See("Cluster store", "1 record")
	w.Close()

	nodes.Kill(t, 1)
	w = windowtest.Open(t, windowtest.Options{Home: home})
	w.See("Offline", "Answering from the replica")
	w.Type("Bob Quillfeather\t3/14/1981\n")
	w.See("Robert Quillfeather", "because the cluster cannot be reached")
	w.Press(keyOf("Data"))
	w.See("Not syncing", "1 waiting to be sent")
	w.Photograph(filepath.Join(cmp.Or(*screenshots, t.TempDir()), "replica.png"))
}
