package local

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	bolterrors "go.etcd.io/bbolt/errors"

	"namesake/store"
)

// openBolt runs what opens a bbolt file. Only a file that is missing, or was read and found wrong, is damaged.
func openBolt(path string, open func() error) error {
	// Bbolt takes an empty file for a new one, and has no sentinel for one that lacks its first two pages.
	const smallest = 2 * 4096
	info, err := os.Stat(path)
	if err == nil && info.Size() < smallest {
		return fmt.Errorf("%w (%s is cut short)", store.ErrDamaged, filepath.Base(path))
	}
	if err == nil {
		err = guard(open)
	}
	switch {
	case err == nil, errors.Is(err, store.ErrDamaged):
		return err
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("%w: close the window or command that is using %s", store.ErrInUse, filepath.Dir(path))
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, bolterrors.ErrInvalid),
		errors.Is(err, bolterrors.ErrChecksum), errors.Is(err, bolterrors.ErrVersionMismatch):
		return fmt.Errorf("%w (%s: %w)", store.ErrDamaged, filepath.Base(path), err)
	}
	return store.Inaccessible(path, err)
}

// guard turns a panic into an error, since that is how bbolt meets a damaged page.
func guard(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = panicError(cause)
		}
	}()
	err = work()
	if errors.Is(err, bolterrors.ErrDatabaseNotOpen) {
		return store.ErrClosed
	}
	return err
}

// panicError blames the file for a library's panic, or for a read beyond the file's end, and otherwise this program.
func panicError(cause any) error {
	_, isMemoryFault := cause.(interface{ Addr() uintptr })
	origin := panicOrigin()
	if isMemoryFault || !isOurs(origin) {
		return fmt.Errorf("%w (%.80v)", store.ErrDamaged, cause)
	}
	return fmt.Errorf("an internal error in %s, at %s:%d: %.80v",
		origin.Function, filepath.Base(origin.File), origin.Line, cause)
}

// panicOrigin returns the innermost call of the panic under way that is outside the standard library.
func panicOrigin() runtime.Frame {
	calls := make([]uintptr, 64)
	frames := runtime.CallersFrames(calls[:runtime.Callers(0, calls)])
	pastRecovery := false
	for {
		frame, more := frames.Next()
		host, _, hasPath := strings.Cut(frame.Function, "/")
		isLibrary := hasPath && strings.Contains(host, ".")
		if !more || pastRecovery && (isLibrary || isOurs(frame)) {
			return frame
		}
		pastRecovery = pastRecovery || frame.Function == "runtime.gopanic"
	}
}

func isOurs(frame runtime.Frame) bool { return strings.HasPrefix(frame.Function, "namesake/") }
