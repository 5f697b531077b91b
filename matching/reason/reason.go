// Package reason keeps explanations as codes and arguments until they are shown, so that one
// function can withhold what is on file from someone who may not see it.
package reason

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"namesake/matching/words"
)

// Code names a phrase.
type Code string

// Arg is a value within a phrase.
type Arg struct {
	Text string
	// OnFile marks a value that came from a bank's record and not from the applicant's form.
	OnFile bool
}

// Typed is a value from the applicant's form, or one of the product's own words.
func Typed(text string) Arg { return Arg{Text: text} }

// OnFile is a value from a bank's record.
func OnFile(text string) Arg { return Arg{Text: text, OnFile: true} }

// Phrase is one clause of a reason.
type Phrase struct {
	Code Code
	Args []Arg
}

// Say makes a phrase.
func Say(code Code, args ...Arg) Phrase { return Phrase{code, args} }

// Reason is a sentence of phrases. In JSON it is prose.
type Reason []Phrase

// String returns the reason as prose.
func (r Reason) String() string {
	if len(r) == 0 {
		return ""
	}
	clauses := make([]string, len(r))
	for i, phrase := range r {
		clauses[i] = phrase.String()
	}
	sentence := words.Capital(strings.TrimSuffix(strings.Join(clauses, "; "), "."))
	if strings.HasSuffix(sentence, ".”") {
		return sentence
	}
	return sentence + "."
}

// String returns the phrase as prose.
func (p Phrase) String() string {
	args := make([]any, len(p.Args))
	for i, arg := range p.Args {
		args[i] = arg.Text
	}
	return fmt.Sprintf(wordings[p.Code].full, args...)
}

// OfCompany returns the reason as it is said of a company.
func (r Reason) OfCompany() Reason {
	said := slices.Clone(r)
	for i := range said {
		said[i].Code = cmp.Or(companyCodes[said[i].Code], said[i].Code)
	}
	return said
}

// Withheld returns the reason without any value that is on file.
func (r Reason) Withheld() Reason {
	safe := make(Reason, len(r))
	for i, phrase := range r {
		safe[i] = phrase
		for _, arg := range phrase.Args {
			if arg.OnFile {
				safe[i] = Say(Prose, Typed(wordings[phrase.Code].discreet))
			}
		}
	}
	// Saying the same thing three times would tell how many things were withheld.
	return slices.CompactFunc(safe, func(a, b Phrase) bool { return a.Code == b.Code && slices.Equal(a.Args, b.Args) })
}

// MarshalText writes the reason as prose.
func (r Reason) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads prose, which may hold anything and so counts as on file.
func (r *Reason) UnmarshalText(prose []byte) error {
	*r = nil
	if len(prose) > 0 {
		*r = Reason{Say(Prose, OnFile(string(prose)))}
	}
	return nil
}
