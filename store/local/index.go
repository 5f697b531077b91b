package local

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/blevesearch/bleve/v2/index/scorch"
	bleve "github.com/blevesearch/bleve_index_api"

	"namesake/store"
	"namesake/store/durable"
	"namesake/store/local/segment"
)

// commitsKey holds the number of batches in an index. The journal keeps a copy, which is how we notice
// when scorch, finding its latest snapshot damaged, quietly opens an older one.
var commitsKey = []byte("commits")

// index is one shelf's Bleve index. It is opened for reading, which starts no work and changes no byte,
// and opened again for writing when first written to. It has one writer at a time.
type index struct {
	folder string
	// mu guards engine, which is nil while there is no index yet and after close.
	mu       sync.RWMutex
	engine   *scorch.Scorch
	writable bool
	commits  uint64
	// analysis is a queue that the engine needs for each batch's one document. Its goroutine ends with the engine.
	analysis *bleve.AnalysisQueue
	// failure is why nothing can be read or written.
	failure error
	// trouble is the last error of scorch's background work.
	trouble atomic.Pointer[error]
}

// writers finds the index that a background error belongs to, by its folder.
var writers sync.Map

func init() {
	scorch.RegistryAsyncErrorCallbacks[segment.Type] = func(err error, folder string) {
		if x, found := writers.Load(folder); found {
			x.(*index).trouble.Store(&err)
		}
		time.Sleep(100 * time.Millisecond) // scorch tries again at once, and a full disk stays full
	}
}

// indexRootFile is where scorch lists an index's segments.
const indexRootFile = "root.bolt"

// openIndex accepts a damaged index, which fails each use but can be repaired.
// commits is the number of batches that the index has acknowledged.
func openIndex(folder string, commits uint64) (*index, error) {
	x := &index{folder: folder}
	err := x.open(false, commits)
	switch {
	case err == nil:
	case !errors.Is(err, store.ErrDamaged):
		return nil, errors.Join(err, x.stop())
	case commits > 0:
		x.failure = err
	default: // A crash left the start of an index, or there is none yet.
		return x, x.stop()
	}
	return x, nil
}

// open starts the engine on an index that exists, and checks that all of it is there.
func (x *index) open(writable bool, commits uint64) error {
	err := openBolt(filepath.Join(x.folder, indexRootFile), func() error { return x.start(writable) })
	if err != nil {
		return err
	}
	now, err := x.readableSegments()
	if err := errors.Join(err, now.Close()); err != nil {
		return err
	}
	if x.commits < commits {
		return fmt.Errorf("%w (its index has lost its latest writes)", store.ErrDamaged)
	}
	return nil
}

func (x *index) start(writable bool) error {
	analysis := bleve.NewAnalysisQueue(1)
	engine, err := scorch.NewScorch(scorch.Name, map[string]any{
		"path": x.folder, "read_only": !writable, "bolt_timeout": "1s",
		"forceSegmentType": segment.Type, "forceSegmentVersion": segment.Version,
		"asyncErrorCallbackName": segment.Type,
		// Each segment costs a search a few microseconds, and each merge costs a load a copy.
		"scorchMergePlanOptions": map[string]any{
			"MaxSegmentsPerTier": 3, "TierGrowth": 8, "SegmentsPerMergeTask": 12,
			"FloorSegmentSize": 30_000, "MaxSegmentSize": 8_000_000,
		},
	}, analysis)
	if err == nil {
		err = engine.Open()
	}
	if err != nil {
		analysis.Close()
		return err
	}
	x.engine, x.analysis, x.writable = engine.(*scorch.Scorch), analysis, writable
	reader, err := x.engine.Reader()
	if err != nil {
		return err
	}
	commits, err := reader.GetInternal(commitsKey)
	x.commits, _ = binary.Uvarint(commits)
	return errors.Join(err, reader.Close())
}

func (x *index) stop() error {
	engine := x.engine
	x.engine, x.writable = nil, false
	if engine == nil {
		return nil
	}
	defer x.analysis.Close()
	return engine.Close()
}

func (x *index) makeWritable() error {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.failure != nil || x.writable {
		return x.failure
	}
	writers.Store(x.folder, x)
	if x.engine == nil {
		return x.create()
	}
	return x.reopen(true)
}

// reopen goes back to what is on disk. The caller holds mu.
func (x *index) reopen(writable bool) error {
	x.failure = errors.Join(x.stop(), x.open(writable, x.commits))
	if writable && x.failure != nil { // Scorch must neither merge nor clean up an index that it sees only part of.
		x.failure = errors.Join(x.failure, x.stop())
	}
	return x.failure
}

// create starts an empty index, which belongs to the journal's owner.
func (x *index) create() error {
	if err := setAside(x.folder); err != nil {
		return err
	}
	if err := os.Mkdir(x.folder, 0o700); err != nil {
		return store.Inaccessible(x.folder, err)
	}
	parent := filepath.Dir(x.folder)
	if err := durable.KeepOwner(x.folder, filepath.Join(parent, journalFile)); err != nil {
		return err
	}
	x.commits = 0
	if err := x.start(true); err != nil {
		return err
	}
	root := filepath.Join(x.folder, indexRootFile)
	return errors.Join(durable.KeepOwner(root, x.folder), durable.SyncFolder(x.folder), durable.SyncFolder(parent))
}

// write stores items with distinct keys, in place of the items with the replaced keys.
func (x *index) write(items []store.Item, replaced []store.Key) error {
	if err := x.makeWritable(); err != nil {
		return err
	}
	batch := bleve.NewBatch()
	for _, key := range replaced {
		batch.Delete(string(key[:]))
	}
	if len(items) > 0 {
		built, err := segment.Build(items)
		if err != nil {
			return err
		}
		batch.Update(segment.Document(built))
	}
	batch.SetInternal(commitsKey, binary.AppendUvarint(nil, x.commits+1))
	if err := x.engine.Batch(batch); err != nil {
		// Scorch now shows a write that is not on disk. Going back to what is keeps a retry from skipping it.
		x.mu.Lock()
		defer x.mu.Unlock()
		_ = x.reopen(false) // The next use reports a failure.
		return fmt.Errorf("writing the index: %w", err)
	}
	x.commits++
	return nil
}

// mergeTimeout is how long closing waits for merges. One that is cut short loses nothing, and the next write redoes it.
const mergeTimeout = time.Minute

// awaitMerges waits for the merges that are due, so that the next process starts with few segments.
func (x *index) awaitMerges() {
	if !x.writable || x.failure != nil {
		return
	}
	stats := x.engine.Stats().(*scorch.Stats)
	deadline := time.Now().Add(mergeTimeout)
	for x.trouble.Load() == nil && time.Now().Before(deadline) {
		if atomic.LoadUint64(&stats.LastMergedEpoch) == atomic.LoadUint64(&stats.CurRootEpoch) {
			return
		}
		time.Sleep(2 * time.Millisecond)
	}
}

func (x *index) close() error {
	x.awaitMerges()
	x.mu.Lock()
	defer x.mu.Unlock()
	defer writers.CompareAndDelete(x.folder, x)
	var err error
	if x.writable { // Scorch removes the files of merged segments when it opens.
		err = x.reopen(true)
	}
	x.failure = store.ErrClosed
	return errors.Join(err, x.stop())
}
