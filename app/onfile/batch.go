package onfile

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"time"

	"namesake/app/onfile/loads"
	"namesake/app/onfile/sources"
	"namesake/app/rights/barred"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/update"
	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
)

// batch works out what some rows make of the records on file.
type batch struct {
	*PutRequest
	store *store.Store
	// readBars is called once the batch has its turn, so that it misses no bar that was placed before.
	readBars func(context.Context) (*barred.List, error)
	// steps has one for each record, however many rows it has.
	steps []step
	rows  []rowPlan
	// needsReading is false where every row is of a source that this load is the first to fill.
	needsReading bool
}

// step is what becomes of one record.
type step struct {
	loads.Write
	source      *stored.Source
	mayBeOnFile bool
	// first and last are the places of its rows.
	first, last int
	outcome     Outcome
}

// rowPlan is what one row comes to.
type rowPlan struct {
	step int
	// next is the place of the record's next row, or 0.
	next int
	// made is the record after this row, if it left one.
	made    *record.Record
	whose   update.Whose
	refusal string
	remark  string
}

// newBatch gives each row its source's own name, and an ID if it has none.
func (r *Records) newBatch(ctx context.Context, request *PutRequest) (*batch, error) {
	rows := request.Records
	b := &batch{
		PutRequest: request, store: r.Store, readBars: r.bars,
		rows: make([]rowPlan, len(rows)), steps: make([]step, 0, len(rows)),
	}
	catalog, found := sources.NewCatalog(r.Store), map[string]*stored.Source{}
	places := map[record.Ref]int{}
	for i := range rows {
		row := &rows[i]
		if row.Columns < 0 || row.Columns > len(request.Columns) || row.Columns > 0 && request.Columns[row.Columns-1] == nil {
			return nil, ErrColumns
		}
		source := found[row.Source]
		if source == nil {
			named, err := findSource(ctx, catalog, row.Source)
			if err != nil {
				return nil, err
			}
			// Two spellings of a name must lead to one value, since counts are kept under it.
			if found[named.Name] == nil {
				found[named.Name] = named
			}
			source = found[named.Name]
			found[row.Source] = source
		}
		row.Source = source.Name
		if row.ID == "" {
			row.ID = store.RowID(&row.Record)
		}
		b.addRow(i, source, places)
	}
	return b, nil
}

func (b *batch) addRow(i int, source *stored.Source, places map[record.Ref]int) {
	row := &b.Records[i]
	if !b.Distinct {
		if place, seen := places[row.Ref()]; seen {
			earlier := &b.steps[place]
			b.rows[earlier.last].next, b.rows[i].step = i, place
			earlier.last = i
			return
		}
		places[row.Ref()] = len(b.steps)
	}
	isFirstLoad := hasNeverLoaded(source) || b.Load != "" && source.FirstLoad == b.Load
	// Release 0.1.0 did not list the source that has no name.
	mayBeOnFile := !isFirstLoad || !b.Distinct || source.Name == ""
	b.needsReading = b.needsReading || mayBeOnFile
	b.rows[i].step = len(b.steps)
	b.steps = append(b.steps, step{
		Write: loads.Write{Ref: row.Ref(), Again: row.Again}, source: source, mayBeOnFile: mayBeOnFile, first: i, last: i,
	})
}

// plan reads the records, and applies their rows to them in memory.
func (b *batch) plan(ctx context.Context) error {
	var wanted []*step
	for i := range b.steps {
		if b.steps[i].mayBeOnFile {
			wanted = append(wanted, &b.steps[i])
		}
	}
	held, err := b.store.Look(ctx, stored.Each(wanted, func(s *step) record.Ref { return s.Ref }))
	if err != nil {
		return err
	}
	for i, s := range wanted {
		s.Before = held[i]
	}
	bars, err := b.readBars(ctx)
	if err != nil {
		return err
	}
	return parallel.Ranges(ctx, len(b.steps), func(from, to int) error {
		var records comparer
		for i := from; i < to; i++ {
			b.planStep(&b.steps[i], &records)
			b.holdBack(&b.steps[i], bars)
		}
		return nil
	})
}

// holdBack leaves a record as it is if its rows would bring back what is barred, and says why.
func (b *batch) holdBack(s *step, bars *barred.List) {
	last := &b.rows[s.last]
	if bars == nil || s.outcome == Unchanged {
		return
	}
	if bar := bars.Against(last.made); bar != nil {
		s.After, s.outcome, last.remark = s.Before, HeldBack, bar.Explain()
	}
}

func (b *batch) planStep(s *step, records *comparer) {
	s.After = s.Before
	for i := s.first; ; i = b.rows[i].next {
		b.applyRow(i, s, records)
		if i == s.last {
			break
		}
	}
	before, after := s.Before.Record, s.After.Record
	switch {
	case s.After.Deleted && !b.Records[s.last].Delete:
		s.outcome = HeldBack
	case before == nil && after == nil:
		s.outcome = Unchanged
	case before == nil && loads.HasExpired(loads.ExpiryOf(after)):
		s.outcome = Unchanged
	case before == nil:
		s.outcome = Added
	case after == nil:
		s.outcome = Removed
	case records.areEqual(before, after):
		s.outcome = Unchanged
	default:
		s.outcome = Changed
	}
}

const (
	nothingToUpdate = "no record has this ID, and the row has no name, birth date or ID number to make one from; " +
		"check the source and the ID, or add --no-names"
	mayBeStranger = "the name is wholly different from that of the record with this ID, whose other values would pass " +
		"to it; add a birth date or tax ID to show that it is the same customer, or --replace-people if it is not"
	nothingToDelete  = "is marked for deletion, but no record has it"
	replacesStranger = "was another person's, whose record this row replaces"
)

