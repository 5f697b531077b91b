package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/casework/recall"
	"namesake/app/logs/inquiry"
	"namesake/app/serve/access"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/store"
)

// A correction replaces its mistake wholly, or is refused and changes nothing. This file finds what it would replace,
// correctable.go says what may be replaced, and replace.go writes that.

// ErrCorrection says that a correction was refused. What wraps it says why, and names nothing that is on file.
var ErrCorrection = errors.New("the check was not corrected")

func refuseCorrection(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrCorrection, fmt.Sprintf(format, args...))
}

// correction is what a batch of one application is to replace.
type correction struct {
	// named is the whole application that the caller named.
	named *inquiry.Inquiry
	// applications are that one, and any other checks of it that hold the same mistake or share its case.
	applications []*inquiry.Inquiry
	// mistakes are all their parties.
	mistakes []*mistake
	// remembered are their notes, and decisions all that concern their parties.
	remembered []*recall.Application
	decisions  []decision.Decision
	// theCase is nil if they have none to withdraw.
	theCase *queue.Case
}

// mistake is one party's inquiry, and the row that takes its place.
type mistake struct {
	*inquiry.Inquiry
	claim *inquiry.Correction
	by    *row
}

// prepareCorrection readies a batch to replace the check with an ID, if that is allowed.
func (c *Checker) prepareCorrection(ctx context.Context, b *batch, id string) error {
	switch {
	case id == "":
		return nil
	case len(b.applications) != 1:
		return refuseCorrection("a correction is one application")
	case b.practice:
		return refuseCorrection("a practice check cannot replace an application")
	case b.offline():
		return refuseCorrection("only this computer's copy of the store can be reached. %s", checkAnew)
	}
	named, err := inquiry.GetOwn(ctx, b.store, id, access.From(ctx).Reaches)
	if err != nil {
		return err
	}
	if err := b.takeOver(named); err != nil {
		return err
	}
	earlier, err := inquiry.CorrectionOf(ctx, b.store, named.ID)
	if err != nil {
		return err
	}
	if earlier.Inquiry != "" {
		return b.repeatCorrection(ctx, earlier.Inquiry)
	}
	fix := &correction{named: named}
	if err := c.gatherMistakes(ctx, b, fix); err != nil {
		return err
	}
	if err := b.allow(ctx, fix); err != nil {
		return err
	}
	for _, m := range fix.mistakes { // What a scanned document said was no typo.
		m.by.Applicant.Scanned = cmp.Or(m.by.Applicant.Scanned, m.Applicant.Scanned)
	}
	b.correction = fix
	for i := range b.rows {
		b.rows[i].isMistake = fix.isMistake
	}
	return nil
}

func (fix *correction) isMistake(a *recall.Application) bool { return fix.has(a.Inquiry) }

func (fix *correction) has(inquiryID string) bool {
	return slices.ContainsFunc(fix.mistakes, func(m *mistake) bool { return m.ID == inquiryID })
}

// takeOver gives the rows the mistake's bank, and the tax IDs that came back masked.
func (b *batch) takeOver(named *inquiry.Inquiry) error {
	before := named.Applicants()
	for i := range b.rows {
		r, form := &b.rows[i], &b.rows[i].Applicant
		if form.Bank != "" && !strings.EqualFold(form.Bank, named.Bank) ||
			form.AppliedAt != "" && form.AppliedAt != named.Applicant.AppliedAt {
			return refuseCorrection("a correction cannot change where or when the application was made")
		}
		r.Bank, r.Branch = named.Bank, cmp.Or(form.Branch, named.Branch)
		// Two parties' numbers may end alike, so the one in the same place comes first.
		for _, old := range slices.Concat(before[min(i, len(before)):], before) {
			if form.TaxID == record.MaskTaxID(old.TaxID) {
				form.TaxID = old.TaxID
				break
			}
		}
	}
	return nil
}

