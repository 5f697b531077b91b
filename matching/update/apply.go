package update

import (
	"cmp"
	"slices"
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

// mostKept is as many values of one field as are ever compared.
const mostKept = 24

// Apply returns a row, completed from the record on file with whatever the row has no column for.
// sent holds the kinds of column that the record's source has sent before.
func (c *Columns) Apply(held, row *record.Record, sent Kinds) record.Record {
	next := *row
	c.keepDates(held, &next)
	c.keep(record.TaxIDField.Column, held.TaxID, &next.TaxID)
	c.keep("account_id", held.Account.ID, &next.Account.ID)
	c.keep("account_type", held.Account.Type, &next.Account.Type)
	c.keep("amount_owed", held.Account.AmountOwed, &next.Account.AmountOwed)
	c.keep("status", c.unticked("status", held.Account.Status), &next.Account.Status)
	c.keep("closure_reason", c.unticked("closure_reason", held.Account.ClosureReason), &next.Account.ClosureReason)
	if !c.has("alert") {
		next.Alert = c.withTicks(held.Alert, row.Alert)
	}

	next.Names = c.completeNames(held.Names, row.Names)
	next.Names = keepList(c, record.NameField.Column, held.Names, next.Names, sent)
	next.Addresses = c.completeAddresses(held.Addresses, row.Addresses)
	next.Addresses = keepList(c, record.AddressField.Column, held.Addresses, next.Addresses, sent)
	next.Companies = keepList(c, record.CompanyField.Column, held.Companies, row.Companies, sent)
	for field := range record.PlainFields {
		*next.List(field) = keepList(c, field.Field().Column, *held.List(field), *row.List(field), sent)
	}
	next.Other = c.keepOther(held.Other, row.Other)
	return next
}

// keep leaves a value alone unless the row has a column for it, or has shown it in another.
func (c *Columns) keep(field, held string, next *string) (kept bool) {
	if *next != "" || held == "" || c.has(field) {
		return false
	}
	*next = held
	return true
}

const remarkSeparator = "; "

// unticked returns the remarks in a value that none of the row's columns of yes and no speaks for.
func (c *Columns) unticked(field, held string) string {
	ticks := c.Ticks[field]
	if len(ticks) == 0 {
		return held
	}
	isTicked := func(remark string) bool { return slices.Contains(ticks, strings.ToLower(remark)) }
	return strings.Join(slices.DeleteFunc(strings.Split(held, remarkSeparator), isTicked), remarkSeparator)
}

// withTicks changes only the alerts that the row has columns for, so that "not deceased" lifts no freeze.
func (c *Columns) withTicks(held, given string) string {
	before := words.Present(strings.Split(held, remarkSeparator)...)
	after := words.Present(strings.Split(c.unticked("alert", held)+remarkSeparator+given, remarkSeparator)...)
	isNew := func(alert string) bool { return !slices.Contains(before, alert) }
	isGone := func(alert string) bool { return !slices.Contains(after, alert) }
	if !slices.ContainsFunc(after, isNew) && !slices.ContainsFunc(before, isGone) {
		return held
	}
	return strings.Join(after, remarkSeparator)
}

// keepList replaces a field's values if the row speaks for them all. Otherwise it adds the row's, and loses none.
func keepList[T comparable](c *Columns, field string, held, given []T, sent Kinds) []T {
	if c.covers(field, len(held), sent) {
		return given
	}
	isHeld := func(value T) bool { return slices.Contains(held, value) }
	all := slices.Concat(slices.DeleteFunc(slices.Clone(given), isHeld), held)
	return all[:min(len(all), max(mostKept, len(held)))]
}

// keepOther leaves each kept column in its place, so that a row which changes nothing makes an equal record.
func (c *Columns) keepOther(held, given []record.Column) (all []record.Column) {
	if slices.Equal(held, given) {
		return given
	}
	unplaced, keptAny := slices.Clone(given), false
	for _, column := range held {
		heading, _ := column.UnreadHeading()
		place := slices.IndexFunc(unplaced, func(own record.Column) bool { return own.Name == column.Name })
		switch {
		case place >= 0:
			all = append(all, unplaced[place])
			unplaced = slices.Delete(unplaced, place, place+1)
		case !slices.ContainsFunc(c.Headings, func(own string) bool { return strings.EqualFold(own, heading) }):
			all = append(all, column)
			keptAny = true
		}
	}
	if !keptAny {
		return given
	}
	return append(all, unplaced...)
}

// completeNames gives a name in parts those that its row has no columns for, such as the first name beside a new
// surname.
func (c *Columns) completeNames(held, given []record.Name) []record.Name {
	if len(held) == 0 || !c.hasPartsOf(record.NameField.Column) || c.has(record.NameField.Column) {
		return given
	}
	completed := withFirst(given)
	name, old := &completed[0], partsOf(held[0])
	c.keep("first_name", old.First, &name.First)
	c.keep("middle_name", old.Middle, &name.Middle)
	c.keep("last_name", old.Last, &name.Last)
	c.keep("suffix", old.Suffix, &name.Suffix)
	return withoutEmptyFirst(completed)
}

// partsOf splits a name that was written whole.
func partsOf(name record.Name) record.Name {
	if name.Full == "" {
		return name
	}
	read := normalise.Of(&record.Identity{Names: []record.Name{name}}).Names
	if len(read) == 0 {
		return name
	}
	written := func(parts ...string) string { return strings.ToUpper(strings.Join(parts, " ")) }
	return record.Name{
		First: written(read[0].Given), Middle: written(read[0].Middle...), Last: written(read[0].Family...),
		Suffix: cmp.Or(name.Suffix, written(read[0].Generation)),
	}
}

func (c *Columns) completeAddresses(held, given []record.Address) []record.Address {
	if len(held) == 0 || !c.hasPartsOf(record.AddressField.Column) {
		return given
	}
	completed := withFirst(given)
	address, old := &completed[0], &held[0]
	if len(given) > 0 && !c.has(record.AddressField.Column) {
		// The row has only a unit or the like, which is no street.
		address.Line = words.JoinWith(" ", strings.TrimSuffix(old.Line, " "+address.Line), address.Line)
	}
	c.keep(record.AddressField.Column, old.Line, &address.Line)
	lacksPlace := !c.has("city") || !c.has("state") || !c.has("zip")
	if lacksPlace && (address.Line == old.Line || !namesItsPlace(address.Line)) {
		c.keep("city", old.City, &address.City)
		c.keep("state", old.State, &address.State)
		c.keep("zip", old.ZIP, &address.ZIP)
	}
	return withoutEmptyFirst(completed)
}

// namesItsPlace is true of a whole address on one line, to which the old city would not belong.
func namesItsPlace(line string) bool {
	read := normalise.Of(&record.Identity{Addresses: []record.Address{{Line: line}}}).Addresses
	return len(read) > 0 && (read[0].ZIP != "" || read[0].State != "")
}

// hasPartsOf reports whether the row has columns for the main name or address, as against a list or another one.
func (c *Columns) hasPartsOf(field string) bool {
	return slices.Contains(c.Kinds[field], "") && !slices.Contains(c.Kinds[field], EveryKind)
}

// withFirst returns a copy that has a first value, if only an empty one.
func withFirst[T any](list []T) []T {
	copied := make([]T, max(len(list), 1))
	copy(copied, list)
	return copied
}

func withoutEmptyFirst[T comparable](list []T) []T {
	var empty T
	if list[0] == empty {
		return list[1:]
	}
	return list
}
