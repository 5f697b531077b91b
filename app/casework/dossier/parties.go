package dossier

import (
	"cmp"
	"context"
	"slices"

	"namesake/app/casework/decision"
	"namesake/app/check/identify"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/risk"
)

// addParties gives the dossier of one party to an application those of them all.
func (in Investigator) addParties(ctx context.Context, file *Dossier, matcher *identify.Matcher) error {
	if file.Inquiry == nil {
		return nil
	}
	logged, err := inquiry.OfParties(ctx, in.Store, file.Inquiry)
	if err != nil {
		return err
	}
	var parties []*Dossier
	for i, own := range logged {
		party := new(Dossier)
		switch own {
		case nil:
		case file.Inquiry:
			*party = *file
		default:
			party.Inquiry = own
			if err := in.fillParty(ctx, party, matcher); err != nil {
				return err
			}
		}
		party.Case, party.Effects = nil, nil
		party.name(&file.Inquiry.Parties[i])
		parties = append(parties, party)
	}
	file.Parties = parties
	return nil
}

func (in Investigator) fillParty(ctx context.Context, party *Dossier, matcher *identify.Matcher) error {
	who := party.openInquiry()
	who.Inquiry = party.Inquiry.ID
	examined, err := in.Checker.ExamineSubject(ctx, matcher, who)
	if err != nil {
		return err
	}
	return in.fill(ctx, party, examined)
}

// name gives a party's answers their name and role.
func (d *Dossier) name(listed *inquiry.Party) {
	if d.Inquiry == nil {
		d.Now = listed.Answer(nil)
		return
	}
	d.Now.Name, d.Now.Role, d.Now.InquiryID = listed.Name, listed.Role, listed.InquiryID
	named := *d.Inquiry
	named.Answer = listed.Answer(d.Inquiry)
	d.Inquiry = &named
}

// OfApplication returns the dossier of a whole application as it was seen, which holds the check and nothing else.
func OfApplication(whole *inquiry.Inquiry) *Dossier {
	file := &Dossier{Inquiry: whole, Identity: whole.Applicant.Identity}
	for i, listed := range whole.Parties[:min(len(whole.Parties), len(whole.Answer.Parties))] {
		party := &Dossier{Now: whole.Answer.Parties[i]}
		if listed.Applicant != nil {
			own := *whole
			own.ID, own.Applicant, own.Answer = listed.InquiryID, *listed.Applicant, whole.Answer.Parties[i]
			party = &Dossier{Inquiry: &own, Identity: own.Applicant.Identity}
		}
		file.Parties = append(file.Parties, party)
	}
	return file
}

// Answer returns the subject's own answer: today's, or the one that was given at the time.
func (d *Dossier) Answer(asSeen bool) *answer.Answer {
	if asSeen && d.Inquiry != nil {
		return &d.Inquiry.Answer
	}
	return &d.Now
}

// WholeAnswer is Answer for the whole application, with every party.
func (d *Dossier) WholeAnswer(asSeen bool) *answer.Answer {
	if len(d.Parties) == 0 {
		return d.Answer(asSeen)
	}
	parties := make([]answer.Answer, len(d.Parties))
	for i, party := range d.Parties {
		parties[i] = *party.Answer(asSeen)
	}
	return new(risk.OfParties(parties))
}

// Place returns the subject's place among the Parties, or -1.
func (d *Dossier) Place() int {
	return slices.IndexFunc(d.Parties, func(party *Dossier) bool { return party.InquiryID() == d.InquiryID() })
}

// Title is Name, or the names of all the parties.
func (d *Dossier) Title() string {
	if len(d.Parties) == 0 {
		return d.Name()
	}
	return cmp.Or(d.Inquiry.Title(), d.Name())
}

// AllDecisions returns the decisions on the subject and on every other party, each once.
func (d *Dossier) AllDecisions() []decision.Decision {
	all := slices.Clip(d.Decisions)
	for _, party := range d.Parties {
		for _, made := range party.Decisions {
			if !slices.ContainsFunc(all, func(known decision.Decision) bool { return known.ID == made.ID }) {
				all = append(all, made)
			}
		}
	}
	return all
}
