package inquiry

import (
	"namesake/app/rights/purpose"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// Entry returns the inquiry as an entry of the log. The summary's verdict, risk, flags and timings are the answer's.
func (in *Inquiry) Entry(id store.ID) store.LogEntry {
	a := &in.Answer
	summary := in.Summary
	summary.Verdict, summary.Risk, summary.Flags, summary.Timings = a.Verdict, a.Risk, a.FlagCodes(), a.Timings
	kept := storedSummary(summary)
	kept.Replaced = stored.Each(in.Replaced, storedSummary)
	detail := stored.InquiryDetail{
		Applicant: stored.ApplicantOf(&in.Applicant), Answer: stored.AnswerOf(a), Fingerprint: in.Fingerprint,
		AsOf: stored.TimeOf(in.AsOf), Case: in.Case, Parties: stored.Each(in.Parties, Party.stored),
		Corrects: in.Corrects,
	}
	return store.LogEntry{Log: store.Inquiries, ID: id, Body: stored.EncodeInquiry(&kept, &detail)}
}

// SummaryOf reads the start of an entry.
func SummaryOf(entry *store.LogEntry) (Summary, error) { return readSummary(entry, nil) }

// readSummary also fills in detail, unless that is nil.
func readSummary(entry *store.LogEntry, detail *stored.InquiryDetail) (Summary, error) {
	var kept stored.InquirySummary
	err := stored.DecodeInquiry(entry.Body, &kept, detail)
	summary := summaryFrom(kept)
	summary.ID, summary.Recorded = entry.ID.String(), entry.Recorded
	summary.Replaced = stored.Each(kept.Replaced, summaryFrom)
	return summary, err
}

func storedSummary(s Summary) stored.InquirySummary {
	return stored.InquirySummary{
		At: stored.TimeOf(s.At), Kind: string(s.Kind), Officer: s.Officer, Bank: s.Bank, Branch: s.Branch,
		Verdict: string(s.Verdict), Risk: string(s.Risk), Flags: s.Flags, State: s.State,
		Timings: stored.Timings(s.Timings), PartyOf: s.PartyOf, Purpose: string(s.Purpose), Retypes: s.Retypes,
	}
}

func summaryFrom(kept stored.InquirySummary) Summary {
	return Summary{
		At: kept.At.Read(), Kind: Kind(kept.Kind), Officer: kept.Officer, Bank: kept.Bank, Branch: kept.Branch,
		Verdict: answer.Verdict(kept.Verdict), Risk: answer.Risk(kept.Risk), Flags: kept.Flags, State: kept.State,
		Timings: answer.Timings(kept.Timings), PartyOf: kept.PartyOf, Purpose: purpose.Purpose(kept.Purpose).OrDefault(),
		Retypes: kept.Retypes,
	}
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
		Corrects: kept.Corrects,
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
	return Party{
		InquiryID: p.Inquiry, ApplicantID: p.ApplicantID, Role: record.Role(p.Role), Name: p.Name, Error: p.Error,
	}
}
