package intake

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"namesake/matching/normalise"
)

// Only these words may start a heading, beyond those of its pattern. Any other could make it someone else's.
var (
	holderLeads  = strings.Fields("customer member client cif")
	accountLeads = strings.Fields("account dda")
	// identityLeads stand only before who someone is: a legal status is not an account's.
	identityLeads = strings.Fields("applicant holder person individual party consumer depositor taxpayer " +
		"contact owner primary legal current")
	leadingWords = slices.Concat(holderLeads, accountLeads, identityLeads)
)

// A usage tells one of a row's names or contacts from another, and may stand anywhere in a heading.
var (
	mainUsages   = strings.Fields("primary legal current")
	sharedUsages = strings.Fields("secondary native former previous prior old alternate other mailing billing " +
		"personal registered")
	nameUsages    = strings.Fields("alias dba maiden")
	contactUsages = strings.Fields("home business work office mobile cell fax day evening physical residence " +
		"shipping permanent")
)

func isFormerUsage(usage string) bool {
	return slices.ContainsFunc([]string{"former", "previous", "prior", "old", "maiden"}, func(word string) bool {
		return strings.HasPrefix(usage, word)
	})
}

// harmlessRemarks may stand in brackets after a heading without changing whose value it is.
var harmlessRemarks = strings.Fields("yy iso usd lastfirst firstlast last4 digit optional required ifany text xx")

// form is one of a pattern's headings.
type form struct {
	binding
	// needed holds the choices for each word.
	needed   [][]string
	optional []string
}

// forms has the longest first, so that Business Name is a company before it is a name.
var forms = sync.OnceValue(func() (all []form) {
	for _, p := range patterns {
		optional := strings.Fields(p.optional)
		for heading := range strings.SplitSeq(p.headings, ",") {
			f := form{binding: p.binding, optional: optional}
			for choices := range strings.FieldsSeq(heading) {
				f.needed = append(f.needed, strings.Split(choices, "|"))
			}
			all = append(all, f)
		}
	}
	slices.SortStableFunc(all, func(a, b form) int { return cmp.Compare(len(b.needed), len(a.needed)) })
	return all
})

func wordsInUse() []string {
	words := slices.Concat(leadingWords, sharedUsages, nameUsages, contactUsages)
	for _, f := range forms() {
		words = append(append(words, f.optional...), slices.Concat(f.needed...)...)
	}
	return words
}

// recognise finds the field that a heading stands for, which may end in a remark: "DOB (dd/mm/yyyy)", "Phone (home)".
func recognise(heading string) binding {
	found := readWords(wordsOf(heading))
	before, remark, bracketed := strings.Cut(heading, "(")
	if found.field != kept || !bracketed {
		return found
	}
	if slices.ContainsFunc(harmlessRemarks, func(word string) bool { return strings.Contains(Fold(remark), word) }) {
		return readWords(wordsOf(before))
	}
	return readWords(wordsOf(remark + before))
}

// readWords finds the pattern of a heading, after as few leading words as need be.
func readWords(words []string) binding {
	for cut, word := range words {
		for i := range forms() {
			found, fits := forms()[i].read(words[cut:])
			if fits && found.allow(words[:cut], words[cut:]) {
				return found
			}
		}
		if !slices.Contains(leadingWords, word) {
			break
		}
	}
	return binding{}
}

func (f *form) read(words []string) (_ binding, fits bool) {
	var room [8]string
	rest := append(room[:0], words...)
	for _, choices := range f.needed {
		i := slices.IndexFunc(rest, func(word string) bool { return slices.Contains(choices, word) })
		if i < 0 {
			return binding{}, false
		}
		rest = slices.Delete(rest, i, i+1)
	}
	found := f.binding
	// A word for the holder is a name only by itself: Customer 2 and Other Owner are other people.
	isHolder := len(f.needed) == 1 && len(f.optional) == 0 && f.field == fullName
	for _, word := range rest {
		switch {
		case slices.Contains(f.optional, word):
		case fields[f.field].Group != Identity:
			return binding{}, false
		case word == "1" || slices.Contains(mainUsages, word):
		case isHolder || !f.field.takesUsage(word):
			return binding{}, false
		default:
			found.usage += word
		}
	}
	return found, true
}

func (f fieldID) takesUsage(word string) bool {
	switch {
	case f.isSingle():
		return word == "business"
	case isOrdinal(word) || slices.Contains(sharedUsages, word):
		return true
	case f.isName() || f == company:
		return slices.Contains(nameUsages, word)
	}
	return slices.Contains(contactUsages, word)
}

// allow applies what a heading's leading words say of the rest, and reports whether they can stand before it.
func (b *binding) allow(leads, rest []string) bool {
	isName := b.field.isName()
	// Senzing's SECONDARY_NAME_LAST is an alias, but a bank's Secondary Last Name is a joint holder's.
	isSenzing := len(rest) == 3 && rest[1] == "name"
	isAnothersName := isName && (slices.Contains(leads, "contact") || b.usage == "secondary" && !isSenzing)
	if isAnothersName || slices.Contains(leads, "owner") {
		b.spareFor = fullName
	}
	switch group := fields[b.field].Group; {
	case len(leads) == 0:
		return true
	case isOrdinal(rest[0]) && rest[0] != "1":
		return false
	case isName && isOrdinal(b.usage):
		// CUST_NAME_2 is the second line of the account's title.
		b.continuesTitle = true
		return b.field == fullName
	case group != Account:
		return group == Identity || b.understood
	case b.rank != rankTick && b.field != accountID && slices.Contains(holderLeads, leads[len(leads)-1]):
		b.rank = rankOfCustomer
	}
	return b.ticked == string(normalise.Deceased) && !slices.Contains(leads, "contact") ||
		!slices.ContainsFunc(leads, func(word string) bool { return slices.Contains(identityLeads, word) })
}
