package disclosure

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"namesake/app/rights/consumer"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

// owner tells a consumer's values from other people's.
type owner struct {
	*consumer.Person
	hideSSN bool
	// names are those that the consumer goes by.
	names normalise.Identity
	// sole are the records that name nobody else, and forms what every record says of the consumer.
	sole  []*record.Record
	forms []*normalise.Identity
	// known has every value of the sole records.
	known normalise.Identity
	// others are the records of other people that a search for the consumer comes upon.
	others []*normalise.Identity
}

func newOwner(person *consumer.Person, hideSSN bool) *owner {
	o, trace := &owner{Person: person, hideSSN: hideSSN}, person.Examined.Trace
	for i := range person.Records {
		r := &person.Records[i]
		if read := normalise.Of(&r.Identity); i == 0 || len(r.Names) == 1 && !namesOthers(&read) {
			o.names.Names = append(o.names.Names, readName(r, 0).Names...)
		}
	}
	for i := range person.Records {
		r := &person.Records[i]
		read := &trace.Read(r).Read
		o.forms = append(o.forms, read)
		if o.isShared(r) {
			continue
		}
		o.sole = append(o.sole, r)
		if i == 0 && person.Gone { // Its contacts may be a thief's.
			continue
		}
		o.known.Addresses = append(o.known.Addresses, read.Addresses...)
		for field := range record.PlainFields {
			*o.known.List(field) = append(*o.known.List(field), *read.List(field)...)
		}
	}
	own := person.Refs()
	for _, r := range trace.Records {
		if !slices.Contains(own, r.Written.Ref()) {
			o.others = append(o.others, &r.Read)
		}
	}
	return o
}

func (o *owner) hasAnyOf(refs []record.Ref) bool {
	return slices.ContainsFunc(o.Refs(), func(ref record.Ref) bool { return slices.Contains(refs, ref) })
}

func namesOthers(id *normalise.Identity) bool { return id.Others != nil && len(id.Others.Names) > 0 }

// readName reads the name at a place of a record, if there is one.
func readName(r *record.Record, place int) *normalise.Identity {
	one := record.Identity{Names: r.Names[place:min(place+1, len(r.Names))], BirthDate: r.BirthDate}
	return new(normalise.Of(&one))
}

// goesBy reports whether a form has one of the consumer's first names.
func (o *owner) goesBy(form *normalise.Identity) bool {
	c := o.Examined.Trace.Comparer.Identities(&o.names, form)
	return c[compare.FirstName].Level.Agrees()
}

// ownsName is false of an account's title that has several people, and of another holder's name beside theirs.
func (o *owner) ownsName(r *record.Record, place int) bool {
	read := readName(r, place)
	return !namesOthers(read) && (len(r.Names) == 1 || len(read.Names) == 0 || o.goesBy(read))
}

// isShared reports whether a record names someone else as well.
func (o *owner) isShared(r *record.Record) bool {
	for place := range r.Names {
		if !o.ownsName(r, place) {
			return true
		}
	}
	return false
}

// matches reports whether a form is the consumer's for certain.
func (o *owner) matches(form *normalise.Identity) bool {
	comparer, scorer := &o.Examined.Trace.Comparer, o.Examined.Matcher.Scorer()
	return slices.ContainsFunc(o.forms, func(own *normalise.Identity) bool {
		c := comparer.Identities(form, own)
		return scorer.Verdict(scorer.Judge(&c, comparer.Census.Records)) == answer.Match
	})
}

func (o *owner) name() string {
	for _, r := range o.sole {
		if len(r.Names) > 0 {
			return record.Masked(r.Names[0].String())
		}
	}
	if len(o.names.Names) == 0 {
		return ""
	}
	first := o.names.Names[0]
	parts := words.Present(slices.Concat([]string{first.Given}, first.Middle, first.Family)...)
	for i := range parts {
		parts[i] = words.Capital(parts[i])
	}
	return strings.Join(parts, " ")
}

var careOf = regexp.MustCompile(`(?i)\b(c/o|care of|attn\b:?)[^,\d]*,? ?`)

// addressText leaves out whoever takes in the consumer's mail.
func addressText(a record.Address) string {
	a.Line = strings.Trim(careOf.ReplaceAllString(a.Line, ""), " ,")
	return record.Masked(a.String())
}

