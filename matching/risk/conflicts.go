package risk

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/normalise"
	"namesake/matching/reason"
	"namesake/matching/words"
)

// multipleBirthDates raises the flag of a person whose records, or form, disagree about when they were born.
func (facts *Facts) multipleBirthDates(flags []answer.Flag, own []*group.Reading) []answer.Flag {
	show := func(r *group.Reading) string { return words.ShortDate(r.Read.Born.String()) }
	behind, dates := facts.distinct(own, show, birthDatesConflict)
	if len(behind) == 0 {
		return flags
	}
	return append(flags, flag(MultipleBirthDates, answer.Medium, behind, reason.Say(reason.MultipleBirthDates, dates)))
}

// distinct finds the values that are not typos of each other, and the records that hold them.
// The commonest value is taken first, since two typos of it need not be typos of each other.
func (facts *Facts) distinct(
	own []*group.Reading, show func(*group.Reading) string, conflict func(a, b *group.Reading) bool,
) ([]*group.Reading, reason.Arg) {
	all, copies := withoutCopies(own)
	all = slices.Insert(all, 0, facts.Applicant)
	copies = slices.Insert(copies, 0, 1)
	conflicts := make(map[*group.Reading]int)
	for i, a := range all {
		for j, b := range all[:i] {
			if conflict(a, b) {
				conflicts[a] += copies[j]
				conflicts[b] += copies[i]
			}
		}
	}
	if len(conflicts) == 0 {
		return nil, reason.Arg{}
	}
	all = slices.DeleteFunc(all, func(r *group.Reading) bool { return show(r) == "" })
	slices.SortStableFunc(all, func(a, b *group.Reading) int { return conflicts[a] - conflicts[b] })
	var holders []*group.Reading
	var values []string
	for _, reading := range all {
		if !slices.ContainsFunc(holders, func(held *group.Reading) bool { return !conflict(held, reading) }) {
			holders = append(holders, reading)
			values = append(values, show(reading))
		}
	}
	if len(holders) < 2 {
		return nil, reason.Arg{}
	}
	onFile := slices.DeleteFunc(holders, func(r *group.Reading) bool { return r == facts.Applicant })
	return onFile, reason.OnFile(words.List(values))
}

// withoutCopies returns the first record with each tax ID and birth date, and how many records have the two.
// A customer may have thousands of records, and few such pairs.
func withoutCopies(readings []*group.Reading) (first []*group.Reading, copies []int) {
	for _, reading := range readings {
		place := slices.IndexFunc(first, func(other *group.Reading) bool {
			return other.Read.TaxID == reading.Read.TaxID && other.Read.Born == reading.Read.Born
		})
		if place < 0 {
			place = len(first)
			first = append(first, reading)
			copies = append(copies, 0)
		}
		copies[place]++
	}
	return first, copies
}

func birthDatesConflict(a, b *group.Reading) bool {
	one, other := a.Read.Born, b.Read.Born
	level := compare.BirthDates(one, other)
	years := max(one.Year-other.Year, other.Year-one.Year)
	wrongDecade := one.Month == other.Month && one.Day == other.Day && years%10 == 0
	return !wrongDecade && (level.Differs() || level == compare.Similar && years > 1 && years != 10)
}

func (facts *Facts) addressDiffers(flags []answer.Flag, own []*group.Reading) []answer.Flag {
	var known []*group.Reading
	for _, reading := range own {
		level := compare.ClosestAddress(&facts.Applicant.Read, &reading.Read)
		if level.Agrees() {
			return flags
		}
		if level != compare.Unknown && !withinPlace(level, &facts.Applicant.Read, &reading.Read) {
			known = append(known, reading)
		}
	}
	if len(known) == 0 {
		return flags
	}
	return append(flags, flag(AddressDiffers, answer.Low, known, reason.Say(reason.AddressDiffers)))
}

// withinPlace reports whether one side gives only a city or ZIP code, and the other lies in it.
func withinPlace(level compare.Level, a, b *normalise.Identity) bool {
	near := level == compare.SameZIP || level == compare.SameCity
	hasLine := func(id *normalise.Identity) bool { return slices.ContainsFunc(id.Addresses, normalise.Address.HasLine) }
	return near && (!hasLine(a) || !hasLine(b))
}
