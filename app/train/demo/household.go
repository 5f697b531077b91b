package demo

import (
	"slices"
	"strings"
	"time"

	"namesake/matching/names"
)

// The kinds of applicant: what makes each hard to tell from others, or to know again.
const (
	kindPlain       = "plain"
	kindChangedName = "changed name"
	kindJunior      = "junior or senior"
	kindTwin        = "twin"
	kindShelter     = "crowded contact"
	kindBorrowedSSN = "borrowed SSN"
	kindSecondSSN   = "second SSN"
	kindCompany     = "company"
)

const (
	youngest = 18
	// historyDays is how far back the banks' files go.
	historyDays = 14 * 365
)

// customer is a person or a company, as they truly are.
type customer struct {
	kind string

	sex                         names.Sex
	first, middle, last, suffix string
	// familiar is what they go by, and informality how often they put that on a form.
	familiar    string
	informality float64
	// secondLast is the mother's surname, which follows the father's on some forms.
	secondLast string
	// formerFirst is a first name that they gave up some years ago, which may be of the other sex.
	formerFirst string
	// formerLast was their surname, or a company's name, until so many days ago.
	formerLast string
	renamed    int
	born       time.Time
	licence    string

	company    string
	legalForms []string

	taxID string
	// otherTaxID is a second number of their own, and mistakenTaxID that of a spouse or an owner.
	otherTaxID, mistakenTaxID string

	// stays are latest first, and the last began before any record.
	stays                          []stay
	mobile, formerMobile, work     string
	email, formerEmail, houseEmail string
	// troubled customers account for most closures with money owed.
	troubled bool
}

// stay is a home, and how many days ago someone moved in.
type stay struct {
	home  *home
	since int
}

func (c *customer) homeAt(daysAgo int) *home {
	for _, s := range c.stays {
		if s.since >= daysAgo {
			return s.home
		}
	}
	return c.stays[len(c.stays)-1].home
}

func (d *district) household() []*customer {
	age := youngest + d.IntN(20) + d.IntN(50)
	head := d.person(d.anySex(), d.naming.familyName(d.dice), age, d.moves(d.firstHome()))
	people := []*customer{head}
	roll := d.Float64()
	switch {
	case roll < 0.48:
		people = append(people, d.spouse(head, age))
	case roll < 0.60:
		for range d.skewed(1, 4) {
			name := d.naming.familyName(d.dice)
			people = append(people, d.person(d.anySex(), name, age+d.between(-4, 4), d.joining(head.stays)))
		}
	}
	if age >= youngest+26 && d.chance(0.55) {
		people = append(people, d.children(head, age)...)
	}
	if d.chance(0.06) {
		people = append(people, d.companies(head)...)
	}
	return people
}

func (d *district) anySex() names.Sex { return pick(d.dice, names.Female, names.Male) }

// firstHome is now and then next to the last household's, or the one that they left.
func (d *district) firstHome() *home {
	last := d.lastHome
	roll := d.Float64()
	switch {
	case last != nil && roll < 0.08:
		d.lastHome = last.nextDoor(d.dice)
	case last != nil && roll < 0.11:
		sameHome := *last
		sameHome.phone = newPhone(d.dice, last.place)
		d.lastHome = &sameHome
	default:
		d.lastHome = d.newHome(d.dice, d.places.draw(d.dice))
	}
	return d.lastHome
}

// moves returns a history that starts at one home.
func (d *district) moves(from *home) []stay {
	stays := []stay{{from, historyDays}}
	for len(stays) < 4 && d.chance(0.45) {
		stays = d.moved(stays, d.newHome(d.dice, d.near(d.dice, stays[0].home.place)))
	}
	return stays
}

func (d *district) moved(stays []stay, to *home) []stay {
	return slices.Insert(slices.Clone(stays), 0, stay{to, d.IntN(stays[0].since + 1)})
}

// joining returns the history of someone who moved in with a household.
func (d *district) joining(household []stay) []stay {
	now := household[0].home
	return d.moved([]stay{{d.newHome(d.dice, d.near(d.dice, now.place)), historyDays}}, now)
}

func (d *district) person(sex names.Sex, last string, age int, stays []stay) *customer {
	from := stays[len(stays)-1].home.place
	c := &customer{
		kind: kindPlain, sex: sex, last: last, stays: stays,
		born: d.birthDate(max(age, youngest)), taxID: d.newSSN(), mobile: newPhone(d.dice, from),
		licence: string(rune('A'+d.IntN(26))) + d.digits(d.between(7, 9)), troubled: d.chance(0.12),
	}
	if d.chance(0.85) {
		c.middle = d.naming.givenName(d.dice, sex, last)
	}
	if d.naming.traditions[nameKey(last)] == "spanish" && d.chance(0.25) {
		c.secondLast = d.naming.partnerName(d.dice, last)
	}
	if d.chance(0.25) {
		c.formerMobile = newPhone(d.dice, from)
	}
	d.setFirstName(c, d.naming.givenName(d.dice, sex, last))
	d.addComplication(c)
	return c
}

func (d *district) birthDate(age int) time.Time {
	day := d.between(1, 365)
	if d.chance(0.006) {
		day = 1 // What papers say of people whose birthday was never recorded.
	}
	return time.Date(d.today.Year()-age-1, time.January, day, 0, 0, 0, 0, time.UTC)
}

