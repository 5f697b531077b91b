package insights

import (
	"context"
	"errors"
	"hash/maphash"
	"math"
	"slices"

	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
)

// The columns of records.
const (
	expiresColumn = iota
	sourceColumn
	statusColumn
	reasonColumn
	owedColumn
	alertColumn
	filledColumn
	recordWidth
)

// StatusOf returns open or closed, or nothing for a record that says nothing of an account.
func StatusOf(r *record.Record, history *normalise.Account) string {
	switch {
	case history.IsClosed:
		return "closed"
	case r.Account != record.Account{}:
		return "open"
	}
	return ""
}

func recordRow(r *record.Record) [recordWidth]value {
	account, expires := normalise.History(r), int64(math.MaxInt64)
	if last := normalise.Expiry(r); last.Known() {
		expires = last.Time().Unix()
	}
	return [...]value{
		expiresColumn: {Number: expires}, sourceColumn: {Text: r.Source}, statusColumn: {Text: StatusOf(r, &account)},
		reasonColumn: {Text: string(account.Reason)}, owedColumn: {Number: account.OwedCents},
		alertColumn: {Text: string(account.Alert)}, filledColumn: {Number: filled(r)},
	}
}

// filled returns a bit for each of fields that the record has.
func filled(r *record.Record) (bits int64) {
	var a record.Address
	for _, other := range r.Addresses {
		a = record.Address{Line: max(a.Line, other.Line), City: max(a.City, other.City), State: max(a.State, other.State), ZIP: max(a.ZIP, other.ZIP)}
	}
	account := &r.Account
	for i, size := range [...]int{
		len(r.Names), len(r.Companies), len(r.BirthDate), len(r.TaxID), len(r.Documents),
		len(a.Line), len(a.City), len(a.State), len(a.ZIP), len(r.Phones), len(r.Emails),
		len(account.ID), len(account.Type), len(account.Opened), len(account.Closed),
		len(account.Status), len(account.ClosureReason), len(account.AmountOwed),
	} {
		if size > 0 {
			bits |= 1 << i
		}
	}
	return bits
}

func filledFields(bits int64) (names []string) {
	for i, name := range fields {
		if bits>>i&1 != 0 {
			names = append(names, name)
		}
	}
	return names
}

// recordColumns follow the change feed. A record that changes gets a new row, and its old row expires.
type recordColumns struct {
	columns
	blockRows int
	cursor    store.Cursor
	seed      maphash.Seed
	// rows finds a record by a hash of its source and ID.
	rows    map[uint64]uint32
	retired int
}

func (a *Analyst) recordsNow(ctx context.Context) (*columns, error) {
	if t := a.records; t != nil && t.retired <= len(t.rows) {
		if err := t.follow(ctx, a.log); !errors.Is(err, store.ErrBehind) {
			return &t.columns, err
		}
	}
	a.records = nil
	t := &recordColumns{columns: newColumns(recordWidth), blockRows: a.blockRows, seed: maphash.MakeSeed(), rows: map[uint64]uint32{}}
	var err error
	if t.cursor, err = a.log.Now(ctx); err != nil {
		return nil, err
	}
	for r, err := range a.log.All(ctx) {
		if err != nil {
			return nil, err
		}
		t.put(r.Ref(), r)
	}
	a.records = t
	return &t.columns, nil
}

func (t *recordColumns) follow(ctx context.Context, s *store.Store) error {
	for changed, err := range s.ChangedRecords(ctx, t.cursor) {
		if err != nil {
			return err
		}
		for _, change := range changed.Things {
			t.put(change.Ref, change.Record)
		}
		t.cursor = changed.Cursor
	}
	return nil
}

// put takes a record's present state, which is nil once it is gone.
func (t *recordColumns) put(ref record.Ref, r *record.Record) {
	key := maphash.Comparable(t.seed, ref)
	if old, known := t.rows[key]; known {
		t.retire(int(old))
		delete(t.rows, key)
	}
	if r == nil {
		return
	}
	if len(t.blocks) == 0 || t.blocks[len(t.blocks)-1].rows() == t.blockRows {
		t.blocks = append(t.blocks, t.newBlock())
	}
	last, row := t.blocks[len(t.blocks)-1], recordRow(r)
	t.rows[key] = uint32((len(t.blocks)-1)*t.blockRows + last.rows())
	if t.add(last, row[:]); last.rows() == t.blockRows {
		last.finish()
	}
}

func (t *recordColumns) retire(row int) {
	s := &(*t.blocks[row/t.blockRows])[expiresColumn]
	longAgo := t.dictionaries[expiresColumn].number(value{Number: math.MinInt64})
	code := slices.Index(s.numbers, longAgo)
	if code < 0 {
		code, s.numbers = len(s.numbers), append(s.numbers, longAgo)
	}
	s.codes[row%t.blockRows] = uint16(code)
	t.retired++
}
