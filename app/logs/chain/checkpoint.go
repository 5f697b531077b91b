package chain

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"namesake/app/files/export"
	"namesake/app/logs/audit"
	"namesake/app/serve/access"
	"namesake/store"
)

// mostCheckpointBytes is room for one every hour for two years.
const mostCheckpointBytes = 4 << 20

// ErrCheckpoint says that what was given as a checkpoint is none.
var ErrCheckpoint = errors.New("that is not a checkpoint of an audit trail")

var (
	errEmpty   = fmt.Errorf("%w: the file is empty", ErrCheckpoint)
	errOneBank = access.StaffOnly("verify the audit trail, or take a checkpoint of it", "the chain covers every bank")
)

// Checkpoint stands for the whole trail up to a moment. It holds no personal value, and is to be kept out of the reach
// of whoever can change the store.
type Checkpoint struct {
	Store  string    `json:"store_id"`
	Taken  time.Time `json:"taken"`
	Span   int       `json:"span"`
	Events int       `json:"events"`
	Hash   string    `json:"sha256"`
}

// Save adds the checkpoint to a file of them, or makes one. It refuses any other file.
func (c Checkpoint) Save(path string) error {
	earlier, err := ReadCheckpoints(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errEmpty) {
		return err
	}
	return export.SaveFile(path, func(out io.Writer) error {
		lines := json.NewEncoder(out)
		for _, each := range append(earlier, c) {
			if err := lines.Encode(each); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c Checkpoint) validate() error {
	if hash, err := hex.DecodeString(c.Hash); err != nil || len(hash) != sha256.Size || c.Span < 1 {
		return fmt.Errorf("%w: it needs the span and the sha256 that `namesake audit checkpoint` wrote", ErrCheckpoint)
	}
	return nil
}

// ReadCheckpoints reads a file of one or more. An empty file is an error, since it would prove nothing.
func ReadCheckpoints(path string) (all []Checkpoint, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, mostCheckpointBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > mostCheckpointBytes {
		return nil, fmt.Errorf("%s: %w: it is over %d MiB", path, ErrCheckpoint, mostCheckpointBytes>>20)
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, fmt.Errorf("%s: %w", path, errEmpty)
	}
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var c Checkpoint
		err := decoder.Decode(&c)
		if errors.Is(err, io.EOF) {
			return all, nil
		}
		if err != nil || c.validate() != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, len(all)+1, ErrCheckpoint)
		}
		all = append(all, c)
	}
}

// TakeCheckpoint logs an event, and returns a checkpoint that covers it and all before it.
// On a cluster that takes some seconds, while other desks' writes land.
func TakeCheckpoint(ctx context.Context, s *store.Store) (Checkpoint, error) {
	if !access.From(ctx).SeesAll() {
		return Checkpoint{}, errOneBank
	}
	event, err := logCheckpoint(ctx, s)
	if err != nil {
		return Checkpoint{}, err
	}
	if err := awaitSettled(ctx, s, event.Cursor()); err != nil {
		return Checkpoint{}, err
	}
	end, err := closeSettled(ctx, s)
	if err != nil {
		return Checkpoint{}, err
	}
	if store.ReadCursor(end.Through).Compare(event.Cursor()) < 0 {
		return Checkpoint{}, errNotLogged
	}
	return Checkpoint{
		Store: s.Manifest().ID, Taken: event.Recorded.UTC().Truncate(time.Second),
		Span: end.Number, Events: end.Events, Hash: hex.EncodeToString(end.Hash),
	}, nil
}

var errNotLogged = fmt.Errorf("%w (the checkpoint's own event is not in the trail)", store.ErrDamaged)

func logCheckpoint(ctx context.Context, s *store.Store) (*store.LogEntry, error) {
	entry, err := audit.Event{Action: audit.Export, Detail: "A checkpoint of the audit trail"}.Entry(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := s.Commit(ctx, store.Write{Entries: []store.LogEntry{entry}}); err != nil {
		return nil, err
	}
	logged, err := s.Entry(ctx, entry.Log, entry.ID)
	if err == nil && logged == nil {
		return nil, errNotLogged
	}
	return logged, err
}

func awaitSettled(ctx context.Context, s *store.Store, cursor store.Cursor) error {
	const askEvery = 100 * time.Millisecond
	for {
		settled, err := s.Now(ctx)
		if err != nil || settled.Compare(cursor) > 0 {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(askEvery):
		}
	}
}
