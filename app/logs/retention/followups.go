package retention

import (
	"context"

	"namesake/app/logs/inquiry"
	"namesake/store"
)

// followUp is an outcome or a correction, and the ID of its check.
type followUp struct {
	inquiry string
	removal store.Swap
}

// readFollowUps makes each outcome and correction part of its check's matter, and a mistake part of its correction's.
// It returns those that were made before the period began.
func (p *plan) readFollowUps(ctx context.Context) (old []followUp, _ error) {
	var all []followUp
	for history, err := range inquiry.AllOutcomes(ctx, p.store) {
		if err != nil {
			return nil, err
		}
		p.matters.add(matter{latest: history.Latest().At}, append(history.InCase, history.Inquiry)...)
		all = append(all, followUp{history.Inquiry, history.Removal()})
	}
	for correction, err := range inquiry.AllCorrections(ctx, p.store) {
		if err != nil {
			return nil, err
		}
		p.matters.add(matter{latest: correction.At}, correction.Mistake, correction.Inquiry)
		all = append(all, followUp{correction.Mistake, correction.Removal()})
	}
	for _, f := range all {
		if p.isHeld(f.inquiry) {
			continue
		}
		// Its own date comes from a desk's clock, and its inquiry's from the store's.
		checked, err := p.checkedAt(ctx, f.inquiry)
		if err != nil {
			return nil, err
		}
		p.matters.add(matter{latest: checked}, f.inquiry)
		old = append(old, f)
	}
	return old, nil
}

func (p *plan) chooseFollowUps(old []followUp) {
	for _, f := range old {
		if !p.isHeld(f.inquiry) {
			p.removals = append(p.removals, f.removal)
		}
	}
}
