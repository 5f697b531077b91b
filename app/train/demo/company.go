package demo

import (
	"strings"
)

// companies returns the company that someone owns, and now and then its sister at the same address.
func (d *district) companies(owner *customer) []*customer {
	premises := owner.stays
	if d.chance(0.7) {
		premises = d.moves(d.newHome(d.dice, d.near(d.dice, premises[0].home.place)))
	}
	brand := d.brand(owner)
	first := d.company(owner, brand, premises)
	if d.chance(0.2) {
		sister := d.company(owner, brand, premises)
		if sister.company != first.company {
			return []*customer{first, sister}
		}
	}
	return []*customer{first}
}

func (d *district) brand(owner *customer) string {
	roll := d.Float64()
	switch {
	case roll < 0.30:
		return owner.last + pick(d.dice, "", "", "", " Brothers", " & Sons")
	case roll < 0.40:
		return owner.last + " & " + d.naming.familyName(d.dice)
	case roll < 0.65:
		return pick(d.dice, d.business["brands"]...)
	}
	return d.townName(d.dice)
}

func (d *district) company(owner *customer, brand string, premises []stay) *customer {
	name := brand + " " + pick(d.dice, d.business["trades"]...)
	c := &customer{
		kind: kindCompany, company: name, legalForms: strings.Split(pick(d.dice, d.business["legal forms"]...), ":"),
		taxID: pick(d.dice, d.business["ein prefixes"]...) + d.digits(7), mistakenTaxID: owner.taxID,
		stays: premises, mobile: pick(d.dice, owner.mobile, premises[0].home.phone),
		email:    pick(d.dice, "info", "office", "accounts") + "@" + nameKey(name) + d.digits(2) + ".example",
		troubled: d.chance(0.08),
	}
	if d.chance(0.1) {
		c.formerLast, c.renamed = d.brand(owner)+" "+pick(d.dice, d.business["trades"]...), d.between(1, historyDays)
	}
	return c
}

func (f *form) companyName() string {
	name := f.of.company
	if f.of.formerLast != "" && f.daysAgo > f.of.renamed {
		name = f.of.formerLast
	}
	for _, row := range f.business["abbreviations"] {
		if long, short, _ := strings.Cut(row, ":"); strings.Contains(name, long) && f.chance(0.25) {
			name = strings.Replace(name, long, short, 1)
		}
	}
	if f.chance(0.03) {
		name = "The " + name
	}
	name = f.word(name)
	if f.chance(0.85) {
		name += pick(f.dice, " ", " ", ", ") + pickEarly(f.dice, f.of.legalForms)
	}
	return f.bank.cased(name)
}
