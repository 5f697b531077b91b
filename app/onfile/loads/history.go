package loads

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"namesake/app/logs/caller"
	"namesake/app/onfile/sources"
	"namesake/app/serve/access"
	"namesake/store"
	"namesake/store/stored"
)

const space = "loads/"

// valueName counts down as IDs count up, so that the newest load is listed first.
func valueName(id string) (string, error) {
	number, err := strconv.ParseUint(id, 16, 64)
	if err != nil || id != idOf(number) {
		return "", fmt.Errorf("%w as %.40q: `namesake loads` lists them", ErrUnknown, id)
	}
	return space + idOf(^number), nil
}

func idOf(number uint64) string { return fmt.Sprintf("%016x", number) }

// Begin starts a load, and returns its ID. That is the store's own time, and a little at random.
func Begin(ctx context.Context, s *store.Store, kind Kind, files []string, full bool) (id string, _ error) {
	const randomBits = 12
	who, err := caller.From(ctx)
	if err != nil {
		return "", err
	}
	baseline, err := isEmpty(ctx, s)
	if err != nil {
		return "", err
	}
	kept := stored.Load{
		At: stored.TimeOf(time.Now()), Caller: stored.Caller(who), Kind: string(kind), Files: files, Full: full,
		State: string(Unfinished), Baseline: baseline,
	}
	for {
		now, err := s.Time(ctx)
		if err != nil {
			return "", err
		}
		number := uint64(now.Own.UnixMicro())<<randomBits | rand.Uint64N(1<<randomBits)
		_, err = s.Swap(ctx, space+idOf(^number), store.Absent, stored.Encode(&kept))
		if !errors.Is(err, store.ErrConflict) {
			return idOf(number), err
		}
	}
}

// isEmpty reports whether a store has no source, or has yet to finish the load that made it.
func isEmpty(ctx context.Context, s *store.Store) (bool, error) {
	gaps, err := s.Gaps(ctx)
	if err != nil || gaps.Unfilled {
		return gaps.Unfilled, err
	}
	all, err := sources.All(ctx, s)
	return !slices.ContainsFunc(all, sources.IsInUse), err
}

// Read returns a load that the caller may know of.
func Read(ctx context.Context, s *store.Store, id string) (*stored.Load, store.Version, error) {
	name, err := valueName(id)
	if err != nil {
		return nil, store.Absent, err
	}
	kept, version, err := store.Read[stored.Load](ctx, s, name)
	if err == nil && (version == store.Absent || !isShown(access.From(ctx), &kept)) {
		err = fmt.Errorf("%w as %s: `namesake loads` lists them", ErrUnknown, id)
	}
	return &kept, version, err
}

// isShown keeps a bank to the loads that touched its own records alone.
func isShown(grant *access.Grant, kept *stored.Load) bool {
	isAnothers := func(s stored.LoadedSource) bool { return !grant.Reaches(s.Before.Name) }
	if len(kept.Sources) == 0 {
		return grant.Reaches(kept.Caller.Bank)
	}
	return !slices.ContainsFunc(kept.Sources, isAnothers)
}

// Change alters a load, and logs any entries with it. It may call change more than once.
func Change(
	ctx context.Context, s *store.Store, id string, change func(*stored.Load) error, entries ...store.LogEntry,
) (*stored.Load, error) {
	for {
		kept, version, err := Read(ctx, s, id)
		if err != nil {
			return nil, err
		}
		if err := change(kept); err != nil {
			return nil, err
		}
		name, _ := valueName(id) // Read has accepted it.
		if _, err := s.Swap(ctx, name, version, stored.Encode(kept), entries...); !errors.Is(err, store.ErrConflict) {
			return kept, err
		}
	}
}

// listed is a load under its ID.
type listed struct {
	id      string
	version store.Version
	stored.Load
}

func newestFirst(ctx context.Context, s *store.Store) iter.Seq2[*listed, error] {
	return store.Converted(s.Values(ctx, space), func(value store.Value) (*listed, error) {
		number, _ := strconv.ParseUint(strings.TrimPrefix(value.Name, space), 16, 64) // Begin wrote it.
		load := &listed{id: idOf(^number), version: value.Version}
		return load, stored.Decode(value.Body, &load.Load)
	})
}

// Query asks for some of the history.
type Query struct {
	// Source, if set, leaves out the loads that did not touch it.
	Source string `json:"source,omitempty"`
	// Before, if set, is the ID of the last load of the page before.
	Before string `json:"before,omitempty"`
	// Limit is UsualPage unless it is given, and at most LongestPage.
	Limit int `json:"limit,omitempty"`
}

// The sizes of a page of loads.
const (
	UsualPage   = 50
	LongestPage = 1000
)

// List returns the loads that the caller may know of, newest first.
func List(ctx context.Context, s *store.Store, query Query) ([]Load, error) {
	limit := UsualPage
	if query.Limit > 0 {
		limit = min(query.Limit, LongestPage)
	}
	isWanted := func(s stored.LoadedSource) bool { return strings.EqualFold(s.Before.Name, query.Source) }
	page := []Load{}
	for load, err := range newestFirst(ctx, s) {
		switch {
		case err != nil:
			return nil, err
		case query.Before != "" && load.id >= query.Before, !isShown(access.From(ctx), &load.Load):
		case query.Source == "" || slices.ContainsFunc(load.Sources, isWanted):
			page = append(page, Describe(load.id, &load.Load))
		}
		if len(page) == limit {
			break
		}
	}
	return page, nil
}

// Forget removes the parts of the loads that can no longer be undone at a time, and the loads from before another.
func Forget(ctx context.Context, s *store.Store, now, before time.Time) error {
	for load, err := range newestFirst(ctx, s) {
		if err != nil {
			return err
		}
		if load.Parts > 0 && now.After(keptUntil(&load.Load)) {
			err = dropParts(ctx, s, load.id, load.Parts)
		} else if load.At.Read().Before(before) {
			name, _ := valueName(load.id) // It was made from the name.
			_, err = s.Swap(ctx, name, load.version, nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// keptUntil leaves time for an undo that began at the last moment to finish.
func keptUntil(kept *stored.Load) time.Time { return undoUntil(kept).AddDate(0, 0, 1) }
