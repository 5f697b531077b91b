package normalise

import (
	"bytes"
	"errors"
	"strings"
)

const (
	localPhoneLength    = 7
	nationalPhoneLength = 10
	longestPhone        = 15
	longestEmail        = 254
	shortestDocument    = 4
	counting            = "1234567890"
)

var (
	errNotAPhone    = errors.New("is not a phone number of 7 to 15 digits")
	errNotAnEmail   = errors.New("is not an email address")
	errNotADocument = errors.New("is not an ID number of four or more characters with a digit")
)

// cutPhone cuts a cell after its first whole number. In 030/123456 the slash is part of one.
func cutPhone(cell string) (first, rest string) {
	digits := 0
	for i := range len(cell) {
		switch c := cell[i]; {
		case isDigit(c):
			digits++
		case c == ';', c == '\n', (c == ',' || c == '/') && digits >= nationalPhoneLength:
			if next := strings.TrimSpace(cell[i+1:]); next != "" && next[0]|0x20 != 'e' && next[0]|0x20 != 'x' {
				return cell[:i], next
			}
		}
	}
	return cell, ""
}

func (r *reader) phone(written string) (string, error) {
	var buffer [longestPhone + 4]byte
	digits := buffer[:0]
	written = strings.Replace(cutDecimalZero(strings.TrimSpace(written)), "(0)", "", 1)
	for i := range len(written) {
		c := written[i]
		if len(digits) >= localPhoneLength && (isLetter(c) || c == '#') {
			break // an extension or a remark
		}
		if isDigit(c) {
			digits = append(digits, c)
		}
	}
	if len(digits) > 0 && isPlaceholderPhone(digits) {
		return "", nil
	}
	if len(digits) > nationalPhoneLength+1 {
		digits = bytes.TrimPrefix(digits, []byte("011"))
	}
	if len(digits) > localPhoneLength {
		digits = bytes.TrimLeft(digits, "0")
	}
	if len(digits) == nationalPhoneLength+1 && digits[0] == '1' {
		digits = digits[1:]
	}
	if len(digits) < localPhoneLength || len(digits) > longestPhone {
		return "", errNotAPhone
	}
	return r.keep(digits), nil
}

func isPlaceholderPhone(digits []byte) bool {
	local := digits[max(0, len(digits)-localPhoneLength):]
	switch string(digits[max(0, len(digits)-nationalPhoneLength):]) {
	case counting, "0123456789", "9876543210", "1231231234", "1234567":
		return true
	}
	return string(local) == "5551212" || bytes.Count(local, local[:1]) == len(local)
}

// cutEmail cuts a cell after its first address. In `"Lee, Ann" <ann@example.org>` the comma is part of one.
func cutEmail(cell string) (first, rest string) {
	if at := strings.IndexByte(cell, '@'); at >= 0 && strings.IndexByte(cell[at+1:], '@') >= 0 {
		if end := strings.IndexAny(cell[at:], ",; \n"); end >= 0 {
			return cell[:at+end], cell[at+end+1:]
		}
	}
	return cell, ""
}

// email returns the mailbox that mail would reach, since a tag or Gmail's dots cost a fraudster nothing.
func email(written string) (string, error) {
	at := strings.LastIndexByte(written, '@')
	if at < 0 {
		return "", errNotAnEmail
	}
	start, end := at, at+1
	for start > 0 && isInEmail(written[start-1]) {
		start--
	}
	for end < len(written) && isInEmail(written[end]) {
		end++
	}
	address := strings.ToLower(strings.Trim(written[start:end], ".'"))
	mailbox, host, _ := strings.Cut(address, "@")
	site, _, dotted := strings.Cut(host, ".")
	if terms := loadLexicon(); terms[mailbox].is(placeholderMailbox) || terms[site].is(placeholderHost) {
		return "", nil
	}
	if mailbox == "" || site == "" || !dotted || len(address) > longestEmail {
		return "", errNotAnEmail
	}
	if tag := strings.IndexByte(mailbox, '+'); tag > 0 {
		mailbox = mailbox[:tag]
	}
	if host == "gmail.com" || host == "googlemail.com" {
		return strings.ReplaceAll(mailbox, ".", "") + "@gmail.com", nil
	}
	if len(mailbox)+1+len(host) < len(address) {
		return mailbox + "@" + host, nil
	}
	return address, nil
}

func isInEmail(c byte) bool {
	return isLetter(c) || isDigit(c) || c >= 0x80 || strings.IndexByte(".-_+'&=%", c) >= 0
}

func (r *reader) document(written string) (string, error) {
	var buffer wordBuffer
	words := r.scan(cutDecimalZero(written), &buffer)
	number := r.join(words)
	switch {
	case repeatsOneCharacter(number) || len(number) >= 5 && strings.HasPrefix(counting, number):
		return "", nil
	case len(number) < shortestDocument || !anyHas(words, hasDigit):
		return "", errNotADocument
	}
	return number, nil
}
