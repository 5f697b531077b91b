package store

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"syscall"

	"namesake/store/stored"
)

// The failures that a caller may want to tell apart. None of them holds a personal value.
var (
	ErrNoStore      = errors.New("there is no store")
	ErrNoSecret     = errors.New("the store's secret is missing")
	ErrWrongSecret  = errors.New("the secret is not this store's")
	ErrRotated      = errors.New("the store's secret has been replaced")
	ErrRotating     = errors.New("the store's secret is being replaced")
	ErrInUse        = errors.New("the store is open in another process")
	ErrNewerFormat  = errors.New("the store was written by a newer Namesake: upgrade to open it")
	ErrDamaged      = stored.ErrDamaged
	ErrInaccessible = errors.New("a file of the store cannot be opened")
	ErrUnreachable  = errors.New("the cluster cannot be reached")
	ErrReplica      = errors.New("this store is a replica: make the change on its cluster")
	ErrConflict     = errors.New("someone else changed this first")
	ErrBehind       = errors.New("the change feed no longer reaches back to that cursor")
	ErrTooLarge     = errors.New("too large to store")
	ErrClosed       = errors.New("the store is closed")
)

// Inaccessible is the error for a file that the system would not open, map or read. That says nothing of what
// is in the file, so it is never ErrDamaged, and no repair follows from it.
func Inaccessible(path string, cause error) error {
	if named, isNamed := errors.AsType[*fs.PathError](cause); isNamed {
		path, cause = named.Path, named.Err
	}
	return fmt.Errorf("%w: %s: %w. %s", ErrInaccessible, path, cause, remedyFor(cause))
}

func remedyFor(cause error) string {
	switch {
	case errors.Is(cause, fs.ErrPermission):
		return "Run Namesake as the store's owner, or give the store's folder to this user with `chown -R`"
	case errors.Is(cause, syscall.EMFILE), errors.Is(cause, syscall.ENFILE):
		return "Raise the limit on open files with `ulimit -n`, and start again"
	case errors.Is(cause, syscall.EROFS):
		return "Mount the disk for writing, or copy the store to another, since every check is logged"
	case errors.Is(cause, syscall.ENOMEM):
		return "Free some memory, or raise the limit on it with `ulimit -v`, and start again"
	case errors.Is(cause, strconv.ErrSyntax): // The index takes the name of each .zap file for a number.
		return "Move the .zap file of that name, which is not Namesake's, out of the folder"
	}
	return "Check the disk, and start again"
}
