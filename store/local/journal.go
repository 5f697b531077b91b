package local

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"

	"namesake/store"
	"namesake/store/durable"
)

const journalFile = "journal.db"

var stateBucket = []byte("state")

// journal is the bbolt file. Its lock is what keeps a second process out of the folder.
type journal struct {
	path string
	// db is replaced by a compaction, which then holds both swapping, for readers, and writing.
	db       *bbolt.DB
	swapping sync.RWMutex
	writing  sync.Mutex
	// touched is set during a compaction. It is guarded by writing.
	touched touchedKeys
	// onNotes is told of the notes in each group commit, before their callers are.
	onNotes func([]store.Item)

	queueMu sync.Mutex
	queue   []*commit
	// turn is held by the caller who is committing for everyone. It guards clock.
	turn  chan struct{}
	clock store.Clock
	// savedClock is the clock as last committed.
	savedClock  atomic.Pointer[store.Clock]
	machineTime func() time.Time
}

type commit struct {
	batch   store.Batch
	receipt store.Receipt
	err     error
	done    chan struct{}
}

// createJournal puts a finished file in place, so that an empty or short journal always means damage.
func createJournal(path string) error {
	_, err := durable.CreateOnce(path, func(draft string) error {
		db, err := bbolt.Open(draft, 0o600, nil)
		if err != nil {
			return err
		}
		return db.Close()
	})
	return err
}

func openJournal(path string, onNotes func([]store.Item)) (*journal, error) {
	j := &journal{path: path, onNotes: onNotes, turn: make(chan struct{}, 1), machineTime: time.Now}
	err := openBolt(path, func() (err error) {
		j.db, err = openJournalFile(path, lockTimeout)
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := j.readClock(); err != nil {
		return nil, errors.Join(err, j.close())
	}
	return j, nil
}

// view reads a bucket, if it exists.
func (j *journal) view(name []byte, read func(*bbolt.Bucket) error) error {
	j.swapping.RLock()
	defer j.swapping.RUnlock()
	return guard(func() error {
		return j.db.View(func(tx *bbolt.Tx) error {
			if bucket := tx.Bucket(name); bucket != nil {
				return read(bucket)
			}
			return nil
		})
	})
}

func (j *journal) update(write func(*bbolt.Tx) error) error {
	j.writing.Lock()
	defer j.writing.Unlock()
	return guard(func() error { return j.db.Update(write) })
}

func (j *journal) close() error {
	j.writing.Lock()
	defer j.writing.Unlock()
	return j.db.Close()
}

// takeTurn holds off every commit until what it returns is called.
func (j *journal) takeTurn() (release func()) {
	j.turn <- struct{}{}
	return func() { <-j.turn }
}

// Commit implements store.Backend. Whoever finds the journal idle commits for all who are waiting,
// so a lone caller waits for nobody and a crowd shares one flush.
func (b *Backend) Commit(ctx context.Context, batch store.Batch) (store.Receipt, error) {
	if err := ctx.Err(); err != nil {
		return store.Receipt{}, err
	}
	j, mine := b.journal, &commit{batch: batch, done: make(chan struct{})}
	j.queueMu.Lock()
	j.queue = append(j.queue, mine)
	j.queueMu.Unlock()
	select {
	case <-mine.done:
	case j.turn <- struct{}{}:
		j.commitQueue()
		<-j.turn
	}
	return mine.receipt, mine.err
}

func (j *journal) commitQueue() {
	j.queueMu.Lock()
	group := j.queue
	j.queue = nil
	j.queueMu.Unlock()
	if len(group) == 0 {
		return
	}
	var notes []store.Item
	err := j.updateWithClock(func(tx *bbolt.Tx) (err error) {
		for _, c := range group {
			c.receipt, err = j.apply(tx, &c.batch)
			if err != nil {
				return err
			}
			notes = append(notes, c.batch.Notes...)
		}
		return nil
	})
	if err != nil {
		err = fmt.Errorf("writing the journal: %w", err)
	} else if len(notes) > 0 {
		j.onNotes(notes)
	}
	for _, c := range group {
		c.err = err
		close(c.done)
	}
}

func (j *journal) apply(tx *bbolt.Tx, batch *store.Batch) (_ store.Receipt, err error) {
	receipt := batch.Receipt()
	if err := j.appendEntries(tx, batch.Entries, receipt.Repeated); err != nil {
		return receipt, err
	}
	if removes(batch) {
		if err := noteRemoval(tx); err != nil {
			return receipt, err
		}
	}
	for i := range batch.Swaps {
		j.touch(valueBucket(batch.Swaps[i].Name), []byte(batch.Swaps[i].Name))
		receipt.Conflicts[i], err = swap(tx, &batch.Swaps[i])
		if err != nil {
			return receipt, err
		}
	}
	if len(batch.Notes) > 0 {
		if err := appendFresh(tx, batch.Notes); err != nil {
			return receipt, err
		}
	}
	consequences := batch.Consequences(receipt)
	return receipt, j.appendEntries(tx, consequences, make([]bool, len(consequences)))
}

func put(tx *bbolt.Tx, name, key, value []byte) error {
	bucket, err := tx.CreateBucketIfNotExists(name)
	if err != nil {
		return err
	}
	return bucket.Put(key, value)
}

// indexState says which folder holds a shelf's index, and how many batches it has at least.
type indexState struct{ Generation, Commits uint64 }

func readIndexState(state *bbolt.Bucket, shelf store.Shelf) (s indexState, err error) {
	if b := state.Get([]byte(shelfName(shelf))); b != nil {
		_, err = binary.Decode(b, be, &s)
	}
	return s, err
}

func (j *journal) indexState(shelf store.Shelf) (s indexState, err error) {
	err = j.view(stateBucket, func(state *bbolt.Bucket) (err error) {
		s, err = readIndexState(state, shelf)
		return err
	})
	return s, err
}

func (j *journal) changeIndexState(shelf store.Shelf, change func(*indexState)) error {
	return j.update(func(tx *bbolt.Tx) error {
		state, err := tx.CreateBucketIfNotExists(stateBucket)
		if err != nil {
			return err
		}
		s, err := readIndexState(state, shelf)
		if err != nil {
			return err
		}
		change(&s)
		return putIndexState(tx, shelf, s)
	})
}

func putIndexState(tx *bbolt.Tx, shelf store.Shelf, s indexState) error {
	return put(tx, stateBucket, []byte(shelfName(shelf)), be.AppendUint64(be.AppendUint64(nil, s.Generation), s.Commits))
}
