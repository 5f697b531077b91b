package lists

import (
	"slices"
	"strings"
)

var publicLists = []string{sdnList, nonSDNList, cslList, unList, ukList, ofsiList, euList, openSanctionsList}

// IsPublicEntry reports whether an entry, by its ID, is on a list that has a publisher's name. Any other list may be
// a bank's own.
func IsPublicEntry(id string) bool {
	return slices.ContainsFunc(publicLists, func(name string) bool { return strings.HasPrefix(id, name+"/") })
}
