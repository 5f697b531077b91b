package desktest

import (
	"fmt"

	"golang.org/x/sync/errgroup"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/logs/audit"
	"namesake/app/logs/chain"
	"namesake/matching/record"
)

// Checkpoint takes one.
func (b *Bench) Checkpoint() chain.Checkpoint {
	b.Helper()
	checkpoint, err := b.Desk.Checkpoint(b.operator())
	b.OK(err)
	return checkpoint
}

// Verified returns the report on the audit trail.
func (b *Bench) Verified(checkpoints ...chain.Checkpoint) chain.Report {
	b.Helper()
	report, err := b.Other.VerifyTrail(b.operator(), checkpoints...)
	b.OK(err)
	return report
}

// theTrailVerifies has two desks check applicants and extend the chain, all at once.
func theTrailVerifies(b *Bench) {
	const writers, each = 4, 3
	b.Load("1; name=Ada Quillfeather; dob=1981-03-14")
	checkpoints := make([]chain.Checkpoint, writers)
	var all errgroup.Group
	for w := range writers {
		desk := []*app.Desk{b.Desk, b.Other}[w%2]
		all.Go(func() (err error) {
			for i := range each {
				applicant := Applicant(fmt.Sprintf("name=Bo Reed; dob=19%d%d-05-06", 5+w, i), "", "")
				if _, err := desk.Check(b.olga(), []record.Applicant{applicant}, check.Options{}); err != nil {
					return err
				}
				if report, err := desk.VerifyTrail(b.operator()); err != nil || !report.Sound {
					return fmt.Errorf("a false alarm: %v, %w", report.Faults, err)
				}
			}
			checkpoints[w], err = desk.Checkpoint(b.operator())
			return err
		})
	}
	b.OK(all.Wait())
	report := b.Verified(checkpoints...)
	b.Is("the faults", report.Faults, "[]")
	b.Is("the checks and checkpoints", []int{report.Checks, report.Checkpoints}, []int{writers * each, writers})
	b.Is("the events", report.Events, len(b.trail(audit.Query{})))

	checkpoints[0].Span += 100
	b.Is("with a checkpoint from further on", b.Verified(checkpoints...).Faults[0].Kind, chain.RolledBack)
	_, err := b.Desk.VerifyTrail(b.operator(), chain.Checkpoint{})
	b.Fails(err, chain.ErrCheckpoint)
}
