package inquiry

import (
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// Entry returns the inquiry as an entry of the log. The summary's verdict, risk, flags and timings are the answer's.
func (in *Inquiry) Entry(id store.ID) store.LogEntry {
	a := &in.Answer
	summary := stored.InquirySummary{
		At: stored.TimeOf(in.At), Kind: string(in.Kind), Officer: in.Officer, Bank: in.Bank, Branch: in.Branch,
		Verdict: string(a.Verdict), Risk: string(a.Risk), Flags: a.FlagCodes(), State: in.State,
		Timings: stored.Timings(a.Timings), PartyOf: in.PartyOf,
	}
	detail := stored.InquiryDetail{
		Applicant: stored.ApplicantOf(&in.Applicant), Answer: stored.AnswerOf(a), Fingerprint: in.Fingerprint,
		AsOf: stored.TimeOf(in.AsOf), Case: in.Case, Parties: stored.Each(in.Parties, Party.stored),
	}
	return store.LogEntry{Log: store.Inquiries, ID: id, Body: stored.EncodeInquiry(&summary, &detail)}
}

// SummaryOf reads the start of an entry.
func SummaryOf(entry *store.LogEntry) (Summary, error) { return readSummary(entry, nil) }

// readSummary also fills in detail, unless that is nil.
func readSummary(entry *store.LogEntry, detail *stored.InquiryDetail) (Summary, error) {
	var kept stored.InquirySummary
	err := stored.DecodeInquiry(entry.Body, &kept, detail)
	return Summary{
		ID: entry.ID.String(), Recorded: entry.Recorded, At: kept.At.Read(), Kind: Kind(kept.Kind),
		Officer: kept.Officer, Bank: kept.Bank, Branch: kept.Branch, Verdict: answer.Verdict(kept.Verdict),
		Risk: answer.Risk(kept.Risk), Flags: kept.Flags, State: kept.State, Timings: answer.Timings(kept.Timings),
		PartyOf: kept.PartyOf,
	}, err
}

// Of reads a whole entry.
func Of(entry *store.LogEntry) (*Inquiry, error) {
	var kept stored.InquiryDetail
	summary, err := readSummary(entry, &kept)
	if err != nil {
		return nil, err
	}
	in := &Inquiry{Summary: summary, Detail: Detail{
		Applicant: kept.Applicant.Read(), Answer: kept.Answer.Read(), Fingerprint: kept.Fingerprint,
		AsOf: kept.AsOf.Read().UTC(), Case: kept.Case, Parties: stored.Each(kept.Parties, readParty),
	}}
	in.Answer.InquiryID, in.Answer.CaseID, in.Answer.Timings = in.ID, in.Case, in.Timings
	return in, nil
}

func (p Party) stored() stored.Party {
	return stored.Party{
		Inquiry: p.InquiryID, ApplicantID: p.ApplicantID, Role: string(p.Role), Name: p.Name, Error: p.Error,
	}
}

func readParty(p stored.Party) Party {
	return Party{InquiryID: p.Inquiry, ApplicantID: p.ApplicantID, Role: record.Role(p.Role), Name: p.Name, Error: p.Error}
}
