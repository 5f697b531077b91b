package local

import (
	"errors"
	"io/fs"
	"path/filepath"
)

// DiskBytes is the size of the store's files.
func (b *Backend) DiskBytes() (total int64, err error) {
	err = eachFile(b.folder, func(_ string, info fs.FileInfo) error {
		total += info.Size()
		return nil
	})
	return total, err
}

func eachFile(folder string, visit func(path string, info fs.FileInfo) error) error {
	return filepath.Walk(folder, func(path string, info fs.FileInfo, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist): // merged away just now
			return nil
		case err != nil || info.IsDir():
			return err
		}
		return visit(path, info)
	})
}
