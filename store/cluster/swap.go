package cluster

import (
	"context"
	"fmt"
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
)

const (
	// removalMemory is how long a removed value keeps a version. Without one, a node that wakes with the request
	// that made the value would make it again.
	removalMemory = 24 * time.Hour
	// replacementMemory outlasts all the attempts at any swap.
	replacementMemory = 10 * time.Minute
)

// compareAndSwap returns the version that it found. It asks every data center, or two could each accept a swap.
func (b *Backend) compareAndSwap(ctx context.Context, a *announcement, r *store.Replacement) (store.Version, error) {
	const statement = "UPDATE named_values USING TTL ? SET version = ?, body = ? WHERE name = ? IF version = ?"
	next, life := r.New, time.Duration(0)
	if next == store.Absent {
		next, life = newRemovedVersion(), removalMemory
	}
	var old *int64
	if r.Old != store.Absent {
		old = new(int64(r.Old))
		if err := b.noteReplacing(ctx, r.Old); err != nil {
			return store.Absent, err
		}
	}
	limits := conditional
	if len(r.Body) > 1<<20 {
		limits = bulk
	}
	var found store.Version
	var applied bool
	attempts := 0
	err := a.do(ctx, limits, func(ctx context.Context, session *gocql.Session) (err error) {
		attempts++
		row := map[string]any{}
		update := session.Query(statement, int(life.Seconds()), int64(next), r.Body, r.Name, old)
		applied, err = update.WithContext(ctx).SerialConsistency(gocql.Serial).MapScanCAS(row)
		version, _ := row["version"].(int64)
		found = store.Version(version)
		return err
	})
	// An attempt that was given up may have been applied all the same, and a replica may send a swap twice.
	mayBeRepeat := attempts > 1 || len(r.Entries) > 0
	applied = applied || mayBeRepeat && found == next
	if err == nil && !applied && attempts > 1 {
		applied, err = b.wasReplaced(ctx, next)
	}
	if applied {
		return r.Old, err
	}
	return found, err
}

func replacingListing(version store.Version) string { return fmt.Sprint("replacing/", int64(version)) }

// noteReplacing leaves word that a version was seen, for its writer, who may not know yet that its swap was made.
func (b *Backend) noteReplacing(ctx context.Context, version store.Version) error {
	const statement = "INSERT INTO listings (listing, member) VALUES (?, 0x00) USING TTL ?"
	return b.exec(ctx, prompt, statement, replacingListing(version), int(replacementMemory.Seconds()))
}

// wasReplaced says whether a version came and went a moment ago.
func (b *Backend) wasReplaced(ctx context.Context, version store.Version) (bool, error) {
	noted, err := members(replacingListing(version), beforeAll, afterAll).all(ctx, b.connection, prompt)
	return len(noted) > 0, err
}
