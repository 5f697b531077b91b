package onfile

import (
	"context"
	"fmt"
	"slices"
	"time"

	"namesake/app/files/intake"
	"namesake/app/logs/audit"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/sources"
	"namesake/matching/update"
	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

// Beginning says what is about to be loaded.
type Beginning struct {
	Files []string `json:"files,omitempty"`
	// Full says that the files are their sources' whole books.
	Full bool `json:"full,omitempty"`
}

// Begun names a load that has begun.
type Begun struct {
	ID string `json:"load_id"`
}

// Begin starts a load of several batches.
func (r *Records) Begin(ctx context.Context, beginning Beginning) (Begun, error) {
	const mostNamed, longestName = 20, 200
	files := stored.Each(beginning.Files, func(file string) string { return words.Shorten(file, longestName) })
	if more := len(files) - mostNamed; more > 0 {
		files = append(files[:mostNamed], "and "+words.Count(more, "more file"))
	}
	id, err := loads.Begin(ctx, r.Store, loads.OfRows, files, beginning.Full)
	return Begun{id}, err
}

// Ending says that every batch of a load is stored.
type Ending struct {
	// Load is empty after batches that were each a load of their own.
	Load string `json:"load_id,omitempty"`
	// Sources says what the files held of each.
	Sources []SourceEnding `json:"sources,omitempty"`
	// Profile holds the choices that were made for this load, which its sources are to remember.
	Profile intake.Profile `json:"profile,omitzero"`
}

// Finished says what came of a load.
type Finished struct {
	// Alerts counts those that it raised. A loader learns of none, since they are other banks'.
	Alerts int `json:"alerts,omitempty"`
	// AlertsPending says that they could not be raised yet, and will be tried again.
	AlertsPending bool `json:"alerts_pending,omitempty"`
}

// Summary says so in a sentence, unless there is nothing to say.
func (f Finished) Summary() string {
	switch {
	case f.AlertsPending:
		return "Its alerts could not be raised yet, and will be tried again."
	case f.Alerts > 0:
		return "It raised " + words.Count(f.Alerts, "alert") + "."
	}
	return ""
}

// SourceEnding is what a load's files held of one source.
type SourceEnding struct {
	Source string `json:"source"`
	// Unsent counts the records that were in no batch, because they were known to be unchanged.
	Unsent int `json:"unsent,omitempty"`
	// FileNames have neither folders nor extensions.
	FileNames []string     `json:"file_names,omitempty"`
	Kinds     update.Kinds `json:"kinds,omitempty"`
}

// Finish ends a load. Until one has ended, a store that a load made is not taken for whole.
func (r *Records) Finish(ctx context.Context, ending *Ending) error {
	if err := ending.Profile.Check(); err != nil {
		return fmt.Errorf("%w: %w", sources.ErrSettings, err)
	}
	if ending.Load != "" {
		load, err := r.finish(ctx, ending)
		if err != nil {
			return err
		}
		detail := fmt.Sprintf("Finished load %s, of %s: %s", load.ID, load.What(), load.Counts)
		if err := audit.Record(ctx, r.Store, audit.Load, detail); err != nil {
			return err
		}
	}
	return r.Store.MarkFilled(ctx)
}

// finish can be repeated, so that a caller who was not answered may ask again.
func (r *Records) finish(ctx context.Context, ending *Ending) (none loads.Load, _ error) {
	catalog, endings := sources.NewCatalog(r.Store), map[string][]*SourceEnding{}
	var inUse []*stored.Source
	for i := range ending.Sources {
		source, err := findSource(ctx, catalog, ending.Sources[i].Source)
		if err != nil {
			return none, err
		}
		if !source.Removed && endings[source.Name] == nil {
			inUse = append(inUse, source)
		}
		endings[source.Name] = append(endings[source.Name], &ending.Sources[i])
	}
	kept, err := loads.Change(ctx, r.Store, ending.Load, func(kept *stored.Load) error {
		if loads.State(kept.State) == loads.Finished {
			return nil
		}
		for _, source := range inUse {
			for _, e := range endings[source.Name] {
				loads.Count(kept, source, loads.Counts{Unchanged: e.Unsent})
			}
		}
		return markFinished(ctx, kept)
	})
	if err != nil {
		return none, err
	}
	for i := range kept.Sources {
		name := kept.Sources[i].Before.Name
		if err := rememberLoad(ctx, r.Store, name, ending, endings[name]); err != nil {
			return none, err
		}
	}
	return loads.Describe(ending.Load, kept), nil
}

func markFinished(ctx context.Context, kept *stored.Load) error {
	if err := checkOpen(ctx, kept); err != nil {
		return err
	}
	kept.State = string(loads.Finished)
	return nil
}

func rememberLoad(ctx context.Context, s *store.Store, source string, ending *Ending, own []*SourceEnding) error {
	loaded := sources.Loaded{Load: ending.Load, At: time.Now(), Profile: ending.Profile}
	for _, e := range own {
		loaded.FileNames = slices.Concat(loaded.FileNames, stored.Each(e.FileNames, sources.Undated))
		loaded.Kinds = loaded.Kinds.Add(e.Kinds)
	}
	return sources.Change(ctx, s, source, loaded.AddTo)
}
