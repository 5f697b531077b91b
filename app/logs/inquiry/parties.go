package inquiry

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/store"
)

// Party is one of several who made an application.
type Party struct {
	// InquiryID is empty for a party that could not be checked, and Error then says why.
	InquiryID   string      `json:"inquiry_id,omitempty"`
	Error       string      `json:"error,omitempty"`
	ApplicantID string      `json:"applicant_id,omitempty"`
	Role        record.Role `json:"role,omitempty"`
	Name        string      `json:"name,omitempty"`
	// Applicant is the party's form. Only a [Whole] application has it.
	Applicant *record.Applicant `json:"applicant,omitempty" stored:"derived"`
}

// Answer returns a party's answer with their name and role, or an error in its place if they have no inquiry.
func (p *Party) Answer(own *Inquiry) answer.Answer {
	a := answer.Answer{
		ApplicantID: p.ApplicantID, Error: cmp.Or(p.Error, "this party's check is no longer in the log"),
		Flags: []answer.Flag{}, Candidates: []answer.Candidate{},
	}
	if own != nil {
		a = own.Answer
		a.ApplicationID = own.Applicant.ApplicationID
	}
	a.Role, a.Name = p.Role, p.Name
	return a
}

// ApplicationInquiry returns the ID of the inquiry that stands for the whole application.
func (s *Summary) ApplicationInquiry() string { return cmp.Or(s.PartyOf, s.ID) }

// Title returns the applicant's name as it was typed, or the names of all the application's parties.
func (in *Inquiry) Title() string {
	if len(in.Parties) == 0 {
		return in.Applicant.Title()
	}
	names := make([]string, len(in.Parties))
	for i := range in.Parties {
		names[i] = in.Parties[i].Name
	}
	return answer.PartyNames(names)
}

// HasParty reports whether an inquiry is that of one of the application's several parties.
func (in *Inquiry) HasParty(id string) bool {
	return id != "" && slices.ContainsFunc(in.Parties, func(p Party) bool { return p.InquiryID == id })
}

// Applicants returns the form of every party of a [Whole] application, or that of the one applicant.
func (in *Inquiry) Applicants() []record.Applicant {
	if len(in.Parties) == 0 {
		return []record.Applicant{in.Applicant}
	}
	all := make([]record.Applicant, len(in.Parties))
	for i, party := range in.Parties {
		all[i] = record.Applicant{ID: party.ApplicantID, ApplicationID: in.Applicant.ApplicationID, Role: party.Role}
		if party.Applicant != nil {
			all[i] = *party.Applicant
		} else if party.Name != "" {
			all[i].Names = []record.Name{{Full: party.Name}}
		}
	}
	return all
}

// OfParties returns the inquiry of each of an application's Parties, or nil for one that has none.
func OfParties(ctx context.Context, s *store.Store, in *Inquiry) ([]*Inquiry, error) {
	all := make([]*Inquiry, len(in.Parties))
	for i, party := range in.Parties {
		if party.InquiryID == in.ID {
			all[i] = in
			continue
		}
		own, err := Get(ctx, s, party.InquiryID)
		if err != nil && !errors.Is(err, ErrUnknown) {
			return nil, err
		}
		all[i] = own
	}
	return all, nil
}

// Whole returns the application that an inquiry is part of: the worst party's inquiry, with the one answer and every
// party's form. It is the same whichever party's is given. One applicant's inquiry is whole already.
func Whole(ctx context.Context, s *store.Store, in *Inquiry) (*Inquiry, error) {
	if len(in.Parties) == 0 {
		return in, nil
	}
	own, err := OfParties(ctx, s, in)
	if err != nil {
		return nil, err
	}
	return Join(in.Parties, own), nil
}

// Join is [Whole] for inquiries that are at hand, of which one at least is not nil.
func Join(parties []Party, own []*Inquiry) *Inquiry {
	parties = slices.Clone(parties)
	answers := make([]answer.Answer, len(parties))
	for i, in := range own {
		answers[i] = parties[i].Answer(in)
		if in != nil {
			parties[i].Applicant = &in.Applicant
		}
	}
	whole := *own[answer.WorstParty(answers)]
	whole.Parties, whole.Answer = parties, risk.OfParties(answers)
	whole.Case, whole.Risk, whole.Flags = whole.Answer.CaseID, whole.Answer.Risk, whole.Answer.FlagCodes()
	return &whole
}
