package dossier

import (
	"cmp"
	"slices"
	"strings"

	"namesake/app/people/rings"
	"namesake/matching/words"
)

// ResultOf says in a word what the check made of one of a ring's applications.
func ResultOf(a *rings.Application) string {
	if a.Passed {
		return "Passed"
	}
	return "Stopped"
}

// AccountsOf says in a few words what one of a ring's customers has gained and cost.
func AccountsOf(c *rings.Customer) string {
	var parts []string
	if c.ClosedForFraud {
		parts = append(parts, "closed for fraud")
	}
	if c.OpenAccounts > 0 {
		parts = append(parts, words.Count(c.OpenAccounts, "open account"))
	}
	if c.OwedCents > 0 {
		parts = append(parts, "owes "+words.Dollars(c.OwedCents))
	}
	return cmp.Or(words.JoinWith(", ", parts...), "no open account")
}

// HoldersOf says who in a ring has one of its shared values.
func HoldersOf(r *rings.Ring, shared *rings.Shared) string {
	var applicants, customers []string
	for _, place := range shared.Applications {
		applicants = appendOnce(applicants, cmp.Or(r.Applications[place].Name, "No name"))
	}
	for _, place := range shared.Customers {
		customers = appendOnce(customers, r.Customers[place].Name)
	}
	holders := "On " + words.Count(len(shared.Applications), "application") + ", by " + someOf(applicants) + "."
	if len(customers) > 0 {
		holders += " On file for " + someOf(customers) + "."
	}
	return holders
}

func appendOnce(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// someOf lists the first few items, and counts the rest.
func someOf(items []string) string {
	const most = 10
	if len(items) > most {
		items = append(items[:most:most], words.Number(len(items)-most)+" more")
	}
	if slices.ContainsFunc(items, func(item string) bool { return strings.Contains(item, ",") }) {
		return strings.Join(items, "; ")
	}
	return words.List(items)
}
