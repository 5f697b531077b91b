package normalise

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mozillazg/go-unidecode"
)

// romanise spells a character outside ASCII, and says whether it belongs inside a word.
func romanise(char rune) (spelling string, marks mark, inWord bool) {
	switch char {
	case '‘', '’', '´', utf8.RuneError:
		return "", 0, true
	case 'ا', 'أ', 'ع': // the library drops these, though names are written with an a for them
		return "a", hasLetter | romanised, true
	case 'ə', 'Ə':
		return "a", hasLetter, true
	}
	switch {
	case unicode.IsDigit(char):
		marks = hasDigit
	case unicode.In(char, unicode.Lm, unicode.Cf):
		return "", 0, true
	case unicode.IsMark(char):
	case !unicode.IsLetter(char):
		return "", 0, false
	case unicode.IsLower(char):
		marks = hasLetter | hasLower | scriptMarks(char)
	default:
		marks = hasLetter | scriptMarks(char)
	}
	return strings.Map(keepAlphanumeric, unidecode.Unidecode(string(char))), marks, true
}

func scriptMarks(letter rune) mark {
	switch {
	case unicode.In(letter, unicode.Latin, unicode.Common):
		return 0
	case unicode.Is(unicode.Han, letter):
		return romanised | syllable
	case '가' <= letter && letter <= '힣':
		return romanised | syllable | korean
	}
	return romanised
}

func keepAlphanumeric(c rune) rune {
	c = unicode.ToLower(c)
	if 'a' <= c && c <= 'z' || '0' <= c && c <= '9' {
		return c
	}
	return -1
}

// asciiPunctuation returns the plain counterpart of the dash, quote or space that value starts with.
func asciiPunctuation(value string) (c byte, size int) {
	if value[0] < utf8.RuneSelf {
		return value[0], 1
	}
	char, size := utf8.DecodeRuneInString(value)
	if plain := unidecode.Unidecode(string(char)); plain != "" && unicode.IsPunct(char) && plain[0] != '[' {
		return plain[0] & 0x7f, size
	}
	return ' ', size
}
