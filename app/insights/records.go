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
	"namesake/store/parallel"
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
	account := normalise.History(r)
	expires := int64(math.MaxInt64)
	if last := normalise.Expiry(r); last.Known() {
		expires = last.Time().Unix()
	}
	return [...]value{
		expiresColumn: {Number: expires}, sourceColumn: {Text: r.Source}, statusColumn: {Text: StatusOf(r, &account)},
		reasonColumn: {Text: string(account.Reason)}, owedColumn: {Number: account.OwedCents},
		alertColumn: {Text: string(account.Alert())}, filledColumn: {Number: filled(r)},
	}
}

// fields are the columns of a record that may be filled.
var fields = func() []string {
	columns := []string{"name", "company", "dob", "tax_id", "address", "city", "state", "zip"}
	for field := range record.PlainFields {
		columns = append(columns, field.Field().Column)
	}
	return append(columns, "account_id", "account_type", "opened", "closed", "status", "closure_reason", "amount_owed")
}()

// filled returns a bit for each of fields that the record has.
func filled(r *record.Record) (bits int64) {
	var a record.Address
	for _, other := range r.Addresses {
		a = record.Address{
			Line: max(a.Line, other.Line), City: max(a.City, other.City),
			State: max(a.State, other.State), ZIP: max(a.ZIP, other.ZIP),
		}
	}
	account := &r.Account
	sizes := append(make([]int, 0, 32),
		len(r.Names), len(r.Companies), len(r.BirthDate), len(r.TaxID), len(a.Line), len(a.City), len(a.State), len(a.ZIP))
	for field := range record.PlainFields {
		sizes = append(sizes, len(*r.List(field)))
	}
	sizes = append(sizes, len(account.ID), len(account.Type), len(account.Opened), len(account.Closed),
		len(account.Status), len(account.ClosureReason), len(account.AmountOwed))
	for i, size := range sizes {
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
	// keys holds a hash of each row's source and ID, or 0 once the row is retired.
	keys    []uint64
	retired int
}

func (a *Analyst) recordsNow(ctx context.Context) (*columns, error) {
	if t := a.records; t != nil && 2*t.retired <= len(t.keys) {
		err := t.follow(ctx, a.log)
		if !errors.Is(err, store.ErrBehind) {
			return &t.columns, err
		}
	}
	a.records = nil
	t := &recordColumns{columns: newColumns(recordWidth), blockRows: a.blockRows, seed: maphash.MakeSeed()}
	var err error
	t.cursor, err = a.log.Now(ctx)
	if err != nil {
		return nil, err
	}
	for r, err := range parallel.Ahead(a.log.All(ctx)) {
		if err != nil {
			return nil, err
		}
		t.put(r)
	}
	a.records = t
	return &t.columns, nil
}

func (t *recordColumns) follow(ctx context.Context, s *store.Store) error {
	// A changed record's rows are out of date up to the one that its last change would take.
	staleBefore := map[uint64]int{}
	defer t.retireStale(staleBefore)
	for changed, err := range s.ChangedRecords(ctx, t.cursor) {
		if err != nil {
			return err
		}
		for _, change := range changed.Things {
			staleBefore[t.key(change.Ref)] = len(t.keys)
			if change.Record != nil {
				t.put(change.Record)
			}
		}
		t.cursor = changed.Cursor
	}
	return nil
}

func (t *recordColumns) key(ref record.Ref) uint64 { return max(maphash.Comparable(t.seed, ref), 1) }

func (t *recordColumns) put(r *record.Record) {
	if len(t.blocks) == 0 || t.blocks[len(t.blocks)-1].rows() == t.blockRows {
		t.blocks = append(t.blocks, t.newBlock())
	}
	last := t.blocks[len(t.blocks)-1]
	row := recordRow(r)
	t.keys = append(t.keys, t.key(r.Ref()))
	t.add(last, row[:])
	if last.rows() == t.blockRows {
		last.finish()
	}
}

// retireStale goes through every row, which costs far less than keeping a map of them all.
func (t *recordColumns) retireStale(staleBefore map[uint64]int) {
	if len(staleBefore) == 0 {
		return
	}
	for row, key := range t.keys {
		if row < staleBefore[key] {
			t.retire(row)
		}
	}
}

func (t *recordColumns) retire(row int) {
	s := &(*t.blocks[row/t.blockRows])[expiresColumn]
	longAgo := t.dictionaries[expiresColumn].number(value{Number: math.MinInt64})
	code := slices.Index(s.numbers, longAgo)
	if code < 0 {
		code = len(s.numbers)
		s.numbers = append(s.numbers, longAgo)
	}
	s.codes[row%t.blockRows] = uint16(code)
	t.keys[row] = 0
	t.retired++
}
