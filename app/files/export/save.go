package export

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"namesake/store"
	"namesake/store/durable"
)

// Save keeps what write produces for a request: a file, or by month a folder. It appears whole or not at all,
// and only its owner can read it. It replaces a file, or a folder that holds nothing but an earlier export of
// the same kind.
func Save(target string, r Request, write func(io.Writer) error) error {
	if !r.ByMonth {
		return SaveFile(target, write)
	}
	target = filepath.Clean(target)
	if err := r.checkReplaceable(target); err != nil {
		return err
	}
	return withDraft(target, func(draft string) error {
		if err := r.unpack(draft, write); err != nil {
			return err
		}
		// The export took a while, and a folder cannot be renamed over another that holds files.
		if err := r.checkReplaceable(target); err != nil {
			return err
		}
		earlier := draft + "-earlier"
		if err := os.Rename(target, earlier); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		err := os.Rename(draft, target)
		if err != nil {
			_ = os.Rename(earlier, target) // there may have been none
		}
		return err
	})
}

// SaveFile writes a file that appears whole or not at all, and that only its owner can read.
func SaveFile(target string, write func(io.Writer) error) error {
	if info, err := os.Lstat(target); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is a folder, a link or a device, and only a file is replaced", target)
	}
	if err := store.SpareSecret(target); err != nil {
		return err
	}
	return withDraft(target, func(draft string) error {
		if err := durable.WriteFile(draft, write); err != nil {
			return err
		}
		return os.Rename(draft, target)
	})
}

// withDraft gives use a free name on the target's own disk, in a hidden folder that it then removes.
func withDraft(target string, use func(draft string) error) error {
	parent := filepath.Dir(target)
	folder, err := os.MkdirTemp(parent, ".namesake-unfinished-")
	if cause := new(fs.PathError); errors.As(err, &cause) {
		return fmt.Errorf("nothing can be saved in %s: %w", parent, cause.Err)
	}
	if err != nil {
		return err
	}
	err = use(filepath.Join(folder, "draft"))
	if err := errors.Join(err, os.RemoveAll(folder)); err != nil {
		return err
	}
	return durable.SyncFolder(parent)
}

func (r Request) isPart(name string) bool {
	matches, _ := path.Match(r.partName("*", "[0-9]*"), name) // the pattern is sound
	return matches && filepath.IsLocal(name)
}

func (r Request) checkReplaceable(folder string) error {
	if info, err := os.Lstat(folder); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil && !info.IsDir() {
		return fmt.Errorf("%s is not a folder, and an export by month is one", folder)
	}
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !r.isPart(name) {
			return fmt.Errorf("%s holds other files, such as %s: name a new folder", folder, name)
		}
		return err
	})
}

func (r Request) unpack(folder string, write func(io.Writer) error) error {
	in, out := io.Pipe()
	written := make(chan error, 1)
	go func() {
		err := write(out)
		written <- err
		out.CloseWithError(err)
	}()
	err := r.unpackParts(folder, tar.NewReader(in))
	if err == nil {
		_, err = io.Copy(io.Discard, in)
	}
	in.CloseWithError(err)
	failure := <-written
	if failure != nil {
		return failure
	}
	if err != nil {
		return err
	}
	return durable.SyncFolder(folder)
}

func (r Request) unpackParts(folder string, archive *tar.Reader) error {
	for {
		part, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case !r.isPart(part.Name):
			return fmt.Errorf("the export holds a file that is no part of it, %.80q", part.Name)
		}
		name := filepath.Join(folder, filepath.FromSlash(part.Name))
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return err
		}
		err = durable.WriteFile(name, func(out io.Writer) error {
			_, err := io.Copy(out, archive)
			return err
		})
		if err != nil {
			return err
		}
	}
}
