package faults

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"namesake/store"
	"namesake/store/local"
	st "namesake/store/storetest"
)

func TestABackupRestoresALostStore(t *testing.T) {
	s := newSite(t)
	s.fill()
	service, _ := s.serve("unused")
	s.run("backup", "monday")
	s.run("delete", "--source", "bank", "R1")
	newKiller().kill(service)
	st.OK(t, os.RemoveAll(s.store))
	s.try(bob...).refuses("there is no store")
	st.OK(t, os.Rename(s.path("monday"), s.store))
	s.checkFilled()
}

func TestADamagedFileIsAnError(t *testing.T) {
	sound := newSite(t)
	sound.run("load", "bank.csv")
	for _, pattern := range []string{"journal.db", "records-*/root.bolt", "records-*/*.zap"} {
		for name, damage := range map[string]func([]byte) []byte{
			"cut short":   func(content []byte) []byte { return content[:len(content)/8] },
			"overwritten": func(content []byte) []byte { return bytes.Repeat([]byte{0xa5}, len(content)) },
		} {
			t.Run(filepath.Base(pattern)+" "+name, func(t *testing.T) {
				s := newSite(t)
				st.OK(t, os.CopyFS(s.store, os.DirFS(sound.store)))
				path := st.Must(filepath.Glob(filepath.Join(s.store, pattern)))(t)[0]
				st.OK(t, os.WriteFile(path, damage(st.Must(os.ReadFile(path))(t)), 0o600))
				s.try(bob...).refuses("restore a backup")
				s.try("search", "208-555-0143").refuses("restore a backup")
				s.try("export", "records", "--out", "all.jsonl").refuses("restore a backup")
				if o := s.try("verify"); !o.failedWith("restore a backup") {
					t.Error(o)
				}
			})
		}
	}
}

func TestANewerFormatIsRefused(t *testing.T) {
	s := newSite(t)
	s.run("load", "bank.csv")
	backend := st.Must(local.Open(s.store, false))(t)
	manifest, version, err := store.ReadManifest(t.Context(), backend)
	st.OK(t, err)
	manifest.Format++
	newer := store.Swap{Name: store.ManifestName, Old: version, Body: st.Must(json.Marshal(manifest))(t)}
	st.Must(backend.Commit(t.Context(), store.Batch{Swaps: []store.Replacement{{Swap: newer, New: version + 1}}}))(t)
	st.OK(t, backend.Close())
	for _, args := range [][]string{
		bob, {"load", "bank.csv"}, {"verify", "--repair"}, {"serve", "--listen", "127.0.0.1:0"},
	} {
		s.try(args...).refuses("newer Namesake")
	}
}

var smallDisk = flag.String("small-disk", "", "a `folder` on a file system of about 32 MB, which the test fills")

// leave fills a disk but for some room, and returns what frees it.
func leave(t *testing.T, folder string, room int64) (free func()) {
	ballast := st.Must(os.Create(filepath.Join(folder, "ballast")))(t)
	var size int64
	for block, err := make([]byte, 1<<16), error(nil); err == nil; {
		var written int
		written, err = ballast.Write(block)
		if size > 1<<28 {
			t.Fatal("the disk is not small")
		}
		size += int64(written)
	}
	st.OK(t, ballast.Truncate(size-room))
	st.OK(t, ballast.Close())
	return func() { st.OK(t, os.Remove(ballast.Name())) }
}

func TestAFullDiskIsAnError(t *testing.T) {
	if *smallDisk == "" {
		t.Skip("needs -small-disk, since only root can mount one; " +
			"the local store's own tests limit the size of files instead")
	}
	full := syscall.ENOSPC.Error()
	for _, loaded := range []int{0, 3} {
		for _, room := range []int64{0, 4 << 10, 20 << 10, 40 << 10, 100 << 10, 300 << 10, 1 << 20} {
			t.Run(fmt.Sprint(loaded, " records and ", room, " bytes free"), func(t *testing.T) {
				folder := filepath.Join(*smallDisk, "full")
				st.OK(t, os.Mkdir(folder, 0o700))
				defer func() { st.OK(t, os.RemoveAll(folder)) }()
				s := newSite(t).at(filepath.Join(folder, "store"))
				s.writeCrowd(*crowd)
				if loaded > 0 {
					s.run("load", "bank.csv")
				}
				free := leave(t, folder, room)
				s.try("load", "crowd.csv").refuses(full)
				switch o := s.try(bob...); {
				case loaded == 0:
					o.isNeverPlainNoFile()
				case loaded > 0 && !o.failedWith(full):
					o.findsBob()
				}
				free()
				s.run("load", "crowd.csv")
				st.Equal(t, "records", s.verified(), loaded+*crowd)
			})
		}
	}
}

func TestARepairThatLosesRecordsIsRememberedUntilAccepted(t *testing.T) {
	const caveat = "Damaged records were removed"
	s := newSite(t)
	s.run("load", "bank.csv")
	path := st.Must(filepath.Glob(filepath.Join(s.store, "records-*/*.zap")))(t)[0]
	st.OK(t, os.Truncate(path, 10))
	if o := s.try("verify", "--repair"); !o.failedWith("--accept-loss") {
		t.Error(o)
	}
	s.run("audit", "--action", "repair").prints("Repaired the store, which had 1 unreadable record")
	s.run(bob...).prints(caveat)
	s.run("load", "bank.csv")
	s.run("status").prints("--accept-loss")
	s.run(bob...).prints(caveat)
	s.run("verify", "--accept-loss")
	if o := s.run(bob...); strings.Contains(o.stdout, caveat) {
		t.Error(o)
	}
}

func TestAStoreWithoutItsJournalIsDamagedAndNotMissing(t *testing.T) {
	s := newSite(t)
	s.run("load", "bank.csv")
	st.OK(t, os.Remove(filepath.Join(s.store, "journal.db")))
	s.try(bob...).refuses("restore a backup")
}
