package demo

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
)

const (
	// Few cases older than this are left unworked.
	waitingDays = 25
	// An investigator means to close a case so many days after its application.
	dueDays = 10
	// Changes from many goroutines share their flushes to disk.
	changesAtOnce = 256
)

var closingNotes = map[answer.Outcome]string{
	answer.Cleared:   "The applicant's ID and the other bank's file settle it.",
	answer.AskForID:  "Ask for a second document with a photograph.",
	answer.Confirmed: "The reporting bank stands by its record.",
}

// work is what one investigator did to a case, and when.
type work struct {
	by      string
	at      time.Time
	changes []queue.Change
}

// workCases closes most of the older cases and some of the newer, and leaves the rest in every state.
func workCases(ctx context.Context, desk *app.Desk, today time.Time) error {
	page, err := desk.Queue(as(ctx, investigators[0], ""), queue.Query{Order: queue.OldestFirst, Limit: pastApplicants})
	if err != nil {
		return err
	}
	for _, other := range investigators[1:] { // Reading the queue makes them colleagues, who can be assigned a case.
		if _, err := desk.Queue(as(ctx, other, ""), queue.Query{Limit: 1}); err != nil {
			return err
		}
	}
	// Rings are left to be worked, since closing one would close other cases with it. IDs are random, and order nothing.
	cases := slices.DeleteFunc(page.Cases, func(c queue.Case) bool { return c.IsRing })
	slices.SortFunc(cases, func(a, b queue.Case) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Name, b.Name)) })
	roll := newDice(storeSeed, waitingDays)
	all, ctx := errgroup.WithContext(ctx)
	for _, c := range cases {
		done := workOn(&c, roll, today)
		all.Go(func() error { return done.play(ctx, desk, &c) })
	}
	return all.Wait()
}

func workOn(c *queue.Case, roll dice, today time.Time) work {
	took := time.Duration(roll.skewed(2, 300)) * time.Hour
	done := work{by: pickEarly(roll, investigators), at: c.At.Add(took)}
	closed := 0.6
	if c.At.Before(today.AddDate(0, 0, -waitingDays)) {
		closed = 0.96
	}
	midnight := time.Date(today.Year(), today.Month(), today.Day(), 0, 0, 0, 0, today.Location())
	if roll.chance(closed) && done.at.Before(midnight.AddDate(0, 0, -2)) {
		outcome := findingOn(c, roll)
		done.changes = []queue.Change{{Action: queue.Close, Outcome: outcome, Note: closingNotes[outcome]}}
		return done
	}
	done.at = c.At.Add(time.Hour)
	due := queue.Change{Action: queue.SetDue, Day: c.At.AddDate(0, 0, dueDays).Format(time.DateOnly)}
	switch {
	case roll.chance(0.2):
		done.changes = []queue.Change{{Action: queue.Wait, Note: closingNotes[answer.AskForID]}}
	case roll.chance(0.4) || c.At.Before(today.AddDate(0, 0, -dueDays)):
		done.changes = []queue.Change{{Action: queue.Take}, due}
	}
	return done
}

// findingOn is more often a confirmation where a bank has reported fraud than where details only disagree.
func findingOn(c *queue.Case, roll dice) answer.Outcome {
	confirmed := 0.25
	if slices.Contains(c.Flags, risk.FraudClosure) {
		confirmed = 0.8
	}
	switch {
	case c.Worst == answer.Hold: // Clearing one would take a second person.
		return answer.AskForID
	case roll.chance(0.12):
		return answer.AskForID
	case roll.chance(confirmed):
		return answer.Confirmed
	}
	return answer.Cleared
}

func (w *work) play(ctx context.Context, desk *app.Desk, c *queue.Case) (err error) {
	ctx = caller.Backdated(as(ctx, w.by, ""), w.at)
	for i := 0; i < len(w.changes) && err == nil; i++ {
		change := w.changes[i]
		change.Case, change.Version = c.ID, c.Version
		c, err = desk.ChangeCase(ctx, change)
	}
	return err
}

// declineRates are the shares of applications that banks decline, by risk.
var declineRates = map[answer.Risk]float64{
	answer.Hold: 1, answer.High: 0.75, answer.Medium: 0.3, answer.Unknown: 0.1, answer.Low: 0.03, answer.None: 0.01,
}

// recordOutcomes has an officer say what the bank did with most of their applications, but none of the last few days'.
func recordOutcomes(
	ctx context.Context, desk *app.Desk, roll dice, forms []record.Applicant, answers []answer.Answer, today time.Time,
) error {
	const undecidedDays = 4
	lastDecided := today.AddDate(0, 0, -undecidedDays).Format(time.DateOnly)
	all, ctx := errgroup.WithContext(ctx)
	all.SetLimit(changesAtOnce)
	for i := range answers {
		outcome := inquiry.Opened
		switch {
		case answers[i].Error != "" || forms[i].AppliedAt > lastDecided || roll.chance(0.08):
			continue
		case roll.chance(declineRates[answers[i].Risk]):
			outcome = inquiry.Declined
		case roll.chance(0.05):
			outcome = inquiry.Withdrawn
		}
		all.Go(func() error {
			applied, err := time.Parse(time.RFC3339, forms[i].AppliedAt)
			if err != nil {
				return err
			}
			decided := applied.AddDate(0, 0, undecidedDays-1)
			_, err = desk.RecordOutcome(caller.Backdated(ctx, decided), answers[i].InquiryID, outcome)
			return err
		})
	}
	return all.Wait()
}
