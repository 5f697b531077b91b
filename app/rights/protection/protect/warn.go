package protect

import (
	"context"
	"slices"

	"namesake/app/people/alerts"
	"namesake/app/rights/protection"
	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/risk"
	"namesake/matching/words"
)

// saveAndWarn saves a freeze or an alert, and tells each bank at which the consumer has an open account.
// Placing it again tells any bank that a failure left out.
func (c *change) saveAndWarn(ctx context.Context, k *protection.Kept) error {
	c.person.describe(k)
	raisings := c.raisings(k)
	for i := range raisings {
		if id := alerts.IDOf(c.Store, raisings[i].Key); !slices.Contains(k.Alerts, id) {
			k.Alerts = append(k.Alerts, id)
		}
	}
	if err := k.Save(ctx, c.Store, said("Placed", k)); err != nil {
		return err
	}
	_, err := alerts.Raise(ctx, c.Store, raisings)
	return err
}

func (c *change) raisings(k *protection.Kept) (raisings []alerts.Raising) {
	warning := alerts.Warning{
		Code: risk.FraudAlert, Level: answer.Hold,
		Reason: "This customer has placed an " + nounOf(k.Kind) + " on their file.",
	}
	warning.Grounds.Detail = k.Name + " asked for it, and " + k.PlacedBy + " placed it on " + words.Day(k.PlacedAt) + "."
	if k.Kind == protection.Freeze {
		warning.Code, warning.Reason = risk.Freeze, "This customer has placed a security freeze on their file."
	}
	for _, r := range c.person.records {
		if normalise.History(r).IsClosed {
			continue
		}
		place := slices.IndexFunc(raisings, func(other alerts.Raising) bool { return other.Bank == r.Source })
		if place < 0 {
			place = len(raisings)
			raisings = append(raisings, alerts.Raising{
				Key: []string{"protection", k.ID, r.Source}, Bank: r.Source, Name: r.Title(), Warning: warning,
			})
		}
		raisings[place].Records = append(raisings[place].Records, r.Ref())
	}
	return raisings
}

// withdrawAndSave tells the banks first, so that a failure leaves a protection that can be ended again.
func (c *change) withdrawAndSave(ctx context.Context, k *protection.Kept) error {
	if _, err := alerts.Withdraw(ctx, c.Store, k.Alerts, "The consumer had it removed."); err != nil {
		return err
	}
	return k.Save(ctx, c.Store, said("Removed", k))
}
