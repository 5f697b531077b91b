package local

import (
	"errors"
	"io/fs"
	"os"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// lockTimeout is how long opening waits for another process to let the journal go.
const lockTimeout = 300 * time.Millisecond

// journalGrowth is the room that the file gains when it is full. Each step costs one flush, and bbolt's own is 16 MiB.
const journalGrowth = 1 << 20

// openJournalFile opens and locks the file at a path. The lock that it waited for may be that of a file
// which a compaction has since replaced, and then the store is still in use.
func openJournalFile(path string, timeout time.Duration) (*bbolt.DB, error) {
	var opened fs.FileInfo
	openFile := func(name string, flag int, mode fs.FileMode) (*os.File, error) {
		file, err := os.OpenFile(name, flag, mode)
		if err == nil {
			opened, _ = file.Stat() // SameFile takes a failure for another file.
		}
		return file, err
	}
	db, err := bbolt.Open(path, 0o600, &bbolt.Options{
		Timeout: timeout, FreelistType: bbolt.FreelistMapType, OpenFile: openFile,
	})
	if err != nil {
		return nil, err
	}
	db.AllocSize = journalGrowth
	current, err := os.Stat(path)
	if err == nil && !os.SameFile(opened, current) {
		err = bolterrors.ErrTimeout
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}
