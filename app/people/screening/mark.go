package screening

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/watchlist"
)

// mark stands for an entry and for what identifies it: its names, birth dates and numbers, in any order.
type mark uint64

func markOf(entryID string, entry *watchlist.Entry) mark {
	facts := birthsOf(entry)
	for _, name := range entry.Names {
		facts = append(facts, fmt.Sprintf("name %s %t %t %t", name.Text, name.Person, name.Organisation, name.Weak))
	}
	for _, number := range entry.Numbers {
		facts = append(facts, "number "+number.Value)
	}
	return markOfFacts(entryID, facts)
}

// identityOf changes only with what is news to a bank, and not with a name's case, punctuation or order.
// Alerts hold it, so a change here would raise them all again.
func identityOf(entry *watchlist.Entry) string {
	facts := birthsOf(entry)
	for _, name := range entry.Names {
		if !name.Weak {
			facts = append(facts, "name "+strings.Join(slices.Sorted(slices.Values(normalise.Words(name.Text))), " "))
		}
	}
	for _, number := range entry.Numbers {
		facts = append(facts, "number "+strings.Join(normalise.Words(number.Value), ""))
	}
	return strconv.FormatUint(uint64(markOfFacts("", facts)), 16)
}

func birthsOf(entry *watchlist.Entry) (facts []string) {
	for _, birth := range entry.Born {
		facts = append(facts, fmt.Sprintf("born %s %d %d", birth.Day, birth.FirstYear, birth.LastYear))
	}
	return facts
}

func markOfFacts(entryID string, facts []string) mark {
	slices.Sort(facts)
	sum := sha256.Sum256([]byte(entryID + "\x00" + strings.Join(slices.Compact(facts), "\x00")))
	return mark(binary.BigEndian.Uint64(sum[:]))
}

// differences counts the marks that only one of two sorted lists has.
func differences(a, b []mark) int {
	shared := 0
	for _, m := range a {
		if _, found := slices.BinarySearch(b, m); found {
			shared++
		}
	}
	return len(a) + len(b) - 2*shared
}
