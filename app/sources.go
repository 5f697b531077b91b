package app

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"namesake/app/audit"
	"namesake/matching/record"
	"namesake/store"
)

// Each source's name is a value, so that a record can be found by its ID alone.
const sourceSpace = "source/"

// auditLoad records a batch before it is written, so that no record arrives unaudited.
func (d *desk) auditLoad(ctx context.Context, records []record.Record, verb string) error {
	const mostNamed = 20
	counts := map[string]int{}
	for i := range records {
		counts[records[i].Source]++
	}
	sources := slices.Sorted(maps.Keys(counts))
	var parts []string
	var fresh []store.Swap
	for i, source := range sources {
		if i < mostNamed {
			parts = append(parts, fmt.Sprintf("%d from %s", counts[source], source))
		}
		if _, known := d.sources.Load(source); !known && source != "" {
			fresh = append(fresh, store.Swap{Name: sourceSpace + d.store.IDOf("source", source).String(), Body: []byte(source)})
		}
	}
	if len(sources) > mostNamed {
		parts = append(parts, fmt.Sprintf("and from %d more sources", len(sources)-mostNamed))
	}
	// A conflict says only that the source was known already.
	if _, err := d.store.Commit(ctx, store.Write{Swaps: fresh}); err != nil {
		return err
	}
	for _, swap := range fresh {
		d.sources.Store(string(swap.Body), true)
	}
	return audit.Record(ctx, d.store, audit.Load, verb+" records: "+strings.Join(parts, ", "))
}

// refsNamed returns the records that some text could name: as SOURCE/RECORD_ID, or as an ID in any source.
func (d *desk) refsNamed(ctx context.Context, text string) (refs []record.Ref, _ error) {
	for value, err := range d.store.Values(ctx, sourceSpace) {
		if err != nil {
			return nil, err
		}
		source := string(value.Body)
		if cut := len(source) + 1; len(text) > cut && strings.EqualFold(text[:cut], source+"/") {
			refs = append(refs, record.Ref{Source: source, ID: text[cut:]})
		}
		refs = append(refs, record.Ref{Source: source, ID: text})
	}
	return refs, nil
}
