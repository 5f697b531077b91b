package local

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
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
	// failure is why nothing can be read or written.
	failure error
	// trouble is the last error of scorch's background work.
	trouble atomic.Pointer[error]
}

// analysis is a queue that scorch needs for each batch's one document.
var analysis = sync.OnceValue(func() *bleve.AnalysisQueue { return bleve.NewAnalysisQueue(1) })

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

// openIndex never fails: an index that cannot be read fails each use, and can still be repaired.
func openIndex(folder string, commits uint64) *index {
	x := &index{folder: folder}
	err := guard(func() error { return x.start(false) })
	switch {
	case errors.Is(err, fs.ErrPermission):
		x.failure = err
	case commits == 0 && err != nil: // nothing was ever acknowledged
	case err != nil:
		x.failure = fmt.Errorf("%w: %w", store.ErrDamaged, err)
	case x.commits < commits:
		x.failure = fmt.Errorf("%w (its index has lost its latest writes)", store.ErrDamaged)
	}
	return x
}

func (x *index) start(writable bool) error {
	engine, err := scorch.NewScorch(scorch.Name, map[string]any{
		"path": x.folder, "read_only": !writable, "bolt_timeout": "1s",
		"forceSegmentType": segment.Type, "forceSegmentVersion": segment.Version,
		"asyncErrorCallbackName": segment.Type,
		// Each segment costs a search a few microseconds, and each merge costs a load a copy.
		"scorchMergePlanOptions": map[string]any{
			"MaxSegmentsPerTier": 3, "TierGrowth": 8, "SegmentsPerMergeTask": 12,
			"FloorSegmentSize": 30_000, "MaxSegmentSize": 8_000_000,
		},
	}, analysis())
	if err != nil {
		return err
	}
	if err := engine.Open(); err != nil {
		return err
	}
	x.engine, x.writable = engine.(*scorch.Scorch), writable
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
	if x.engine = nil; engine == nil {
		return nil
	}
	return engine.Close()
}

func (x *index) makeWritable() error {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.failure != nil || x.writable {
		return x.failure
	}
	writers.Store(x.folder, x)
	existed := x.engine != nil
	err := x.stop()
	if !existed { // but a crash may have left the start of one
		err = os.RemoveAll(x.folder)
	}
	if err == nil {
		err = errors.Join(x.start(true), durable.SyncFolder(x.folder), durable.SyncFolder(filepath.Dir(x.folder)))
	}
	if err != nil && existed {
		x.failure = err
	}
	return err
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
		x.failure = errors.Join(x.stop(), x.start(false))
		return fmt.Errorf("writing the index: %w", err)
	}
	x.commits++
	return nil
}

// settle waits for the merges that are due, so that the next process starts with few segments.
func (x *index) settle(ctx context.Context) {
	for x.writable && x.failure == nil && x.trouble.Load() == nil && ctx.Err() == nil {
		stats := x.engine.StatsMap()
		if stats["LastMergedEpoch"] == stats["CurRootEpoch"] {
			return
		}
		time.Sleep(2 * time.Millisecond)
	}
}

func (x *index) close() error {
	if x.writable {
		x.settle(context.Background())
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	defer writers.CompareAndDelete(x.folder, x)
	x.failure = store.ErrClosed
	err := x.stop()
	if x.writable && err == nil { // scorch removes the files of merged segments when it opens
		err = errors.Join(x.start(true), x.stop())
	}
	x.writable = false
	return err
}
