package app

import (
	"context"
	"slices"
	"time"

	"namesake/app/logs/audit"
	"namesake/app/people/links"
	"namesake/app/rights/consumer"
	"namesake/app/rights/disclosure"
	"namesake/app/rights/letter"
	"namesake/app/rights/looks"
	"namesake/app/rights/purpose"
	"namesake/matching/record"
)

// FindConsumers is Search for an agent. It lists only those who have a record, and says nothing of their risk.
func (d *Desk) FindConsumers(ctx context.Context, text string) (links.Found, error) {
	return FindConsumers.Ask(ctx, d, textRequest{text})
}

// FindConsumers is the use case of [Desk.FindConsumers].
var FindConsumers = declare(
	UseCase{
		Route: "POST /v1/consumers/find", Summary: "Find a consumer by any one detail",
		Roles: agents, Limits: registerLimits,
	},
	func(ctx context.Context, o *Opened, request textRequest) (links.Found, error) {
		found, err := o.investigator.Search(ctx, request.Text, purpose.ConsumerRequest)
		found.People = slices.DeleteFunc(found.People, func(p links.Person) bool { return len(p.Records) == 0 })
		for i, p := range found.People {
			found.People[i] = links.Person{
				Name: p.Name, Born: p.Born, TaxID: p.TaxID, Address: p.Address, Records: p.Records,
			}
		}
		return found, err
	})

// Consumer returns a record's person with their records, or fails as [consumer.Of] does. It is audited.
func (d *Desk) Consumer(ctx context.Context, ref record.Ref) (*consumer.Person, error) {
	return getConsumer.Ask(ctx, d, consumerRequest{ref})
}

type consumerRequest struct {
	Record record.Ref `json:"record"`
}

var getConsumer = declare(
	UseCase{Route: "POST /v1/consumers/get", Summary: "Fetch a consumer's own records", Roles: agents},
	func(ctx context.Context, o *Opened, request consumerRequest) (*consumer.Person, error) {
		person, err := consumer.Of(ctx, o.store, o.checker, request.Record)
		if err != nil {
			return nil, err
		}
		person.Examined = nil
		look := audit.Event{
			Action: audit.View, Detail: "The records of " + person.Name,
			Purpose: purpose.ConsumerRequest, Shown: person.Refs(),
		}
		if err := look.Record(ctx, o.store); err != nil {
			return nil, err
		}
		return person, nil
	})

// Disclosure returns the letter that tells a consumer what is held about them, or fails as [consumer.Of] does.
// It is audited.
func (d *Desk) Disclosure(ctx context.Context, request disclosure.Request) (letter.Letter, error) {
	return writeDisclosure.Ask(ctx, d, request)
}

var writeDisclosure = declare(
	UseCase{
		Route: "POST /v1/consumers/file", Summary: "Write the disclosure of a consumer's file",
		Roles: agents, Limits: registerLimits, NeedsStoreItself: true, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, request disclosure.Request) (letter.Letter, error) {
		return disclosure.Write(ctx, o.store, o.checker, request)
	})

// looksJob keeps short what a disclosure has left to index. A short command gives it only a moment, and a load all that
// it needs.
func (o *Opened) looksJob() job {
	catchUp := func(ctx context.Context) error { return looks.CatchUp(ctx, o.store) }
	return job{
		name: "looks", failure: "The list of who looked at each file could not be brought up to date",
		every: 10 * time.Minute, run: catchUp, afterChanges: true,
		runAtExit: func(ctx context.Context) error {
			if o.upkeep.unhurried.Load() {
				return catchUp(ctx)
			}
			ctx, cancel := context.WithTimeout(ctx, closingLimit)
			defer cancel()
			if err := catchUp(ctx); ctx.Err() == nil {
				return err
			}
			return nil
		},
	}
}
