package faults

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"namesake/store"
	st "namesake/store/storetest"
)

var rotate = []string{"secret", "rotate"}

func (s site) rotations() int {
	return strings.Count(s.run("audit", "--action", "secret", "--limit", "1000").stdout, "Replaced the store's secret")
}

func TestAKilledRotationIsFinishedByTheNext(t *testing.T) {
	s, k := newSite(t), newKiller()
	s.fill()
	s.run("token", "add", "--role", "monitor", "nagios")
	s.run("audit", "checkpoint", "--out", "before.checkpoint")
	tokens, secrets := s.run("token", "list").stdout, map[string]bool{s.read("key"): true}
	k.pace(s, rotate...)
	for killed := 0; killed < *kills; {
		secrets[s.read("key")] = true
		killed += k.interrupt(s, rotate...)
		if o := s.try(bob...); o.status != 0 {
			o.refuses("run `namesake secret rotate` again")
			s.run(rotate...).prints("Finished the rotation that was stopped")
		}
		s.holds(5)
	}
	secrets[s.read("key")] = true
	st.Equal(t, "one event for each new secret", s.rotations(), len(secrets)-1)
	for _, retired := range st.Must(filepath.Glob(s.path("key.retired-*")))(t) {
		secret := strings.TrimSpace(s.read(filepath.Base(retired)))
		if secret != strings.TrimSpace(s.read("key")) { // which a kill before the start leaves
			s.try("status", "--key-file", retired).refuses("the store's secret has been replaced")
		}
	}
	st.Equal(t, "tokens", s.run("token", "list").stdout, tokens)
	s.run("audit", "verify", "--checkpoint", "before.checkpoint")
	s.checkFilled()
}

func TestARotationThatCannotKeepItsSecretChangesNothing(t *testing.T) {
	s := newSite(t)
	s.run("load", "bank.csv")
	st.OK(t, os.Mkdir(s.path("key.next"), 0o700))
	s.try(rotate...).refuses("the secret was not replaced")
	s.run(bob...).findsBob()
}

func rotatedWithAWaitingOutbox(s site) {
	copied := s.at(s.path("replica"))
	syncCopy := func() { copied.run("sync", "--from", s.store) }
	s.run("init")
	s.run("load", "bank.csv")
	syncCopy()
	copied.applyAtThreeBanks()
	copied.try(rotate...).refuses("this store is a replica")
	done := decode[store.Rotation](s.run("secret", "rotate", "--json"))
	s.try("status", "--key-file", string(done.Retired)).refuses("the store's secret has been replaced")
	copied.try(bob...).refuses("namesake sync")
	syncCopy()
	for _, side := range []site{s, copied} {
		side.checkVelocity("high")
		side.run(bob...).findsBob()
	}
}
