package normalise

import (
	"strings"
	"unicode/utf8"
)

// Only this much of a value is read, so that a huge one costs no more than a long one.
const (
	maxValueBytes = 1000
	maxWordLength = 40
	maxWords      = 32
)

// mark is a set of things noticed before or about a word.
type mark uint16

const (
	afterSpace mark = 1 << iota
	afterComma      // or a semicolon or line break
	afterSemicolon
	afterHyphen
	afterSlash
	afterDot
	afterHash
	afterAmpersand
	aside // inside brackets or double quotes
	hasLower
	hasLetter
	hasDigit
	romanised
	syllable // one Chinese or Korean character
	korean
)

// word is a run of letters and digits, folded to lower-case ASCII.
type word struct {
	text string
	*term
	marks mark
}

func (w word) has(marks mark) bool { return w.marks&marks != 0 }

func (w word) isNumber() bool { return !w.has(hasLetter) }

// tiedBy says whether only this punctuation stands between the word and the one before.
func (w word) tiedBy(marks mark) bool { return w.has(marks) && !w.has(afterSpace|afterComma) }

// wordBuffer lets a caller keep a value's words on its stack.
type wordBuffer [maxWords]word

var punctuation = [utf8.RuneSelf]mark{
	',': afterComma, ';': afterComma | afterSemicolon, '\n': afterComma, '\r': afterComma, '|': afterComma,
	'-': afterHyphen, '/': afterSlash, '.': afterDot, '#': afterHash, '&': afterAmpersand,
}

// Words returns the words of a text in lower-case ASCII. Accents and apostrophes go, other scripts
// are romanized, and any other punctuation divides words. At most 32 words of 40 letters are read.
func Words(text string) []string {
	r := newReader(len(text))
	var buffer wordBuffer
	return r.texts(r.scan(text, &buffer))
}

// Fold returns the Words of a text with a space between them.
func Fold(text string) string { return strings.Join(Words(text), " ") }

// scan divides a value into words and looks each up.
func (r *reader) scan(value string, buffer *wordBuffer) []word {
	if value == "" {
		return nil
	}
	value = clip(value)
	count := 0
	var next, inside mark
	for len(value) > 0 && count < maxWords {
		start := r.text.Len()
		marks, size := r.foldWord(value)
		value = value[size:]
		if text := r.text.String()[start:]; text != "" {
			text = text[:min(len(text), maxWordLength)]
			buffer[count] = word{text, r.terms[text], marks | next | inside}
			count++
			next = 0
		} else if size == 0 {
			c, size := asciiPunctuation(value)
			value = value[size:]
			next, inside = afterPunctuation(c, next, inside)
		}
	}
	return buffer[:count]
}

func clip(value string) string {
	if len(value) <= maxValueBytes {
		return value
	}
	value = strings.TrimSpace(value)
	return value[:min(len(value), maxValueBytes)]
}

// foldWord writes the word that value starts with, and says how many bytes it took.
func (r *reader) foldWord(value string) (marks mark, size int) {
	var folded [maxWordLength]byte
	letters := folded[:0]
scan:
	for size < len(value) {
		switch c := value[size]; {
		case 'a' <= c && c <= 'z':
			letters, marks = append(letters, c), marks|hasLetter|hasLower
		case 'A' <= c && c <= 'Z':
			letters, marks = append(letters, c+'a'-'A'), marks|hasLetter
		case isDigit(c):
			letters, marks = append(letters, c), marks|hasDigit
		case c == '\'' || c == '`':
		case c < utf8.RuneSelf:
			break scan
		default:
			char, width := utf8.DecodeRuneInString(value[size:])
			spelling, noticed, inWord := romanise(char)
			if !inWord || noticed&syllable != 0 && len(letters) > 0 {
				break scan
			}
			letters = append(letters, spelling...)
			marks |= noticed
			size += width
			if noticed&syllable != 0 {
				break scan
			}
			continue
		}
		size++
	}
	r.text.Write(letters)
	return marks, size
}

func afterPunctuation(c byte, next, inside mark) (mark, mark) {
	switch c {
	case '(', '[':
		inside = aside
	case ')', ']':
		inside = 0
	case '"':
		inside ^= aside
	}
	if punctuation[c] == 0 {
		return next | afterSpace, inside
	}
	return next | punctuation[c], inside
}

// clauseLength counts the words before the next comma.
func clauseLength(words []word) int {
	for i := 1; i < len(words); i++ {
		if words[i].has(afterComma) {
			return i
		}
	}
	return len(words)
}

// without removes words[from:to], leaving a comma in their place.
func without(words []word, from, to int) []word {
	if to < len(words) {
		words[to].marks |= afterComma
	}
	return append(words[:from], words[to:]...)
}

func anyHas(words []word, marks mark) bool {
	for i := range words {
		if words[i].has(marks) {
			return true
		}
	}
	return false
}

// indexOf returns the position of the first word in one of the roles, or -1.
func indexOf(words []word, roles role) int {
	for i := range words {
		if words[i].is(roles) {
			return i
		}
	}
	return -1
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// repeatsOneCharacter is true of 0000 and xxx.
func repeatsOneCharacter(text string) bool {
	return text != "" && strings.Count(text, text[:1]) == len(text)
}
