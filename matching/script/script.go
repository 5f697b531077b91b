// Package script holds, for each flag, what an officer should ask for and what they may say to the applicant.
package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"namesake/assets"
	"namesake/matching/answer"
	"namesake/matching/words"
)

// These name scripts that belong to no one flag.
const (
	// Unconfirmed stands in for any flag that may be about someone else, of which the applicant must hear nothing.
	Unconfirmed = "unconfirmed"
	// Other stands in for a flag that has no script.
	Other = "other"
)

// MaxBytes is the size of the largest table, and mostLetters the length of the longest text in one.
const MaxBytes, mostLetters = 1 << 16, 300

// Script is the wording for one flag.
type Script struct {
	Ask string `toml:"ask" json:"ask"`
	Say string `toml:"say" json:"say"`
}

// Table holds scripts under their flags' codes.
type Table map[string]Script

// Builtin returns the table that comes with Namesake, which must not be changed.
var Builtin = sync.OnceValue(func() Table {
	table, err := decode(assets.FlagScripts)
	if err != nil {
		panic(err)
	}
	return table
})

// Parse reads a bank's own table, which may leave flags out. It returns only the scripts that were changed.
func Parse(text string) (Table, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("the scripts are larger than %s", words.Bytes(MaxBytes))
	}
	table, err := decode(text)
	if err != nil {
		return nil, err
	}
	for _, code := range table.Codes() {
		builtin, known := Builtin()[code]
		if !known {
			return nil, fmt.Errorf("no flag has the code %q", words.Shorten(code, mostLetters))
		}
		if err := errors.Join(validate("ask", table[code].Ask), validate("say", table[code].Say)); err != nil {
			return nil, fmt.Errorf("under [%s], %w", code, err)
		}
		if table[code] == builtin {
			delete(table, code)
		}
	}
	return table, nil
}

func decode(text string) (Table, error) {
	const byteOrderMark = "\ufeff"
	table := Table{}
	reader := strings.NewReader(strings.TrimPrefix(text, byteOrderMark))
	err := toml.NewDecoder(reader).DisallowUnknownFields().Decode(&table)
	if fault, found := errors.AsType[*toml.DecodeError](err); found {
		line, _ := fault.Position()
		return nil, fmt.Errorf(`line %d should be a flag's [code], ask = "…" or say = "…"`, line)
	}
	return table, err
}

func validate(key, text string) error {
	isCommand := func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
	switch {
	case strings.TrimSpace(text) == "":
		return fmt.Errorf("%s is missing or empty", key)
	case utf8.RuneCountInString(text) > mostLetters:
		return fmt.Errorf("%s is longer than %d characters", key, mostLetters)
	case strings.ContainsFunc(text, isCommand):
		return fmt.Errorf("%s must be one line of plain text", key)
	}
	return nil
}

// Codes returns the table's codes in order.
func (t Table) Codes() []string { return slices.Sorted(maps.Keys(t)) }

// Whole returns a bank's own table with the built-in scripts that it leaves out.
func (t Table) Whole() Table {
	whole := maps.Clone(Builtin())
	maps.Copy(whole, t)
	return whole
}

// TOML writes the table as Parse reads it, under the built-in table's opening advice.
func (t Table) TOML() (string, error) {
	advice, _, _ := strings.Cut(assets.FlagScripts, "\n\n")
	body, err := toml.Marshal(t)
	return advice + "\n\n" + string(body), err
}

// For returns a flag's script: the table's, or else the built-in one.
func (t Table) For(flag *answer.Flag) Script {
	code := flag.Code
	if !flag.Confirmed {
		code = Unconfirmed
	} else if _, known := Builtin()[code]; !known {
		code = Other
	}
	if own, found := t[code]; found {
		return own
	}
	return Builtin()[code]
}
