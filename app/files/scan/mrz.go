package scan

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// A machine-readable zone (MRZ) is the two lines of a passport, or the three of a card, that are padded with <.

const (
	passportLength = 2 * 44
	cardLength     = 3 * 30
)

var (
	mrzOpening = pattern(`^[PIACV][A-Z\d<][A-Z<]{3}[A-Z\d<]*$`)

	errVisa   = errors.New("the scan is of a visa; scan the passport's photo page")
	errLength = errors.New("the scan is not the length of a passport's or a card's lines; scan the document again")
)

// joined returns an MRZ's lines as one, since a scanner may put anything or nothing between them.
func joined(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsControl(r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, text)
}

func isMRZ(text string) bool {
	zone := joined(text)
	isFullLine := len(zone) >= cardLength/3 && zone == strings.TrimSpace(text)
	return mrzOpening().MatchString(zone) && (strings.Contains(zone, "<") || isFullLine)
}

// mrz holds a zone's parts. Each but the name ends in its check digit.
type mrz struct{ name, number, born, expires, whole string }

func passportParts(zone string) mrz {
	second := zone[passportLength/2:]
	return mrz{
		name: zone[5 : passportLength/2], number: second[:10], born: second[13:20], expires: second[21:28],
		whole: second[:10] + second[13:20] + second[21:],
	}
}

func cardParts(zone string) mrz {
	first, second := zone[:30], zone[30:60]
	parts := mrz{
		name: zone[60:], number: first[5:15], born: second[:7], expires: second[8:15],
		whole: first[5:] + second[:7] + second[8:15] + second[18:],
	}
	// A number of more than nine characters goes on after the place of its check digit.
	if first[14] == '<' {
		rest, _, _ := strings.Cut(first[15:], "<")
		parts.number = first[5:14] + rest
	}
	return parts
}

func readMRZ(text string, today time.Time) (Result, error) {
	zone := joined(text)
	var parts mrz
	switch isPassport := zone[0] == 'P'; {
	case zone[0] == 'V':
		return Result{}, errVisa
	case isPassport && len(zone) == passportLength:
		parts = passportParts(zone)
	case !isPassport && len(zone) == cardLength:
		parts = cardParts(zone)
	case len(zone) < passportLength:
		return Result{}, ErrCutShort
	default:
		return Result{}, errLength
	}
	if err := parts.verify(); err != nil {
		return Result{}, err
	}
	last, given, _ := strings.Cut(parts.name, "<<")
	first, middle, _ := strings.Cut(unpadded(given), " ")
	var r Result
	r.take(&document{
		kind: kindOf(zone), issuer: unpadded(zone[2:5]), number: unpadded(parts.number[:len(parts.number)-1]),
		names: []record.Name{{First: first, Middle: middle, Last: unpadded(last)}},
		born:  latestUpTo(parts.born[:6], today), expires: latestUpTo(parts.expires[:6], today.AddDate(longestValid, 0, 0)),
	})
	if !strings.HasSuffix(parts.name, "<") {
		r.doubt("The document's lines may have had no room for the whole name. Compare it with the printed one.")
	}
	if strings.ContainsAny(parts.name, "0123456789") || unpadded(parts.name) == "" {
		r.doubt("The name was misread. Type it from the document.")
	}
	return r, nil
}

// longestValid is more years than any document is issued for.
const longestValid = 60

func kindOf(zone string) string {
	switch {
	case zone[0] == 'P':
		return passport
	case strings.HasPrefix(zone, "IP"):
		return passportCard
	case strings.HasPrefix(zone, "C1USA"), strings.HasPrefix(zone, "C2USA"):
		return residentCard
	}
	return idCard
}

func (m *mrz) verify() error {
	for _, part := range [...]struct{ noun, text string }{
		{"number", m.number}, {"birth date", m.born}, {"expiration date", m.expires}, {"last line of figures", m.whole},
	} {
		end := len(part.text) - 1
		if checkDigit(part.text[:end]) != part.text[end] {
			return fmt.Errorf("the document's %s fails its check digit; scan it again, "+
				"and if it fails again, look closely at the document", part.noun)
		}
	}
	return nil
}

func checkDigit(text string) byte {
	sum := 0
	for i, c := range []byte(text) {
		value := max(0, strings.IndexByte("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", c))
		sum += value * [...]int{7, 3, 1}[i%3]
	}
	return '0' + byte(sum%10)
}

func unpadded(text string) string { return singleSpaced(strings.ReplaceAll(text, "<", " ")) }

// latestUpTo gives YYMMDD the last century that does not put it after a day.
func latestUpTo(digits string, limit time.Time) normalise.Date {
	if day := dateIn("20"+digits, "20060102"); day.Known() && !day.Time().After(limit) {
		return day
	}
	return dateIn("19"+digits, "20060102")
}
