//go:build unix

package durable

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// SyncFolder flushes the names in a folder to disk.
func SyncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// KeepOwner gives a file to the owner of another, so that what root adds to a user's store stays that user's.
// For anyone but root it does nothing.
func KeepOwner(path, ownerOf string) error {
	owner, err := otherOwner(ownerOf)
	if owner == nil {
		return err
	}
	// Where the disk has one owner for every file, asking for that owner may be refused.
	current, err := otherOwner(path)
	if err != nil || current != nil && current.Uid == owner.Uid {
		return err
	}
	return os.Lchown(path, int(owner.Uid), int(owner.Gid))
}

// ActsForOwner reports whether this process is root, and a file another user's.
func ActsForOwner(path string) bool {
	owner, _ := otherOwner(path)
	return owner != nil
}

// otherOwner returns nil unless this process is root, and the file another user's.
func otherOwner(path string) (*syscall.Stat_t, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	var info syscall.Stat_t
	if err := syscall.Stat(path, &info); err != nil {
		return nil, &fs.PathError{Op: "stat", Path: path, Err: err}
	}
	if info.Uid == 0 {
		return nil, nil
	}
	return &info, nil
}

// placeUnlessTaken gives a draft its name, or fails with fs.ErrExist.
func placeUnlessTaken(draft, path string) error {
	err := os.Link(draft, path)
	if err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	// exFAT has no hard links, while NFS has them but cannot lock a folder.
	return renameUnlessTaken(draft, path)
}

// renameUnlessTaken locks the folder, since a rename replaces whatever it finds. A crash frees the lock.
func renameUnlessTaken(draft, path string) error {
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }() // This unlocks it.
	if err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX); err != nil {
		return &fs.PathError{Op: "lock", Path: folder.Name(), Err: err}
	}
	_, err = os.Lstat(path)
	switch {
	case err == nil:
		return fs.ErrExist
	case errors.Is(err, fs.ErrNotExist):
		return os.Rename(draft, path)
	}
	return err
}
