package dossier

import (
	"context"
	"slices"
	"time"

	"namesake/app/logs/inquiry"
)

// Correction is how the subject's check was replaced.
type Correction struct {
	Inquiry string    `json:"inquiry_id"`
	At      time.Time `json:"at"`
	By      string    `json:"by"`
}

// BankOutcome says in a few words what the bank last said that it did, if it has.
func (d *Dossier) BankOutcome() string {
	if len(d.Outcomes) == 0 {
		return ""
	}
	return "Bank's outcome: " + d.Outcomes[len(d.Outcomes)-1].Outcome.String()
}

// CorrectionLink is the other half of a correction.
type CorrectionLink struct{ Says, Inquiry string }

// CorrectionLinks lead to the check that the subject's replaced, and to the one that replaced it.
func (d *Dossier) CorrectionLinks() (links []CorrectionLink) {
	if d.Inquiry != nil && d.Inquiry.Corrects != "" {
		links = append(links, CorrectionLink{"This check corrects an earlier one.", d.Inquiry.Corrects})
	}
	if c := d.Correction; c != nil {
		links = append(links, CorrectionLink{c.By + " corrected this check, so it no longer counts.", c.Inquiry})
	}
	return links
}

// addFollowUp adds any correction of the dossier's check, and the outcomes of all the checks in its case.
func (in Investigator) addFollowUp(ctx context.Context, file *Dossier) error {
	if file.Inquiry == nil || file.Case != nil && file.Case.IsRing {
		return nil
	}
	correction, err := inquiry.CorrectionOf(ctx, in.Store, file.Inquiry.ID)
	if err != nil {
		return err
	}
	if correction.Inquiry != "" {
		file.Correction = &Correction{Inquiry: correction.Inquiry, At: correction.At, By: correction.By}
		file.Inquiry.CorrectedBy = correction.Inquiry
	}
	ids := slices.Compact([]string{file.Inquiry.ApplicationInquiry(), file.ID()})
	for i := 0; i < len(ids); i++ {
		history, err := inquiry.OutcomeOf(ctx, in.Store, ids[i])
		if err != nil {
			return err
		}
		if i == 0 {
			file.Inquiry.Outcome = history.Latest().Outcome
		}
		file.Outcomes = append(file.Outcomes, history.Reports...)
		ids = append(ids, slices.DeleteFunc(history.InCase, func(id string) bool { return slices.Contains(ids, id) })...)
	}
	slices.SortFunc(file.Outcomes, func(a, b inquiry.OutcomeReport) int { return a.At.Compare(b.At) })
	return nil
}
