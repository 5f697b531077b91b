package screening

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strconv"

	"namesake/store"
	"namesake/store/stored"
)

const (
	progressName = "screening/progress"
	marksPrefix  = "screening/marks-"
	markBytes    = 8
	// partBytes keeps each write well within what a Cassandra node takes at once.
	partBytes = 2 << 20
)

// progress is how far screening has come. It is kept in the store, for every desk to go on from.
type progress struct {
	// records and decisions are places in the change feed of records and in the log of decisions.
	records, decisions store.Cursor
	// catalog and method are the lists and the limits that customers were screened under.
	catalog store.Version
	method  string
	// changed counts the entries that have come and gone since customers were screened against all.
	changed int
	// The marks of those lists' entries are in so many other values, and digest shows that they are the right ones.
	parts  int
	digest [sha256.Size]byte

	saved   stored.ScreeningProgress
	version store.Version
}

func readProgress(ctx context.Context, s *store.Store) (progress, error) {
	kept, version, err := store.Read[stored.ScreeningProgress](ctx, s, progressName)
	p := progress{
		records: store.ReadCursor([]byte(kept.Records)), decisions: store.ReadCursor([]byte(kept.Decisions)),
		catalog: store.Version(kept.Catalog), method: kept.Method, changed: kept.Changed, parts: kept.Parts,
		saved: kept, version: version,
	}
	copy(p.digest[:], kept.Digest)
	return p, err
}

// save fails with store.ErrConflict if another desk has saved since the progress was read.
func (p *progress) save(ctx context.Context, s *store.Store) error {
	kept := stored.ScreeningProgress{
		Records: stored.Bytes(p.records[:]), Decisions: stored.Bytes(p.decisions[:]), Catalog: int64(p.catalog),
		Method: p.method, Changed: p.changed, Parts: p.parts, Digest: stored.Bytes(p.digest[:]),
	}
	if kept == p.saved {
		return nil
	}
	version, err := s.Swap(ctx, progressName, p.version, stored.Encode(&kept))
	if err != nil {
		return err
	}
	p.saved, p.version = kept, version
	return nil
}

// readMarks returns the sorted marks of the entries that customers were screened against. They are not whole if a run
// was killed, or overtaken, between writing its marks and its progress.
func (p *progress) readMarks(ctx context.Context, s *store.Store) (marks []mark, whole bool, _ error) {
	var packed []byte
	for part := range p.parts {
		kept, _, err := store.Read[stored.ScreenedMarks](ctx, s, marksPrefix+strconv.Itoa(part))
		if err != nil {
			return nil, false, err
		}
		packed = append(packed, kept.Packed...)
	}
	if sha256.Sum256(packed) != p.digest {
		return nil, false, nil
	}
	for one := range slices.Chunk(packed, markBytes) {
		marks = append(marks, mark(binary.BigEndian.Uint64(one)))
	}
	return marks, true, nil
}

func (p *progress) saveWithMarks(ctx context.Context, s *store.Store, marks []mark) error {
	packed := make([]byte, 0, len(marks)*markBytes)
	for _, m := range marks {
		packed = binary.BigEndian.AppendUint64(packed, uint64(m))
	}
	parts := slices.Collect(slices.Chunk(packed, partBytes))
	for i := range max(len(parts), p.parts) {
		var body []byte
		if i < len(parts) {
			body = stored.Encode(&stored.ScreenedMarks{Packed: parts[i]})
		}
		if _, err := s.Swap(ctx, marksPrefix+strconv.Itoa(i), store.AnyVersion, body); err != nil {
			return err
		}
	}
	p.parts, p.digest = len(parts), sha256.Sum256(packed)
	return p.save(ctx, s)
}
