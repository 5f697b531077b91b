//go:build unix

package durable

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
)

func TestOfManyDraftsOneIsPlaced(t *testing.T) {
	ways := map[string]func(draft, path string) error{"with links": placeUnlessTaken, "without": renameUnlessTaken}
	for name, place := range ways {
		for range 50 {
			folder := t.TempDir()
			path := filepath.Join(folder, "file")
			placed := make(chan string, 8)
			var placing sync.WaitGroup
			for i := range cap(placed) {
				text := strconv.Itoa(i)
				placing.Go(func() {
					draft := filepath.Join(folder, text)
					err := errors.Join(os.WriteFile(draft, []byte(text), 0o600), place(draft, path))
					if err == nil {
						placed <- text
					} else if !errors.Is(err, fs.ErrExist) {
						t.Error(err)
					}
				})
			}
			placing.Wait()
			content, err := os.ReadFile(path)
			if err != nil || len(placed) != 1 || string(content) != <-placed {
				t.Fatalf("%s: the file holds %q, and is not one draft's alone: %v", name, content, err)
			}
		}
	}
}

func TestAnUnfinishedFileNeverHasItsName(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "file")
	stopped := errors.New("stopped")
	made, err := CreateOnce(path, func(draft string) error {
		if _, err := os.Stat(path); err == nil {
			t.Error("the file is there before it is filled")
		}
		return errors.Join(os.WriteFile(draft, []byte("half"), 0o600), stopped)
	})
	left, _ := os.ReadDir(folder)
	if made || !errors.Is(err, stopped) || len(left) > 0 {
		t.Errorf("made %v, with the error %v, and left %v", made, err, left)
	}
}
