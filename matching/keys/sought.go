package keys

import (
	"namesake/matching/names"
	"namesake/matching/normalise"
)

// Sought appends the keys by which a form is looked up: those it would be filed under with a birth date, and its
// name as others may have written it, with up to so many variants of the first name.
func Sought(into []Key, id *normalise.Identity, book *names.Book, variants int) []Key {
	f := newFiler(into, id)
	f.addSelective()
	f.addOtherKind(book)
	for i := range id.Names {
		name := &id.Names[i]
		if len(name.Given) < 2 || len(name.Family) == 0 {
			continue
		}
		others := book.Variants(name.Given)
		for _, given := range others[:min(len(others), variants)] {
			f.put(OfName(given, name.Family[0]))
		}
		// A birth date finds them under the first name alone.
		if !id.Born.Known() {
			for _, family := range book.FamilySpellings(name.Family[0]) {
				f.put(OfName(name.Given, family))
			}
		}
		// In "Ana Ruiz Soto", Ruiz reads as a middle name and is likelier the surname on file.
		if n := len(name.Middle); n > 0 && len(name.Middle[n-1]) > 1 && !book.IsGiven(name.Middle[n-1]) {
			f.addWord(name.Middle[n-1])
			f.put(OfName(name.Given, name.Middle[n-1]))
		}
	}
	return f.keys
}

// addOtherKind seeks a name of unknown kind as a company's too, and a company as a name that was read as a person's.
func (f *filer) addOtherKind(book *names.Book) {
	id := f.id
	if isPlainlyPerson := id.Born.Known() && len(id.Names) > 0 && book.IsGiven(id.Names[0].Given); !isPlainlyPerson {
		for _, company := range id.AsCompanies() {
			f.addCompany(company.Words)
		}
	}
	for _, company := range id.Companies {
		if last := len(company.Words) - 1; last > 0 {
			f.put(OfName(company.Words[0], company.Words[last]))
		}
	}
}
