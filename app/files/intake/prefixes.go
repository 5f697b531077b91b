package intake

import (
	"slices"
	"strings"
)

// otherParties are the short prefixes that make a column someone else's.
var otherParties = strings.Fields("ben bene bnf sp spo sps jt jnt co sec off ofc ofcr offr br brn rm emp empl " +
	"poa pod gdn grd sig sgn ref rep agt mgr user")

// withoutPrefixes returns a header without the prefixes that a COBOL copybook gives all of a record's fields, as in
// CM-LAST-NAME and AM-CLOSE-DT. It does so only where nearly every column has one, and just one of them has the names.
func withoutPrefixes(header []string) (bare []string, ok bool) {
	const longestPrefix, fewestSharing = 4, 3
	sharing := map[string][]int{}
	for i, heading := range header {
		prefix, rest, _ := strings.Cut(strings.Join(partsOf(heading), " "), " ")
		if rest != "" && len(prefix) <= longestPrefix && !slices.Contains(otherParties, prefix) {
			sharing[prefix] = append(sharing[prefix], i)
		}
	}
	bare = slices.Clone(header)
	prefixed, withNames := 0, 0
	for _, columns := range sharing {
		if len(columns) < fewestSharing {
			continue
		}
		prefixed += len(columns)
		rests, readings := make([]string, len(columns)), make([]binding, len(columns))
		for n, i := range columns {
			rests[n] = strings.Join(partsOf(header[i])[1:], " ")
			readings[n] = recognise(rests[n])
		}
		isHolder := hasNames(columnsOf(readings))
		if isHolder {
			withNames++
		}
		for n, i := range columns {
			if isHolder || fields[readings[n].field].Group == Account {
				bare[i] = rests[n]
			}
		}
	}
	return bare, withNames == 1 && 4*prefixed >= 3*filled(header)
}
