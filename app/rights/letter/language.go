package letter

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"namesake/matching/words"
)

// ErrLanguage says that no letter is written in a language.
var ErrLanguage = errors.New("a letter's language is en for English or es for Spanish")

// Language is what a letter is written in. The empty one is English.
type Language string

// The languages.
const (
	English Language = "en"
	Spanish Language = "es"
)

// Languages lists every language.
var Languages = []Language{English, Spanish}

// ParseLanguage reads a language's code or name.
func ParseLanguage(text string) (Language, error) {
	switch strings.ToLower(text) {
	case "", "en", "english":
		return English, nil
	case "es", "spanish", "español":
		return Spanish, nil
	}
	return "", fmt.Errorf("%w, not %.40q", ErrLanguage, text)
}

// Name returns the language's name in English.
func (l Language) Name() string { return l.Choose("English", "Spanish") }

// Choose returns whichever of two texts is in the language.
func (l Language) Choose(english, spanish string) string {
	if l == Spanish {
		return spanish
	}
	return english
}

var spanishMonths = strings.Fields(
	"enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre")

// Day writes a date as March 14, 2027 or 14 de marzo de 2027, and the zero time as nothing.
func (l Language) Day(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return l.Choose(words.Day(t), fmt.Sprintf("%d de %s de %d", t.Day(), spanishMonths[t.Month()-1], t.Year()))
}

// Money writes an amount as $1,250.50, as is done in the United States in either language. Since many who read Spanish
// know the sign for pesos, they are also told the currency.
func (l Language) Money(cents int64) string { return words.Dollars(cents) + l.Choose("", " USD") }

// date is Day for a time, or for a date that is kept as text. Any other text is returned as it is.
func (l Language) date(value any) (string, error) {
	switch day := value.(type) {
	case time.Time:
		return l.Day(day), nil
	case string:
		if parsed, err := time.Parse(time.DateOnly, day); err == nil {
			return l.Day(parsed), nil
		}
		return day, nil
	}
	return "", errors.New("that value is not a date")
}