// ownValues returns an identity with only those of its values that are also on a record of the consumer's alone.
func (o *owner) ownValues(id *record.Identity) (own record.Identity) {
	read := normalise.Of(id)
	for _, r := range o.sole {
		theirs := normalise.Of(&r.Identity)
		if compare.BirthDates(read.Born, theirs.Born) == compare.Same {
			own.BirthDate, own.DayFirst = id.BirthDate, id.DayFirst
		}
		if read.TaxID.Digits != "" && read.TaxID.Digits == theirs.TaxID.Digits {
			own.TaxID = id.TaxID
		}
	}
	for _, address := range id.Addresses {
		one := normalise.Of(&record.Identity{Addresses: []record.Address{address}})
		if compare.ClosestAddress(&one, &o.known) == compare.Same {
			own.Addresses = append(own.Addresses, address)
		}
	}
	for field := range record.PlainFields {
		for _, value := range *id.List(field) {
			var one record.Identity
			*one.List(field) = []string{value}
			values := *new(normalise.Of(&one)).List(field)
			isStrange := func(v string) bool { return !slices.Contains(*o.known.List(field), v) }
			if len(values) > 0 && !slices.ContainsFunc(values, isStrange) {
				*own.List(field) = append(*own.List(field), value)
			}
		}
	}
	return own
}

// ownPart returns what a shared record says of the consumer. A bank keeps the first holder's birth date and tax ID, but
// not always, and a phone or an email may be either's.
func (o *owner) ownPart(r *record.Record) record.Identity {
	own := o.ownValues(&r.Identity)
	own.Names, own.Addresses = []record.Name{{Full: o.name()}}, r.Addresses
	if isFirstHolder := o.goesBy(readName(r, 0)); isFirstHolder && len(o.sole) == 0 && !o.othersHold(&r.Identity) {
		own.BirthDate, own.TaxID, own.DayFirst = r.BirthDate, r.TaxID, r.DayFirst
	}
	return own
}

// othersHold reports whether an identity's whole tax ID is on more of other people's records than of the consumer's.
func (o *owner) othersHold(id *record.Identity) bool {
	const wholeLength = 9
	digits := normalise.Of(id).TaxID.Digits
	count := func(all []*normalise.Identity) (holders int) {
		for _, one := range all {
			if one.TaxID.Digits == digits {
				holders++
			}
		}
		return holders
	}
	hasAnother := slices.ContainsFunc(o.forms, func(own *normalise.Identity) bool {
		return len(own.TaxID.Digits) == wholeLength && own.TaxID.Digits != digits
	})
	// Someone whose only number has been borrowed still owns it.
	mayBeOthers := hasAnother || len(o.sole) == 0
	return len(digits) == wholeLength && mayBeOthers && count(o.others) >= max(count(o.forms), 1)
}

var otherPeople = regexp.MustCompile(` (spouse|wife|husband|partner|twin|son|daughter|child|children|mother|father|` +
	`mothers|parent|brother|sister|kin|relative|roommate|joint|secondary|co ?(owner|signer|applicant|borrower|holder)|` +
	`signer|beneficiary|beneficiaries|pod|guardian|custodian|trustee|executor|attorney|poa|authorized user|emergency|` +
	`referred by|officer|teller|banker|opened by)s? `)

// mentionsOthers reports whether free text speaks of someone else, or has a name or a value of someone close.
func (o *owner) mentionsOthers(text string, beside *record.Record) bool {
	var said []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, "_", " ")) { // Words reads only a long text's start.
		said = append(said, normalise.Words(word)...)
	}
	if otherPeople.MatchString(" " + strings.Join(said, " ") + " ") {
		return true
	}
	holders := new(normalise.Of(&beside.Identity))
	near := []*normalise.Identity{{Names: holders.Names}, cmp.Or(holders.Others, new(normalise.Identity))}
	for _, other := range o.others {
		if compare.Kin(other, holders) || compare.ShareHome(other, &o.known) || compare.ShareContact(other, &o.known) {
			near = append(near, other)
		}
	}
	isNamed := func(n normalise.Name) bool {
		return len(n.Given) > 1 && slices.Contains(said, n.Given) &&
			!o.goesBy(&normalise.Identity{Names: []normalise.Name{n}})
	}
	return slices.ContainsFunc(near, func(other *normalise.Identity) bool {
		return slices.ContainsFunc(other.Names, isNamed) || o.hasValueOf(strings.Join(said, ""), other)
	})
}

func (o *owner) hasValueOf(runTogether string, other *normalise.Identity) bool {
	for field := range record.PlainFields {
		for _, value := range *other.List(field) {
			isOwn := slices.Contains(*o.known.List(field), value)
			if !isOwn && strings.Contains(runTogether, strings.Join(normalise.Words(value), "")) {
				return true
			}
		}
	}
	return len(other.TaxID.Digits) > 4 && strings.Contains(runTogether, other.TaxID.Digits)
}
