package demo

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"time"

	"namesake/matching/record"
)

// form is one occasion on which a bank took down a customer's details.
type form struct {
	*district
	bank    *bank
	of      *customer
	daysAgo int
	// atDesk forms are applications. They are fuller than old files, and hold no masked values.
	atDesk bool
}

func (f *form) fill() record.Identity {
	var id record.Identity
	if f.of.company != "" {
		id.Companies = []string{f.companyName()}
	} else {
		id.Names = listed(f.name())
		id.BirthDate = f.birthDate()
		if f.bank.keepsDocuments && f.chance(0.7) {
			id.Documents = listed(f.number(f.document()))
		}
	}
	id.TaxID = f.taxID()
	id.Addresses = listed(f.address())
	id.Phones = listed(f.phone())
	id.Emails = listed(f.email())
	return id
}

// document is the driver's license, or at some banks another card, with a number that owes nothing to it.
func (f *form) document() string {
	if !f.bank.keepsOtherCards {
		return f.of.licence
	}
	return fmt.Sprintf("%09d", crc32.ChecksumIEEE([]byte(f.of.licence))%1e9)
}

func listed[T comparable](value T) []T {
	var missing T
	if value == missing {
		return nil
	}
	return []T{value}
}

// omits reports whether a field is left empty, given how often that happens on file and at the desk.
func (f *form) omits(onFile, atDesk float64) bool {
	if f.atDesk {
		return f.chance(atDesk + f.bank.dropped)
	}
	return f.chance(onFile + f.bank.dropped)
}

func (f *form) name() record.Name {
	n := record.Name{First: f.word(f.firstName()), Last: f.word(f.lastName())}
	if middle := f.of.middle; middle != "" && n.First != middle {
		roll := f.Float64()
		switch {
		case roll < 0.33:
			n.Middle = initial(middle) + pick(f.dice, "", "", ".")
		case roll < 0.55:
			n.Middle = f.word(middle)
		}
	}
	if f.chance(0.55) {
		n.Suffix = f.of.suffix
	}
	if f.chance(0.007 + f.bank.replaced) {
		n.First, n.Last = n.Last, n.First
	}
	n = record.Name{
		First: f.bank.cased(n.First), Middle: f.bank.cased(n.Middle),
		Last: f.bank.cased(n.Last), Suffix: f.bank.cased(n.Suffix),
	}
	switch {
	case !f.bank.wholeName:
		return n
	case f.bank.surnameFirst && n.Last != "" && n.First != "":
		n.First, n.Last = n.Last+", "+n.First, ""
	case n.First != "" && f.chance(0.03):
		n.First = pick(f.dice, "Dr. ", [...]string{"", "Ms. ", "Mr. "}[f.of.sex]) + n.First
	}
	return record.Name{Full: n.String()}
}

func initial(name string) string { return plain(name)[:1] }

func (f *form) firstName() string {
	c := f.of
	switch {
	case f.omits(0, 0):
		return ""
	case f.chance(f.bank.replaced):
		return f.naming.givenName(f.dice, c.sex, "")
	case c.formerFirst != "" && f.daysAgo > historyDays/3:
		return c.formerFirst
	case f.chance(c.informality):
		return c.familiar
	case f.chance(0.015):
		return f.naming.familiar(f.dice, c.first)
	case f.chance(0.03):
		return f.naming.respelt(f.dice, c.first)
	case !f.atDesk && f.chance(0.018), f.chance(0.002):
		return initial(c.first)
	}
	return c.first
}

func (f *form) lastName() string {
	c := f.of
	switch {
	case f.chance(f.bank.dropped / 2):
		return ""
	case f.chance(f.bank.replaced):
		return f.naming.familyName(f.dice)
	case c.formerLast != "" && f.daysAgo > c.renamed:
		return c.formerLast
	case c.secondLast != "" && f.chance(0.5):
		return c.last + pick(f.dice, " ", " ", "-") + c.secondLast
	case c.formerLast != "" && f.chance(0.2):
		// A double surname loses its first half.
		return c.last[strings.LastIndexAny(c.last, "- ")+1:]
	case f.chance(0.3):
		return strings.ReplaceAll(c.last, "'", "")
	}
	return c.last
}

func (f *form) birthDate() string {
	if f.omits(0.07, 0.02) {
		return ""
	}
	born := f.of.born
	switch {
	case !f.atDesk && f.chance(0.003):
		born = time.Date(pick(f.dice, 1900, born.Year()), time.January, 1, 0, 0, 0, 0, time.UTC)
	case f.chance(f.bank.replaced / 3):
		born = f.district.birthDate(f.between(youngest, 90))
	case born.Day() <= 12 && f.chance(0.025):
		born = time.Date(born.Year(), time.Month(born.Day()), int(born.Month()), 0, 0, 0, 0, time.UTC)
	case f.chance(min(f.bank.typo, 0.1) * 0.8):
		born = misdated(f.dice, born, f.today.Year()-youngest)
	}
	return born.Format(f.bank.dateLayout)
}

