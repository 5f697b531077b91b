package check

import (
	"context"
	"errors"
	"slices"
	"strings"

	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
)

// claimMistakes makes this the one correction of its mistakes, whatever other desks are doing.
// A correction whose answer is withheld, or is an error, is logged as any other check and replaces nothing.
func (b *batch) claimMistakes(ctx context.Context) error {
	fix := b.correction
	if fix == nil {
		return nil
	}
	if slices.ContainsFunc(fix.mistakes, func(m *mistake) bool { return !m.by.isFresh() || m.by.withheld }) {
		b.correction = nil
		return nil
	}
	// In one order everywhere, so that of two desks one gets them all.
	slices.SortFunc(fix.mistakes, func(one, other *mistake) int { return strings.Compare(one.ID, other.ID) })
	for i, m := range fix.mistakes {
		m.claim.At, m.claim.By = b.now, b.caller.User
		swap := m.claim.Swap()
		version, err := b.store.Swap(ctx, swap.Name, swap.Old, swap.Body)
		if errors.Is(err, store.ErrConflict) {
			err = errCorrectedElsewhere
		}
		if err != nil {
			b.releaseClaims(ctx, fix.mistakes[:i])
			return err
		}
		m.claim.Version = version
	}
	return nil
}

func (b *batch) releaseClaims(ctx context.Context, mistakes []*mistake) {
	var write store.Write
	for _, m := range mistakes {
		write.Swaps = append(write.Swaps, m.claim.Removal())
	}
	_, _ = b.store.Commit(context.WithoutCancel(ctx), write) // One that stays lapses within a minute.
}

// replaceMistakes adds to the write that logs a correction all that takes its mistakes back.
// The rows have their cases by now, and their own notes come after.
func (b *batch) replaceMistakes(ctx context.Context, write *store.Write) error {
	fix := b.correction
	if fix == nil {
		return nil
	}
	id := answerOf(b.applications[0]).InquiryID
	event, err := audit.Event{
		Action: audit.Correct, Subject: id, Detail: "Corrected the check of " + fix.named.Name() + " (" + fix.named.ID + ")",
	}.Entry(ctx)
	if err != nil {
		return err
	}
	for _, r := range b.applications[0] {
		r.Corrects = fix.named.ID
	}
	for _, m := range fix.mistakes {
		m.by.Replaced = append(m.by.Replaced, m.Summary)
		m.claim.Inquiry, m.claim.Case, m.claim.Name = m.by.ID, m.by.Case, record.Masked(m.by.Applicant.Title())
		m.claim.Retracted = m.retracted()
		swap := m.claim.Swap()
		if m.ID == fix.named.ID {
			swap.Entries = []store.LogEntry{event}
		}
		write.Swaps = append(write.Swaps, swap)
	}
	for _, application := range fix.remembered {
		write.Notes = append(write.Notes, application.Removal())
	}
	// An investigator who takes the case at this very moment keeps it.
	if fix.theCase != nil && !fix.awaitsID() {
		swap, err := fix.theCase.WithdrawMistake(ctx, b.caller.User, id)
		if err != nil {
			return err
		}
		write.Swaps = append(write.Swaps, swap)
	}
	return b.moveOutcome(ctx, write, id)
}

// retracted returns the numbers, contacts and addresses that the mistake gave and its correction does not.
func (m *mistake) retracted() []keys.Key {
	before := slices.Collect(keys.SharedValues(new(normalise.Of(&m.Applicant.Identity))))
	after := slices.Collect(keys.SharedValues(m.by.this.Form))
	return slices.DeleteFunc(before, func(value keys.Key) bool { return slices.Contains(after, value) })
}

// moveOutcome passes on what the bank did, unless that was only to call the mistake an error.
func (b *batch) moveOutcome(ctx context.Context, write *store.Write, to string) error {
	moved := inquiry.OutcomeHistory{Inquiry: to, Bank: b.correction.named.Bank}
	for _, in := range b.correction.applications {
		history, err := inquiry.OutcomeOf(ctx, b.store, in.ID)
		if err != nil {
			return err
		}
		if outcome := history.Latest().Outcome; outcome != "" && outcome != inquiry.InError {
			moved.Reports, history.Reports = append(moved.Reports, history.Reports...), nil
			write.Swaps = append(write.Swaps, history.Swap())
		}
	}
	if len(moved.Reports) > 0 {
		slices.SortFunc(moved.Reports, func(one, other inquiry.OutcomeReport) int { return one.At.Compare(other.At) })
		write.Swaps = append(write.Swaps, moved.Swap())
	}
	return nil
}
