package record

import (
	"slices"
	"strings"
)

// MostParties is how many parties one application may have.
const MostParties = 12

// Noun names the role within a sentence, such as "joint holder". A party that has none is an applicant.
func (r Role) Noun() string {
	if r == "" {
		return "applicant"
	}
	return strings.ReplaceAll(string(r), "_", " ")
}

// Applications returns the places of each application's parties, in the order of their first parties.
// Two banks may use one ID. A party that names no bank belongs to the first application with its ID.
func Applications(applicants []Applicant) [][]int {
	all := make([][]int, 0, len(applicants))
	type known struct {
		place int
		bank  string
	}
	byID := map[string][]known{}
	for i := range applicants {
		id, bank := applicants[i].ApplicationID, applicants[i].Bank
		found := slices.IndexFunc(byID[id], func(k known) bool {
			return k.bank == "" || bank == "" || strings.EqualFold(k.bank, bank)
		})
		if found < 0 {
			if id != "" {
				byID[id] = append(byID[id], known{len(all), bank})
			}
			all = append(all, []int{i})
			continue
		}
		k := &byID[id][found]
		all[k.place] = append(all[k.place], i)
		if k.bank == "" {
			k.bank = bank
		}
	}
	return all
}
