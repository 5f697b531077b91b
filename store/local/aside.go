package local

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"namesake/store"
	"namesake/store/durable"
)

// An index that could not be read whole is set aside, not deleted, so that someone can still try to recover it.
// It may hold records that have since been deleted, so no backup copies it and it is kept no longer than they are.
const (
	asidePrefix = "set-aside-"
	asideTime   = "20060102T150405.000000Z"
	asideKept   = store.ExpiredGrace
)

// setAside renames an index's folder, if there is one.
func setAside(folder string) error {
	parent := filepath.Dir(folder)
	name := asidePrefix + time.Now().UTC().Format(asideTime) + "-" + filepath.Base(folder)
	err := os.Rename(folder, filepath.Join(parent, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return errors.Join(err, durable.SyncFolder(parent))
}

// sweepAside removes what was set aside long enough ago.
func (b *Backend) sweepAside(now time.Time) error {
	entries, err := os.ReadDir(b.folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		rest, isAside := strings.CutPrefix(entry.Name(), asidePrefix)
		stamp, _, _ := strings.Cut(rest, "-")
		since, err := time.Parse(asideTime, stamp)
		if !isAside || err != nil || now.Sub(since) < asideKept {
			continue
		}
		if err := os.RemoveAll(filepath.Join(b.folder, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}
