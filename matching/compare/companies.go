package compare

import (
	"slices"

	"namesake/matching/keys"
	"namesake/matching/normalise"
)

// kind is what an identity's name is taken to be.
type kind uint8

const (
	ofPerson kind = iota
	// ofEither has nothing to say whether it is a company or its founder: Herman Miller, Northrop Grumman.
	ofEither
	ofCompany
)

// compareCompanies compares companies' names, and a name of unknown kind as a company's where it may be one.
func (c *Comparer) compareCompanies(found *Comparison, a, b *normalise.Identity) {
	switch {
	case personAndCompany(a, b):
		found[Company] = c.nameAndCompany(a, b)
	case personAndCompany(b, a):
		finding := c.nameAndCompany(b, a)
		finding.A, finding.B = finding.B, finding.A
		found[Company] = finding
	case c.areUntypedCompanies(a, b):
		// Read as people's names, Local 281 and Local 218 are the same.
		for _, field := range [...]Field{FirstName, MiddleName, LastName, Suffix} {
			found[field] = Finding{}
		}
		found[Company] = c.companyFinding(a.AsCompanies(), b.AsCompanies())
	default:
		found[Company] = c.companyFinding(a.Companies, b.Companies)
	}
}

func personAndCompany(a, b *normalise.Identity) bool {
	return len(a.Names) > 0 && len(a.Companies) == 0 && IsCompany(b)
}

func (c *Comparer) companyFinding(as, bs []normalise.Company) Finding {
	found := closest(Company, as, bs, companies)
	if found.Level.Agrees() {
		found.Share = c.Census.namesakeShare(keys.OfCompany(as[found.A].Words), keys.OfCompany(bs[found.B].Words))
	}
	return found
}

// nameAndCompany compares what was read as a person's name with a company's. A person is not the company that is
// named after them: Ann Lee is neither Ann Lee LLC nor Ann Lee Catering.
func (c *Comparer) nameAndCompany(named, company *normalise.Identity) Finding {
	read := named.AsCompanies()
	found := c.companyFinding(read, company.Companies)
	if !found.Level.Agrees() && (len(read) == 0 || !c.isPlainlyCompany(named, &read[0])) {
		return Finding{Level: PersonAndCompany}
	}
	kind := c.kindOf(named, &read[0])
	isOneName := found.Level == Same || found.Level == OneTypo
	switch {
	case kind == ofCompany, isOneName && company.Companies[found.B].Form == "":
		return found
	case kind == ofEither && (isOneName || found.Level == PartOfName && !c.Names.IsGiven(named.Names[0].Given)):
		// As with an affiliate, this is shown, and is no match without a tax ID in common.
		found.Level = PartOfName
		return found
	}
	return Finding{Level: PersonAndCompany}
}

// kindOf judges a name that was read as a person's, beside a company's that is like it.
func (c *Comparer) kindOf(id *normalise.Identity, read *normalise.Company) kind {
	const longestOfPerson = 3
	isGiven := c.Names.IsGiven(id.Names[0].Given)
	switch {
	case id.TaxID.Kind == normalise.EIN, c.hasSign(read), read.Form != "" && !id.Born.Known():
		return ofCompany
	case id.Born.Known():
		return ofPerson
	case len(read.Words) <= longestOfPerson && (len(read.Words) > 1 && id.GivesSSN() || isGiven && id.TaxID.Digits != ""):
		return ofPerson
	case isGiven && len(read.Words) <= longestOfPerson:
		return ofEither
	case len(read.Words) == 1, len(read.Words) > longestOfPerson, slices.ContainsFunc(read.Words, isCommonOrNumber):
		return ofCompany
	}
	return ofEither
}

// hasSign is true of David Richard Gallery, and not of Ann Church.
func (c *Comparer) hasSign(read *normalise.Company) bool {
	const usualSurname = 2e-5
	return read.HasSign() && (len(read.Words) != 2 || c.Names.FamilyShare(read.Words[1]) < usualSurname)
}

// isPlainlyCompany judges a name that was read as a person's on its own, so it asks for more than kindOf does.
func (c *Comparer) isPlainlyCompany(id *normalise.Identity, read *normalise.Company) bool {
	return mayBeCompany(id) && (id.TaxID.Kind == normalise.EIN || c.hasSign(read) && !c.Names.IsGiven(id.Names[0].Given))
}

func mayBeCompany(id *normalise.Identity) bool {
	return len(id.Names) > 0 && len(id.Companies) == 0 && !id.Born.Known()
}

// areUntypedCompanies is true where both names were read as people's, and are plainly companies'.
func (c *Comparer) areUntypedCompanies(a, b *normalise.Identity) bool {
	// Reading a name again is slow, and nearly every pair is settled without it.
	for _, id := range [...]*normalise.Identity{a, b} {
		if !mayBeCompany(id) || id.Others == nil || len(id.Others.Companies) == 0 {
			return false
		}
	}
	as, bs := a.AsCompanies(), b.AsCompanies()
	if len(as) == 0 || len(bs) == 0 {
		return false
	}
	plainA, plainB := c.isPlainlyCompany(a, &as[0]), c.isPlainlyCompany(b, &bs[0])
	isNoPerson := func(read *normalise.Company) bool { return read.Form != "" || len(read.Words) == 1 }
	return plainA && (plainB || isNoPerson(&bs[0])) || plainB && isNoPerson(&as[0])
}
