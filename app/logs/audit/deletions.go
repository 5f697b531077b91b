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
func Deletion(records []string) Event {
	named := strings.Join(records[:min(len(records), mostNamed)], ", ")
	detail := "Deleted " + named
	if more := len(records) - mostNamed; more > 0 {
		all := words.Count(len(records), "record")
		detail = fmt.Sprintf("Deleted %s: %s and %s more", all, named, words.Number(more))
	}
	return Event{Action: Delete, Detail: detail, Records: records}
}

// upgradeDeletion fills in the Records of a deletion that release 0.1.0 logged, with all of them in its Detail.
func (e *Event) upgradeDeletion() {
	list, isDeletion := strings.CutPrefix(e.Detail, "Deleted ")
	if e.Action != Delete || !isDeletion || len(e.Records) > 0 {
		return
	}
	e.Records = splitRecords(list)
	e.Detail = Deletion(e.Records).Detail
}

// splitRecords allows for commas within an ID, or within the first record's source.
func splitRecords(list string) (records []string) {
	const separator = ", "
	firstSource, _, _ := strings.Cut(list, "/")
	for rest := list; rest != ""; {
		piece, after, _ := strings.Cut(rest, separator)
		if id, sameSource := strings.CutPrefix(rest, firstSource+"/"); sameSource {
			id, after, _ = strings.Cut(id, separator)
			piece = firstSource + "/" + id
		}
		if strings.Contains(piece, "/") || len(records) == 0 {
			records = append(records, piece)
		} else {
			records[len(records)-1] += separator + piece
		}
		rest = after
	}
	return records
}
