// Package finding makes what an investigator has found count in later checks.
//
// A finding is kept in the case or the decision that made it, so it ends when that is reopened, undone or past
// keeping. A note leads to it from the form's identity and contacts, and is written first.
package finding

import (
	"context"
	"errors"
	"slices"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/casework/recall"
	"namesake/app/logs/inquiry"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/group"
	"namesake/matching/normalise"
	"namesake/matching/risk"
	"namesake/matching/rules"
	"namesake/store"
)

// Read returns those of some findings that stand.
func Read(ctx context.Context, s *store.Store, refs []recall.FindingRef) (findings []*fraud.Finding, _ error) {
	if len(refs) == 0 {
		return nil, nil
	}
	// A ring's case holds many, and is read once.
	cases := map[string][]*fraud.Finding{}
	for _, ref := range refs {
		if ref.Decision != "" {
			f, err := decision.FindingOf(ctx, s, ref.Decision)
			if err != nil {
				return nil, err
			}
			if f != nil {
				findings = append(findings, f)
			}
			continue
		}
		if _, read := cases[ref.Case]; !read {
			held, err := inCase(ctx, s, ref.Case)
			if err != nil {
				return nil, err
			}
			cases[ref.Case] = held
		}
		for _, f := range cases[ref.Case] {
			if f.Inquiry == ref.Inquiry {
				findings = append(findings, f)
			}
		}
	}
	// Stores return notes in their own orders, and all must give one answer. The latest says the most.
	slices.SortStableFunc(findings, func(a, b *fraud.Finding) int { return b.Compare(&a.Occasion) })
	return findings, nil
}

func inCase(ctx context.Context, s *store.Store, id string) ([]*fraud.Finding, error) {
	c, err := queue.Get(ctx, s, id)
	if errors.Is(err, queue.ErrUnknown) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return c.Findings, nil
}

// OnClosing works out what closing a case with an outcome finds, and files the notes that will lead to it.
func OnClosing(
	ctx context.Context, s *store.Store, c *queue.Case, outcome answer.Outcome, limits *rules.Flags,
) (findings []*fraud.Finding, _ error) {
	kind := fraud.Confirmed
	switch {
	case outcome == answer.Cleared && c.IsRing:
		kind = fraud.Innocent
	case outcome == answer.Cleared:
		kind = fraud.Cleared
	case outcome != answer.Confirmed:
		return nil, nil
	}
	inquiries, err := inquiriesOf(ctx, s, c)
	if err != nil {
		return nil, err
	}
	var write store.Write
	for _, id := range inquiries {
		in, err := inquiry.Get(ctx, s, id)
		if errors.Is(err, inquiry.ErrUnknown) { // The case is about a record, or its check is past keeping.
			continue
		}
		if err != nil {
			return nil, err
		}
		counts, err := countsIn(ctx, s, c, in, kind)
		if err != nil {
			return nil, err
		}
		if counts {
			victims, err := hiddenVictims(ctx, s, in)
			if err != nil {
				return nil, err
			}
			f := Of(in, kind, victims, limits)
			if kind == fraud.Cleared {
				f.Suspicions, f.IsLocal = fraud.Suspicions(&in.Answer), !access.From(ctx).SeesAll()
			}
			findings = append(findings, f)
			write.Notes = append(write.Notes, recall.FindingNote(recall.FindingRef{Case: c.ID, Inquiry: id}, f))
		}
	}
	_, err = s.Commit(ctx, write)
	return findings, err
}

// hiddenVictims returns the records that a check matched, where a freeze kept them out of its answer.
func hiddenVictims(ctx context.Context, s *store.Store, in *inquiry.Inquiry) (victims []*group.Reading, _ error) {
	if !risk.IsFrozen(&in.Answer) {
		return nil, nil
	}
	form := normalise.Of(&in.Applicant.Identity)
	found, err := recall.Find(ctx, s, recall.Query{Keys: recall.FormKeys(&form)})
	if err != nil {
		return nil, err
	}
	place := slices.IndexFunc(found.Applications, func(a *recall.Application) bool { return a.Form.Equal(&form) })
	if place < 0 {
		return nil, nil
	}
	records, err := s.Get(ctx, found.Applications[place].Records)
	for _, r := range records {
		if r != nil {
			victims = append(victims, group.NewReading(r))
		}
	}
	return victims, err
}

