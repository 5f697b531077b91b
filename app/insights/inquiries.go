package insights

import (
	"context"
	"errors"
	"slices"
	"strings"

	"namesake/app/inquiry"
	"namesake/app/pack"
	"namesake/store"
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

// inquiryColumns hold the settled part of the log. Every block but the last is full.
type inquiryColumns struct {
	columns
	// spans say which entries each block holds.
	spans []span
}

// span is the entries after one cursor, from first through another.
type span struct{ after, first, through store.Cursor }

type keptBlock struct {
	After, First, Through []byte
	Strips                []keptStrip
}

// inquiriesNow tops the columns up, and returns them with further blocks for entries that have not settled.
func (a *Analyst) inquiriesNow(ctx context.Context) (_ *columns, err error) {
	oldest, err := oldestEntry(ctx, a.log)
	if err != nil {
		return nil, err
	}
	if a.inquiries == nil {
		if a.inquiries, err = a.restoreInquiries(ctx, oldest); err != nil {
			return nil, err
		}
	}
	t := a.inquiries
	if err := a.forgetTrimmed(ctx, oldest); err != nil {
		return nil, err
	}
	var unsettled []*block
	err = scan(ctx, a.log, t.spans[len(t.spans)-1].through, func(entry *store.Entry, in *inquiry.Summary) error {
		row := inquiryRow(in)
		if entry.Settled {
			return a.addInquiry(ctx, entry.Cursor(), row[:])
		}
		if len(unsettled) == 0 || unsettled[len(unsettled)-1].rows() == a.blockRows {
			unsettled = append(unsettled, t.newBlock())
		}
		t.add(unsettled[len(unsettled)-1], row[:])
		return nil
	})
	return &columns{t.dictionaries, slices.Concat(t.blocks, unsettled)}, err
}

// oldestEntry returns store.End for an empty log.
func oldestEntry(ctx context.Context, s *store.Store) (store.Cursor, error) {
	for entry, err := range s.Entries(ctx, store.Inquiries, store.Cursor{}) {
		return entry.Cursor(), err
	}
	return store.End, nil
}

func (t *inquiryColumns) open(after store.Cursor) {
	t.blocks, t.spans = append(t.blocks, t.newBlock()), append(t.spans, span{after: after, through: after})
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
	full := *s
	t.open(cursor)
	if a.kept != a.log {
		return nil
	}
	// Any desk would write the same block here. One that is too large to keep is read from the log each time.
	body := pack.Encode(&keptBlock{full.after[:], full.first[:], full.through[:], t.keep(b)})
	if _, err := a.kept.Swap(ctx, blockSpace+full.after.String(), store.AnyVersion, body); !errors.Is(err, store.ErrTooLarge) {
		return err
	}
	return nil
}

// restoreInquiries reads the kept blocks, as far as each follows the one before without a gap.
// That check lets a replica use its copies of the cluster's.
func (a *Analyst) restoreInquiries(ctx context.Context, oldest store.Cursor) (*inquiryColumns, error) {
	t := &inquiryColumns{columns: newColumns(inquiryWidth)}
	var through store.Cursor
	for value, err := range a.log.Values(ctx, blockSpace) {
		var kept keptBlock
		if err == nil {
			err = pack.Decode(value.Body, &kept)
		}
		if err != nil {
			return nil, err
		}
		s := span{store.Cursor(kept.After), store.Cursor(kept.First), store.Cursor(kept.Through)}
		if s.after == through || len(t.blocks) == 0 && s.after.Compare(oldest) < 0 {
			t.blocks, t.spans, through = append(t.blocks, t.restore(kept.Strips)), append(t.spans, s), s.through
		}
	}
	t.open(through)
	return t, nil
}

var errEnough = errors.New("enough was read")

// forgetTrimmed drops the inquiries that the log no longer keeps.
func (a *Analyst) forgetTrimmed(ctx context.Context, oldest store.Cursor) error {
	t := a.inquiries
	for len(t.blocks) > 1 && t.spans[0].through.Compare(oldest) < 0 {
		if _, err := a.kept.Swap(ctx, blockSpace+t.spans[0].after.String(), store.AnyVersion, nil); err != nil {
			return err
		}
		t.blocks, t.spans = t.blocks[1:], t.spans[1:]
	}
	s := &t.spans[0]
	if t.blocks[0].rows() == 0 || s.first == oldest {
		return nil
	}
	rest := t.newBlock()
	err := scan(ctx, a.log, s.after, func(entry *store.Entry, in *inquiry.Summary) error {
		if entry.Cursor().Compare(s.through) > 0 {
			return errEnough
		}
		row := inquiryRow(in)
		t.add(rest, row[:])
		return nil
	})
	if err != nil && !errors.Is(err, errEnough) {
		return err
	}
	t.blocks[0], s.first = rest, oldest
	return nil
}
