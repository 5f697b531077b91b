package local

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"go.etcd.io/bbolt"

	"namesake/store/durable"
)

// Backup copies the store, as it is at one moment, to a folder that must not exist. The folder appears
// whole or not at all, and is itself a store that the same secret opens. Checks go on meanwhile; loads wait.
func (b *Backend) Backup(folder string) error {
	folder = filepath.Clean(folder)
	if _, err := os.Lstat(folder); err == nil {
		return fmt.Errorf("%s already exists: name a new folder for the backup", folder)
	}
	draft, err := os.MkdirTemp(filepath.Dir(folder), ".backup-*")
	if errors.Is(err, fs.ErrNotExist) {
		// Making it could put the backup on the store's own disk, where another should have been mounted.
		return fmt.Errorf("there is no folder %s to put the backup in: make or mount it first", filepath.Dir(folder))
	}
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(draft) }()
	if err := b.copyTo(draft); err != nil {
		return err
	}
	if err := os.Rename(draft, folder); err != nil {
		return err
	}
	return durable.SyncFolder(filepath.Dir(folder))
}

func (b *Backend) copyTo(folder string) error {
	b.copying.Lock()
	defer b.copying.Unlock()
	for i := range b.shelves {
		b.shelves[i].writing.Lock()
		defer b.shelves[i].writing.Unlock()
		x := b.shelves[i].index.Load()
		if err := x.copyTo(filepath.Join(folder, filepath.Base(x.folder))); err != nil {
			return err
		}
	}
	return durable.WriteFile(filepath.Join(folder, journalFile), func(out io.Writer) error {
		return b.journal.view(stateBucket, func(state *bbolt.Bucket) error {
			_, err := state.Tx().WriteTo(out)
			return err
		})
	})
}

func (x *index) copyTo(folder string) error {
	now, err := x.snapshot()
	if err != nil || now.reader == nil {
		return err
	}
	copying := x.engine.CopyReader() // keeps the files from being merged away
	err = errors.Join(now.Close(), os.Mkdir(folder, 0o700))
	if err == nil {
		err = copying.CopyTo(backupFolder(folder))
	}
	if err := errors.Join(err, copying.CloseCopyReader()); err != nil {
		return err
	}
	return eachFile(folder, func(path string, _ fs.FileInfo) error {
		file, err := os.OpenFile(path, os.O_RDWR, 0)
		if err != nil {
			return err
		}
		return errors.Join(file.Sync(), file.Close(), durable.SyncFolder(folder))
	})
}

// backupFolder receives an index's files from scorch.
type backupFolder string

func (f backupFolder) GetWriter(path string) (io.WriteCloser, error) {
	return os.OpenFile(filepath.Join(string(f), filepath.Base(path)), os.O_RDWR|os.O_CREATE, 0o600)
}
