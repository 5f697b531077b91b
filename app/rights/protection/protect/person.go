package protect

import (
	"context"
	"fmt"
	"slices"
	"time"

	"namesake/app/casework/recall"
	"namesake/app/check"
	"namesake/app/check/identify"
	"namesake/app/rights/consumer"
	"namesake/app/rights/protection"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

// So many ways of writing a person are enough to know them by, and each costs a comparison in their checks.
const mostIdentities = 12

// person is a consumer as the store knows them today.
type person struct {
	name string
	// identity is the one by which they were named.
	identity    record.Identity
	records     []*record.Record
	protections []*protection.Kept
	// named is the record by which they were named, and claimable are all that may use their identity.
	named     record.Ref
	claimable []record.Ref
}

// consumerWith returns the person who has a record, or who had it when they asked for a protection.
func (p Protector) consumerWith(ctx context.Context, ref record.Ref) (*person, error) {
	found, err := p.Store.Get(ctx, []record.Ref{ref})
	if err != nil {
		return nil, err
	}
	if r := found[0]; r != nil {
		return p.examine(ctx, check.Subject{Record: r}, &r.Identity)
	}
	recalled, err := recall.Find(ctx, p.Store, recall.Query{Keys: []keys.Key{recall.RecordKey(ref)}})
	if err != nil {
		return nil, err
	}
	all, err := protection.Read(ctx, p.Store, recalled.Protections)
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%w: %s", consumer.ErrNotOnFile, ref)
	}
	// Only a block names a record that is not its consumer's own.
	place := slices.IndexFunc(all, func(k *protection.Kept) bool { return !k.IsOver() && slices.Contains(k.Items, ref) })
	return p.consumerOf(ctx, all[max(place, 0)])
}

// consumerOf returns the person who asked for a protection.
func (p Protector) consumerOf(ctx context.Context, k *protection.Kept) (*person, error) {
	identity := &k.Identities[0]
	c, err := p.examine(ctx, check.Subject{Applicant: &record.Applicant{Identity: *identity}}, identity)
	if err != nil {
		return nil, err
	}
	others := slices.DeleteFunc(c.protections, func(other *protection.Kept) bool { return other.ID == k.ID })
	c.protections = slices.Insert(others, 0, k)
	return c, nil
}

func (p Protector) examine(ctx context.Context, subject check.Subject, identity *record.Identity) (*person, error) {
	matcher, err := p.Checker.Matcher(ctx, check.Options{})
	if err != nil {
		return nil, err
	}
	examined, err := p.Checker.ExamineSubject(ctx, matcher.Screening(nil), subject)
	if err != nil {
		return nil, err
	}
	t := examined.Trace
	if t.Answer.Error != "" {
		return nil, fmt.Errorf("that record does not say who its consumer is: %s", t.Answer.Error)
	}
	c := &person{name: record.Masked(identity.Title()), identity: *identity, protections: examined.Protections.Own}
	c.claimable = claimableIn(t)
	if subject.Record != nil {
		c.named = subject.Record.Ref()
	}
	if t.Answer.Verdict == answer.Match {
		for _, r := range matcher.Facts(t, time.Now()).Own() {
			c.records = append(c.records, r.Written)
		}
	}
	return c, nil
}

// claimableIn returns the records that are or may be the person's, that give their tax ID, or that an investigator has
// ruled on.
func claimableIn(t *identify.Trace) (refs []record.Ref) {
	for i := range t.People {
		p := &t.People[i]
		if p.Verdict == answer.Different && !p.Decided && p.Evidence.Comparison[compare.TaxID].Level != compare.Same {
			continue
		}
		for _, member := range p.Members {
			refs = append(refs, t.Records[member.Record].Written.Ref())
		}
	}
	return refs
}

// describe adds to a protection what is known today of who its consumer is.
func (c *person) describe(k *protection.Kept) {
	k.Name = c.name
	add := func(identity *record.Identity) {
		if len(k.Identities) < mostIdentities && !slices.ContainsFunc(k.Identities, readsAs(identity)) {
			k.Identities = append(k.Identities, *identity)
		}
	}
	named := c.identity
	if slices.Contains(k.Items, c.named) { // No letter may go to a thief.
		named.Addresses, named.Phones, named.Emails = nil, nil, nil
	}
	add(&named)
	for _, r := range c.records {
		if slices.Contains(k.Items, r.Ref()) {
			continue
		}
		if !slices.Contains(k.Records, r.Ref()) {
			k.Records = append(k.Records, r.Ref())
		}
		// A joint account's details may be its other holder's.
		if read := normalise.Of(&r.Identity); len(read.JointHolders()) == 0 {
			add(&r.Identity)
		}
	}
}

func readsAs(identity *record.Identity) func(record.Identity) bool {
	read := normalise.Of(identity)
	return func(other record.Identity) bool { return read.Equal(new(normalise.Of(&other))) }
}

// carriers returns the records with a bank's own freeze that the consumer has not removed.
func (c *person) carriers() (refs []record.Ref) {
	for _, r := range c.records {
		removes := func(k *protection.Kept) bool { return slices.Contains(k.Carriers, r.Ref()) }
		if normalise.History(r).Frozen && !slices.ContainsFunc(c.protections, removes) {
			refs = append(refs, r.Ref())
		}
	}
	return refs
}

// List returns the protections that a query asks for, the latest first. A freeze that only a bank's record carries is
// among one consumer's, with no ID.
func (p Protector) List(ctx context.Context, query protection.Query) ([]protection.Protection, error) {
	listed := []protection.Protection{}
	if query.Record == (record.Ref{}) {
		for k, err := range protection.All(ctx, p.Store) {
			if err != nil {
				return nil, err
			}
			listed = append(listed, k.Protection)
		}
	} else {
		c, err := p.consumerWith(ctx, query.Record)
		if err != nil {
			return nil, err
		}
		listed = c.list()
	}
	slices.SortStableFunc(listed, func(a, b protection.Protection) int { return b.PlacedAt.Compare(a.PlacedAt) })
	return listed, nil
}

func (c *person) list() []protection.Protection {
	listed, hasFreeze := []protection.Protection{}, false
	for _, k := range c.protections {
		listed = append(listed, k.Protection)
		hasFreeze = hasFreeze || k.Kind == protection.Freeze && !k.IsOver()
	}
	if carriers := c.carriers(); len(carriers) > 0 && !hasFreeze {
		listed = append(listed, protection.Protection{
			Kind: protection.Freeze, State: protection.Standing, Name: c.name, Records: carriers,
			PlacedBy: carriers[0].Source,
		})
	}
	return listed
}
