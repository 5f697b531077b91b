// Package scan reads an applicant from text that was scanned or pasted: a license's barcode, a passport's
// machine-readable lines, or a block copied from another program.
package scan

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// MostBytes is the longest text that is read.
const MostBytes = 16_000

// These limits keep the reading of any text quick. The first is more than a barcode has room for.
const (
	mostBarcodeBytes = 2000
	mostCells        = 400
)

// Result is what a text says.
type Result struct {
	Applicant record.Applicant
	// What is such as "a driver's license" or "pasted text".
	What string
	// Doubts are sentences for the officer to confirm. None holds a whole tax ID.
	Doubts []string
}

// The ways in which a text as a whole cannot be read.
var (
	ErrTooLong  = errors.New("the text is too long to be one applicant's details")
	ErrCutShort = errors.New("the scan was cut short; scan the document again, or type its details")
	ErrUnknown  = errors.New("the text is not a license's barcode, a passport's lines or an applicant's details")
)

// Read works out what a text is, and reads it.
func Read(text string) (Result, error) { return read(text, time.Now()) }

func read(text string, today time.Time) (Result, error) {
	if len(text) > MostBytes {
		return Result{}, ErrTooLong
	}
	text = strings.TrimPrefix(strings.ToValidUTF8(text, "\uFFFD"), "\uFEFF")
	switch {
	case isBarcode(text):
		return readBarcode(text)
	case isMRZ(text):
		return readMRZ(text, today)
	}
	return readPasted(text)
}

// IsBlock reports whether a pasted text is more than one box's value.
func IsBlock(text string) bool {
	text = strings.TrimSpace(text)
	if len(text) > MostBytes || strings.ContainsAny(text, "\t\r\n") || isBarcode(text) || isMRZ(text) {
		return true
	}
	label, value, _ := strings.Cut(text, ":")
	return value != "" && fieldUnder(label) != ""
}

func (r *Result) doubt(format string, args ...any) {
	r.Doubts = append(r.Doubts, fmt.Sprintf(format, args...))
}

// document is what a barcode or a passport's lines say.
type document struct {
	kind, issuer, number string
	names                []record.Name
	addresses            []record.Address
	taxID                string
	born, expires        normalise.Date
}

// take fills the applicant from a document, and keeps beside it what the document itself says.
func (r *Result) take(d *document) {
	identity := func(born string) record.Identity {
		return record.Identity{
			Names: slices.Clone(d.names), Addresses: slices.Clone(d.addresses), Documents: []string{d.number},
			BirthDate: born, TaxID: d.taxID,
		}
	}
	r.What = "a " + d.kind
	if d.kind == idCard {
		r.What = "an " + d.kind
	}
	r.Applicant = record.Applicant{
		Identity: identity(typed(d.born)), DocumentType: d.kind, DocumentIssuer: d.issuer,
		DocumentExpires: typed(d.expires),
		Scanned:         &record.Scan{Identity: identity(d.born.String()), Expires: d.expires.String()},
	}
	if !d.born.Known() {
		r.doubt("The scan has no birth date that can be read. Type it from the document.")
	}
	if !d.expires.Known() {
		r.doubt("The scan has no expiration date that can be read. Type it if the document has one.")
	}
}

// The types of document.
const (
	license      = "driver's license"
	stateID      = "state ID card"
	passport     = "passport"
	passportCard = "passport card"
	residentCard = "permanent resident card"
	idCard       = "ID card"
)

// typed writes a date as an officer would type it.
func typed(day normalise.Date) string {
	if !day.Known() {
		return ""
	}
	return day.Time().Format("01/02/2006")
}

// dateIn returns the unknown date for digits that are no day in any of the layouts.
func dateIn(digits string, layouts ...string) normalise.Date {
	for _, layout := range layouts {
		if day, err := time.Parse(layout, digits); err == nil && day.Year() >= 1900 && day.Year() < 2200 {
			return normalise.Date{Year: day.Year(), Month: int(day.Month()), Day: day.Day()}
		}
	}
	return normalise.Date{}
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }
