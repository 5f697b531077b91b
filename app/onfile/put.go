package onfile

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"namesake/app/logs/audit"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/sources"
	"namesake/matching/record"
	"namesake/matching/update"
	"namesake/store/stored"
)

// Row is a record as a file gives it.
type Row struct {
	record.Record
	// Columns is the place in the request's list, counted from 1, of what the row has columns for.
	// With 0 the row is the whole record.
	Columns int `json:"columns,omitempty"`
	// Delete asks for the record to be removed.
	Delete bool `json:"delete,omitempty"`
	// Again says that an earlier row of the load had the same ID, so that this one is not counted.
	Again bool `json:"again,omitempty"`
}

// RowsOf returns some whole records as rows.
func RowsOf(records []record.Record) []Row {
	return stored.Each(records, func(r record.Record) Row { return Row{Record: r} })
}

// PutRequest holds a batch of rows, which are applied in order.
type PutRequest struct {
	Records []Row             `json:"records"`
	Columns []*update.Columns `json:"columns,omitempty"`
	PutOptions
}

// PutOptions say how a batch is loaded.
type PutOptions struct {
	// Load is the ID that Begin gave. Without one the batch is a load of its own.
	Load string `json:"load_id,omitempty"`
	// Restore also brings back records that were deleted.
	Restore bool `json:"restore,omitempty"`
	// ReplacePeople lets any row take the place of someone else's record.
	ReplacePeople bool `json:"replace_people,omitempty"`
	// NewSource says that a source which is not on file is no other's.
	NewSource bool `json:"new_source,omitempty"`
	// NeedsWho refuses a row that would add a record with no column for a name, a birth date or an ID number.
	NeedsWho bool `json:"needs_who,omitempty"`
	// Distinct says that no row has the ID of another in the load, so a new source's records need not be looked for.
	Distinct bool `json:"distinct,omitempty"`
}

// Outcome is what a batch made of a row's record.
type Outcome = byte

// The outcomes.
const (
	Added     Outcome = 'a'
	Changed   Outcome = 'c'
	Unchanged Outcome = 'u'
	Removed   Outcome = 'r'
	// HeldBack records were deleted before, or their rows are barred. They stay as they are.
	HeldBack Outcome = 'h'
	Refused  Outcome = 'x'
)

// PutResult says what became of a batch. Its maps go by the rows' places.
type PutResult struct {
	// Load is set for a batch that was a load of its own.
	Load string `json:"load_id,omitempty"`
	// Counts are of records, however many rows each had.
	loads.Counts
	HeldBack int `json:"held_back,omitempty"`
	// Outcomes has a letter for each row: added, changed, unchanged, removed, held back, or x for refused.
	Outcomes string `json:"outcomes"`
	// Problems lists the values that could not be read, or can't be true.
	Problems map[int][]record.Problem `json:"problems,omitempty"`
	Refusals map[int]string           `json:"refusals,omitempty"`
	Replaced
	// Resemblances come only from Try.
	Resemblances []Resemblance `json:"resemblances,omitempty"`
}

// Append adds the result for the rows that came next.
func (p *PutResult) Append(next *PutResult) {
	if p.Problems == nil {
		p.Problems, p.Refusals = map[int][]record.Problem{}, map[int]string{}
	}
	for place, problems := range next.Problems {
		p.Problems[len(p.Outcomes)+place] = problems
	}
	for place, cause := range next.Refusals {
		p.Refusals[len(p.Outcomes)+place] = cause
	}
	p.Load = next.Load
	p.Counts.Add(next.Counts)
	p.Replaced.Add(next.Replaced)
	p.HeldBack += next.HeldBack
	p.Outcomes += next.Outcomes
	p.Resemblances = append(p.Resemblances, next.Resemblances...)
}

// Try says what Put would do, and stores nothing.
func (r *Records) Try(ctx context.Context, request *PutRequest) (PutResult, error) {
	end, err := r.Pace.beginBatch(ctx)
	if err != nil {
		return PutResult{}, err
	}
	defer end()
	b, err := r.newBatch(ctx, request)
	if err != nil {
		return PutResult{}, err
	}
	if err := b.plan(ctx); err != nil {
		return PutResult{}, err
	}
	result, err := b.result(ctx, nil)
	if err == nil && !request.NewSource {
		result.Resemblances, err = b.findResemblances(ctx)
	}
	return result, err
}

