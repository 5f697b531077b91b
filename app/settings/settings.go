// Package settings remembers the user's few preferences between runs.
package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Settings hold no personal values and no secrets.
type Settings struct {
	// Store and KeyFile are those last opened in the window. An empty Store means that none has been.
	Store   string `json:"store,omitempty"`
	KeyFile string `json:"key_file,omitempty"`
	// Replica and FromReplica are as in app.StoreOptions.
	Replica     string `json:"replica,omitempty"`
	FromReplica bool   `json:"from_replica,omitempty"`
	// Theme is light or dark, or empty to follow the system.
	Theme string `json:"theme,omitempty"`
	// Zoom is in percent. Zero means 100.
	Zoom   int    `json:"zoom,omitempty"`
	Bank   string `json:"bank,omitempty"`
	Branch string `json:"branch,omitempty"`
}

// Path returns the settings file, in the user's configuration folder.
func Path() (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "namesake", "settings.json"), err
}

// Load reads the settings. Before any have been saved they are all empty.
func Load() (Settings, error) {
	path, err := Path()
	if err != nil {
		return Settings{}, err
	}
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Settings{}, nil
	}
	if err != nil {
		return Settings{}, err
	}
	var s Settings
	if err := json.Unmarshal(text, &s); err != nil {
		return Settings{}, fmt.Errorf("%s is damaged; correct or delete it: %w", path, err)
	}
	return s, nil
}

// Save replaces the settings in one step, so that a crash leaves the old ones or the new.
func (s Settings) Save() error {
	path, err := Path()
	if err != nil {
		return err
	}
	return WritePrivate(path, s)
}

// WritePrivate replaces a file in one step with a value's JSON, which only the user can read.
func WritePrivate(path string, value any) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	fresh, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+"-*.tmp")
	if err != nil {
		return err
	}
	_, err = fresh.Write(append(text, '\n'))
	err = errors.Join(err, fresh.Sync(), fresh.Close())
	if err != nil {
		return errors.Join(err, os.Remove(fresh.Name()))
	}
	return os.Rename(fresh.Name(), path)
}

// Update changes some settings and leaves the rest as they are on disk.
func Update(change func(*Settings)) error {
	s, err := Load()
	if err != nil {
		return err
	}
	change(&s)
	return s.Save()
}
