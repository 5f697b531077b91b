package check

import (
	"cmp"
	"context"
	"slices"

	"namesake/app/casework/queue"
	"namesake/app/casework/recall"
	"namesake/app/logs/inquiry"
	"namesake/matching/risk"
	"namesake/store"
)

// classifyParty is classify for one of an application's several parties. The first of them settles it for all.
func (b *batch) classifyParty(r *row, write *store.Write) (worthRemembering bool) {
	if logged := r.withFellows(); r == logged[0] {
		listed, own := listOf(r.parties)
		standsForAll := inquiry.Join(listed, own).ID
		for _, party := range logged {
			party.Parties = listed
			b.settleKind(party, standsForAll)
		}
		if !b.practice {
			shareCase(answered(r.parties), write)
		}
	}
	if r.withheld {
		r.openOfficersCase(write)
	}
	// Even a form that is known is remembered anew, since its note must say who applied with it.
	return !b.practice && !r.withheld && (r.this.Case != "" || !r.isOneOfVeryMany())
}

func (b *batch) settleKind(r *row, standsForAll string) {
	r.Kind, r.PartyOf = inquiry.Application, ""
	if r.ID != standsForAll {
		r.PartyOf = standsForAll
	}
	switch {
	case b.practice:
		r.Kind = inquiry.Practice
	case r.PartyOf != "":
		r.Kind = inquiry.FellowParty
	case r.amends != "" || slices.ContainsFunc(r.parties, func(party *row) bool { return len(party.repeats) > 0 }):
		r.Kind, r.Retypes = inquiry.Retyped, firstCheckOf(r.parties...)
	}
}

// shareCase gives some parties the case that they all have, unless one of them has come out worse and needs a new one.
// Each party's urgency stays their own.
func shareCase(parties []*row, write *store.Write) {
	if len(parties) == 0 {
		return
	}
	id, isWorse := commonCase(parties), false
	for _, r := range parties {
		had, _ := r.urgencyIn(id)
		needed := queue.Urgency(&r.Answer)
		isWorse = isWorse || needed > had && (id == "" || !r.followsDecision())
		r.this.Urgency = max(had, needed)
	}
	neediest := slices.MaxFunc(parties, func(a, b *row) int { return cmp.Compare(a.this.Urgency, b.this.Urgency) })
	switch {
	case isWorse:
		c := caseOfParties(parties, neediest)
		if id == "" {
			c.ID = cmp.Or(neediest.amends, c.ID) // under which a check that raced with this one may be opening it
		}
		id = c.ID
		write.Swaps = append(write.Swaps, c.Swap())
	case neediest.this.Urgency == 0: // The case was about someone who is no longer a party.
		id = ""
	}
	for _, r := range parties {
		r.Case, r.this.Case = id, id
	}
}

func caseOfParties(parties []*row, neediest *row) *queue.Case {
	whole := neediest.Inquiry
	whole.Answer = answerOf(parties)
	c := queue.CaseOf(&whole)
	for _, r := range parties {
		c.Ties = append(c.Ties, queue.TiesOf(r.ties)...)
	}
	return c
}

// commonCase returns the latest case that earlier checks of all the parties share, if any.
func commonCase(parties []*row) string {
	for _, earlier := range slices.Backward(parties[0].checks()) {
		isWithout := func(r *row) bool {
			_, has := r.urgencyIn(earlier.Case)
			return !has
		}
		if !slices.ContainsFunc(parties, isWithout) {
			return earlier.Case
		}
	}
	return ""
}

// checks are those of the row's application, of which the last is the row's own.
func (r *row) checks() []*recall.Application { return append(slices.Clip(r.repeats), &r.this) }

// urgencyIn returns how urgent a party's checks have been in a case, and whether any of them is in it.
func (r *row) urgencyIn(caseID string) (urgency int, has bool) {
	for _, earlier := range r.checks() {
		if caseID != "" && earlier.Case == caseID {
			urgency, has = max(urgency, earlier.Urgency), true
		}
	}
	return urgency, has
}

// ownPartIn returns the row's own inquiry among those of a case's parties, or nil if it was none of them.
func (r *row) ownPartIn(ctx context.Context, s *store.Store, seen *inquiry.Inquiry) (*inquiry.Inquiry, error) {
	if len(seen.Parties) == 0 {
		return seen, nil
	}
	parties, err := inquiry.OfParties(ctx, s, seen)
	for _, in := range parties {
		if in == nil {
			continue
		}
		if party := applicationOf(in); party.Form.Equal(r.this.Form) || r.made(party) {
			return in, nil
		}
	}
	return nil, err
}

// agreeOnClosedCase keeps a closed case's outcome only if its investigator had all that is now known of every party.
func agreeOnClosedCase(parties []*row) {
	if len(parties) == 1 {
		return
	}
	differs := func(r *row) bool { return r.Answer.ClosedCase == nil || r.this.Case != parties[0].this.Case }
	if !slices.ContainsFunc(parties, differs) {
		return
	}
	for _, r := range answered(parties) {
		r.Answer.ClosedCase, r.this.Case, r.this.Urgency = nil, "", 0
		risk.Conclude(&r.Answer)
	}
}
