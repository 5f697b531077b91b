package pack

import (
	"math/bits"
	"slices"
	"strings"
)

// A text is one of these, in textBits.
const (
	lastText = iota // of the same field
	earlierText
	stockText
	spelledText
	textBits = 2
)

// A spelled text is pieces, each with a separator after it. A piece is one of these, in pieceBits.
const (
	newWord = iota
	newDigits
	earlierAtom
	stockWord
	stockPiece
	datePiece
	hexPiece
	rawPiece
	pieceBits = 3
)

// separators have up to two bytes, and are in order of use. The first ends a text.
var separators = [...]string{"", " ", "", "-", ", ", ".", "/", "@", ") ", ". ", " #", "_"}

const endOfText, noSeparator = 0, 2

// separatorsFrom lists those that start with each byte, longest first.
var separatorsFrom = func() (from [256][]int) {
	for i, separator := range separators {
		if separator != "" {
			from[separator[0]] = slices.Insert(from[separator[0]], 0, i)
		}
	}
	return from
}()

func separatorAt(rest string) int {
	if rest == "" {
		return endOfText
	}
	for _, i := range separatorsFrom[rest[0]] {
		if separator := separators[i]; len(separator) == 1 || len(rest) > 1 && rest[1] == separator[1] {
			return i
		}
	}
	return noSeparator
}

func isLetter(c byte) bool { return (c|' ')-'a' < 26 }
func isLower(c byte) bool  { return c-'a' < 26 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isDigit(c byte) bool  { return c-'0' < 10 }
func isHex(c byte) bool    { return isDigit(c) || c-'a' < 6 }

// runOf returns how many bytes at the start of a text are of one kind.
func runOf(text string, isOfKind func(byte) bool) (length int) {
	for length < len(text) && isOfKind(text[length]) {
		length++
	}
	return length
}

// atom is a word without its case, as letterBits for each letter, or else some digits and how many they are.
type atom uint64

const (
	letterBits, mostLetters = 5, 12
	mostDigits              = 16
	// lengthBits hold the length of either, less one.
	lengthBits       = 4
	digitsMark  atom = 1 << 63
	lengthShift      = 56
)

type letterCase uint8

const (
	titleCase letterCase = iota
	upperCase
	lowerCase
	cases
)

// wordAt reads the letters that start a text, for as long as they keep to one case.
func wordAt(text string) (word atom, length int, style letterCase) {
	rest := text[1:min(len(text), mostLetters)]
	length = 1 + runOf(rest, isLower)
	if isLower(text[0]) {
		style = lowerCase
	} else if capitals := runOf(rest, isUpper); capitals > 0 {
		length, style = 1+capitals, upperCase
	}
	for i := range length {
		word |= atom(text[i]&(1<<letterBits-1)) << (letterBits * i)
	}
	return word, length, style
}

func appendWord(text []byte, word atom, style letterCase) []byte {
	for isFirst := true; word != 0; word, isFirst = word>>letterBits, false {
		letter := '@' | byte(word&(1<<letterBits-1))
		if style == lowerCase || style == titleCase && !isFirst {
			letter |= ' '
		}
		text = append(text, letter)
	}
	return text
}

func valueOf(digits string) (value uint64) {
	for i := range len(digits) {
		value = 10*value + uint64(digits[i]-'0')
	}
	return value
}

func digitsAtom(value uint64, length int) atom {
	return digitsMark | atom(length)<<lengthShift | atom(value)
}

// digitsWidth is how many bits so many digits take.
func digitsWidth(length int) int { return (length*3322 + 999) / 1000 }

func appendDigits(text []byte, value uint64, length int) []byte {
	text = append(text, make([]byte, length)...)
	for i := range slices.Backward(text[len(text)-length:]) {
		text[len(text)-length+i] = '0' + byte(value%10)
		value /= 10
	}
	return text
}

// A date piece is written as 1981-03-14, and has one of the 256 years from firstYear.
const (
	dateLength = len("1981-03-14")
	firstYear  = 1850
	dateBits   = 8 + 4 + 5
)

func dateAt(text string) (date uint64, isDate bool) {
	if len(text) < dateLength || text[4] != '-' || text[7] != '-' {
		return 0, false
	}
	if runOf(text, isDigit) != 4 || runOf(text[5:], isDigit) != 2 || runOf(text[8:], isDigit) != 2 {
		return 0, false
	}
	year, month, day := valueOf(text[:4])-firstYear, valueOf(text[5:7]), valueOf(text[8:10])
	return year<<9 | month<<5 | day, bits.Len64(year) <= 8 && month < 1<<4 && day < 1<<5
}

func appendDate(text []byte, date uint64) []byte {
	text = append(appendDigits(text, firstYear+date>>9, 4), '-')
	text = append(appendDigits(text, date>>5&(1<<4-1), 2), '-')
	return appendDigits(text, date&(1<<5-1), 2)
}

const (
	hexDigits = "0123456789abcdef"
	// shortestHex is more than a word or a phone number has by chance.
	shortestHex = 12
	// longestSentence bounds the search for a sentence's end.
	longestSentence = 200
)

func endsSentence(text string) bool {
	return strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?")
}

// sentenceAt returns the sentence that starts a text, or nothing.
func sentenceAt(text string) string {
	return text[:strings.IndexAny(text[:min(len(text), longestSentence)], ".?")+1]
}
