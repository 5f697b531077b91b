package risk

import (
	"strconv"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/reason"
)

// WatchlistHit is the code of the flag that a screening raises.
const WatchlistHit = "watchlist_hit"

// Screened returns the flag for an applicant's hits, which come closest first, or none.
// A list may be a bank's own, so its name and its entries count as on file.
func Screened(hits []answer.Hit) []answer.Flag {
	if len(hits) == 0 {
		return nil
	}
	closest := &hits[0]
	list := closest.List
	if len(closest.Programmes) > 0 {
		list += " (" + strings.Join(closest.Programmes, ", ") + ")"
	}
	why := reason.Reason{reason.Say(reason.Listed, reason.OnFile(closest.Name), reason.OnFile(list))}
	if len(hits) > 1 {
		why = append(why, reason.Say(reason.HitsInAll, reason.Typed(strconv.Itoa(len(hits)))))
	}
	return []answer.Flag{{Code: WatchlistHit, Level: answer.Hold, Confirmed: true, Reason: why}}
}
