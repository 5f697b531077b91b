package record

import (
	"cmp"
	"fmt"

	"namesake/matching/words"
)

// String returns the name as one line.
func (n Name) String() string {
	if n.Full != "" {
		return words.JoinWith(" ", n.Full, n.Suffix)
	}
	return words.JoinWith(" ", n.First, n.Middle, n.Last, n.Suffix)
}

// String returns the address as one line.
func (a Address) String() string {
	return words.JoinWith(", ", a.Line, a.City, words.JoinWith(" ", a.State, a.ZIP))
}

// Title returns the first company or name, or "" where there is neither.
func (id *Identity) Title() string {
	switch {
	case len(id.Companies) > 0:
		return id.Companies[0]
	case len(id.Names) > 0:
		return id.Names[0].String()
	}
	return ""
}

// Fact is what an identity says under one field.
type Fact struct {
	*Field
	Values []string
}

// Facts returns every field with its values, which may be none.
func (id *Identity) Facts() []Fact { return append(id.whoFacts(), id.detailFacts()...) }

func (id *Identity) whoFacts() []Fact {
	return []Fact{
		{&NameField, lines(id.Names)}, {&CompanyField, id.Companies},
		{&BirthDateField, words.Present(id.BirthDate)}, {&TaxIDField, words.Present(id.TaxID)},
	}
}

func (id *Identity) detailFacts() []Fact {
	facts := []Fact{{&AddressField, lines(id.Addresses)}}
	for field := range PlainFields {
		facts = append(facts, Fact{field.Field(), *id.List(field)})
	}
	return facts
}

func lines[T fmt.Stringer](values []T) (texts []string) {
	for _, value := range values {
		texts = append(texts, value.String())
	}
	return texts
}

// Who returns the names, birth date and tax ID, as phrases that need no labels.
func (id *Identity) Who() []string { return phrases(id.whoFacts()) }

// Details returns the rest of the identity in the same way.
func (id *Identity) Details() []string { return phrases(id.detailFacts()) }

func phrases(facts []Fact) (all []string) {
	for _, fact := range facts {
		for _, value := range words.Present(fact.Values...) {
			all = append(all, words.JoinWith(" ", fact.prefix, value))
		}
	}
	return all
}

// Particulars returns the identity's Details, the account's number and the columns that were only kept.
func (r *Record) Particulars() []string {
	all := append(r.Details(), words.Labelled("account", r.Account.ID))
	for _, column := range r.Other {
		all = append(all, words.Labelled(column.Name+":", column.Value))
	}
	return words.Present(all...)
}

// History says in a line what kind of account it is, and what became of it.
func (a *Account) History() string {
	return words.JoinWith(", ",
		a.Type, words.Labelled("opened", a.Opened), cmp.Or(words.Labelled("closed", a.Closed), a.Status),
		words.Phrase(a.ClosureReason), words.Labelled("owes", a.AmountOwed))
}
