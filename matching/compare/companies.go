package compare

import (
	"slices"
	"strings"

	"namesake/matching/keys"
	"namesake/matching/normalise"
)

// companyFinding compares a name of unknown kind as a company's, where the other side is one.
func (c *Comparer) companyFinding(a, b *normalise.Identity) Finding {
	as, bs := a.Companies, b.Companies
	if personAndCompany(a, b) {
		as = c.asCompanyLike(a, bs)
	} else if personAndCompany(b, a) {
		bs = c.asCompanyLike(b, as)
	}
	found := closest(Company, as, bs, companies)
	if found.Level.Agrees() {
		found.Share = c.Census.namesakeShare(keys.OfCompany(as[found.A].Words), keys.OfCompany(bs[found.B].Words))
	} else if personAndCompany(a, b) || personAndCompany(b, a) {
		return Finding{Level: PersonAndCompany}
	}
	return found
}

// asCompanyLike reads a name as a company's, unless it is a person's and the company is only named after them:
// Ann Lee is neither Ann Lee LLC nor Ann Lee Catering.
func (c *Comparer) asCompanyLike(id *normalise.Identity, like []normalise.Company) []normalise.Company {
	read := id.AsCompanies()
	if len(read) == 0 || !c.Names.IsGiven(id.Names[0].Given) || read[0].Form != "" {
		return read
	}
	addsToName := func(other normalise.Company) bool { return other.Form != "" || len(other.Words) > len(read[0].Words) }
	const longestOfPerson = 3
	if len(read[0].Words) <= longestOfPerson && !read[0].HasSign() && !slices.ContainsFunc(like, func(other normalise.Company) bool { return !addsToName(other) }) {
		return nil
	}
	return read
}

func personAndCompany(a, b *normalise.Identity) bool {
	return len(a.Names) > 0 && len(a.Companies) == 0 && IsCompany(b)
}

// companies compares two companies' names. A legal form counts for nothing: it is often left out or wrong.
func companies(a, b *normalise.Company) Level {
	if len(a.Words) == 0 || len(b.Words) == 0 {
		return Unknown
	}
	one, other := strings.Join(a.Words, ""), strings.Join(b.Words, "")
	if one == other {
		return Same
	}
	// Initials and numbers are all that tell "ABC 12" from "ABD 13", so a typo needs a real word.
	paired := min(pairedWords(a.Words, b.Words), pairedWords(b.Words, a.Words))
	fewer, more := min(len(a.Words), len(b.Words)), max(len(a.Words), len(b.Words))
	switch {
	case paired == more && (Typos(one, other) == 1 || more > 1 && Words(a.Words[0], b.Words[0]) != Different):
		return OneTypo
	case paired == fewer && fewer < more:
		return PartOfName
	case paired == more, 2*paired >= more && Words(a.Words[0], b.Words[0]) != Different && paired > 1:
		return Similar
	case len(a.Words) != len(b.Words) && len(one) > 8 && Typos(one, other) == 1:
		return OneTypo
	}
	return Different
}

// pairedWords counts the words of a that have a like word in b, using each once.
func pairedWords(a, b []string) int {
	var used uint64
	paired := 0
	for _, word := range a {
		for j, other := range b {
			if used>>j&1 == 0 && companyWordsAgree(word, other) {
				used |= 1 << j
				paired++
				break
			}
		}
	}
	return paired
}

func companyWordsAgree(a, b string) bool {
	spelt := max(len(a), len(b)) > 3 && a[0] > '9' && b[0] > '9'
	return a == b || spelt && (Words(a, b) != Different || abbreviates(a, b) || abbreviates(b, a))
}

// abbreviates reports whether short is long without its vowels and perhaps more: Htg for Heating.
func abbreviates(short, long string) bool {
	if len(short) < 3 || len(long) < len(short)+2 || short[0] != long[0] || strings.ContainsAny(short[1:], "aeiou") {
		return false
	}
	for i := range len(long) {
		if short != "" && short[0] == long[i] {
			short = short[1:]
		}
	}
	return short == ""
}
