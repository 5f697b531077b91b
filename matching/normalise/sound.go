package normalise

import "strings"

// Sound returns a code that a normalized word shares with words that sound like it: Smith and Smyth,
// Katherine and Catherine, Mohamed and Muhammad. Unlike Soundex it keeps every consonant, tells
// more of them apart, and notes a vowel at either end, so Paul is not Paula.
func Sound(word string) string {
	var buffer [maxWordLength + 1]byte
	return string(AppendSound(buffer[:0], word))
}

// AppendSound appends the Sound of a word, for callers that cannot afford a string.
func AppendSound(code []byte, word string) []byte {
	start := len(code)
	var last byte
	for i := silentStart(word); i < len(word); {
		sound, size := soundAt(word, i)
		switch {
		case sound == 0:
		case sound == vowel && len(code) > start:
			// A lone final e is silent: Clarke.
			if i < len(word)-1 || word[i] != 'e' || last == vowel {
				last = vowel
			}
		case sound == 'x' && last == 'k':
			code, last = append(code, 's'), 's'
		case sound == 'x':
			code, last = append(code, 'k', 's'), 's'
		case sound != last:
			code, last = append(code, sound), sound
		}
		i += size
	}
	if last == vowel && code[len(code)-1] != vowel {
		code = append(code, vowel)
	}
	return code
}

// vowel stands for any vowel, and hushed for the sounds of sh and ch.
const (
	vowel  = 'a'
	hushed = 'c'
)

func silentStart(word string) int {
	switch word[:min(len(word), 2)] {
	case "kn", "gn", "pn", "ps", "wr", "pf":
		return 1
	}
	return 0
}

// soundAt returns the sound that starts at word[i], or 0 for none, and how many letters spell it.
func soundAt(word string, i int) (sound byte, size int) {
	next, rest := letterAt(word, i+1), word[i+1:]
	switch c := word[i]; c {
	case 'a', 'e', 'i', 'o', 'u', 'y':
		return vowel, 1
	case 'c':
		return soundOfC(rest)
	case 'g':
		return soundOfG(word, i)
	case 'h', 'w':
		return soundOfGlide(word, i), 1
	case 'p':
		if next == 'h' {
			return 'f', 2
		}
		if letterAt(word, i-1) == 'm' && (next == 's' || next == 't') { // Thompson
			return 0, 1
		}
	case 's', 'z':
		return soundOfS(c, rest)
	case 'd', 't':
		silentD := c == 'd' && (next == 't' || strings.HasPrefix(rest, "ge"))
		if silentD || next == 'j' || next == 'z' || strings.HasPrefix(rest, "ch") {
			return 0, 1
		}
	case 'q':
		return 'k', 1
	case 'v':
		return 'f', 1
	}
	return word[i], 1
}

func soundOfC(rest string) (sound byte, size int) {
	switch next := letterAt(rest, 0); {
	case strings.HasPrefix(rest, "hr"), strings.HasPrefix(rest, "hl"), strings.HasPrefix(rest, "hol"):
		return 'k', 2
	case next == 'h', next == 'z':
		return hushed, 2
	case next == 'e', next == 'i', next == 'y':
		return 's', 1
	}
	return 'k', 1
}

func soundOfG(word string, i int) (sound byte, size int) {
	switch next := letterAt(word, i+1); {
	case next == 'h' && i > 0 && !isVowel(letterAt(word, i+2)):
		return 0, 2 // Leigh, Wright
	case next == 'g':
		return 'g', 2
	case next == 'e', next == 'i', next == 'y':
		return 'j', 1
	}
	return 'g', 1
}

func soundOfS(letter byte, rest string) (sound byte, size int) {
	switch {
	case strings.HasPrefix(rest, "ch"):
		return hushed, 3
	case strings.HasPrefix(rest, "h") && letter == 'z':
		return 'j', 2
	case strings.HasPrefix(rest, "h"):
		return hushed, 2
	}
	return 's', 1
}

// soundOfGlide sounds h and w only before a vowel, and h only where no consonant absorbs it.
func soundOfGlide(word string, i int) byte {
	next := letterAt(word, i+1)
	if i == 0 || isVowel(next) && (word[i] == 'w' || isVowel(word[i-1])) {
		return word[i]
	}
	return 0
}

func letterAt(word string, i int) byte {
	if i < 0 || i >= len(word) {
		return 0
	}
	return word[i]
}

func isVowel(c byte) bool {
	return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u' || c == 'y'
}
