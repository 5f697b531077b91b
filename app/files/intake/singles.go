package intake

import (
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// A row has one status, one birth date and so on, which several of its columns may give.

// claim says which column gave a field its value.
type claim struct {
	heading string
	rank    int
}

// twoValues starts the cause of a problem, which goes on to say which is used.
const twoValues = "has two different values"

func (d *draft) setSingle(column *binding, value string, rank int) {
	field := column.field
	if column.chargesOff && showsChargeOff(value) {
		d.chargedOff = true
	}
	switch held := d.single[field]; {
	case held == "":
		d.single[field], d.claims[field] = value, claim{column.heading, rank}
		d.ofCustomer = d.ofCustomer || column.ofCustomer
	case field == alert && len(held) < maxValueBytes:
		d.single[alert] += "; " + value
	case held != value:
		d.setSecond(field, value, claim{column.heading, rank})
	}
}

// setSecond uses the value with the better claim, and keeps the other.
func (d *draft) setSecond(field fieldID, other string, otherClaim claim) {
	used, usedClaim := d.single[field], d.claims[field]
	isBetter := otherClaim.rank < usedClaim.rank
	if field == closed && saysNo(used) != saysNo(other) {
		isBetter = saysNo(used)
	}
	if isBetter {
		used, usedClaim, other, otherClaim = other, otherClaim, used, usedClaim
	}
	d.single[field], d.claims[field] = used, usedClaim

	isRemark := (field == status || field == closureReason) && len(used) < maxValueBytes
	if isRemark && (usedClaim.rank == rankTick || otherClaim.rank == rankTick || normalise.MentionsRisk(other)) {
		d.single[field] += "; " + other
		return
	}
	d.keep(&binding{heading: otherClaim.heading}, other)
	if usedClaim.rank == otherClaim.rank {
		cause := twoValues + ", and the first is used"
		d.problems = append(d.problems, record.Problem{Column: fields[field].Name, Cause: cause})
	}
}

// showsChargeOff is true of a real date, and of an amount that is neither zero nor a credit.
func showsChargeOff(value string) bool {
	return strings.ContainsAny(value, "123456789") && !saysNo(value) && !strings.HasSuffix(value, "CR")
}

// noteChargeOff says in the status what only a charge-off's date or amount has shown.
func noteChargeOff(rec *record.Record) {
	if account := normalise.History(rec); !account.IsClosed || !account.Owes() && rec.Account.AmountOwed == "" {
		rec.Account.Status = join(chargedOff, "; ", rec.Account.Status)
	}
}
