package durable

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// CreateOnce makes a file unless there is one, and says whether it did. fill is given the path of an empty draft
// that only its owner can read, and flushes what it writes there. A crash never leaves half a file under the name,
// and of several processes that try at once, one makes the file and the rest leave it alone.
func CreateOnce(path string, fill func(draft string) error) (made bool, _ error) {
	folder := filepath.Dir(path)
	draft, err := os.CreateTemp(folder, ".draft-*")
	if err != nil {
		return false, err
	}
	defer func() { _ = os.Remove(draft.Name()) }() // It may have been renamed.
	if err := draft.Close(); err != nil {
		return false, err
	}
	if err := fill(draft.Name()); err != nil {
		return false, err
	}
	err = placeUnlessTaken(draft.Name(), path)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return false, err
	}
	return err == nil, SyncFolder(folder)
}
