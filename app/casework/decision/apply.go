package decision

import (
	"context"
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

// Applier applies decisions to one check.
type Applier struct {
	Store   *store.Store
	Matcher *identify.Matcher
	Trace   *identify.Trace
	Bank    string
	AsOf    time.Time
	// OfRecord says that the applicant is a record, on which rulings about forms have no bearing,
	// unless they clear a watchlist hit.
	OfRecord bool
	// Inquiry is set where a logged check is made again. Rulings on that very check always hold for it.
	Inquiry string
	// Proposed, if set, is applied as if it had been made, or undone if that is its state.
	Proposed *Proposal

	// Decisions are all that concern the applicant or a record that was shown, oldest first, standing or not.
	Decisions []Decision
	asked     map[record.Ref]bool
	dockets   []string
	// given is how many of the trace's constraints came from the caller.
	given int
	// unruled are the people as they were before any decision.
	unruled []group.Person
}

// Apply finds the decisions on the applicant, who is recalled by a query, and on the records in the answer,
// and answers anew under them. It returns what its first look found.
func (applier *Applier) Apply(ctx context.Context, query recall.Query) (first recall.Found, _ error) {
	applier.given, applier.unruled = len(applier.Trace.Constraints), applier.Trace.People
	applier.asked = map[record.Ref]bool{}
	query.Keys = applier.newRecordKeys(query.Keys)
	if p := applier.Proposed; p != nil && p.State == Standing {
		applier.admit(&current{Decision: p.Decision, records: p.OnFile})
	}
	known := 0
	for round := 0; len(query.Keys) > 0 && round < mostRounds; round++ {
		found, err := recall.Find(ctx, applier.Store, query)
		if err != nil {
			return first, err
		}
		if round == 0 {
			first = found
		} else {
			first.Protections = append(first.Protections, found.Protections...)
		}
		first.Incomplete = first.Incomplete || found.Incomplete
		for _, name := range found.Dockets {
			if err := applier.read(ctx, name); err != nil {
				return first, err
			}
		}
		if len(applier.Decisions) == known {
			break
		}
		applier.rank()
		known, query = len(applier.Decisions), recall.Query{Keys: applier.newRecordKeys(nil)}
	}
	if len(applier.Decisions) > 0 {
		applier.annotate()
	}
	// Until now, a decision was there once for each record of its subject.
	applier.Decisions = slices.CompactFunc(applier.Decisions, func(a, b Decision) bool { return a.ID == b.ID })
	return first, nil
}

// newRecordKeys appends the keys of the answer's records that have not been looked up.
func (applier *Applier) newRecordKeys(into []keys.Key) []keys.Key {
	for i := range applier.Trace.Answer.Candidates {
		records := applier.Trace.Answer.Candidates[i].Records
		for j := range records {
			if ref := records[j].Ref(); !applier.asked[ref] {
				applier.asked[ref] = true
				into = append(into, recall.RecordKey(ref))
			}
		}
	}
	return into
}

// read takes in a docket's decisions, and the records that they join to the case.
func (applier *Applier) read(ctx context.Context, name string) error {
	if slices.Contains(applier.dockets, name) {
		return nil
	}
	d, err := readDocket(ctx, applier.Store, name)
	if err != nil {
		return err
	}
	var ruled *normalise.Identity
	if d.Applicant != nil {
		ruled = new(normalise.Of(&d.Applicant.Identity))
		if !applier.isApplicant(ruled, d.Applicant.Bank) {
			return nil
		}
	}
	decisions := make([]*current, len(d.Decisions))
	for i := range d.Decisions {
		decisions[i], err = d.Decisions[i].current(ctx, applier.Store)
		if err != nil {
			return err
		}
	}
	// A docket is also found by references that its records no longer have.
	if d.Applicant == nil && !slices.ContainsFunc(decisions, applier.concernsAnswer) {
		return nil
	}
	applier.dockets = append(applier.dockets, name)
	for _, now := range decisions {
		if !now.holdsAt(applier.Bank) {
			continue
		}
		if ruled != nil && (applier.OfRecord && now.Entry == "" || !applier.bearsOnApplicant(now, ruled)) {
			continue
		}
		if ruled != nil && now.Ruling == answer.RuledImpostor {
			applier.widenToWholeFile(now)
		}
		applier.admit(now)
	}
	return nil
}

func (applier *Applier) concernsAnswer(now *current) bool {
	return slices.ContainsFunc(append(now.refs(), now.twins...), func(ref record.Ref) bool { return applier.asked[ref] })
}

func (applier *Applier) admit(now *current) {
	if own := applier.Matcher.Bank(); own != "" && !now.keepTo(own) {
		return
	}
	if now.outdated {
		now.State = Lapsed
	}
	if p := applier.Proposed; p != nil && p.State == Undone && p.ID == now.ID {
		now.State = Undone
	}
	// An impostor is held whether or not the search finds his victim.
	needsRecords := now.Ruling != answer.RuledDifferent && now.Ruling != answer.RuledDisputed
	if now.State == Standing && needsRecords && !now.moot {
		for _, r := range now.records {
			applier.Trace.Include(r)
		}
	}
	applier.Decisions = append(applier.Decisions, now.perSubject()...)
}

// isApplicant reports whether a form that was ruled on is this applicant's: it reads the same,
// or it matches and nothing in it says otherwise.
func (applier *Applier) isApplicant(ruled *normalise.Identity, bank string) bool {
	t := applier.Trace
	if applier.isSameForm(ruled) {
		return !nameAlone(ruled) || bank == applier.Bank
	}
	c, scorer := t.Comparer.Identities(&t.Applicant.Read, ruled), applier.Matcher.Scorer()
	contradicted := slices.ContainsFunc(compare.Lasting, func(f compare.Field) bool { return c[f].Level.Differs() })
	return !contradicted && scorer.Verdict(scorer.Judge(&c, t.Comparer.Census.Records)) == answer.Match
}

func (applier *Applier) isSameForm(ruled *normalise.Identity) bool {
	return ruled.Equal(&applier.Trace.Applicant.Read)
}

// nameAlone forms could be anyone's, so a decision on one holds only at its own bank.
func nameAlone(id *normalise.Identity) bool {
	return !id.Born.Known() && id.TaxID.Digits == "" && len(id.Addresses) == 0 && !id.HasPlainValues()
}

// rank answers under the latest standing decision on each pair.
func (applier *Applier) rank() {
	slices.SortStableFunc(applier.Decisions, func(a, b Decision) int { return a.At.Compare(b.At) })
	t := applier.Trace
	t.Constraints = t.Constraints[:applier.given]
	t.Cleared = map[string]*answer.DecisionSummary{}
	for _, d := range slices.Backward(applier.Decisions) {
		if d.State == Standing {
			constrain(t, &d)
		}
	}
	applier.Matcher.Rank(t, applier.AsOf)
	cleared := applier.clearHits()
	if cleared {
		applier.Matcher.Rank(t, applier.AsOf)
	}
}

// constrain adds to a trace each pair of a decision that is in it, and that has no constraint yet.
func constrain(t *identify.Trace, d *Decision) {
	subject, present := group.Applicant, true
	if d.Inquiry == "" {
		subject, present = t.Place(d.Record)
	}
	if !present {
		return
	}
	for _, ref := range d.Records {
		other, found := t.Place(ref)
		samePair := func(c group.Constraint) bool {
			return c.A == subject && c.B == other || c.A == other && c.B == subject
		}
		if found && !slices.ContainsFunc(t.Constraints, samePair) {
			t.Constraints = append(t.Constraints, Constraint(d.Ruling, subject, other))
		}
	}
}

// Constraint returns what a ruling makes of two places in a grouping.
func Constraint(ruling answer.Ruling, subject, other int) group.Constraint {
	return group.Constraint{
		A: subject, B: other,
		Same: ruling == answer.RuledSame, Unsure: ruling == answer.RuledUnsure, Impostor: ruling == answer.RuledImpostor,
	}
}

func (applier *Applier) latest(fits func(*Decision) bool) *Decision {
	for i := len(applier.Decisions) - 1; i >= 0; i-- {
		if d := &applier.Decisions[i]; d.State == Standing && fits(d) {
			return d
		}
	}
	return nil
}
