package audit

import (
	"fmt"
	"strings"

	"namesake/matching/words"
)

const (
	// DeletionsPerEvent is the most records that one event should hold.
	DeletionsPerEvent = 1000
	mostNamed         = 3
)

// Deletion returns the event for deleting some records, each given as SOURCE/RECORD_ID.
func Deletion(records []string) Event { return Event{Action: Delete, Records: records} }

func describeDeletion(records []string) string {
	named := strings.Join(records[:min(len(records), mostNamed)], ", ")
	if len(records) <= mostNamed {
		return "Deleted " + named
	}
	all, more := words.Count(len(records), "record"), words.Number(len(records)-mostNamed)
	return fmt.Sprintf("Deleted %s: %s and %s more", all, named, more)
}
