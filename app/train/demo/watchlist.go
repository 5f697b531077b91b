package demo

import (
	"namesake/app/onfile/watchlists"
	"namesake/matching/watchlist"
)

// Watchlist returns an invented list in the manner of OFAC's.
func Watchlist() watchlists.Edition {
	entries := []watchlist.Entry{
		listedPerson("1001", "AL-DARVOSHI, Muhammad Abd al-Rahman", "TERRORISM", "14 Mar 1961", "QANTARI, Yusuf"),
		listedPerson("1002", "BRENKOVAR, Stanimir Petrov", "ARMS", "circa 1958"),
		listedPerson("1003", "QUIROZAGA BELTRANO, Jose Luis", "NARCOTICS", "02 Nov 1970"),
		listedPerson("1004", "TELVANOVA, Yekaterina Olegovna", "CYBER", "1986 to 1988", "TELVANOVA, Katya"),
		listedPerson("1005", "OKONDARI, Baptiste", "CORRUPTION", ""),
		listedOrganisation("2001", "MARROWGATE SHIPPING CO., LTD.", "ARMS"),
		listedOrganisation("2002", "JOINT STOCK COMPANY VOSTREL", "CYBER"),
		listedOrganisation("2003", "INVERSIONES QUIROZAGA, S.A. DE C.V.", "NARCOTICS"),
	}
	first := &entries[0]
	first.Names = append(first.Names, watchlist.Name{Text: "ABU ZUHAYR", Weak: true})
	first.Numbers = []watchlist.Number{{Label: "Passport", Value: "RL 0451877"}}
	first.Remarks = "DOB 14 Mar 1961; Passport RL 0451877; a.k.a. 'ABU ZUHAYR'; Linked To: MARROWGATE SHIPPING CO., LTD."
	return watchlists.Edition{Name: "Invented sanctions list", Date: "2026-12-01", Entries: entries}
}

func listedPerson(id, name, programme, born string, aliases ...string) watchlist.Entry {
	entry := watchlist.Entry{ID: id, Programmes: []string{programme}, Born: watchlist.ParseBirths(born, true)}
	for _, text := range append([]string{name}, aliases...) {
		entry.Names = append(entry.Names, watchlist.Name{Text: text, Person: true})
	}
	return entry
}

func listedOrganisation(id, name, programme string) watchlist.Entry {
	names := []watchlist.Name{{Text: name, Organisation: true}}
	return watchlist.Entry{ID: id, Names: names, Programmes: []string{programme}}
}
