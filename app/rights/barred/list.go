package barred

import (
	"context"
	"slices"
	"time"

	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/update"
	"namesake/store"
)

// List finds the bars on a record. The nil List has none.
type List struct {
	sources map[string]bool
	bars    map[clue][]*Bar
}

// clue is a value by which a source's row may be a barred record.
type clue struct{ source, kind, value string }

// NewCache returns a cache of a store's bars. While there are none, it costs one look at a version.
func NewCache() *store.ValueCache[*List] { return store.NewValueCache(editionName, 0, readList) }

func readList(ctx context.Context, s *store.Store, _ *List) (*List, store.Version, error) {
	version, err := s.Version(ctx, editionName)
	if err != nil {
		return nil, version, err
	}
	list := &List{sources: map[string]bool{}, bars: map[clue][]*Bar{}}
	for bar, err := range All(ctx, s) {
		if err != nil {
			return nil, version, err
		}
		list.add(bar)
	}
	return list, version, nil
}

func (l *List) add(bar *Bar) {
	for _, source := range bar.home.names() {
		l.sources[source] = true
		for _, c := range cluesOf(source, &bar.Record, bar.recordIDs...) {
			l.bars[c] = append(l.bars[c], bar)
		}
	}
}

func cluesOf(source string, r *record.Record, recordIDs ...string) []clue {
	who := normalise.Of(&r.Identity)
	clues := []clue{{source, "account", accountNumber(r)}, {source, "tax ID", who.TaxID.Digits}}
	if who.Born.Known() {
		clues = append(clues, clue{source, "born", who.Born.String()})
	}
	clues = append(clues, clue{source, "name", fold(r.Title())})
	for _, id := range recordIDs {
		clues = append(clues, clue{source, "record", id})
	}
	return slices.DeleteFunc(clues, func(c clue) bool { return c.value == "" })
}

// On returns the bars that cover a record, which may be nil.
func (l *List) On(r *record.Record) (bars []*Bar) {
	if l == nil || r == nil || !l.sources[r.Source] {
		return nil
	}
	for _, c := range cluesOf(r.Source, r, r.ID) {
		for _, bar := range l.bars[c] {
			if !slices.Contains(bars, bar) && bar.Covers(r) {
				bars = append(bars, bar)
			}
		}
	}
	return bars
}

// Against returns a bar that keeps a record from being written, or nil.
func (l *List) Against(r *record.Record) *Bar {
	for _, bar := range l.On(r) {
		if bar.IsOut(time.Now()) || bar.HasDisputedValue(r) {
			return bar
		}
	}
	return nil
}

// Covers reports whether a record of the bar's source is about the same account of the same person.
func (b *Bar) Covers(r *record.Record) bool {
	whose := update.Judge(&b.Record.Identity, &r.Identity)
	if slices.Contains(b.recordIDs, r.ID) {
		// A bank may give an ID to another customer, and a source's former name may be another bank's.
		return whose != update.Stranger && (whose != update.Doubtful || r.Source == b.home.Source)
	}
	if whose >= update.Doubtful {
		return false
	}
	agree, differ := compareHolders(&b.Record, r)
	if one, other := accountNumber(&b.Record), accountNumber(r); one != "" && other != "" {
		// The other holder of a joint account has its number too.
		return one == other && !differ
	}
	return agree && isSameUnnumberedAccount(&b.Record, r)
}

// compareHolders goes by the tax ID, or else by the birth date and the name.
func compareHolders(a, b *record.Record) (agree, differ bool) {
	one, other := normalise.Of(&a.Identity), normalise.Of(&b.Identity)
	const wholeTaxID = 9
	switch {
	case len(one.TaxID.Digits) == wholeTaxID && len(other.TaxID.Digits) == wholeTaxID:
		return one.TaxID.Digits == other.TaxID.Digits, one.TaxID.Digits != other.TaxID.Digits
	case one.Born.Known() && other.Born.Known() && one.Born != other.Born:
		return false, true
	}
	sameName := fold(a.Title()) == fold(b.Title())
	return sameName && (one.Born.Known() && other.Born.Known() || valueOf(a, "address") == valueOf(b, "address")), false
}

// isSameUnnumberedAccount goes by the first date that both have, or else by all that they report.
func isSameUnnumberedAccount(a, b *record.Record) bool {
	differs := func(column string) bool { return valueOf(a, column) != valueOf(b, column) }
	bothHave := func(column string) bool { return valueOf(a, column) != "" && valueOf(b, column) != "" }
	if bothHave("account_type") && differs("account_type") {
		return false
	}
	for _, date := range []string{"opened", "closed"} {
		if bothHave(date) {
			return !differs(date)
		}
	}
	facts := []string{"status", "closure_reason", "alert"}
	bothOwe := normalise.History(a).OwedCents > 0 && normalise.History(b).OwedCents > 0
	if accountNumber(a) != accountNumber(b) && !bothOwe && !slices.ContainsFunc(facts, bothHave) {
		return false // One has a number, and nothing ties the other to it.
	}
	return !slices.ContainsFunc(facts, differs)
}

func accountNumber(r *record.Record) string { return normalise.AccountNumber(r.Account.ID) }

// HasDisputedValue reports whether a record has any of the values that were corrected.
func (b *Bar) HasDisputedValue(r *record.Record) bool {
	return slices.ContainsFunc(b.Columns, func(column string) bool {
		return valueOf(r, column) == valueOf(&b.Record, column)
	})
}