// repeatCorrection gives a correction that comes again its first answer, and refuses a different one.
func (b *batch) repeatCorrection(ctx context.Context, id string) error {
	first, err := inquiry.GetAsAnswered(ctx, b.store, id)
	if err != nil {
		return err
	}
	parties, err := partiesOf(ctx, b.store, first)
	if err != nil {
		return err
	}
	isSame := func(in *inquiry.Inquiry, r *row) bool { return in.Applicant.Equal(&r.Applicant.Identity) }
	if !slices.EqualFunc(parties, b.applications[0], isSame) {
		return refuseCorrection("it has been corrected already. To change it again, correct the newer check, %s",
			first.ApplicationInquiry())
	}
	for i, in := range parties {
		b.rows[i].Inquiry, b.rows[i].logged = *in, true
	}
	return nil
}

// partiesOf returns the inquiry of each party that was checked.
func partiesOf(ctx context.Context, s *store.Store, in *inquiry.Inquiry) ([]*inquiry.Inquiry, error) {
	if len(in.Parties) == 0 {
		return []*inquiry.Inquiry{in}, nil
	}
	// A whole application's answer is not its party's own, so each is read anew.
	listed := &inquiry.Inquiry{Detail: inquiry.Detail{Parties: in.Parties}}
	parties, err := inquiry.OfParties(ctx, s, listed)
	return slices.DeleteFunc(parties, func(party *inquiry.Inquiry) bool { return party == nil }), err
}

// gatherMistakes finds the named check's case, and every check that would keep the mistake or that case alive.
func (c *Checker) gatherMistakes(ctx context.Context, b *batch, fix *correction) error {
	ids := []string{fix.named.ID}
	theCase, err := queue.Get(ctx, b.store, cmp.Or(fix.named.Case, fix.named.ID))
	switch {
	case errors.Is(err, queue.ErrUnknown):
	case err != nil:
		return err
	case !theCase.IsWithdrawn():
		fix.theCase, ids = theCase, append(ids, theCase.Inquiry)
	}
	for i := 0; i < len(ids); i++ {
		if len(fix.applications) > mostRetypings {
			return refuseCorrection("the applicant was checked too many times that day. %s", checkAnew)
		}
		more, err := c.addMistake(ctx, b, fix, ids[i])
		if err != nil {
			return err
		}
		ids = append(ids, more...)
	}
	fix.remembered = slices.DeleteFunc(fix.remembered, func(a *recall.Application) bool { return !fix.isMistake(a) })
	return nil
}

// addMistake adds an application, and returns the IDs of the other checks that must go with it.
func (c *Checker) addMistake(ctx context.Context, b *batch, fix *correction, id string) (more []string, _ error) {
	if fix.has(id) {
		return nil, nil
	}
	whole, err := inquiry.GetOwn(ctx, b.store, id, access.From(ctx).Reaches)
	if err != nil {
		return nil, err
	}
	parties, err := partiesOf(ctx, b.store, whole)
	if err != nil {
		return nil, err
	}
	fix.applications = append(fix.applications, whole)
	for _, in := range parties {
		claim, err := inquiry.CorrectionOf(ctx, b.store, in.ID)
		if err != nil {
			return nil, err
		}
		fix.mistakes = append(fix.mistakes, &mistake{Inquiry: in, claim: claim})
		examined, err := c.ExamineSubject(ctx, b.matcher, Subject{Applicant: &in.Applicant, Inquiry: in.ID})
		if err != nil {
			return nil, err
		}
		found := examined.applicant.found.Applications
		fix.decisions, fix.remembered = append(fix.decisions, examined.Decisions...), append(fix.remembered, found...)
		more = append(more, fix.retypingsOf(in, found)...)
	}
	return more, nil
}

// retypingsOf picks the checks at a mistake's bank that are in its case, or that gave the very same form that day.
func (fix *correction) retypingsOf(in *inquiry.Inquiry, found []*recall.Application) (ids []string) {
	form := new(normalise.Of(&in.Applicant.Identity))
	when := risk.Occasion{Bank: in.Bank, Day: dayOf(in.At)}
	for _, other := range found {
		inCase := fix.theCase != nil && other.Case == fix.theCase.ID && other.BankKey() == when.BankKey()
		if inCase || other.Joint == "" && when.Repeats(&other.Occasion) && other.Form.Equal(form) {
			ids = append(ids, other.Inquiry)
		}
	}
	return ids
}
