package demo

import (
	"slices"
	"strings"
	"time"
	"unicode"
)

var (
	keyboard = []string{"qwertyuiop", "asdfghjkl", "zxcvbnm"}
	// soundAlikes are the letters that are confused when a name is taken down by ear.
	soundAlikes = [][2]string{
		{"ph", "f"}, {"ck", "k"}, {"c", "k"}, {"z", "s"}, {"y", "i"}, {"ie", "y"}, {"ei", "ie"}, {"ee", "ea"}, {"son", "sen"},
		{"ll", "l"}, {"nn", "n"}, {"tt", "t"}, {"rr", "r"}, {"ss", "s"}, {"m", "n"}, {"v", "b"}, {"a", "e"}, {"ou", "o"},
	}
)

// mistyped makes one slip of the finger or the ear.
func mistyped(d dice, text string) string {
	letters := []rune(text)
	if len(letters) < 3 {
		return text
	}
	// People get a word's first letter right more often than the rest.
	at := d.between(1, len(letters)-1)
	if d.chance(0.08) {
		at = 0
	}
	roll := d.Float64()
	switch {
	case roll < 0.27:
		letters[at] = keyBeside(d, letters[at])
	case roll < 0.49:
		letters = slices.Delete(letters, at, at+1)
	case roll < 0.66:
		letters = slices.Insert(letters, at+1, unicode.ToLower(pick(d, letters[at], keyBeside(d, letters[at]))))
	case roll < 0.83:
		at = min(at, len(letters)-2)
		letters[at], letters[at+1] = letters[at+1], letters[at]
	case roll < 0.86:
		letters = slices.Insert(letters, max(at, 1), ' ')
	default:
		return misheard(d, text)
	}
	return string(letters)
}

func keyBeside(d dice, letter rune) rune {
	for row, keys := range keyboard {
		column := strings.IndexRune(keys, unicode.ToLower(letter))
		if column < 0 {
			continue
		}
		if d.chance(0.25) {
			keys = keyboard[[...]int{1, pick(d, 0, 2), 1}[row]]
			column = min(column, len(keys)-1)
		} else {
			column = beside(d, column, len(keys))
		}
		if unicode.IsUpper(letter) {
			return unicode.ToUpper(rune(keys[column]))
		}
		return rune(keys[column])
	}
	return 'e'
}

// beside returns the place to the left or right in a row of keys.
func beside(d dice, at, keys int) int {
	if at == 0 || at < keys-1 && d.chance(0.5) {
		return at + 1
	}
	return at - 1
}

func misheard(d dice, text string) string {
	for range soundAlikes {
		pair, side := pick(d, soundAlikes...), d.IntN(2)
		if strings.Contains(text, pair[side]) {
			return strings.Replace(text, pair[side], pair[1-side], 1)
		}
	}
	return text
}

// miskeyed changes one digit or swaps two.
func miskeyed(d dice, number string) string {
	const numberRow = "1234567890"
	digits := []byte(number)
	at := d.IntN(len(digits))
	key := strings.IndexByte(numberRow, digits[at])
	roll := d.Float64()
	switch {
	case roll < 0.35 && len(digits) > 1:
		at = min(at, len(digits)-2)
		digits[at], digits[at+1] = digits[at+1], digits[at]
	case roll < 0.75 && key >= 0:
		digits[at] = numberRow[beside(d, key, len(numberRow))]
	default:
		digits[at] = numberRow[d.IntN(len(numberRow))]
	}
	return string(digits)
}

// misdated gets one part of a date wrong, in a way that a date box would accept.
func misdated(d dice, date time.Time, latestYear int) time.Time {
	year, month, day := date.Date()
	roll := d.Float64()
	switch {
	case roll < 0.25:
		year += pick(d, -1, 1)
	case roll < 0.40:
		year += pick(d, -10, 10, d.between(-9, 9))
	case roll < 0.65:
		month = time.Month(pick(d, beside(d, int(month)-1, 12), d.IntN(12)) + 1)
	default:
		day = pick(d, beside(d, day-1, 31)+1, (day+9)%30+1, d.between(1, 28))
	}
	wrong := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	if wrong.Day() != day || year > latestYear {
		return date
	}
	return wrong
}
