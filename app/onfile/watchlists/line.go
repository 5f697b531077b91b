package watchlists

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"sync"

	"namesake/matching/answer"
	"namesake/matching/watchlist"
	"namesake/store"
	"namesake/store/stored"
)

// line is an edition's line in the catalog.
type line struct {
	stored.CatalogLine
	// list is nil until it has been read.
	list *watchlist.List
	// unwritten is set for a list that is new, or that had to be indexed again when it was read.
	unwritten *stored.List
}

func newLine(edition answer.Watchlist, entries []watchlist.Entry, file string) (*line, error) {
	kept := &stored.List{Scheme: watchlist.IndexScheme}
	var compressing sync.WaitGroup
	compressing.Go(func() { kept.Blocks = stored.BlocksOf(entries) })
	list, err := watchlist.Prepare(edition, entries)
	compressing.Wait()
	if err != nil {
		return nil, err
	}
	kept.Index = list.Index()
	l := &line{CatalogLine: stored.CatalogLine{Edition: stored.Edition(list.Describe()), File: file}, unwritten: kept}
	l.Digest = digestOf(kept.Blocks)
	return l, l.restore(kept)
}

func digestOf(blocks [][]byte) string {
	hash := sha256.New()
	for _, block := range blocks {
		hash.Write(block)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// restore gives the line a list that holds only the stored bytes, which are far smaller than the entries.
func (l *line) restore(kept *stored.List) (err error) {
	blocks := &blockReader{blocks: kept.Blocks}
	l.list, err = watchlist.Restore(answer.Watchlist(l.Edition), kept.Index, blocks.entry)
	return err
}

// read gives the line its list, unless it has that.
func (l *line) read(ctx context.Context, s *store.Store) (err error) {
	if l.list != nil {
		return nil
	}
	damaged := fmt.Errorf("%w: the watchlist %s cannot be read, so load it again", store.ErrDamaged, l.Edition.Name)
	kept := l.Whole
	if kept == nil {
		kept, err = l.readParts(ctx, s)
	}
	switch {
	case errors.Is(err, store.ErrDamaged):
		return damaged
	case err != nil:
		return err
	case kept.Scheme == watchlist.IndexScheme:
		err = l.restore(kept)
	default:
		err = l.indexAgain(kept)
	}
	if err != nil {
		return damaged
	}
	return nil
}

func (l *line) indexAgain(kept *stored.List) error {
	var entries []watchlist.Entry
	for _, block := range kept.Blocks {
		some, err := stored.ReadBlock(block)
		if err != nil {
			return err
		}
		entries = append(entries, some...)
	}
	indexed, err := newLine(answer.Watchlist(l.Edition), entries, l.File)
	if err != nil {
		return err
	}
	l.list, l.unwritten = indexed.list, indexed.unwritten
	return nil
}
