package normalise

import (
	"cmp"
	"slices"
	"strings"

	"namesake/matching/record"
)

// Each fault is given a value in which the reader found no problem. It returns the cause of a doubt, or "".

const (
	causePlaceholder = "is a placeholder, not a real value"
	causeUnreadWords = "has words or numbers in it that were not read"
)

// Words that say what a value is, and nothing more.
var (
	dateWords = strings.Fields("dob born date birth of the st nd rd th t z am pm utc gmt " +
		"mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday")
	taxIDWords = strings.Fields("ssn ein itin tin tax id last four ending ends in")
	phoneWords = strings.Fields("phone ph tel telephone cell mobile home work office business fax day evening main " +
		"c h m w ext extension x")
	emailWords = strings.Fields("email e mail mailto home work personal or and")
)

func (f *form) birthDateFault(value typed) string {
	if !f.read.Born.Known() {
		return causePlaceholder
	}
	// A time of day may follow, and has a colon after its first number.
	date, clock, hasClock := strings.Cut(value.text, ":")
	if hasClock {
		date = strings.TrimRight(date, "0123456789")
	}
	if hasOtherWords(f.typed(clock).words, dateWords) {
		return causeUnreadWords
	}
	parts := 0
	for _, w := range f.typed(date).words {
		switch {
		case w.has(hasDigit) && len(w.text) >= len("031481"): // a whole date, run together
			parts += 3
		case w.has(hasDigit), monthNamed(w.text) > 0:
			parts++
		case !slices.Contains(dateWords, w.text):
			return causeUnreadWords
		}
	}
	if parts > 3 {
		return causeUnreadWords
	}
	return ""
}

// hasOtherWords says whether a word without a digit is not among those expected.
func hasOtherWords(words []word, expected []string) bool {
	return slices.ContainsFunc(words, func(w word) bool {
		return !w.has(hasDigit) && !slices.Contains(expected, w.text) && strings.Trim(w.text, "x") != ""
	})
}

func (f *form) taxIDFault(value typed) string {
	switch {
	case f.read.TaxID.Kind == NoTaxID:
		return causePlaceholder
	case hasOtherWords(value.words, taxIDWords):
		return causeUnreadWords
	}
	return ""
}

func (f *form) documentFault(value typed) string {
	unwanted := emailShape | addressShape
	if f.read.TaxID.Kind == NoTaxID && len(value.words) == 3 {
		unwanted |= taxNumberShape
	}
	if len(value.words) == 3 {
		unwanted |= dateShape
	}
	if cause := f.misplaced(value, unwanted); cause != "" {
		return cause
	}
	for written := range strings.SplitSeq(value.text, ";") {
		number, _ := f.document(written)
		if number == "" && strings.TrimSpace(written) != "" {
			return causePlaceholder
		}
	}
	// Words are run into the number, which then matches nothing. Some real numbers have a few letters apart.
	const longestLetterGroup = 5
	isWord := func(w word) bool { return !w.has(hasDigit) && len(w.text) > longestLetterGroup }
	if slices.ContainsFunc(value.words, isWord) {
		return "has words in it besides the number"
	}
	return ""
}

func (f *form) phoneFault(value typed) string {
	abroad := value.text[0] == '+' || value.text[0] == '0' && !strings.Contains(value.text, "/")
	unwanted := emailShape | addressShape
	if !abroad && len(value.words) <= 3 {
		unwanted |= dateShape | taxNumberShape
	}
	if cause := f.misplaced(value, unwanted); cause != "" {
		return cause
	}
	for cell := value.text; cell != ""; {
		var written string
		written, cell = cutPhone(cell)
		digits, _ := f.phone(written)
		// What may be left over is a prefix for dialing and an extension.
		unread := countDigits(written) - len(digits)
		switch {
		case digits == "":
			return causePlaceholder
		case unread >= localPhoneLength:
			return "has a second number in it that was not read"
		case !abroad && unread == 0 && len(digits) > localPhoneLength && len(digits) < nationalPhoneLength:
			return "has too few digits for a US number, and no + for a foreign one"
		}
	}
	if hasOtherWords(value.words, phoneWords) {
		return causeUnreadWords
	}
	return ""
}

func countDigits(text string) int {
	count := 0
	for i := range len(text) {
		if isDigit(text[i]) {
			count++
		}
	}
	return count
}

func (f *form) emailFault(value typed) string {
	for cell := value.text; cell != ""; {
		var written string
		written, cell = cutEmail(cell)
		if mailbox, _ := email(written); mailbox == "" {
			return causePlaceholder
		}
	}
	if strings.Contains(value.text, "<") { // Ann Lee <ann@example.org>
		return f.misplaced(value, dateShape|taxNumberShape|phoneShape|addressShape)
	}
	for part := range strings.FieldsSeq(value.text) {
		if strings.Contains(part, "@") {
			continue
		}
		if words := f.typed(part).words; anyHas(words, hasDigit) || hasOtherWords(words, emailWords) {
			return causeUnreadWords
		}
	}
	return ""
}

func (f *form) examineAddress(written *record.Address) {
	const unwanted = labelShape | emailShape | dateShape | taxNumberShape | phoneShape
	read := f.address(written)
	f.examineValue("address", written.Line, func(value typed) string {
		switch {
		case f.saysNothing(value.words):
			return causePlaceholder
		case !anyHas(value.words, hasDigit) && read.State == "" && read.ZIP == "" && read.City == "":
			return "has no house number, city, state or ZIP code"
		}
		return f.misplaced(value, unwanted)
	})
	f.examineValue("city", written.City, func(value typed) string {
		if f.saysNothing(value.words) {
			return causePlaceholder
		}
		return cmp.Or(f.misplaced(value, unwanted|addressShape), withoutLetters(value))
	})
	f.examineValue("state", written.State, func(value typed) string {
		if f.stateColumn(value.words) == "" {
			return causePlaceholder
		}
		return cmp.Or(f.misplaced(value, unwanted|addressShape), withoutLetters(value))
	})
	f.examineValue("zip", cutDecimalZero(written.ZIP), func(value typed) string {
		if f.postcode(value.words) == "" {
			return "is not a real ZIP or postal code"
		}
		return f.misplaced(value, unwanted|addressShape)
	})
}

func withoutLetters(value typed) string {
	if anyHas(value.words, hasLetter) {
		return ""
	}
	return errNoWords.Error()
}
