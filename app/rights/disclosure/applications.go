package disclosure

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/casework/finding"
	"namesake/app/casework/recall"
	"namesake/app/logs/inquiry"
	"namesake/app/rights/looks"
	"namesake/app/rights/purpose"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/record"
)

// Application is a request for an account in the consumer's name. Anyone may have made it, so it has only the values
// that are known to be theirs.
type Application struct {
	// Day is as 2027-03-14.
	Day, Bank string
	Values
	// Unknown are the columns, such as phone, in which it gave something that is on none of the consumer's records.
	Unknown []string
	// Outcome is opened, declined, withdrawn or error, if the bank has said.
	Outcome inquiry.Outcome
}

// Finding is an application in the consumer's name that an investigator has confirmed as fraud.
type Finding struct {
	At   time.Time
	Bank string
	// Impostor says that someone else is known to have made it.
	Impostor bool
}

func (g *gatherer) addApplications(ctx context.Context) error {
	var query recall.Query
	for i, form := range g.forms {
		query.Keys = append(append(query.Keys, recall.FormKeys(form)...), recall.RecordKey(g.Records[i].Ref()))
	}
	found, err := recall.Find(ctx, g.store, query)
	if err != nil {
		return err
	}
	if found.Incomplete {
		return errors.New("too many applications are like this person's to be sure of listing all of theirs")
	}
	findings, err := finding.Read(ctx, g.store, found.Findings)
	if err != nil {
		return err
	}
	impostors := g.addFindings(findings, found.Applications)
	for _, a := range found.Applications {
		if g.isInOwnName(a) && !impostors[a.Inquiry] {
			if err := g.addApplication(ctx, a); err != nil {
				return err
			}
		}
	}
	return nil
}

// ruling returns what an investigator last decided between a check's applicant and the consumer's records.
func (g *gatherer) ruling(inquiryID string) (ruling answer.Ruling) {
	for i := range g.Examined.Decisions {
		d := &g.Examined.Decisions[i]
		if d.State == decision.Standing && d.Inquiry == inquiryID && g.hasAnyOf(d.Records) {
			ruling = d.Ruling
		}
	}
	return ruling
}

// isInOwnName goes by a ruling, then by whom the application's check matched, and then by its form.
func (g *gatherer) isInOwnName(a *recall.Application) bool {
	switch g.ruling(a.Inquiry) {
	case answer.RuledSame, answer.RuledImpostor:
		return true
	case answer.RuledDifferent, answer.RuledUnsure:
		return false
	}
	if !g.goesBy(a.Form) { // A ruling on a joint account can make one holder's check match the other's records.
		return false
	}
	if slices.ContainsFunc(g.sole, func(r *record.Record) bool { return slices.Contains(a.Records, r.Ref()) }) {
		return true
	}
	matchedAnother := len(a.Records) > 0 && !g.hasAnyOf(a.Records)
	return !matchedAnother && g.matches(a.Form)
}

// addFindings returns the inquiries that impostors made.
func (g *gatherer) addFindings(findings []*fraud.Finding, remembered []*recall.Application) map[string]bool {
	impostors, places := map[string]bool{}, map[string]int{}
	for _, f := range slices.Backward(findings) {
		// A finding outlives the memory of its application.
		a := &recall.Application{Application: f.Application}
		if i := slices.IndexFunc(remembered, func(r *recall.Application) bool { return r.Inquiry == f.Inquiry }); i >= 0 {
			a = remembered[i]
		}
		if !f.IsFraud() || !g.isInOwnName(a) {
			continue
		}
		if _, isListed := places[f.Inquiry]; !isListed {
			places[f.Inquiry] = len(g.file.Findings)
			g.file.Findings = append(g.file.Findings, Finding{At: f.At.Local(), Bank: f.Bank})
		}
		if f.Kind == fraud.Impostor {
			impostors[f.Inquiry], g.file.Findings[places[f.Inquiry]].Impostor = true, true
		}
	}
	return impostors
}

func (g *gatherer) addApplication(ctx context.Context, a *recall.Application) error {
	in, err := inquiry.Get(ctx, g.store, a.Inquiry)
	if errors.Is(err, inquiry.ErrUnknown) {
		return nil
	}
	if err != nil {
		return err
	}
	// A bank that asked before the consumer had a record, or during a freeze, was shown none.
	if !in.Recorded.Before(looks.Since()) && !g.hasAnyOf(in.Answer.PossibleRecords()) {
		g.file.Looks = append(g.file.Looks, Look{dayOf(in.Recorded), in.Bank, in.Purpose, looks.Matched})
	}
	if in.Purpose != purpose.AccountOpening {
		return nil
	}
	followUp, err := inquiry.FollowUpOf(ctx, g.store, in.ApplicationInquiry())
	if err != nil {
		return err
	}
	shown := Application{Day: dayOf(a.At), Bank: a.Bank, Outcome: followUp.Outcome}
	own := g.ownValues(&a.Identity)
	if typed := (&record.Record{Identity: a.Identity}); g.ruling(a.Inquiry) == answer.RuledSame && !g.isShared(typed) {
		own = a.Identity
	}
	if g.othersHold(&own) {
		own.TaxID = ""
	}
	shown.Values = g.valuesOf(&own)
	kept := own.Facts()
	for i, fact := range a.Identity.Facts() {
		if len(kept[i].Values) < len(fact.Values) && fact.Field != &record.NameField && fact.Field != &record.CompanyField {
			shown.Unknown = append(shown.Unknown, fact.Column)
		}
	}
	if !slices.ContainsFunc(g.file.Applications, func(other Application) bool { return reflect.DeepEqual(other, shown) }) {
		g.file.Applications = append(g.file.Applications, shown)
	}
	return nil
}
