package service

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"namesake/app/casework/approval"
	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/logs/inquiry"
	"namesake/app/onfile/loads"
	"namesake/app/people"
	"namesake/app/people/alerts"
	"namesake/app/people/rings"
	"namesake/app/rights/dispute"
	"namesake/store"
)

// contents are some things of a store, by name.
type contents map[string]string

// changedIn names the things that are not the same in later contents, in order.
func (before contents) changedIn(after contents) (changed []string) {
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if after[name] != before[name] {
			changed = append(changed, name)
		}
	}
	return changed
}

// differencesFrom also names the things that are new.
func (before contents) differencesFrom(after contents) []string {
	names := append(before.changedIn(after), after.changedIn(before)...)
	slices.Sort(names)
	return slices.Compact(names)
}

// settle does the upkeep that would otherwise be left to whoever reads first.
func (c *consortium) settle() {
	_, err := c.desk.Alerts(c.staff(), alerts.Query{})
	ok(c.T, err)
	_, err = c.desk.Queue(c.staff(), queue.Query{})
	ok(c.T, err)
	_, err = c.desk.Rings(c.staff(), rings.Query{})
	ok(c.T, err)
	_, err = c.desk.Person(c.staff(), people.Lookup{Record: c.banks[0].ref(1)})
	ok(c.T, err)
}

// derived are the spaces of the values that follow from the logs: the summaries, and the audit trail's chain.
var derived = []string{"insights/", "chain/", "chain-end/"}

// everything is all that the store holds, apart from the audit trail.
func (c *consortium) everything() contents {
	ctx, backend, all := c.Context(), c.store.Backend(), contents{}
	for _, shelf := range store.Shelves {
		for items, err := range backend.Scan(ctx, shelf) {
			ok(c.T, err)
			for _, item := range items {
				all[fmt.Sprintf("shelf %d/%x", shelf, item.Key)] = string(item.Sealed) + "."
			}
		}
	}
	for _, log := range []store.Log{store.Inquiries, store.Decisions, store.Notices} {
		for entry, err := range backend.Read(ctx, log, store.Cursor{}, false) {
			ok(c.T, err)
			all[fmt.Sprint(log, "/", entry.ID)] = string(entry.Body)
		}
	}
	spaces, err := backend.Spaces(ctx)
	ok(c.T, err)
	for _, space := range slices.DeleteFunc(spaces, func(space string) bool { return slices.Contains(derived, space) }) {
		for value, err := range backend.Values(ctx, space) {
			ok(c.T, err)
			all[value.Name] = fmt.Sprint(value.Version)
		}
	}
	return all
}

// thingsOf are a bank's records, checks, cases, decisions, proposals, disputes, loads and source.
func (c *consortium) thingsOf(b *bank) contents {
	ctx, things := c.staff(), contents{}
	add := func(isIts bool, name string, thing any) {
		if isIts {
			things[name] = asJSON(c.T, thing)
		}
	}
	for one, err := range c.store.All(ctx) {
		ok(c.T, err)
		add(one.Source == b.name, "record "+one.ID, one)
	}
	followUp, err := inquiry.FollowUpOf(ctx, c.store, b.inquiry)
	ok(c.T, err)
	add(true, "outcome", followUp)
	for d, err := range decision.All(ctx, c.store) {
		ok(c.T, err)
		add(slices.Contains(b.ids, d.ID), "decision "+d.ID, d)
	}
	proposals, err := approval.List(ctx, c.store, approval.Query{All: true})
	ok(c.T, err)
	for _, p := range proposals {
		add(p.Bank == b.name, "proposal "+p.ID, p)
	}
	disputes, err := dispute.List(ctx, c.store, dispute.Query{})
	ok(c.T, err)
	for _, d := range disputes {
		add(d.Record.Source == b.name, "dispute "+d.ID, d)
	}
	page, err := new(queue.Queue).ListUpToDate(ctx, c.store, queue.Query{}, true)
	ok(c.T, err)
	for _, one := range page.Cases {
		add(one.Bank == b.name && !one.IsRing, "case "+one.ID, one)
	}
	history, err := loads.List(ctx, c.store, loads.Query{Source: b.name})
	ok(c.T, err)
	add(true, "loads", history)
	all, err := c.desk.Sources(ctx)
	ok(c.T, err)
	for _, source := range all {
		add(strings.EqualFold(source.Name, b.name), "source", source)
	}
	return things
}