// setFirstName gives a first name, and all that follows from it.
func (d *district) setFirstName(c *customer, first string) {
	c.first = first
	c.familiar = d.naming.familiar(d.dice, first)
	c.informality = pick(d.dice, 0.03, 0.1, 0.2, 0.5)
	if c.middle != "" && d.chance(0.04) {
		c.familiar, c.informality = pick(d.dice, c.middle, d.naming.familiar(d.dice, c.middle)), 0.5
	}
	c.email = d.newEmail(c)
	if d.chance(0.25) {
		c.formerEmail = d.newEmail(c)
	}
}

func (d *district) newEmail(c *customer) string {
	first, last := nameKey(c.first), nameKey(c.last)
	box := pick(d.dice, first+"."+last, first+last, first[:1]+last, last+"."+first, first+"_"+last[:1],
		pick(d.dice, d.naming.words["mail words"]...)+first)
	// A mail host gives a name out once, so all but the rarest need digits.
	return box + d.digits(d.between(3, 4)) + "@" + pick(d.dice, d.naming.words["mail hosts"]...)
}

// addComplication gives a few people a second tax ID, or contact details that a crowd shares.
func (d *district) addComplication(c *customer) {
	roll := d.Float64()
	switch {
	case roll < 0.005:
		c.kind = kindSecondSSN
		c.otherTaxID = d.newSSN()
	case roll < 0.009:
		c.formerFirst = d.naming.givenName(d.dice, pick(d.dice, names.Female, names.Male), "")
	case roll < 0.020:
		c.taxID = d.newITIN()
	case roll < 0.023:
		c.otherTaxID = d.newITIN()
	case roll < 0.031:
		c.kind = kindShelter
		c.stays = d.moved(c.stays, d.shelter)
	case roll < 0.043:
		c.kind, c.work = kindShelter, d.officePhone
	}
}

func (d *district) spouse(head *customer, age int) *customer {
	sex := names.Female
	if (head.sex == names.Female) != d.chance(0.03) {
		sex = names.Male
	}
	stays := head.stays
	if d.chance(0.25) {
		stays = d.joining(stays)
	}
	spouse := d.person(sex, d.naming.partnerName(d.dice, head.last), age+d.between(-3, 3)+d.between(-2, 2), stays)
	if sex == names.Female {
		d.marry(spouse, head.last)
	} else {
		d.marry(head, spouse.last)
	}
	head.mistakenTaxID, spouse.mistakenTaxID = spouse.taxID, head.taxID
	if d.chance(0.15) {
		head.houseEmail, spouse.houseEmail = head.email, head.email
	}
	return spouse
}

// marry changes a surname long ago, within the files' memory, or not at all.
func (d *district) marry(c *customer, last string) {
	roll := d.Float64()
	switch {
	case roll < 0.22 || c.last == last:
	case roll < 0.68:
		c.last, c.secondLast = last, ""
		d.setFirstName(c, c.first)
	default:
		if roll > 0.94 {
			last = c.last + pick(d.dice, "-", "-", " ") + last
		}
		c.kind, c.formerLast = kindChangedName, c.last
		c.last, c.secondLast = last, ""
		c.renamed = d.IntN(historyDays / 2)
	}
}

func (d *district) children(parent *customer, parentAge int) []*customer {
	var children []*customer
	for range d.skewed(1, 4) {
		age := parentAge - d.between(20, min(38, parentAge-youngest))
		child := d.child(parent, d.anySex(), age)
		roll := d.Float64()
		switch {
		case roll < 0.05:
			children = append(children, d.twin(child, d.child(parent, d.anySex(), age)))
		case roll < 0.17 && parent.sex == names.Male && child.sex == names.Male && parent.kind != kindJunior:
			d.nameAfter(child, parent)
		case roll < 0.30 && len(children) == 0:
			// Parents used to apply for all their children's numbers on one day.
			sibling := d.child(parent, d.anySex(), age+d.between(1, 4))
			child.taxID = d.newSSN()
			sibling.taxID = d.ssnAfterLast()
			children = append(children, sibling)
		case roll > 0.80 && child.sex == names.Female:
			d.marry(child, d.naming.partnerName(d.dice, child.last))
		}
		children = append(children, child)
	}
	d.nameApart(children)
	return children
}

func (d *district) child(parent *customer, sex names.Sex, age int) *customer {
	stays := parent.stays
	if d.chance(0.65) {
		stays = d.moved(stays, d.newHome(d.dice, d.near(d.dice, stays[0].home.place)))
	}
	return d.person(sex, parent.last, age, stays)
}

func (d *district) twin(one, other *customer) *customer {
	one.kind, other.kind, other.born = kindTwin, kindTwin, one.born
	if d.chance(0.7) {
		one.taxID = d.newSSN()
		other.taxID = d.ssnAfterLast()
	}
	if d.chance(0.3) {
		// Twins are often given one initial.
		for range 30 {
			name := d.naming.givenName(d.dice, other.sex, other.last)
			if name[0] == one.first[0] {
				d.setFirstName(other, name)
				break
			}
		}
	}
	return other
}

func (d *district) nameAfter(son, father *customer) {
	d.setFirstName(son, father.first)
	son.kind, father.kind = kindJunior, kindJunior
	if d.chance(0.75) {
		son.middle = father.middle
		father.suffix, son.suffix, _ = strings.Cut(pick(d.dice, "Sr Jr", "Sr Jr", " Jr", " Jr", " II", "Jr III"), " ")
	}
}

// nameApart sees that no two siblings have one first name.
func (d *district) nameApart(siblings []*customer) {
	for i, c := range siblings {
		for slices.ContainsFunc(siblings[:i], func(elder *customer) bool { return elder.first == c.first }) {
			d.setFirstName(c, d.naming.givenName(d.dice, c.sex, c.last))
		}
	}
}
