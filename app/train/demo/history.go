package demo

import (
	"context"
	"time"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/logs/caller"
	"namesake/matching/record"
)

const (
	pastApplicants, pastDays = 1250, 120
	pastBanks                = 6
)

// Each bank has two officers.
var (
	officers = [2 * pastBanks]string{
		"abaptiste", "cnovak", "dwhitlock", "eferreira", "hsandoval", "jokafor",
		"kmoreau", "lpetrakis", "mlindgren", "nbakshi", "rcastellan", "tyoshida",
	}
	investigators = []string{"gmarlowe", "ivance", "sdelacroix"}
)

// addHistory makes some months of applications, by checking them as any desk would, and works the older cases.
func addHistory(ctx context.Context, desk *app.Desk, of Population) error {
	of.Applicants = pastApplicants
	roll := newDice(of.Seed, pastApplicants)
	business := theWorld().business
	var byOfficer [len(officers)][]record.Applicant
	for _, known := range of.KnownApplicants() {
		officer := min(roll.IntN(len(officers)), roll.IntN(len(officers)+pastBanks))
		known.Applicant.ID = ""
		known.Applicant.Bank = business["banks"][officer/2]
		known.Applicant.Branch = pickEarly(roll, business["branches"][:4])
		known.Applicant.AppliedAt = duringBusiness(roll, of.Today).Format(time.RFC3339)
		if roll.chance(0.1) { // a form in a hurry is the kind that needs review
			known.Applicant.TaxID, known.Applicant.BirthDate, known.Applicant.Emails = "", "", nil
		}
		byOfficer[officer] = append(byOfficer[officer], known.Applicant)
	}
	byOfficer[0] = append(byOfficer[0], record.Applicant{
		Identity: details{name: "Robert Halloran", address: halloranHome}.person(), // the father, the son or the grandson
		Bank:     business["banks"][0], Branch: business["branches"][0], AppliedAt: day(of.Today, 2) + " 10:20",
	})
	// The officers take turns, since an answer depends on the applications that were checked before it.
	for officer, applicants := range byOfficer {
		ctx := as(ctx, officers[officer], "")
		answers, err := desk.Check(ctx, applicants, check.Options{AsOf: of.Today})
		if err != nil {
			return err
		}
		if err := recordOutcomes(ctx, desk, roll, applicants, answers, of.Today); err != nil {
			return err
		}
	}
	return workCases(ctx, desk, of.Today)
}

func as(ctx context.Context, user, bank string) context.Context {
	return caller.With(ctx, caller.Caller{User: user, Bank: bank})
}

// duringBusiness returns a moment before today, seldom at a weekend and more often of late.
func duringBusiness(roll dice, today time.Time) time.Time {
	for {
		ago := 1 + roll.IntN(pastDays)
		at := time.Date(today.Year(), today.Month(), today.Day()-ago, 9, roll.IntN(8*60), 0, 0, today.Location())
		busy := map[time.Weekday]float64{time.Saturday: 0.35, time.Sunday: 0.08}[at.Weekday()]
		if busy == 0 {
			busy = 1
		}
		if roll.chance(busy * (1 - 0.3*float64(ago)/pastDays)) {
			return at
		}
	}
}
