package shell

import (
	"os"
	"path/filepath"
	"strings"
)

// ShortPath writes a path with ~ for the user's folder.
func ShortPath(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, home+string(filepath.Separator)) {
		return "~" + path[len(home):]
	}
	return path
}

// FullPath reads a typed path, in which ~ is the user's folder.
func FullPath(typed string) string {
	typed = strings.Trim(typed, ` "`)
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(typed), "~/") {
		return home + typed[1:]
	}
	return typed
}
