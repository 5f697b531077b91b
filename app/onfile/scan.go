package onfile

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"namesake/app/onfile/sources"
	"namesake/app/serve/access"
	"namesake/matching/record"
)

// No search key leads to a source's records, so what needs them all reads the whole store.

// SourceIDs are some of the IDs of one source's records.
type SourceIDs struct {
	Source string   `json:"source"`
	IDs    []string `json:"record_ids"`
}

// idsPerStep is how many records are sent, moved or removed together.
const idsPerStep = 1 << 14

// eachIDs hands over the IDs of some sources' records, a few thousand at a time.
func (r *Records) eachIDs(ctx context.Context, names []string, take func(SourceIDs) error) error {
	gathered := map[string][]string{}
	for _, name := range names {
		gathered[name] = nil
	}
	for one, err := range r.Store.All(ctx) {
		if err != nil {
			return err
		}
		ids, isWanted := gathered[one.Source]
		if !isWanted {
			continue
		}
		// The copy does not keep the rest of its record in memory.
		ids = append(ids, strings.Clone(one.ID))
		if len(ids) == idsPerStep {
			if err := take(SourceIDs{one.Source, ids}); err != nil {
				return err
			}
			ids = nil
		}
		gathered[one.Source] = ids
	}
	for _, name := range names {
		if err := take(SourceIDs{name, gathered[name]}); err != nil {
			return err
		}
	}
	return nil
}

// ListIDs writes a line of JSON for each SourceIDs of some sources. It passes over those that are not in use.
func (r *Records) ListIDs(ctx context.Context, asked []string, out io.Writer) error {
	catalog := sources.NewCatalog(r.Store)
	var names []string
	for _, name := range asked {
		source, err := findSource(ctx, catalog, name)
		if err != nil {
			return err
		}
		if !source.Removed && !slices.Contains(names, source.Name) {
			names = append(names, source.Name)
		}
	}
	lines := json.NewEncoder(out)
	return r.eachIDs(ctx, names, func(some SourceIDs) error { return lines.Encode(some) })
}

// IDReader is a writer that reads what ListIDs writes, and visits each record.
type IDReader struct {
	Visit   func(record.Ref)
	pending []byte
}

func (r *IDReader) Write(text []byte) (int, error) {
	r.pending = append(r.pending, text...)
	for {
		line, rest, isWhole := bytes.Cut(r.pending, []byte("\n"))
		if !isWhole {
			return len(text), nil
		}
		var some SourceIDs
		if err := json.Unmarshal(line, &some); err != nil {
			return 0, err
		}
		for _, id := range some.IDs {
			r.Visit(record.Ref{Source: some.Source, ID: id})
		}
		r.pending = rest
	}
}

// SourceSizes counts the records of each source, by its name.
type SourceSizes map[string]int

// CountBySource counts the records of the sources that the caller may know of.
func (r *Records) CountBySource(ctx context.Context) (SourceSizes, error) {
	sizes, grant := SourceSizes{}, access.From(ctx)
	for one, err := range r.Store.All(ctx) {
		if err != nil {
			return nil, err
		}
		if grant.Reaches(one.Source) {
			sizes[one.Source]++
		}
	}
	return sizes, nil
}
