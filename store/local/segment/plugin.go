package segment

import (
	"errors"
	"io"
	"path/filepath"

	"github.com/RoaringBitmap/roaring/v2"
	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch"
	index "github.com/blevesearch/bleve_index_api"
	api "github.com/blevesearch/scorch_segment_api/v2"

	"namesake/store"
	"namesake/store/durable"
)

// The format's name and version, for scorch's forceSegmentType and forceSegmentVersion.
const (
	Type    = "namesake"
	Version = 1
)

func init() { scorch.RegisterSegmentPlugin(plugin{}, false) }

// Document carries a whole segment through a scorch batch, which spares each item scorch's text analysis.
// The batch must also delete the keys that the segment replaces.
func Document(s *Segment) index.Document { return carrier{document.NewDocument("segment"), s} }

type carrier struct {
	*document.Document
	segment *Segment
}

// Of returns the Segment behind one of scorch's.
func Of(s api.Segment) *Segment {
	if file, ok := s.(inFile); ok {
		return file.Segment
	}
	return s.(inMemory).Segment
}

// Scorch tells the segments that it must persist from those that it can merge by their methods.
type (
	inMemory struct{ *Segment }
	inFile   struct{ *Segment }
)

func (s inMemory) Persist(path string) error {
	return writeFile(path, func(out io.Writer) error {
		_, err := s.WriteTo(out)
		return err
	})
}

// writeFile gives the file to its folder's owner before the index comes to depend on it.
func writeFile(path string, write func(io.Writer) error) error {
	if err := durable.WriteFile(path, write); err != nil {
		return err
	}
	return durable.KeepOwner(path, filepath.Dir(path))
}

func (s inMemory) WriteTo(out io.Writer) (int64, error) {
	n, err := out.Write(s.data)
	return int64(n), err
}

func (s inFile) Path() string { return s.path }

type plugin struct{}

func (plugin) Type() string    { return Type }
func (plugin) Version() uint32 { return Version }

func (plugin) New(documents []index.Document) (api.Segment, uint64, error) {
	s := documents[0].(carrier).segment
	s.AddRef()
	return inMemory{s}, uint64(len(s.data)), nil
}

// Open never fails, because scorch would then fall back to an older snapshot and delete this one's files.
// A broken segment claims to be full, so that scorch neither drops nor merges it.
func (plugin) Open(path string) (api.Segment, error) {
	s, err := open(path)
	if err != nil {
		s = &Segment{footer: footer{Items: MaxItems}, path: path}
		s.broken = s.explain(err)
	}
	s.AddRef()
	return inFile{s}, nil
}

func (plugin) Merge(
	segments []api.Segment, drops []*roaring.Bitmap, path string, cancelled chan struct{}, _ api.StatsReporter,
) ([][]uint64, uint64, error) {
	m := merger{drops: drops, cancelled: cancelled}
	for _, s := range segments {
		m.inputs = append(m.inputs, Of(s))
	}
	err := writeFile(path, func(out io.Writer) error {
		m.out = out
		return m.merge()
	})
	if errors.Is(err, api.ErrClosed) {
		err = api.ErrClosed // scorch compares it with ==
	}
	return m.numbers, m.Terms.end(), err
}

func (p plugin) NewUsing(documents []index.Document, _ map[string]any) (api.Segment, uint64, error) {
	return p.New(documents)
}

func (p plugin) OpenUsing(path string, _ map[string]any) (api.Segment, error) { return p.Open(path) }

func (p plugin) MergeUsing(
	segments []api.Segment, drops []*roaring.Bitmap, path string, cancelled chan struct{}, stats api.StatsReporter,
	_ map[string]any,
) ([][]uint64, uint64, error) {
	return p.Merge(segments, drops, path, cancelled, stats)
}

// DocNumbers returns the numbers of the items with these keys.
func (s *Segment) DocNumbers(ids []string) (*roaring.Bitmap, error) {
	var keys []store.Key
	for _, id := range ids {
		if len(id) == len(store.Key{}) {
			keys = append(keys, store.Key([]byte(id)))
		}
	}
	numbers := roaring.New()
	return numbers, s.Locate(keys, func(_ int, number uint32) { numbers.Add(number) })
}

// Count is the number of items, replaced ones included.
func (s *Segment) Count() uint64 { return s.Items }

// AddRef keeps the segment open until a DecRef.
func (s *Segment) AddRef() { s.references.Add(1) }

// DecRef closes the segment when its last user lets go.
func (s *Segment) DecRef() error {
	if s.references.Add(-1) == 0 && s.release != nil {
		return s.release()
	}
	return nil
}

// Close is DecRef.
func (s *Segment) Close() error { return s.DecRef() }

// unsearchable supplies the rest of scorch's interface, which serves Bleve's text queries and statistics.
type unsearchable struct{}

func (unsearchable) Dictionary(string) (api.TermDictionary, error) { return nil, errors.ErrUnsupported }
func (unsearchable) DocID(uint64) ([]byte, error)                  { return nil, errors.ErrUnsupported }
func (unsearchable) Fields() []string                              { return nil }
func (unsearchable) Size() int                                     { return 0 }
func (unsearchable) BytesRead() uint64                             { return 0 }
func (unsearchable) BytesWritten() uint64                          { return 0 }
func (unsearchable) ResetBytesRead(uint64)                         {}
func (unsearchable) VisitStoredFields(uint64, api.StoredFieldValueVisitor) error {
	return errors.ErrUnsupported
}
