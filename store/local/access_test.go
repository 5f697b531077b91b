//go:build linux

package local_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"go.etcd.io/bbolt"

	"namesake/store"
	"namesake/store/local"
	st "namesake/store/storetest"
)

// twoLoads returns the folder of a closed store that holds People(0, 40).
func twoLoads(t *testing.T) string {
	folder := t.TempDir()
	for _, from := range []int{0, 20} {
		s := open(t, folder)
		st.Put(t, s, st.People(from, from+20)...)
		st.OK(t, s.Close())
	}
	return folder
}

func TestTooManyOpenFilesIsNotDamage(t *testing.T) {
	folder := twoLoads(t)
	var usual syscall.Rlimit
	st.OK(t, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &usual))
	refused := map[string]bool{}
	for limit := uint64(0); ; limit++ {
		st.OK(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: limit, Max: usual.Max}))
		backend, err := local.Open(folder, false)
		st.OK(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &usual))
		if err == nil {
			st.OK(t, backend.Close())
			break
		}
		if errors.Is(err, store.ErrDamaged) || !strings.Contains(err.Error(), "ulimit -n") {
			t.Fatalf("with %d files: %v", limit, err)
		}
		for _, name := range []string{"journal.db", "root.bolt"} {
			refused[name] = refused[name] || strings.Contains(err.Error(), name)
		}
	}
	st.Equal(t, "the files refused", refused, map[string]bool{"journal.db": true, "root.bolt": true})
	st.Equal(t, "found", st.Must(findAll(t, open(t, folder), 40))(t), 40)
}

func TestAStrayFileIsNotDamage(t *testing.T) {
	folder := twoLoads(t)
	st.OK(t, os.WriteFile(filepath.Join(folder, "records-0", "._000000000002.zap"), nil, 0o600))
	_, err := local.Open(folder, false)
	if !errors.Is(err, store.ErrInaccessible) || !strings.Contains(err.Error(), "._000000000002") {
		t.Errorf("opening gave %v", err)
	}
}

// spoilSnapshots leaves Bleve no snapshot that it can load. It then opens an empty index without complaint.
func spoilSnapshots(t *testing.T, index string) {
	db := st.Must(bbolt.Open(filepath.Join(index, "root.bolt"), 0o600, nil))(t)
	st.OK(t, db.Update(func(tx *bbolt.Tx) error {
		snapshots := tx.Bucket([]byte("s"))
		return snapshots.ForEachBucket(func(epoch []byte) error { return snapshots.Bucket(epoch).DeleteBucket([]byte("m")) })
	}))
	st.OK(t, db.Close())
}

func TestARepairKeepsEveryByteOfADamagedIndex(t *testing.T) {
	for name, damage := range map[string]func(t *testing.T, index string){
		"snapshots": spoilSnapshots,
		"root":      func(t *testing.T, index string) { st.OK(t, os.Truncate(filepath.Join(index, "root.bolt"), 100)) },
		"segment": func(t *testing.T, index string) {
			st.OK(t, os.Truncate(st.Must(filepath.Glob(filepath.Join(index, "*.zap")))(t)[0], 100))
		},
	} {
		t.Run(name, func(t *testing.T) {
			folder := twoLoads(t)
			index := filepath.Join(folder, "records-0")
			damage(t, index)
			before := files(t, index)
			s := open(t, folder)
			if _, err := s.Put(t.Context(), st.People(40, 41), false); !errors.Is(err, store.ErrDamaged) {
				t.Errorf("a load gave %v", err)
			}
			st.Equal(t, "unreadable", st.Must(s.Verify(t.Context(), true))(t).Unreadable, 1)
			aside := st.Must(filepath.Glob(filepath.Join(folder, "set-aside-*")))(t)
			if len(aside) != 1 || !maps.EqualFunc(before, files(t, aside[0]), slices.Equal) {
				t.Errorf("the index is not whole in %v", aside)
			}
		})
	}
}
