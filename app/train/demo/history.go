package demo

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/caller"
	"namesake/matching/answer"
	"namesake/matching/record"
)

const (
	pastApplicants, pastDays = 1250, 120
	pastBanks                = 6
	// Cases older than this have been worked.
	waitingDays = 25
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
	checks, checking := errgroup.WithContext(ctx)
	for officer, applicants := range byOfficer {
		checks.Go(func() error {
			_, err := desk.Check(as(checking, officers[officer], ""), applicants, check.Options{AsOf: of.Today})
			return err
		})
	}
	if err := checks.Wait(); err != nil {
		return err
	}
	if err := workOldCases(ctx, desk, of.Today); err != nil {
		return err
	}
	return addRing(ctx, desk, of.Today)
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

func workOldCases(ctx context.Context, desk *app.Desk, today time.Time) error {
	page, err := desk.Queue(as(ctx, investigators[0], ""), queue.Query{Order: queue.OldestFirst, Limit: pastApplicants})
	if err != nil {
		return err
	}
	closings := [...]queue.Change{
		{Outcome: answer.Cleared, Note: "The applicant's ID and the other bank's file settle it."},
		{Outcome: answer.AskForID, Note: "Ask for a second document with a photograph."},
		{Outcome: answer.Confirmed, Note: "The reporting bank stands by its record."},
	}
	// Changes from many goroutines share their flushes to disk.
	work, ctx := errgroup.WithContext(ctx)
	for i, c := range page.Cases {
		change := closings[i%len(closings)]
		change.Action = queue.Close
		if c.At.After(today.AddDate(0, 0, -waitingDays)) {
			change = queue.Change{Action: queue.Take}
			if i%4 != 0 {
				continue
			}
		}
		change.Case, change.Version = c.ID, c.Version
		work.Go(func() error {
			_, err := desk.ChangeCase(as(ctx, investigators[i/2%len(investigators)], ""), change)
			return err
		})
	}
	return work.Wait()
}

// addRing has one of the fraud ring go from bank to bank in a day, until an officer refers him.
func addRing(ctx context.Context, desk *app.Desk, today time.Time) error {
	banks := theWorld().business["banks"]
	var round []record.Applicant
	for i, name := range []string{"Owen Falkner", "Owen Faulkner", "Owen T Falkner", "Owen Falkner"} {
		at := time.Date(today.Year(), today.Month(), today.Day()-1, 9+2*i, 10*i, 0, 0, today.Location())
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
	_, err := desk.Refer(ctx, last, note)
	return err
}
