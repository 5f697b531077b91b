package lesson

import (
	"cmp"
	"context"
	"slices"

	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/record"
)

// Earlier is an application that was checked before the applicant's, and what came of it.
type Earlier struct {
	// Name is its form's number.
	Name    string
	DaysAgo int
	Answer  answer.Answer
	// Finding is empty if there is none. An impostor whose form named nobody on file can only be confirmed as a fraud.
	Finding fraud.FindingKind
}

const findingNote = "Found in a lesson."

// playEarlier checks a setup's earlier applications, oldest first and each at a bank of its own, and has an
// investigator make their findings.
func (s *scratch) playEarlier(ctx context.Context, setup *Setup) ([]Earlier, error) {
	var played []Earlier
	for _, name := range setup.Earlier() {
		played = append(played, Earlier{Name: name, DaysAgo: setup.Forms[name].daysAgo()})
	}
	slices.SortStableFunc(played, func(a, b Earlier) int { return cmp.Compare(b.DaysAgo, a.DaysAgo) })
	for i := range played {
		if err := s.playOne(ctx, &played[i], setup.Forms[played[i].Name]); err != nil {
			return nil, err
		}
	}
	return played, nil
}

func (s *scratch) playOne(ctx context.Context, e *Earlier, form Form) error {
	checked, err := s.apply(ctx, form.applicant(), "Bank "+e.Name, today.AddDate(0, 0, -e.DaysAgo))
	if err != nil {
		return err
	}
	e.Answer = *checked
	people := e.Answer.Candidates
	namesSomeone := len(people) > 0 && people[0].Verdict != answer.Different
	switch wanted := fraud.FindingKind(form[FindingColumn]); {
	case wanted == "" || e.Answer.Error != "":
		return nil
	case wanted == fraud.Impostor && namesSomeone:
		e.Finding = fraud.Impostor
		return s.ruleImpostor(ctx, e.Answer.InquiryID, people[0].Records[0].Ref())
	}
	e.Finding = fraud.Confirmed
	return s.confirmConcern(ctx, e.Answer.InquiryID)
}

func (s *scratch) investigator() dossier.Investigator {
	return dossier.Investigator{Store: s.store, Checker: s.checker}
}

func (s *scratch) ruleImpostor(ctx context.Context, inquiryID string, victim record.Ref) error {
	made, err := s.investigator().Decide(ctx, decision.Request{
		Matter: decision.Matter{Inquiry: inquiryID, Records: []record.Ref{victim}},
		Ruling: answer.RuledImpostor, Note: findingNote, Seen: s.decisions,
	})
	s.decisions = append(s.decisions, made.ID)
	return err
}

// confirmConcern refers a check, since one that passed has no case, and closes its case.
func (s *scratch) confirmConcern(ctx context.Context, inquiryID string) error {
	checked, err := inquiry.Get(ctx, s.store, inquiryID)
	if err != nil {
		return err
	}
	referred, err := queue.Referred(ctx, s.store, checked, findingNote)
	if err != nil {
		return err
	}
	_, err = s.investigator().ChangeCase(ctx, queue.Change{
		Case: referred.ID, Version: referred.Version, Action: queue.Close, Outcome: answer.Confirmed,
	})
	return err
}
