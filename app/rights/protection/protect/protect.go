// Package protect places, lifts and ends consumers' freezes, alerts and blocks, and tells the banks.
package protect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"namesake/app/check"
	"namesake/app/logs/caller"
	"namesake/app/onfile"
	"namesake/app/rights/consumer"
	"namesake/app/rights/protection"
	"namesake/matching/compare"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/store"
)

// Protector works on one store.
type Protector struct {
	Store   *store.Store
	Checker *check.Checker
	Records *onfile.Records
}

// change is one request on its way.
type change struct {
	Protector
	*protection.Request
	person *person
	user   string
	now    time.Time
}

// Do carries out a request, and returns the protection as it then is.
func (p Protector) Do(ctx context.Context, request protection.Request) (protection.Protection, error) {
	if err := request.Check(); err != nil {
		return protection.Protection{}, err
	}
	who, err := caller.From(ctx)
	if err != nil {
		return protection.Protection{}, err
	}
	c := &change{Protector: p, Request: &request, user: who.User, now: time.Now().Truncate(time.Microsecond)}
	if err := c.findConsumer(ctx); err != nil {
		return protection.Protection{}, err
	}
	act := map[protection.Action]func(context.Context) (*protection.Kept, error){
		protection.Place: c.place, protection.Lift: c.lift, protection.End: c.end,
	}[c.Action]
	k, err := act(ctx)
	if err != nil {
		return protection.Protection{}, err
	}
	return k.Protection, nil
}

func (c *change) findConsumer(ctx context.Context) (err error) {
	if c.ID == "" {
		c.person, err = c.consumerWith(ctx, c.Record)
		return err
	}
	k, err := protection.Get(ctx, c.Store, c.ID)
	if err != nil {
		return err
	}
	if k.IsOver() {
		return fmt.Errorf("that %s is over already", nounOf(k.Kind))
	}
	c.Kind = k.Kind
	c.person, err = c.consumerOf(ctx, k)
	return err
}

// current returns the consumer's protections of the request's kind that are not over. There are several only of
// blocks, or if two desks placed one at once, or if two files have turned out to be one person's.
func (c *change) current() []*protection.Kept {
	return slices.DeleteFunc(slices.Clone(c.person.protections), func(k *protection.Kept) bool {
		return k.Kind != c.Kind || k.IsOver()
	})
}

func (c *change) fresh() *protection.Kept {
	return &protection.Kept{Protection: protection.Protection{
		ID: store.NewID().String(), Kind: c.Kind, PlacedAt: c.now, PlacedBy: c.user,
	}}
}

func (c *change) place(ctx context.Context) (*protection.Kept, error) {
	if compare.IsCompany(new(normalise.Of(&c.person.identity))) {
		return nil, consumer.ErrCompany
	}
	if c.Kind == protection.Block {
		return c.block(ctx)
	}
	phone, err := callBackNumber(c.Phone)
	if err != nil {
		return nil, err
	}
	all := c.current()
	if len(all) == 0 {
		all = append(all, c.fresh())
	}
	for _, k := range all {
		k.LiftedFrom, k.LiftedUntil = time.Time{}, time.Time{}
		if c.Kind.IsAlert() {
			k.Expires = c.now.AddDate(c.Kind.Years(), 0, 0)
		}
		if phone != "" {
			k.Phone = phone
		}
		if c.Papers != (protection.Papers{}) {
			k.Papers = c.Papers
		}
		if err := c.saveAndWarn(ctx, k); err != nil {
			return nil, err
		}
	}
	return all[0], nil
}

func callBackNumber(typed string) (string, error) {
	if typed == "" {
		return "", nil
	}
	read := normalise.Of(&record.Identity{Phones: []string{typed}})
	if len(read.Phones) != 1 {
		return "", errors.New("the call-back number is not a phone number: give it with its area code")
	}
	return words.Phone(read.Phones[0]), nil
}

// toChange is current, or else a new freeze that stands for one which a bank's record carries.
func (c *change) toChange() ([]*protection.Kept, error) {
	if all := c.current(); len(all) > 0 {
		return all, nil
	}
	if c.Kind == protection.Freeze && len(c.person.carriers()) > 0 {
		return []*protection.Kept{c.fresh()}, nil
	}
	return nil, fmt.Errorf("%s has no %s", c.person.name, nounOf(c.Kind))
}

func (c *change) lift(ctx context.Context) (*protection.Kept, error) {
	if c.Kind != protection.Freeze {
		return nil, errors.New("only a freeze can be lifted for a period")
	}
	from, until, err := c.Period(c.now)
	if err != nil {
		return nil, err
	}
	all, err := c.toChange()
	if err != nil {
		return nil, err
	}
	for _, k := range all {
		k.LiftedFrom, k.LiftedUntil = from, until
		c.person.describe(k)
		days := " from " + words.Day(from) + " through " + words.Day(k.LastLiftedDay())
		if err := k.Save(ctx, c.Store, said("Lifted", k)+days); err != nil {
			return nil, err
		}
	}
	return all[0], nil
}

func (c *change) end(ctx context.Context) (*protection.Kept, error) {
	if c.Kind == protection.Block {
		return c.rescind(ctx)
	}
	all, err := c.toChange()
	if err != nil {
		return nil, err
	}
	for _, k := range all {
		k.EndedAt, k.EndedBy = c.now, c.user
		c.person.describe(k)
		if k.Kind == protection.Freeze {
			k.Carriers = c.person.carriers()
		}
		if err := c.withdrawAndSave(ctx, k); err != nil {
			return nil, err
		}
	}
	return all[0], nil
}

func nounOf(kind protection.Kind) string { return strings.ToLower(kind.Title()) }

// said is the audit trail's line for a deed.
func said(deed string, k *protection.Kept) string {
	return deed + " the " + nounOf(k.Kind) + " of " + k.Name
}
