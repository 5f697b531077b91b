package onfile

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"namesake/app/logs/audit"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// Each source's name is a value, so that a record can be found by its ID alone.
const sourceSpace = "source/"

// loadEvent says how many records of each source are in a batch.
func loadEvent(verb string, counts map[string]int) audit.Event {
	const mostNamed = 20
	sources := slices.Sorted(maps.Keys(counts))
	var parts []string
	for _, source := range sources[:min(len(sources), mostNamed)] {
		parts = append(parts, fmt.Sprintf("%d from %s", counts[source], source))
	}
	if len(sources) > mostNamed {
		parts = append(parts, fmt.Sprintf("and from %d more sources", len(sources)-mostNamed))
	}
	return audit.Event{Action: audit.Load, Detail: verb + " records: " + strings.Join(parts, ", ")}
}

func countBySource(records []record.Record) map[string]int {
	counts := map[string]int{}
	for i := range records {
		counts[records[i].Source]++
	}
	return counts
}

// listSources stores the names of the sources that may be new.
func (r *Records) listSources(ctx context.Context, counts map[string]int) error {
	var fresh []store.Swap
	for source := range counts {
		if _, known := r.listed.Load(source); !known && source != "" {
			name := sourceSpace + r.Store.IDOf("source", source).String()
			fresh = append(fresh, store.Swap{Name: name, Body: stored.Encode(stored.Source{Name: source})})
		}
	}
	// A conflict says only that the source was known already.
	if _, err := r.Store.Commit(ctx, store.Write{Swaps: fresh}); err != nil {
		return err
	}
	for source := range counts {
		r.listed.Store(source, true)
	}
	return nil
}

// RefsNamed returns the records that some text could name: as SOURCE/RECORD_ID, or as an ID in any source.
func RefsNamed(ctx context.Context, s *store.Store, text string) (refs []record.Ref, _ error) {
	for listed, err := range store.ReadAll[stored.Source](ctx, s, sourceSpace) {
		if err != nil {
			return nil, err
		}
		source := listed.Name
		if cut := len(source) + 1; len(text) > cut && strings.EqualFold(text[:cut], source+"/") {
			refs = append(refs, record.Ref{Source: source, ID: text[cut:]})
		}
		refs = append(refs, record.Ref{Source: source, ID: text})
	}
	return refs, nil
}