func (f *form) taxID() string {
	c := f.of
	number := c.taxID
	switch {
	case f.omits(0.16, 0.15):
		return ""
	case !f.atDesk && f.chance(0.012), f.chance(0.001):
		number = pick(f.dice, "000000000", "999999999", "123456789", "111111111")
		return f.punctuated(number)
	case c.mistakenTaxID != "" && f.chance(0.008):
		number = c.mistakenTaxID
	case c.otherTaxID != "" && f.daysAgo > historyDays/5:
		number = c.otherTaxID
	case f.chance(f.bank.replaced):
		number = strconv.Itoa(f.between(100, 665)) + f.digits(6)
	}
	number = f.number(number)
	if !f.atDesk && c.company == "" && (f.bank.keepsLastFour || f.chance(0.01)) {
		return pick(f.dice, "XXX-XX-", "***-**-") + number[5:]
	}
	return f.punctuated(number)
}

func (f *form) punctuated(taxID string) string {
	switch {
	case f.chance(0.3):
		return taxID
	case f.of.company != "":
		return taxID[:2] + "-" + taxID[2:]
	}
	return taxID[:3] + "-" + taxID[3:5] + "-" + taxID[5:]
}

func (f *form) address() record.Address {
	if f.omits(0.08, 0.07) {
		return record.Address{}
	}
	h := f.of.homeAt(f.daysAgo)
	a := record.Address{Line: f.bank.cased(f.streetLine(h))}
	if !f.omits(0.01, 0.01) {
		a.City = f.bank.cased(f.word(h.place.town.name))
		a.State = h.place.town.state.code
	}
	if !f.omits(0.04, 0.04) {
		a.ZIP = fmt.Sprintf("%05d", h.place.zip)
		if f.chance(0.5) {
			a.ZIP = f.number(a.ZIP)
		}
		if f.chance(0.12) {
			a.ZIP += fmt.Sprintf("-%04d", (h.number*37+h.place.zip)%10_000)
		}
	}
	if f.bank.wholeAddress {
		return record.Address{Line: a.String()}
	}
	return a
}

func (f *form) streetLine(h *home) string {
	number := f.number(strconv.Itoa(h.number))
	switch {
	case h.postBox:
		return pick(f.dice, "PO Box ", "PO Box ", "P.O. Box ", "Box ") + number
	case f.chance(f.bank.dropped):
		number = ""
	case f.chance(f.bank.replaced):
		number = strconv.Itoa(f.skewed(1, 2000))
	}
	s := h.street
	direction, kind := s.direction.short, s.kind.short
	if f.chance(0.3) {
		direction, kind = s.direction.long, s.kind.long
	}
	if f.chance(0.1) {
		direction = ""
	}
	if f.chance(0.03) {
		kind = pick(f.dice, "", "", f.streetTypes.draw(f.dice).short)
	}
	unit := ""
	if h.unit != "" && f.chance(0.82) {
		unit = pick(f.dice, "Apt ", "Apt ", "Apt. ", "Unit ", "#") + h.unit
	}
	name := f.word(s.name) + " " + kind
	if f.chance(f.bank.dropped) {
		name = strings.ReplaceAll(name, " ", "")
	}
	return strings.Join(strings.Fields(number+" "+direction+" "+name+" "+unit), " ")
}

func (f *form) phone() string {
	c := f.of
	number := c.mobile
	switch {
	case f.omits(0.24, 0.18):
		return ""
	case f.chance(0.004):
		return pick(f.dice, "555-555-5555", "000-000-0000", "9999999999")
	case c.work != "" && f.chance(0.6):
		number = c.work
	case f.chance(0.27):
		number = c.homeAt(f.daysAgo).phone
	case f.daysAgo > historyDays/4:
		number = cmp.Or(c.formerMobile, number)
	}
	if f.chance(0.7) {
		number = f.number(number)
	}
	return fmt.Sprintf(f.bank.phoneLayout, number[:3], number[3:6], number[6:])
}

func (f *form) email() string {
	c := f.of
	address := c.email
	switch {
	case f.omits(0.6, 0.5):
		return ""
	case f.chance(0.004):
		return pick(f.dice, "none@example.com", "noemail@example.com", "n/a")
	case c.houseEmail != "" && f.chance(0.6):
		address = c.houseEmail
	case f.daysAgo > historyDays/4:
		address = cmp.Or(c.formerEmail, address)
	}
	if f.chance(0.5) {
		box, host, _ := strings.Cut(address, "@")
		address = f.word(box) + "@" + host
	}
	return f.bank.cased(strings.ReplaceAll(address, " ", ""))
}

// word returns text as it was typed. A careless clerk who slips once often slips again.
func (f *form) word(text string) string {
	for slips := 0; slips < 3 && f.chance(f.bank.typo); slips++ {
		text = mistyped(f.dice, text)
	}
	return text
}

// number returns digits as they were typed into a box that checks their length.
func (f *form) number(digits string) string {
	for slips := 0; slips < 2 && f.chance(min(f.bank.typo, 0.1)); slips++ {
		digits = miskeyed(f.dice, digits)
	}
	return digits
}
