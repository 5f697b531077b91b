package attachment

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"namesake/store/durable"
)

// PlainName makes any text a file's name on every system: one that names no folder, is not hidden, and cannot command
// a terminal or disguise its ending.
func PlainName(name string) string {
	// In four-byte letters, this many still fit the 255 bytes that file systems allow.
	const longest, endingKept = 60, 12
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	letters := []rune(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) || strings.ContainsRune(`<>:"|?*`, r) {
			return '_'
		}
		return r
	}, name))
	if len(letters) > longest {
		letters = append(append(letters[:longest-endingKept-1], '…'), letters[len(letters)-endingKept:]...)
	}
	name = cmp.Or(strings.TrimRight(strings.TrimLeft(string(letters), ".-~ "), ". "), "attachment")
	if !filepath.IsLocal(name) { // Windows keeps names such as NUL for devices.
		return "_" + name
	}
	return name
}

// ReadFile returns a file as an Upload that has yet to name its case. It does not read one that is too large.
func ReadFile(path string) (Upload, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Upload{}, fmt.Errorf("there is no file %s", path)
	case err != nil:
		return Upload{}, err
	case !info.Mode().IsRegular():
		return Upload{}, fmt.Errorf("%s is a folder or a device, and only a file can be attached", path)
	case info.Size() > MostBytes:
		return Upload{}, ErrTooLarge
	}
	contents, err := os.ReadFile(path)
	return Upload{Name: filepath.Base(path), Contents: contents}, err
}

// SaveFile keeps what write produces in a new file that only its owner can read, and returns its path. If the target is
// a folder, the file takes the attachment's name. It appears whole or not at all, and never replaces another.
func SaveFile(target, name string, write func(io.Writer) error) (string, error) {
	if info, err := os.Stat(target); err == nil && info.IsDir() {
		target = filepath.Join(target, PlainName(name))
	}
	if _, err := os.Stat(filepath.Dir(target)); errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("there is no folder %s", filepath.Dir(target))
	}
	errTaken := fmt.Errorf("%s exists already: choose another name", target)
	if _, err := os.Lstat(target); err == nil {
		return "", errTaken
	}
	made, err := durable.CreateOnce(target, func(draft string) error { return durable.WriteFile(draft, write) })
	if err == nil && !made {
		return "", errTaken
	}
	return target, err
}
