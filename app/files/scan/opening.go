package scan

import "strings"

// Likeness says how far some keys look like the start of a scan.
type Likeness int

// The likenesses.
const (
	// Typing is not how any scan starts.
	Typing Likeness = iota
	// Unsure is how a scan starts, but a person might type it too.
	Unsure
	// Scanning is what only a scanner types.
	Scanning
)

// separators are those between the @ of a barcode and its header.
const separators = `([\n\t][\n\t\x1f]{0,3})?`

var (
	sureOfBarcode   = pattern(`^@(\n[\n\x1f]{1,3}A|` + separators + `(\x1e|(ANSI ?|AAMVA)\d))`)
	unsureOfBarcode = pattern(`^@` + separators + `(A|AN|ANS|ANSI ?|AA|AAM|AAMV|AAMVA)?$`)
	unsureOfMRZ     = pattern(`^[PIACV]([A-Z\d<][A-Z<]{0,2})?$`)
)

// LikenessOf judges keys that came with no pause between them. In their text, \n is Enter or Down, \x1e is a
// separator that was typed with Ctrl, and \x1f is any other key that types nothing.
func LikenessOf(keys string) Likeness {
	switch isZone := mrzOpening().MatchString(keys); {
	case sureOfBarcode().MatchString(keys), isZone && isMRZ(keys):
		return Scanning
	case isZone, unsureOfBarcode().MatchString(keys), unsureOfMRZ().MatchString(keys):
		return Unsure
	}
	return Typing
}

// IsWhole reports whether a scan is as long as it should be, so that little or nothing of it is still to come.
func IsWhole(text string) bool {
	if b, found := findBarcode(text); found {
		due := 0
		for _, s := range b.subfiles {
			due += s.length
		}
		return len(b.body) >= due-len(b.subfiles)
	}
	zone := joined(text)
	return len(zone) >= cardLength || len(zone) == passportLength && strings.HasPrefix(zone, "P")
}
