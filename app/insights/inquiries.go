package insights

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"namesake/app/logs/inquiry"
	"namesake/store"
	"namesake/store/stored"
)

// The columns of inquiries. Changing them calls for a new blockSpace.
const (
	atColumn = iota
	bankColumn
	branchColumn
	officerColumn
	verdictColumn
	riskColumn
	flagsColumn
	stateColumn
	kindColumn
	searchColumn
	rankColumn
	totalColumn
	inquiryWidth
)

// blockSpace holds each full block, under the cursor that it follows, so that a new process need not read the log.
const blockSpace = space + "columns/1/"

func inquiryRow(in *inquiry.Summary) [inquiryWidth]value {
	return [...]value{
		atColumn:   {Number: floor(in.At.Unix(), quarterHour)},
		bankColumn: {Text: in.Bank}, branchColumn: {Text: in.Branch}, officerColumn: {Text: in.Officer},
		verdictColumn: {Text: string(in.Verdict)}, riskColumn: {Text: string(in.Risk)},
		flagsColumn: {Text: strings.Join(in.Flags, ",")}, stateColumn: {Text: in.State}, kindColumn: {Text: string(in.Kind)},
		searchColumn: {Number: microseconds(in.Timings.Search)},
		rankColumn:   {Number: microseconds(in.Timings.Rank)},
		totalColumn:  {Number: microseconds(in.Timings.Total)},
	}
}

// inquiryColumns hold the settled part of the log. Only the last block is added to.
type inquiryColumns struct {
	columns
	// spans say which entries each block holds.
	spans []span
	// start is how the log began when they were read.
	start logStart
}

// span is the entries after one cursor, from first through another.
type span struct{ after, first, through store.Cursor }

// inquiriesNow tops the columns up, and returns them with further blocks for entries that have not settled.
func (a *Analyst) inquiriesNow(ctx context.Context) (_ *columns, err error) {
	start, err := startOf(ctx, a.log)
	if err != nil {
		return nil, err
	}
	if a.inquiries == nil || a.inquiries.start != start {
		a.inquiries, err = a.restoreInquiries(ctx, start)
		if err != nil {
			return nil, err
		}
	}
	t := a.inquiries
	var unsettled []*block
	unsettledReplaced := t.newBlock()
	err = scan(ctx, a.log, t.spans[len(t.spans)-1].through, func(entry *store.LogEntry, in *inquiry.Summary) error {
		row := inquiryRow(in)
		if entry.Settled {
			t.addReplaced(t.replaced[len(t.replaced)-1], in)
			return a.addInquiry(ctx, entry.Cursor(), row[:])
		}
		if len(unsettled) == 0 || unsettled[len(unsettled)-1].rows() == a.blockRows {
			unsettled = append(unsettled, t.newBlock())
		}
		t.add(unsettled[len(unsettled)-1], row[:])
		t.addReplaced(unsettledReplaced, in)
		return nil
	})
	replaced := append(slices.Clone(t.replaced), unsettledReplaced)
	replaced = slices.DeleteFunc(replaced, func(b *block) bool { return b.rows() == 0 })
	return &columns{t.dictionaries, slices.Concat(t.blocks, unsettled), replaced}, err
}

func (t *inquiryColumns) addReplaced(b *block, in *inquiry.Summary) {
	for i := range in.Replaced {
		row := inquiryRow(&in.Replaced[i])
		t.add(b, row[:])
	}
}

func (t *inquiryColumns) open(after store.Cursor) {
	t.blocks, t.replaced = append(t.blocks, t.newBlock()), append(t.replaced, t.newBlock())
	t.spans = append(t.spans, span{after: after, through: after})
}

func (a *Analyst) addInquiry(ctx context.Context, cursor store.Cursor, row []value) error {
	t := a.inquiries
	b, s := t.blocks[len(t.blocks)-1], &t.spans[len(t.spans)-1]
	if b.rows() == 0 {
		s.first = cursor
	}
	t.add(b, row)
	s.through = cursor
	if b.rows() < a.blockRows {
		return nil
	}
	b.finish()
	full, replaced := *s, t.replaced[len(t.replaced)-1]
	t.open(cursor)
	if a.kept != a.log || t.start.touches(full.first) {
		return nil
	}
	// Any desk would write the same block here. One that is too large to keep is read from the log each time.
	body := stored.Encode(&stored.ColumnBlock{
		After: full.after[:], First: full.first[:], Through: full.through[:], Strips: t.keep(b), Replaced: t.keep(replaced),
	})
	_, err := a.kept.Swap(ctx, blockSpace+full.after.String(), store.AnyVersion, body)
	if errors.Is(err, store.ErrTooLarge) {
		return nil
	}
	return err
}

// restoreInquiries reads the kept blocks, as far as each follows the one before without a gap.
// That check lets a replica use its copies of the cluster's. What retention has thinned out is read from the log.
func (a *Analyst) restoreInquiries(ctx context.Context, start logStart) (*inquiryColumns, error) {
	t := &inquiryColumns{columns: newColumns(inquiryWidth), start: start}
	var through store.Cursor
	for kept, err := range keptBlocks(ctx, a.log) {
		if err != nil {
			return nil, err
		}
		s := span{store.Cursor(kept.After), store.Cursor(kept.First), store.Cursor(kept.Through)}
		first := through == store.Cursor{}
		if start.touches(s.first) || !first && s.after != through {
			continue
		}
		if first && s.after.Compare(start.oldest) >= 0 {
			if err := a.readFront(ctx, t, s.after); err != nil {
				return nil, err
			}
		}
		t.blocks = append(t.blocks, t.restore(kept.Strips))
		if len(kept.Replaced) > 0 {
			t.replaced = append(t.replaced, t.restore(kept.Replaced))
		}
		t.spans = append(t.spans, s)
		through = s.through
	}
	t.open(through)
	return t, nil
}

func keptBlocks(ctx context.Context, s *store.Store) iter.Seq2[stored.ColumnBlock, error] {
	return store.ReadAll[stored.ColumnBlock](ctx, s, blockSpace)
}

var errEnough = errors.New("enough was read")

// readFront adds the inquiries up to a cursor, in blocks that are not kept.
func (a *Analyst) readFront(ctx context.Context, t *inquiryColumns, through store.Cursor) error {
	err := scan(ctx, a.log, store.Cursor{}, func(entry *store.LogEntry, in *inquiry.Summary) error {
		if entry.Cursor().Compare(through) > 0 {
			return errEnough
		}
		if len(t.blocks) == 0 || t.blocks[len(t.blocks)-1].rows() == a.blockRows {
			t.open(store.Cursor{})
		}
		row := inquiryRow(in)
		t.add(t.blocks[len(t.blocks)-1], row[:])
		t.addReplaced(t.replaced[len(t.replaced)-1], in)
		return nil
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}
