package connect

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"

	"namesake/app"
	"namesake/store"
	"namesake/store/durable"
)

// socketFolder is a folder that only its user can enter. While a store is held, it has the holder's socket
// and a note of where the secret is.
type socketFolder struct {
	path string
	// inStore says that it is within the store's folder.
	inStore bool
}

// socketFolders lists where a store's socket may be: in the store, or else in the user's cache folder,
// since some disks, such as exFAT, can hold no socket.
func socketFolders(options app.StoreOptions) (_ []socketFolder, err error) {
	store := options.Location
	if app.IsCluster(store) {
		store = options.Replica
	}
	if store == "" {
		store, err = app.DefaultLocation()
		if err != nil {
			return nil, err
		}
	}
	store, err = filepath.Abs(store)
	if err != nil {
		return nil, err
	}
	folders := []socketFolder{{path: filepath.Join(store, "private"), inStore: true}}
	cache, noCache := os.UserCacheDir()
	realPath, noStore := filepath.EvalSymlinks(store)
	if noCache == nil && noStore == nil {
		name := fmt.Sprintf("%.8x", sha256.Sum256([]byte(realPath)))
		folders = append(folders, socketFolder{path: filepath.Join(cache, "namesake", "sockets", name)})
	}
	return folders, nil
}

const socketName = "desk.sock"

func (f socketFolder) socket() string { return filepath.Join(f.path, socketName) }
func (f socketFolder) note() string   { return filepath.Join(f.path, "key-file-path") }

// reach calls use with the socket's path. A socket's address holds about a hundred bytes, so a deeper
// folder is reached through a link that lasts as long as the call.
func reach[T any](f socketFolder, use func(path string) (T, error)) (none T, _ error) {
	const longestAddress = 100
	if len(f.socket()) <= longestAddress {
		return use(f.socket())
	}
	near, err := os.MkdirTemp("", "namesake")
	if err != nil {
		return none, err
	}
	defer func() { _ = os.RemoveAll(near) }()
	if err := os.Symlink(f.path, filepath.Join(near, "d")); err != nil {
		return none, err
	}
	return use(filepath.Join(near, "d", socketName))
}

func (f socketFolder) dial(ctx context.Context) (net.Conn, error) {
	return reach(f, func(path string) (net.Conn, error) { return new(net.Dialer).DialContext(ctx, "unix", path) })
}

// listen is for the store's holder, so whatever it finds was left by one that was killed.
func (f socketFolder) listen(keyFile string) (net.Listener, error) {
	if err := f.clear(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(f.path, 0o700); err != nil {
		return nil, err
	}
	listener, err := reach(f, func(path string) (net.Listener, error) { return net.Listen("unix", path) })
	if err != nil {
		return nil, errors.Join(err, f.clear())
	}
	err = errors.Join(os.Chmod(f.socket(), 0o600), os.WriteFile(f.note(), []byte(keyFile), 0o600))
	if err == nil && f.inStore {
		// The folder goes last, so that its new owner cannot swap what is in it meanwhile.
		parent := filepath.Dir(f.path)
		err = errors.Join(durable.KeepOwner(f.socket(), parent), durable.KeepOwner(f.note(), parent),
			durable.KeepOwner(f.path, parent))
	}
	if err != nil {
		return nil, errors.Join(err, listener.Close(), f.clear())
	}
	return listener, nil
}

// clear removes only what listen makes, in case the user keeps something of their own under the folder's name.
func (f socketFolder) clear() error {
	for _, path := range []string{f.note(), f.socket(), f.path} {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// passOf shows that its bearer has the store's secret, and says nothing about it.
func passOf(keyFile string) (string, error) {
	secret, err := store.SecretPlace(keyFile).Read()
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "namesake socket %x", secret))), nil
}
