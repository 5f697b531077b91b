package format1

import (
	"strings"

	"namesake/matching/answer"
	"namesake/store/stored"
)

// Entry converts an entry of one of the sealed logs.
func Entry(log string, old []byte) ([]byte, error) {
	switch log {
	case "inquiries":
		return inquiry(old)
	case "decisions":
		return repack[stored.Decision](old)
	}
	return auditEvent(old)
}

func inquiry(old []byte) ([]byte, error) {
	var summary stored.InquirySummary
	var detail stored.InquiryDetail
	err := unpack(old, &summary, &detail)
	detail.Answer.Gaps = stored.Each(gapsOf(new(detail.Answer.Read())), stored.GapOf)
	return stored.EncodeInquiry(&summary, &detail), err
}

// gapsOf works out the gaps that an answer did not list, so that none of them is shown in green.
func gapsOf(a *answer.Answer) (gaps []answer.Gap) {
	for _, problem := range a.Problems {
		gaps = append(gaps, answer.ProblemGap(answer.NotUnderstood, problem))
	}
	a.Gaps = gaps
	gaps = append(gaps, a.ScreeningGaps()...)
	for _, caveat := range a.Caveats {
		gaps = append(gaps, answer.Gap{Code: answer.StoreIncomplete, Reason: caveat})
	}
	return gaps
}

// auditEvent gives a deletion its records, which were all in one line of text.
func auditEvent(old []byte) ([]byte, error) {
	var event stored.AuditEvent
	err := unpack(old, &event)
	if list, namesRecords := strings.CutPrefix(event.Detail, "Deleted "); namesRecords && event.Action == "delete" {
		event.Records, event.Detail = splitRecords(list), ""
	}
	return stored.Encode(&event), err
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

// ChangedValues converts an entry of the log of changed values, which was a list of their names.
func ChangedValues(old []byte) ([]byte, error) {
	read := reader{rest: old}
	changed := stored.ChangedValues{Names: read.list()}
	return stored.Encode(&changed), read.err
}