// inquiriesOf returns the IDs of the inquiries that a case's outcome is about.
func inquiriesOf(ctx context.Context, s *store.Store, c *queue.Case) (ids []string, _ error) {
	if c.IsRing {
		return c.TiedInquiries(), nil
	}
	in, err := inquiry.Get(ctx, s, c.Inquiry)
	if errors.Is(err, inquiry.ErrUnknown) {
		return nil, nil
	}
	if err == nil {
		in, err = inquiry.Whole(ctx, s, in)
	}
	if err != nil {
		return nil, err
	}
	for _, party := range Concerned(c, &in.Answer) {
		ids = append(ids, party.InquiryID)
	}
	return ids, nil
}

// Concerned returns the parties that a case is about, so that nobody is marked only for applying with a fraudster.
// They are those who needed a case, or else the one whom a late flag was about. A mere referral is about them all.
func Concerned(c *queue.Case, whole *answer.Answer) []*answer.Answer {
	if len(whole.Parties) == 0 {
		return whole.EachParty()
	}
	checked := slices.DeleteFunc(whole.EachParty(), func(party *answer.Answer) bool {
		return party.Error != "" || party.CaseID != "" && party.CaseID != c.ID // such as one about the officer
	})
	hasLateFlag := c.Last(queue.Flagged) != nil
	concerned := slices.DeleteFunc(slices.Clone(checked), func(party *answer.Answer) bool {
		return queue.Urgency(party) == 0 && (!hasLateFlag || party.InquiryID != c.Inquiry)
	})
	if len(concerned) == 0 {
		return checked
	}
	return concerned
}

// countsIn reports whether a closing finds anything of an application. Confirming a ring leaves out one that an
// investigator has cleared by itself, and one that may be its victim.
func countsIn(
	ctx context.Context, s *store.Store, c *queue.Case, in *inquiry.Inquiry, kind fraud.FindingKind,
) (bool, error) {
	switch {
	case kind == fraud.Cleared:
		return len(fraud.Suspicions(&in.Answer)) > 0, nil
	case kind == fraud.Innocent:
		return true, nil
	case !c.IsRing:
		return MayBeFraud(&in.Answer), nil
	}
	if c.MayOwnSharedNumber(in.ID) {
		return false, nil
	}
	own, _, err := queue.Find(ctx, s, in.ID)
	return own == nil || own.Outcome != answer.Cleared, err
}

// These say nothing of whether an application is honest.
var otherConcerns = []string{risk.UnpaidClosure, risk.WatchlistHit, risk.Guessing}

// MayBeFraud reports whether confirming the concern about an answer means fraud. It does unless the answer was stopped
// only for something else, such as a debt.
func MayBeFraud(a *answer.Answer) bool {
	stopped := false
	for _, flag := range a.Flags {
		if flag.Level.Rank() < answer.High.Rank() {
			continue
		}
		if !slices.Contains(otherConcerns, flag.Code) {
			return true
		}
		stopped = true
	}
	return !stopped
}

// Of returns a finding on an inquiry. Whoever it matched or may have been, and the holder of any more records, could be
// its victim. The answer as it was seen is used, since the fraudster's own account may be on file by now.
func Of(in *inquiry.Inquiry, kind fraud.FindingKind, victims []*group.Reading, limits *rules.Flags) *fraud.Finding {
	for i := range in.Answer.Candidates {
		if c := &in.Answer.Candidates[i]; c.Verdict != answer.Different {
			for j := range c.Records {
				victims = append(victims, group.NewReading(&c.Records[j].Record))
			}
		}
	}
	form := new(normalise.Of(&in.Applicant.Identity))
	return &fraud.Finding{Kind: kind, Application: fraud.Application{
		Occasion: risk.Occasion{At: in.At, Bank: in.Bank}, Inquiry: in.ID, ApplicantID: in.Applicant.ID, Case: in.Case,
		Identity: in.Applicant.Identity, Form: form,
		Standing: risk.StandingOfVictim(form, victims, kind == fraud.Impostor, limits, in.At),
	}}
}
