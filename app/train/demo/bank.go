package demo

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"namesake/matching/record"
)

// bank is a source of records, with the habits of its clerks and its software.
type bank struct {
	name string
	care
	wholeName, surnameFirst, wholeAddress bool
	capitals, accents                     bool
	keepsLastFour, keepsDocuments         bool
	keepsOtherCards                       bool
	dateLayout, phoneLayout               string
}

// care is the chance of each kind of damage to a field.
type care struct {
	// A replaced value belongs to nobody in particular: it was keyed from the wrong line.
	typo, dropped, replaced float64
}

var (
	careful = care{typo: 0.02, dropped: 0.001, replaced: 0.0005}
	usual   = care{typo: 0.038, dropped: 0.003, replaced: 0.0015}
	sloppy  = care{typo: 0.18, dropped: 0.05, replaced: 0.045}
)

func newBanks(names []string) (banks urn[*bank]) {
	for rank, name := range names {
		b := &bank{
			name: name, care: usual,
			wholeName: rank%4 == 2, surnameFirst: rank%8 == 6, wholeAddress: rank%5 == 3,
			capitals: rank%6 == 4, accents: rank%3 == 0,
			keepsLastFour: rank%11 == 9, keepsDocuments: rank%3 == 1, keepsOtherCards: rank%9 == 4,
			dateLayout: time.DateOnly, phoneLayout: [...]string{"%s-%s-%s", "%s%s%s", "(%s) %s-%s", "+1 %s %s %s"}[rank%4],
		}
		switch rank % 9 {
		case 3:
			b.care = careful
		case 7:
			b.care = sloppy
		case 2, 5:
			b.dateLayout = "01/02/2006"
		}
		banks.add(b, 1/float64(rank+3))
	}
	return banks
}

// cased returns text as the bank's software stores it.
func (b *bank) cased(text string) string {
	if !b.accents {
		text = plain(text)
	}
	if b.capitals {
		return strings.ToUpper(text)
	}
	return text
}

func (d *district) record(c *customer, number int) record.Record {
	b := d.banks.draw(d.dice)
	r := record.Record{Source: b.name, ID: "R" + strconv.Itoa(number)}
	opened := d.between(30, historyDays)
	if c.company == "" {
		opened = min(opened, d.between(30, (d.today.Year()-c.born.Year()-youngest+2)*365))
	}
	r.Account = record.Account{
		ID: "A" + strconv.Itoa(number), Type: pick(d.dice, "checking", "checking", "checking", "savings", "savings"),
		Opened: day(d.today, opened), Status: "open",
	}
	lastSeen := 0
	reason := d.closureReason(c)
	if reason != "" {
		lastSeen = d.between(1, opened-20)
		r.Account.Status = "closed"
		r.Account.Closed = day(d.today, lastSeen)
		r.Account.ClosureReason = reason
		if reason != "customer_request" {
			r.Account.AmountOwed = fmt.Sprintf("%.2f", float64(d.skewed(15_00, 4000_00))/100)
		}
	}
	if c.company == "" && d.chance(0.004) {
		r.Alert = pick(d.dice, "fraud_alert", "fraud_alert", "freeze", "freeze", "deceased")
	}
	// A file holds the details that its bank was last told.
	f := form{district: d, bank: b, of: c, daysAgo: d.between(lastSeen, opened)}
	r.Identity = f.fill()
	return r
}

// closureReason is empty for an account that is still open.
func (d *district) closureReason(c *customer) string {
	switch {
	case c.troubled && d.chance(0.4), d.chance(0.01):
		if d.chance(0.12) {
			return "fraud"
		}
		return pick(d.dice, "overdraft", "overdraft", "returned_checks")
	case d.chance(0.25):
		return "customer_request"
	}
	return ""
}

func day(today time.Time, daysAgo int) string {
	return today.AddDate(0, 0, -daysAgo).Format(time.DateOnly)
}
