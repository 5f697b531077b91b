package normalise

import (
	"errors"
	"strings"
)

const taxIDLength = 9

var errNotATaxID = errors.New("is neither nine digits nor a last four")

// taxID reads a tax ID. Whose it is decides between an SSN and an EIN where the dashes don't.
func (r *reader) taxID(written string, ofPerson, ofCompany bool) (TaxID, error) {
	if written == "" {
		return TaxID{}, nil
	}
	written = cutDecimalZero(strings.TrimSpace(clip(written)))
	shape := shapeOfTaxID(written)
	digits := shape.digits[:min(shape.count, taxIDLength)]
	switch {
	case shape.count == 0 && (shape.masked || isPlaceholder(written)):
		return TaxID{}, nil
	case shape.count == 0 || shape.count > taxIDLength || shape.lettered && shape.count != 4:
		return TaxID{}, errNotATaxID
	case strings.Trim(string(digits), "0") == "":
		return TaxID{Kind: Placeholder}, nil
	case shape.count == 4 && shape.lastGroup == 4:
		return TaxID{r.keep(digits), LastFour}, nil
	case shape.masked || shape.count < taxIDLength && !shape.lostLeadingZeros():
		return TaxID{}, errNotATaxID
	}

	start := r.text.Len()
	r.text.WriteString("00"[:taxIDLength-shape.count])
	r.text.Write(digits)
	id := TaxID{Digits: r.since(start)}
	id.Kind = personalKind(id.Digits)
	writtenAsEIN, writtenAsSSN := shape.groups == 2 && shape.lastGroup == 7, shape.groups == 3
	switch {
	case isPlaceholderTaxID(id.Digits):
		return TaxID{Kind: Placeholder}, nil
	case writtenAsEIN, ofCompany && !writtenAsSSN && (!ofPerson || id.Kind == NeverIssued):
		id.Kind = employerKind(id.Digits)
	}
	return id, nil
}

// taxIDShape is how a tax ID was written.
type taxIDShape struct {
	digits                   [taxIDLength]byte
	count, groups, lastGroup int
	masked, lettered         bool
}

func shapeOfTaxID(written string) (shape taxIDShape) {
	for _, label := range [...]string{"ssn", "ein", "itin", "tin"} {
		if len(written) > len(label) && !isDigit(written[0]) && strings.EqualFold(written[:len(label)], label) {
			written = strings.TrimLeft(written[len(label):], " :#")
		}
	}
	inGroup := false
	for _, c := range written {
		switch {
		case '0' <= c && c <= '9':
			if !inGroup {
				shape.groups, shape.lastGroup = shape.groups+1, 0
			}
			if shape.count < taxIDLength {
				shape.digits[shape.count] = byte(c)
			}
			shape.count++
			shape.lastGroup++
		case strings.ContainsRune("xX*#•●", c):
			shape.masked = true
		case c < 0x80 && isLetter(byte(c)):
			shape.lettered = true
		}
		inGroup = '0' <= c && c <= '9'
	}
	return shape
}

// lostLeadingZeros tells 31467729 from 531-27-640: a spreadsheet that drops zeros keeps no dashes.
func (s *taxIDShape) lostLeadingZeros() bool { return s.count >= taxIDLength-2 && s.groups == 1 }

// IsShortTaxID says whether a tax ID is written with too few digits, and so is read with zeros in front.
func IsShortTaxID(written string) bool {
	shape := shapeOfTaxID(cutDecimalZero(strings.TrimSpace(clip(written))))
	return shape.count < taxIDLength && shape.lostLeadingZeros()
}

// IsWrittenAsSSN is true of a possible SSN or ITIN in the form 531-27-6408, which no other ID number takes.
func IsWrittenAsSSN(written string) bool {
	if len(written) != len("531-27-6408") || written[3] != written[6] || written[3] != '-' && written[3] != ' ' {
		return false
	}
	shape := shapeOfTaxID(written)
	return shape.count == taxIDLength && personalKind(string(shape.digits[:])) != NeverIssued
}

// cutDecimalZero undoes a spreadsheet's reading of an identifier as a number.
func cutDecimalZero(written string) string { return strings.TrimSuffix(written, ".0") }

// isPlaceholderTaxID is true of numbers that are typed for want of one, or were printed in advertisements.
func isPlaceholderTaxID(digits string) bool {
	switch digits {
	case "123456789", "078051120", "219099999", "457555462":
		return true
	}
	return repeatsOneCharacter(digits) || digits[:8] == "98765432"
}

func personalKind(digits string) TaxIDKind {
	area, group, serial := digits[:3], digits[3:5], digits[5:]
	switch {
	case area[0] == '9' && group >= "50" && (group <= "65" || group >= "70") && group != "89":
		// Group 93 is for a child who is being adopted, and gives way to an SSN as an ITIN does.
		return ITIN
	case area[0] == '9', area == "000", area == "666", group == "00", serial == "0000":
		return NeverIssued
	}
	return SSN
}

func employerKind(digits string) TaxIDKind {
	switch digits[:2] {
	case "00", "07", "08", "09", "17", "18", "19", "28", "29", "49", "69", "70", "78", "79", "89", "96", "97":
		return NeverIssued
	}
	return EIN
}
