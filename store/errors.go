package store

import "errors"

// The failures that a caller may want to tell apart. None of them holds a personal value.
var (
	ErrNoStore     = errors.New("there is no store")
	ErrNoSecret    = errors.New("the store's secret is missing")
	ErrWrongSecret = errors.New("the secret is not this store's")
	ErrInUse       = errors.New("the store is open in another process")
	ErrNewerFormat = errors.New("the store was written by a newer Namesake: upgrade to open it")
	ErrDamaged     = errors.New("the store is damaged: run `namesake verify --repair`, or restore a backup")
	ErrUnreachable = errors.New("the cluster cannot be reached")
	ErrReplica     = errors.New("this store is a replica: make the change on its cluster")
	ErrConflict    = errors.New("someone else changed this first")
	ErrBehind      = errors.New("the change feed no longer reaches back to that cursor")
	ErrTooLarge    = errors.New("too large to store")
	ErrClosed      = errors.New("the store is closed")
)
