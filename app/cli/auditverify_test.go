package cli

import (
	"os"
	"testing"
)

func TestVerifyFailsOnceAnEarlierBackupIsRestored(t *testing.T) {
	withCustomers(t)
	run(t, "audit", "checkpoint", "--out", "kept").exits(exitDone).prints("Wrote a checkpoint of 3 events")
	run(t, "backup", "monday").exits(exitDone)
	run(t, bob...).exits(exitDone)
	run(t, "audit", "checkpoint", "--out", "kept").exits(exitDone)
	writeFile(t, "printed", run(t, "audit", "checkpoint").exits(exitDone).stdout)
	run(t, "audit", "verify", "--checkpoint", "kept", "--checkpoint", "printed").exits(exitDone).
		prints("is intact", "including 1 check", "agrees with 3 checkpoints")

	if err := os.RemoveAll("store"); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename("monday", "store"); err != nil {
		t.Fatal(err)
	}
	run(t, "audit", "verify").exits(exitDone).prints("Without a checkpoint")
	run(t, "audit", "verify", "--checkpoint", "kept").exits(exitFailed).prints("rolled back", "agrees with 1 checkpoint")
	run(t, "audit", "verify", "--checkpoint", "printed", "--json").exits(exitFailed).
		prints(`"sound":false`, `"kind":"rolled_back"`)
}

func TestOnlyAFileOfCheckpointsIsReadOrAddedTo(t *testing.T) {
	withCustomers(t)
	for _, text := range []string{"", "{}", "null", customers, `{"span": 1, "sha256": "ab"}`} {
		writeFile(t, "kept", text)
		run(t, "audit", "verify", "--checkpoint", "kept").exits(exitFailed).warns("not a checkpoint")
	}
	run(t, "audit", "verify", "--checkpoint", "").exits(exitFailed)
	run(t, "audit", "checkpoint", "--out", "bank.csv").exits(exitFailed).warns("not a checkpoint")
	run(t, "load", "bank.csv").exits(exitDone)
}
