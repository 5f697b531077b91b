package compare

import (
	"slices"

	"namesake/matching/keys"
	"namesake/matching/names"
	"namesake/matching/normalise"
)

// Counting people takes time as the square of their number, so a larger crowd is estimated from its first ones.
const largestCountedCrowd = 32

// CountCrowd notes a shared value, such as a phone, if at least fewest of its holders are unrelated.
// In a block of flats, each flat is also counted by itself.
func (c *Census) CountCrowd(value keys.Key, holders []*normalise.Identity, fewest int) {
	people := unrelated(holders)
	if people < fewest {
		return
	}
	c.note(&c.crowds, value, people)
	if value.Kind != keys.Address {
		return
	}
	flats := map[keys.Key][]*normalise.Identity{}
	for _, holder := range holders {
		for i := range holder.Addresses {
			if a := &holder.Addresses[i]; a.Unit != "" && slices.Contains(keys.OfAddress(nil, a), value) {
				flats[flatKey(value, a.Unit)] = append(flats[flatKey(value, a.Unit)], holder)
			}
		}
	}
	for flat, tenants := range flats {
		if people := unrelated(tenants); people >= fewest {
			c.note(&c.crowds, flat, people)
		}
	}
}

// Crowded reports whether a shared value was counted as a crowd's.
func (c *Census) Crowded(value keys.Key) bool { return c.crowds[value] > 0 }

func flatKey(building keys.Key, unit string) keys.Key {
	if unit != "" {
		building.A += "#" + unit
	}
	return building
}

// unrelated counts the families and companies among some identities.
func unrelated(ids []*normalise.Identity) int {
	var heads []*normalise.Identity
	for i, id := range ids {
		named := len(id.Names)+len(id.Companies) > 0
		sameFamily := func(head *normalise.Identity) bool { return Related(head, id) || oneHolder(head, id) }
		if named && !slices.ContainsFunc(heads, sameFamily) {
			heads = append(heads, id)
		}
		if len(heads) == largestCountedCrowd {
			return len(heads) * len(ids) / (i + 1)
		}
	}
	return len(heads)
}

// oneHolder reports whether two records under different surnames may still be one person's.
func oneHolder(a, b *normalise.Identity) bool {
	return BirthDates(a.Born, b.Born) == Same && TaxIDs(a.TaxID, b.TaxID) == Same
}

// Related reports whether two identities share a surname, or the word that a company is named by.
func Related(a, b *normalise.Identity) bool {
	isOneCompany := closest(Company, a.Companies, b.Companies, companies).Level.Agrees()
	return Kin(a, b) || isOneCompany || namedAfter(a, b) || namedAfter(b, a)
}

// shareSurname allows for either name being written surname first.
func shareSurname(a, b *normalise.Name) bool {
	level, _ := familyNames(a, b)
	return level.Agrees() || crossed(a, b) && crossed(b, a) || leadsWithFamily(a, b) || leadsWithFamily(b, a)
}

// leadsWithFamily reports whether a name was written surname first, and that surname is in the other.
func leadsWithFamily(a, b *normalise.Name) bool {
	return (a.Given == b.Given || slices.Contains(b.Family, a.Given)) && opensWithSurname(names.Builtin(), a)
}

func namedAfter(company, person *normalise.Identity) bool {
	for _, c := range company.Companies {
		for _, name := range person.Names {
			if slices.ContainsFunc(name.Family, func(family string) bool { return slices.Contains(c.Words, family) }) {
				return true
			}
		}
	}
	return false
}

func (c *Census) markCrowds(found *Comparison, a, b *normalise.Identity) {
	if len(c.crowds) == 0 {
		return
	}
	for _, field := range Sharable {
		finding := &found[field]
		if !finding.Level.Agrees() || finding.Level == OtherUnit {
			continue
		}
		var room [8]keys.Key
		valueKeys := crowdKeys(room[:0], field, a, finding.A)
		valueKeys = crowdKeys(valueKeys, field, b, finding.B)
		for _, key := range valueKeys {
			if people := c.crowds[key]; people > 0 {
				finding.Crowded = true
				finding.Share = max(finding.Share, c.share(people))
			}
		}
	}
}

func crowdKeys(into []keys.Key, field Field, id *normalise.Identity, value uint8) []keys.Key {
	if field == TaxID {
		return append(into, keys.Key{Kind: keys.TaxID, A: id.TaxID.Digits})
	}
	if plain, isPlain := field.Plain(); isPlain {
		return append(into, keys.OfPlain(plain, (*id.List(plain))[value]))
	}
	first, address := len(into), &id.Addresses[value]
	into = keys.OfAddress(into, address)
	for i := first; i < len(into); i++ {
		into[i] = flatKey(into[i], address.Unit)
	}
	return into
}
