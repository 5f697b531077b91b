package inquiry

import (
	"slices"

	"namesake/matching/answer"
	"namesake/store"
	"namesake/store/stored"
)

// Entry returns the inquiry as an entry of the log. The summary's verdict, risk, flags and timings are the answer's.
func (in *Inquiry) Entry(id store.ID) store.LogEntry {
	a := &in.Answer
	summary := stored.InquirySummary{
		At: stored.TimeOf(in.At), Kind: string(in.Kind), Officer: in.Officer, Bank: in.Bank, Branch: in.Branch,
		Verdict: string(a.Verdict), Risk: string(a.Risk), Flags: a.FlagCodes(), State: in.State,
		Timings: stored.Timings(a.Timings),
	}
	detail := stored.InquiryDetail{
		Applicant: stored.ApplicantOf(&in.Applicant), Answer: stored.AnswerOf(a), Fingerprint: in.Fingerprint,
		AsOf: stored.TimeOf(in.AsOf), Case: in.Case,
	}
	return store.LogEntry{Log: store.Inquiries, ID: id, Body: slices.Concat(stored.Encode(&summary), stored.Encode(&detail))}
}

// SummaryOf reads the start of an entry.
func SummaryOf(entry *store.LogEntry) (Summary, error) {
	summary, _, err := readSummary(entry)
	return summary, err
}

func readSummary(entry *store.LogEntry) (_ Summary, detail []byte, _ error) {
	var kept stored.InquirySummary
	detail, err := stored.DecodeFirst(entry.Body, &kept)
	return Summary{
		ID: entry.ID.String(), Recorded: entry.Recorded, At: kept.At.Read(), Kind: Kind(kept.Kind),
		Officer: kept.Officer, Bank: kept.Bank, Branch: kept.Branch, Verdict: answer.Verdict(kept.Verdict),
		Risk: answer.Risk(kept.Risk), Flags: kept.Flags, State: kept.State, Timings: answer.Timings(kept.Timings),
	}, detail, err
}

// Of reads a whole entry.
func Of(entry *store.LogEntry) (*Inquiry, error) {
	summary, rest, err := readSummary(entry)
	if err != nil {
		return nil, err
	}
	var kept stored.InquiryDetail
	if err := stored.Decode(rest, &kept); err != nil {
		return nil, err
	}
	in := &Inquiry{Summary: summary, Detail: Detail{
		Applicant: kept.Applicant.Read(), Answer: kept.Answer.Read(), Fingerprint: kept.Fingerprint,
		AsOf: kept.AsOf.Read().UTC(), Case: kept.Case,
	}}
	in.Answer.InquiryID, in.Answer.Timings = in.ID, in.Timings
	return in, nil
}