// Put adds, changes and removes records, durably and on every core, in a way that can be undone.
func (r *Records) Put(ctx context.Context, request *PutRequest) (PutResult, error) {
	if len(request.Records) == 0 {
		return PutResult{}, nil
	}
	end, err := r.Pace.beginBatch(ctx)
	if err != nil {
		return PutResult{}, err
	}
	defer end()
	b, err := r.newBatch(ctx, request)
	if err != nil {
		return PutResult{}, err
	}
	if b.needsReading {
		r.changing.Lock()
		defer r.changing.Unlock()
	} else {
		r.changing.RLock()
		defer r.changing.RUnlock()
	}
	if err := b.plan(ctx); err != nil {
		return PutResult{}, err
	}
	if request.Load != "" {
		return r.putPlanned(ctx, request.Load, b)
	}
	return r.putAlone(ctx, b)
}

// putAlone makes a batch a load of its own.
func (r *Records) putAlone(ctx context.Context, b *batch) (PutResult, error) {
	if err := b.replaced().Check(); err != nil && !b.ReplacePeople {
		return PutResult{}, err
	}
	id, err := loads.Begin(ctx, r.Store, loads.OfRows, nil, false)
	if err != nil {
		return PutResult{}, err
	}
	result, err := r.putPlanned(ctx, id, b)
	if err != nil {
		return PutResult{}, err
	}
	result.Load = id
	_, err = r.finish(ctx, &Ending{Load: id})
	return result, err
}

func (r *Records) putPlanned(ctx context.Context, id string, b *batch) (result PutResult, _ error) {
	counts := b.countBySource()
	count := func(kept *stored.Load) {
		for source, ofSource := range counts {
			loads.Count(kept, source, ofSource.Counts)
		}
	}
	err := audit.Around(ctx, r.Store, loadEvent(b.Restore, counts), func() error {
		if err := r.listSources(ctx, id, counts); err != nil {
			return err
		}
		loaded, err := r.saveAndWrite(ctx, id, b.writes(), count)
		if err != nil {
			return err
		}
		result, err = b.result(ctx, &loaded)
		return err
	})
	return result, err
}

// listSources puts in use those of some sources that are not, before they have any record.
func (r *Records) listSources(ctx context.Context, id string, counts map[*stored.Source]*sourceCounts) error {
	for source := range counts {
		if !source.Removed {
			continue
		}
		// A load that is not open must not be left as a source's first.
		kept, _, err := loads.Read(ctx, r.Store, id)
		if err != nil {
			return err
		}
		if err := checkOpen(ctx, kept); err != nil {
			return err
		}
		err = sources.Change(ctx, r.Store, source.Name, func(kept *stored.Source) {
			if hasNeverLoaded(kept) {
				kept.FirstLoad = id
			}
			kept.Removed = false
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func hasNeverLoaded(source *stored.Source) bool { return source.Removed && source.FirstLoad == "" }

// loadEvent says how many rows of each source are in a batch.
func loadEvent(restore bool, counts map[*stored.Source]*sourceCounts) audit.Event {
	const mostNamed = 20
	byName := func(a, b *stored.Source) int { return strings.Compare(a.Name, b.Name) }
	all := slices.SortedFunc(maps.Keys(counts), byName)
	var parts []string
	for _, source := range all[:min(len(all), mostNamed)] {
		parts = append(parts, fmt.Sprintf("%d from %s", counts[source].records, source.Name))
	}
	if len(all) > mostNamed {
		parts = append(parts, fmt.Sprintf("and from %d more sources", len(all)-mostNamed))
	}
	verb := "Loaded"
	if restore {
		verb = "Loaded or restored"
	}
	return audit.Event{Action: audit.Load, Detail: verb + " records: " + strings.Join(parts, ", ")}
}
