package demo

import (
	"context"
	"slices"
	"time"

	"namesake/app"
	"namesake/app/rights/calendar"
	"namesake/app/rights/dispute"
	"namesake/app/rights/protection"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

// complaint is an invented dispute, with the steps that have been taken in it.
type complaint struct {
	daysAgo int
	reason  string
	steps   []dispute.Change
}

// The first has run out of time, so its record is gone and its letter is late.
var complaints = []complaint{
	{daysAgo: 42, reason: "I paid this in full before the account was closed."},
	{daysAgo: 26, reason: "This account is not mine. I have never banked there."},
	{daysAgo: 4, reason: "The bank promised to waive these fees.", steps: []dispute.Change{
		{Step: dispute.Verify, Text: "The bank has no record of a waiver."},
		{Step: dispute.AddStatement, Text: "I was in the hospital when these fees were charged."},
	}},
	{daysAgo: 2, reason: "The amount is wrong. I paid half of it last spring.", steps: []dispute.Change{
		{Step: dispute.AddInformation, Text: "A copy of the money order."},
	}},
}

// serveConsumers opens the complaints and places a freeze, for people of the population who owe money.
func serveConsumers(ctx context.Context, desk *app.Desk, population []record.Record, today time.Time) error {
	debtors := recentDebtors(population, len(complaints), today)
	// The record that is deleted is an extra one, so that the population stays whole.
	extra := record.Record{
		Source: debtors[0].Source, ID: "disputed-1", Account: debtors[0].Account,
		Identity: details{
			"Corinne Ashgrove", "1984-10-09", "503-71-4826", "61 Tamarack Way, Highmesa, CO 80920", "719-555-0172", "",
		}.person(),
	}
	if _, err := desk.Put(ctx, []record.Record{extra}); err != nil {
		return err
	}
	ctx = as(ctx, "avillanueva", "")
	for i, r := range append([]record.Record{extra}, debtors[1:]...) {
		if err := complaints[i].play(ctx, desk, r.Ref()); err != nil {
			return err
		}
	}
	_, err := desk.Protect(ctx, protection.Request{
		Action: protection.Place, Kind: protection.Freeze, Record: debtors[2].Ref(),
		Papers: protection.Papers{Proof: "Driver's license and a utility bill"},
	})
	return err
}

// recentDebtors returns records of some people, who differ, that have lately been closed with money owed.
func recentDebtors(population []record.Record, count int, today time.Time) (debtors []record.Record) {
	for _, r := range population {
		account := normalise.History(&r)
		taken := slices.ContainsFunc(debtors, func(other record.Record) bool { return other.TaxID == r.TaxID })
		whole := len(r.Names) == 1 && r.BirthDate != "" && r.TaxID != "" && r.Alert == ""
		if whole && !taken && account.OwedCents > 0 && account.Closed.Time().After(today.AddDate(-3, 0, 0)) {
			debtors = append(debtors, r)
		}
		if len(debtors) == count {
			break
		}
	}
	return debtors
}

func (c complaint) play(ctx context.Context, desk *app.Desk, ref record.Ref) error {
	request := dispute.Request{Record: ref, Received: calendar.Today().Add(-c.daysAgo), Reason: c.reason, Late: true}
	opened, err := desk.OpenDispute(ctx, request)
	for i := 0; i < len(c.steps) && err == nil; i++ {
		step := c.steps[i]
		step.ID = opened.ID
		_, err = desk.ChangeDispute(ctx, step)
	}
	return err
}
