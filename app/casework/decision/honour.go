package decision

import (
	"context"
	"reflect"
	"slices"
	"time"

	"namesake/app/casework/recall"
	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
)

// A decision can bring in a record that has decisions of its own. Longer chains than this are not followed.
const mostRounds = 6

// Hearing applies decisions to one check.
type Hearing struct {
	Store   *store.Store
	Matcher *identify.Matcher
	Trace   *identify.Trace
	Bank    string
	AsOf    time.Time
	// OfRecord says that the applicant is a record, on which rulings about forms have no bearing.
	OfRecord bool

	// Decisions are all that concern the applicant or a record that was shown, oldest first, standing or not.
	Decisions []Decision
	asked     map[record.Ref]bool
	dockets   []string
	// given is how many of the trace's decisions came from the caller.
	given int
}

// Honour finds the decisions on the applicant, who is remembered under some keys, and on the records
// in the answer, and answers anew under them. It returns what its first look found.
func (h *Hearing) Honour(ctx context.Context, formKeys []keys.Key) (first recall.Found, _ error) {
	h.given, h.asked = len(h.Trace.Decisions), map[record.Ref]bool{}
	wanted := h.newRecordKeys(formKeys)
	for round := 0; len(wanted) > 0 && round < mostRounds; round++ {
		found, err := recall.Find(ctx, h.Store, wanted)
		if round == 0 {
			first = found
		}
		first.Incomplete = first.Incomplete || found.Incomplete
		known := len(h.Decisions)
		for i := 0; i < len(found.Dockets) && err == nil; i++ {
			err = h.read(ctx, found.Dockets[i])
		}
		if err != nil {
			return first, err
		}
		if len(h.Decisions) == known {
			break
		}
		h.rank()
		wanted = h.newRecordKeys(nil)
	}
	if len(h.Decisions) > 0 {
		h.annotate()
	}
	return first, nil
}

// newRecordKeys appends the keys of the answer's records that have not been looked up.
func (h *Hearing) newRecordKeys(into []keys.Key) []keys.Key {
	for i := range h.Trace.Answer.Candidates {
		records := h.Trace.Answer.Candidates[i].Records
		for j := range records {
			if ref := records[j].Ref(); !h.asked[ref] {
				h.asked[ref] = true
				into = append(into, recall.RecordKey(ref))
			}
		}
	}
	return into
}

// read takes in a docket's decisions, and the records that they join to the case.
func (h *Hearing) read(ctx context.Context, name string) error {
	if slices.Contains(h.dockets, name) {
		return nil
	}
	h.dockets = append(h.dockets, name)
	d, err := readDocket(ctx, h.Store, name)
	if err != nil || d.Applicant != nil && (h.OfRecord || !h.isApplicant(d.Applicant)) {
		return err
	}
	for i := range d.Decisions {
		if err := h.admit(ctx, &d.Decisions[i]); err != nil {
			return err
		}
	}
	return nil
}

func (h *Hearing) admit(ctx context.Context, f *filed) error {
	if f.State == Standing && len(f.Records) > 0 {
		records, err := h.Store.Get(ctx, f.refs())
		if err != nil {
			return err
		}
		if f.outdated(records) {
			f.State = Lapsed
		}
		for _, r := range records {
			if r != nil && f.State == Standing && f.Ruling != answer.RuledDifferent {
				h.Trace.Include(r)
			}
		}
	}
	h.Decisions = append(h.Decisions, f.Decision)
	return nil
}

// isApplicant reports whether a form that was ruled on is this applicant's: it reads the same,
// or it matches and nothing in it says otherwise.
func (h *Hearing) isApplicant(ruled *record.Applicant) bool {
	t, form := h.Trace, normalise.Of(&ruled.Identity)
	if reflect.DeepEqual(&form, &t.Applicant.Read) {
		return !nameAlone(&form) || ruled.Bank == h.Bank
	}
	c, scorer := t.Comparer.Identities(&t.Applicant.Read, &form), h.Matcher.Scorer()
	contradicted := slices.ContainsFunc(compare.Lasting, func(f compare.Field) bool { return c[f].Level.Differs() })
	return !contradicted && scorer.Verdict(scorer.Judge(&c, t.Comparer.Census.Records)) == answer.Match
}

// nameAlone forms could be anyone's, so a decision on one holds only at its own bank.
func nameAlone(id *normalise.Identity) bool {
	return !id.Born.Known() && id.TaxID.Digits == "" && len(id.Addresses) == 0 && !id.HasPlainValues()
}

// rank answers under the latest standing decision on each pair.
func (h *Hearing) rank() {
	slices.SortStableFunc(h.Decisions, func(a, b Decision) int { return a.At.Compare(b.At) })
	t := h.Trace
	t.Decisions, t.Cleared = t.Decisions[:h.given], map[string]*answer.Decision{}
	for _, d := range slices.Backward(h.Decisions) {
		if d.State != Standing {
			continue
		}
		if d.Entry != "" && t.Cleared[d.Entry] == nil {
			t.Cleared[d.Entry] = &d.Decision
		}
		a, present := group.Applicant, true
		if d.Inquiry == "" {
			a, present = t.Place(d.Record)
		}
		for _, ref := range d.Records {
			b, found := t.Place(ref)
			overruled := slices.ContainsFunc(t.Decisions, func(e group.Decision) bool { return e.A == a && e.B == b || e.A == b && e.B == a })
			if present && found && !overruled {
				t.Decisions = append(t.Decisions, group.Decision{A: a, B: b, Same: d.Ruling == answer.RuledSame, Unsure: d.Ruling == answer.RuledUnsure})
			}
		}
	}
	h.Matcher.Rank(t, h.AsOf)
}

func (h *Hearing) latest(fits func(*Decision) bool) *Decision {
	for i := len(h.Decisions) - 1; i >= 0; i-- {
		if d := &h.Decisions[i]; d.State == Standing && fits(d) {
			return d
		}
	}
	return nil
}
