package demo

import (
	"context"
	"time"

	"namesake/app"
	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/caller"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// These run from the application.
const timeToRefer, timeToConfirm = 10 * time.Minute, 5 * time.Hour

// playStories checks the applications that the examples' stories tell of, and does what was done about them.
func playStories(ctx context.Context, desk *app.Desk, today time.Time) error {
	for i, a := range storyApplications() {
		if err := a.play(ctx, desk, today, i); err != nil {
			return err
		}
	}
	// These accounts were not on file when they were applied for.
	if _, err := desk.Put(ctx, openedAccounts(today)); err != nil {
		return err
	}
	return addRing(ctx, desk, today)
}

// play checks an application. Its place among the others gives it a time of day and a branch.
func (a *storyApplication) play(ctx context.Context, desk *app.Desk, today time.Time, place int) error {
	business := theWorld().business
	at := time.Date(today.Year(), today.Month(), today.Day()-a.daysAgo, 9+place%8, 17*place%60, 0, 0, today.Location())
	applicant := record.Applicant{
		Identity: a.person(), Bank: business["banks"][a.bank], Branch: business["branches"][place%4],
		AppliedAt: at.Format(time.RFC3339),
	}
	ctx = as(ctx, officers[2*a.bank], applicant.Bank)
	answers, err := desk.Check(ctx, []record.Applicant{applicant}, check.Options{AsOf: today})
	if err != nil || a.sequel.referral == "" {
		return err
	}
	return a.sequel.investigate(ctx, desk, &answers[0], at)
}

// investigate has the officer refer an application, and an investigator confirm the concern.
func (s *sequel) investigate(ctx context.Context, desk *app.Desk, checked *answer.Answer, applied time.Time) error {
	if _, err := desk.Refer(caller.Backdated(ctx, applied.Add(timeToRefer)), checked.InquiryID, s.referral); err != nil {
		return err
	}
	ctx = caller.Backdated(as(ctx, investigators[0], ""), applied.Add(timeToConfirm))
	if s.isImpostor {
		ruling := decision.Request{Ruling: answer.RuledImpostor, Note: s.finding, Case: checked.InquiryID}
		ruling.Inquiry, ruling.Records = checked.InquiryID, []record.Ref{checked.Candidates[0].Records[0].Ref()}
		if _, err := desk.Decide(ctx, ruling); err != nil {
			return err
		}
	}
	file, err := desk.Dossier(ctx, dossier.Subject{ID: checked.InquiryID})
	if err != nil {
		return err
	}
	_, err = desk.ChangeCase(ctx, queue.Change{
		Case: file.Case.ID, Version: file.Case.Version, Action: queue.Close, Outcome: answer.Confirmed, Note: s.finding,
	})
	return err
}

// addRing has one of the fraud ring go from bank to bank in a day, until an officer refers him.
func addRing(ctx context.Context, desk *app.Desk, today time.Time) error {
	banks := theWorld().business["banks"]
	var round []record.Applicant
	var at time.Time
	for i, name := range []string{"Owen Falkner", "Owen Faulkner", "Owen T Falkner", "Owen Falkner"} {
		at = time.Date(today.Year(), today.Month(), today.Day()-1, 9+2*i, 10*i, 0, 0, today.Location())
		round = append(round, record.Applicant{
			Identity: details{name, "1985-10-09", "257-62-0348", ringHouse, ringPhone, "quickcash@example.net"}.person(),
			Bank:     banks[len(officers)/2-1-i], Branch: theWorld().business["branches"][i], AppliedAt: at.Format(time.RFC3339),
		})
	}
	var last string
	for i, applicant := range round {
		ctx = as(ctx, officers[len(officers)-1-2*i], applicant.Bank)
		answers, err := desk.Check(ctx, []record.Applicant{applicant}, check.Options{AsOf: today})
		if err != nil {
			return err
		}
		last = answers[0].InquiryID
	}
	const note = "Wanted a checkbook the same day, and could not say how long he has lived at this address."
	_, err := desk.Refer(caller.Backdated(ctx, at.Add(timeToRefer)), last, note)
	return err
}
