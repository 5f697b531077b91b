package letter

import (
	"cmp"
	"fmt"
	"unicode/utf8"
)

const longestAddress = 300

// Mailing says how the agency's letter reaches a consumer.
type Mailing struct {
	Language Language `json:"language,omitempty"`
	// Address is the one that the consumer gave. Without it the letter has none, since one on file may be a thief's.
	Address string `json:"address,omitempty"`
}

// Check returns an error for a language or an address that no letter can have.
func (m Mailing) Check() error {
	var tooLong error
	if utf8.RuneCountInString(m.Address) > longestAddress {
		tooLong = fmt.Errorf("a mailing address has at most %d characters", longestAddress)
	}
	_, err := ParseLanguage(string(m.Language))
	return cmp.Or(err, tooLong)
}
