package retention

import (
	"context"

	"namesake/app/rights/dispute"
)

func (p *plan) readDisputes(ctx context.Context) (disputes []dispute.Keeping, _ error) {
	for d, err := range dispute.Keepings(ctx, p.store, p.now.Sound()) {
		if err != nil {
			return nil, err
		}
		p.matters.add(matter{latest: d.Latest, open: d.Needed}, d.ID)
		disputes = append(disputes, d)
	}
	return disputes, nil
}

// chooseDisputes counts each among the cases.
func (p *plan) chooseDisputes(disputes []dispute.Keeping) {
	for _, d := range disputes {
		if !p.isHeld(d.ID) {
			p.removals = append(p.removals, d.Removals...)
			p.removed.Cases++
		}
	}
}
