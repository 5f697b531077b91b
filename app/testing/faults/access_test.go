//go:build unix

package faults

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	st "namesake/store/storetest"
)

const nobody = 65534

// newUsersSite is a site whose commands are not root's, since root can open any file.
func newUsersSite(t *testing.T) site {
	s := newSite(t)
	if os.Geteuid() != 0 {
		return s
	}
	// The test's own program is in a folder that only root can enter.
	program := st.Must(os.ReadFile(s.command().Path))(t)
	s.program = s.path("namesake")
	st.OK(t, os.WriteFile(s.program, program, 0o700))
	st.OK(t, os.Chmod(filepath.Dir(s.folder), 0o711))
	st.OK(t, filepath.WalkDir(s.folder, func(path string, _ fs.DirEntry, _ error) error {
		return os.Chown(path, nobody, nobody)
	}))
	s.user = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	return s
}

func TestAFileThatCannotBeOpenedIsNotDamaged(t *testing.T) {
	s := newUsersSite(t)
	s.run("load", "bank.csv")
	for _, pattern := range []string{".", "journal.db", "records-*", "records-*/root.bolt", "records-*/*.zap"} {
		s.lowerScheme() // so that opening would repair it too
		path := st.Must(filepath.Glob(filepath.Join(s.store, pattern)))(t)[0]
		st.OK(t, os.Chmod(path, 0))
		for _, args := range [][]string{bob, {"verify", "--repair"}, {"load", "bank.csv"}} {
			o := s.try(args...)
			o.refuses(path)
			o.refuses("chown -R")
		}
		st.OK(t, os.Chmod(path, 0o700))
		st.Equal(t, "records", s.verified(), 3)
		s.run(bob...).findsBob()
	}
}

func TestWhatRootWritesStaysTheOwners(t *testing.T) {
	owner := newUsersSite(t)
	root := owner
	root.user = nil
	if owner.user == nil {
		t.Skip("needs root")
	}
	owner.run("load", "bank.csv")
	root.writeCrowd(*crowd)
	root.run("load", "crowd.csv")
	root.run("match", "--practice", "--name", "Ann Holt")
	owner.run(bob...).findsBob()

	root.lowerScheme()
	root.run("verify", "--repair")
	root.run("tidy")
	service, _ := root.serve("unused")
	owner.run(bob...).findsBob()
	newKiller().kill(service)
	st.Equal(t, "records", owner.verified(), 3+*crowd)
	st.OK(t, filepath.WalkDir(owner.store, func(path string, entry fs.DirEntry, err error) error {
		if st.Must(entry.Info())(t).Sys().(*syscall.Stat_t).Uid != nobody {
			t.Errorf("%s is not the owner's", path)
		}
		return err
	}))
}

var plainDisk = flag.String("plain-disk", "",
	"a `folder` on a disk with no links, sockets or file modes, such as exFAT")

func TestAStoreAndItsSecretWorkOnAPlainDisk(t *testing.T) {
	if *plainDisk == "" {
		t.Skip("needs -plain-disk, since only root can mount one; packages durable and connect test the parts")
	}
	s := newSite(t)
	folder := filepath.Join(*plainDisk, "site")
	st.OK(t, os.Mkdir(folder, 0o700))
	defer func() { st.OK(t, os.RemoveAll(folder)) }()
	s = s.at(filepath.Join(folder, "store"))
	with := func(args ...string) []string { return append(args, "--key-file", filepath.Join(folder, "key")) }

	var creating sync.WaitGroup
	for _, source := range []string{"a", "b", "c", "d"} {
		load := with("load", "bank.csv", "--source", source, "--new-source")
		creating.Go(func() { s.try(load...).prints("Loaded 3") })
	}
	creating.Wait()
	s.write("key", string(st.Must(os.ReadFile(filepath.Join(folder, "key")))(t)))
	service, _ := s.serve("unused")
	s.run(bob...).findsBob()
	s.run("backup", filepath.Join(folder, "backup"))
	s.run("export", "records", "--out", filepath.Join(folder, "all.csv"))
	newKiller().kill(service)
	s.run("tidy")
	st.Equal(t, "records", s.verified(), 12)
	st.Equal(t, "records in the backup", s.at(filepath.Join(folder, "backup")).verified(), 12)
}
