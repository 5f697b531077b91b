package durable

import (
	"os"
	"syscall"
)

// SyncFolder does nothing: Windows cannot flush a folder, and journals names by itself.
func SyncFolder(string) error { return nil }

// KeepOwner does nothing: a new file takes its permissions from its folder.
func KeepOwner(_, _ string) error { return nil }

// ActsForOwner is never so on Windows.
func ActsForOwner(string) bool { return false }

// placeUnlessTaken gives a draft its name, or fails with fs.ErrExist. Unlike os.Rename, MoveFile replaces nothing.
func placeUnlessTaken(draft, path string) error {
	from, err := syscall.UTF16PtrFromString(draft)
	if err != nil {
		return err
	}
	to, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return err
	}
	if err := syscall.MoveFile(from, to); err != nil {
		return &os.LinkError{Op: "rename", Old: draft, New: path, Err: err}
	}
	return nil
}
