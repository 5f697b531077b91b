package intake

import (
	"namesake/matching/normalise"
)

// numberingProof is what a whole file says of dates that are written as one number, such as 1991107.
// One such value may be a slip, so it takes a column of them to prove how they are counted.
type numberingProof struct {
	columns [fieldCount]struct {
		dates int
		// fit counts the dates that each numbering can read, and fitAlone those of them that are otherwise no date.
		fit, fitAlone [len(normalise.DayNumberings)]int
	}
	// proved is nil for a column of ordinary dates.
	proved [fieldCount]normalise.DayNumbering
}

func mayBeNumbered(date string) bool {
	return (len(date) == len("060102") || len(date) == len("2006002")) && isNumber(date)
}

func (p *numberingProof) count(field fieldID, date string) {
	column := &p.columns[field]
	if date == "" || mayBeNumbered(date) && saysNo(date) || date == "0" {
		return
	}
	column.dates++
	if !mayBeNumbered(date) {
		return
	}
	_, err := normalise.ParseDate(date, false)
	for i, read := range normalise.DayNumberings {
		if !read(date).Known() {
			continue
		}
		column.fit[i]++
		if err != nil {
			column.fitAlone[i]++
		}
	}
}

// settle gives each column the one numbering that fits nearly all of it, and that the file can't be read without.
func (p *numberingProof) settle() {
	const fewestProofs = 2
	fits := func(field fieldID, numbering int) bool {
		column := &p.columns[field]
		return column.dates > 0 && 10*column.fit[numbering] >= 9*column.dates
	}
	var proofs [len(normalise.DayNumberings)]int
	for _, field := range dateFields {
		for i := range proofs {
			if fits(field, i) {
				proofs[i] += p.columns[field].fitAlone[i]
			}
		}
	}
	for _, field := range dateFields {
		var fitting []normalise.DayNumbering
		for i, read := range normalise.DayNumberings {
			if fits(field, i) && proofs[i] >= fewestProofs {
				fitting = append(fitting, read)
			}
		}
		if len(fitting) == 1 {
			p.proved[field] = fitting[0]
		}
	}
}

// rewrite returns a date of a proved column as 1991-04-17, and any other as it is.
func (p *numberingProof) rewrite(field fieldID, date string) string {
	if read := p.proved[field]; read != nil && read(date).Known() {
		return read(date).String()
	}
	return date
}