func (b *batch) applyRow(i int, s *step, records *comparer) {
	row, plan, held := &b.Records[i], &b.rows[i], s.After.Record
	if held != nil {
		plan.whose = update.Judge(&held.Identity, &row.Identity)
	}
	var columns *update.Columns
	if row.Columns > 0 {
		columns = b.Columns[row.Columns-1]
	}
	plan.made = &row.Record
	switch {
	case row.Delete:
		plan.made = nil
		if held == nil && !s.After.Deleted {
			plan.remark = nothingToDelete
		}
		s.After.Record = nil
		return
	case s.After.Deleted && !b.Restore:
		return
	case columns == nil || row.HasRowID():
	case held == nil && !columns.SayWho() && (b.NeedsWho || row.Equal(&record.Identity{DayFirst: row.DayFirst})):
		plan.made, plan.refusal = nil, nothingToUpdate
		return
	case held == nil:
	case plan.whose == update.Stranger || plan.whose == update.Doubtful && b.ReplacePeople:
		// Nothing of one person's may pass to another.
	default:
		plan.made = new(columns.Apply(held, &row.Record, s.source.Kinds))
		if plan.whose == update.Doubtful && !records.areEqual(plan.made, &row.Record) {
			plan.made, plan.refusal = nil, mayBeStranger
			return
		}
	}
	if plan.whose >= update.Doubtful && !b.ReplacePeople {
		plan.remark = replacesStranger
	}
	s.After = store.Held{Record: plan.made}
}

// comparer tells whether two records would be stored alike. The zero value is ready, for one goroutine.
type comparer struct{ one, other []byte }

func (c *comparer) areEqual(one, other *record.Record) bool {
	c.one = stored.AppendRecord(c.one[:0], one)
	c.other = stored.AppendRecord(c.other[:0], other)
	return bytes.Equal(c.one, c.other)
}

func (s *step) isWritten() bool { return s.outcome != Unchanged && s.outcome != HeldBack }

func (b *batch) writes() []*loads.Write {
	writes := make([]*loads.Write, 0, len(b.steps))
	for i := range b.steps {
		if b.steps[i].isWritten() {
			writes = append(writes, &b.steps[i].Write)
		}
	}
	return writes
}

// sourceCounts are the counts of one source in a batch, and how many of its records have rows.
type sourceCounts struct {
	loads.Counts
	records, heldBack int
}

func (b *batch) countBySource() map[*stored.Source]*sourceCounts {
	counts := map[*stored.Source]*sourceCounts{}
	for i := range b.steps {
		s := &b.steps[i]
		if counts[s.source] == nil {
			counts[s.source] = new(sourceCounts)
		}
		c := counts[s.source]
		c.records++
		switch {
		case s.Again:
		case s.outcome == Added:
			c.Added++
		case s.outcome == Changed:
			c.Changed++
		case s.outcome == Removed:
			c.Removed++
		case s.outcome == HeldBack:
			c.heldBack++
		case b.rows[s.first].refusal == "":
			c.Unchanged++
		}
	}
	return counts
}

// replaced counts only what a load does to records that were on file before it.
func (b *batch) replaced() (replaced Replaced) {
	for i := range b.steps {
		whose := b.rows[b.steps[i].first].whose
		if whose == update.Unknown || b.steps[i].Again {
			continue
		}
		replaced.Compared++
		if whose >= update.Doubtful {
			replaced.Strangers++
		}
	}
	return replaced
}

// result says what the batch comes to. loaded is what the store said of the writes, or nil if none was made.
func (b *batch) result(ctx context.Context, loaded *store.Loaded) (PutResult, error) {
	result := PutResult{Replaced: b.replaced(), Problems: map[int][]record.Problem{}, Refusals: map[int]string{}}
	for _, counts := range b.countBySource() {
		result.Counts.Add(counts.Counts)
		result.HeldBack += counts.heldBack
	}
	outcomes := make([]Outcome, len(b.rows))
	for i := range b.rows {
		outcomes[i] = b.steps[b.rows[i].step].outcome
		if refusal := b.rows[i].refusal; refusal != "" {
			outcomes[i], result.Refusals[i] = Refused, refusal
		}
	}
	result.Outcomes = string(outcomes)
	if loaded != nil {
		result.HeldBack += loaded.HeldBack
		b.takeProblems(loaded, result.Problems)
	}
	return result, b.findProblems(ctx, result.Problems)
}

// takeProblems uses those that the store found while it filed the records, which spares reading them twice.
func (b *batch) takeProblems(loaded *store.Loaded, into map[int][]record.Problem) {
	written := 0
	for i := range b.steps {
		s := &b.steps[i]
		if !s.isWritten() {
			continue
		}
		if last := &b.rows[s.last]; last.made != nil {
			last.made = nil
			if problems := loaded.Problems[written]; len(problems) > 0 {
				into[s.last] = problems
			}
		}
		written++
	}
}

func (b *batch) findProblems(ctx context.Context, into map[int][]record.Problem) error {
	var mu sync.Mutex
	today := time.Now()
	return parallel.Ranges(ctx, len(b.rows), func(from, to int) error {
		for i := from; i < to; i++ {
			var problems []record.Problem
			if made := b.rows[i].made; made != nil {
				problems = normalise.Problems(made, today)
			}
			if remark := b.rows[i].remark; remark != "" {
				problems = append(problems, record.Problem{Column: "record_id", Cause: remark})
			}
			if len(problems) > 0 {
				mu.Lock()
				into[i] = slices.Concat(into[i], problems)
				mu.Unlock()
			}
		}
		return nil
	})
}
