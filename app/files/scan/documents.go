package scan

import (
	"slices"
	"strings"

	"namesake/matching/normalise"
)

var (
	documentShape = pattern(`^([A-Z]{2} )?[A-Z]*\d[\dA-Z-]{4,}\b`)
	expiryLabel   = pattern(`(?i)^exp(ires|iry|iration)?( date)?$`)
	expiryAtEnd   = pattern(`(?i)^(.*?)[,;]? +\(?exp(?:ires|iry|iration)?\.?(?: date| on)? *(.*\d)\)?$`)
	issuerFirst   = pattern(`^([A-Z]{2}),? +(.*\d.*)$`)
	issuerLast    = pattern(`^(.*\d.*?),? +\(?([A-Z]{2})\)?$`)
	// lettersApart is a whole number in some states, whose first two letters may happen to spell a state.
	lettersApart = pattern(`^[A-Z]{2} \d{6}$`)
)

// divideDocuments gives the issuer and the expiry in "KY O85-123-456 exp 02/03/2029" cells of their own.
func divideDocuments(cells []cell) (divided []cell) {
	isDocument := func(c cell) bool { return c.value != "" && fieldUnder(c.label) == "document" }
	for i, c := range cells {
		if !isDocument(c) {
			if i > 0 && isDocument(cells[i-1]) && expiryLabel().MatchString(c.label) {
				c.label = "ID expires"
			}
			divided = append(divided, c)
			continue
		}
		number, issuer, expires := partsOfDocument(c)
		divided = append(divided, cell{c.label, number, c.line})
		if slices.ContainsFunc(cells[:i], isDocument) || slices.ContainsFunc(cells[i+1:], isDocument) {
			// The form has one issuer and one expiry, which must not be another document's.
			divided = append(divided, cell{"the issuer or expiry of " + c.label, issuer + expires, c.line})
		} else {
			divided = append(divided, cell{"ID issuer", issuer, c.line}, cell{"ID expires", expires, c.line})
		}
	}
	return divided
}

func partsOfDocument(c cell) (number, issuer, expires string) {
	number = singleSpaced(c.value)
	if parts := expiryAtEnd().FindStringSubmatch(number); parts != nil {
		number, expires = parts[1], parts[2]
	}
	if strings.Contains(strings.ToLower(c.label), passport) || lettersApart().MatchString(number) {
		return number, "", expires
	}
	if parts := issuerFirst().FindStringSubmatch(number); parts != nil && normalise.IsState(parts[1]) {
		return parts[2], parts[1], expires
	}
	if parts := issuerLast().FindStringSubmatch(number); parts != nil && normalise.IsState(parts[2]) {
		return parts[1], parts[2], expires
	}
	return number, "", expires
}
