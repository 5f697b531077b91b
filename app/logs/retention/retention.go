// Package retention removes what is past keeping from a store, and from its files.
//
// A check, its case, the decisions on it and their audit events are one matter, and go together once the period
// has passed since the last thing was done about it. So do all the matters of a ring.
// Every step can be repeated, so a kill only puts the work off.
package retention

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"namesake/app/casework/attachment"
	"namesake/app/insights"
	"namesake/app/logs/audit"
	"namesake/app/onfile/watchlists"
	"namesake/app/rights/protection"
	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

const (
	// DefaultYears is how long inquiries, their cases and the audit trail are kept.
	DefaultYears = 5
	// SanctionsYears is the least for which a matter with a watchlist hit is kept, as OFAC asks (31 CFR 501.601).
	SanctionsYears = 10
	mostYears      = 100

	yearsName = "retention/years"
)

// Keeper looks after one store. Within a process, it is for its caller to run one Tidy at a time.
type Keeper struct {
	Store *store.Store
	// Cluster says that other desks may be looking after the store too.
	Cluster bool
	// Replica says that the store is a copy. Its cluster removes the cases and decisions, writes the audit
	// trail, and says what time it is.
	Replica bool
}

// Status says what a store keeps, and how the keeping is going.
type Status struct {
	Years int `json:"years"`
	// LastRun is zero until a run has finished.
	LastRun time.Time `json:"last_run,omitzero"`
	// OpenCases counts the cases that were then past the period, and were kept because they are not closed.
	OpenCases int `json:"open_cases,omitempty"`
	// LeapDays is how far the clock has jumped ahead without being believed. Removal is that much later.
	LeapDays int `json:"leap_days,omitempty"`
	// Trouble is why the last run failed, if it did.
	Trouble string `json:"trouble,omitempty"`
}

// String gives the period and the last run.
func (s *Status) String() string {
	period := "Checks are kept for " + words.Count(s.Years, "year")
	if s.Years < SanctionsYears {
		period += fmt.Sprintf(", and watchlist hits for %d", SanctionsYears)
	}
	if s.LastRun.IsZero() {
		return period + ". The store has not been tidied yet."
	}
	return period + ". The store was last tidied on " + words.Day(s.LastRun.Local()) + "."
}

// Warnings say what needs someone's attention.
func (s *Status) Warnings() (warnings []string) {
	if s.Trouble != "" {
		warnings = append(warnings, "Tidying last failed: "+s.Trouble+".")
	}
	if s.LeapDays > 0 {
		warnings = append(warnings, words.Capital(leapError(s.LeapDays).Error())+".")
	}
	if s.OpenCases > 0 {
		warnings = append(warnings, "The store is keeping "+words.Count(s.OpenCases, "open case")+
			" past the period. A case is not removed until it is closed.")
	}
	return warnings
}

// ErrLeap says that the clock has jumped, or else the store has been idle, for longer than store.LongestPause.
var ErrLeap = errors.New("the clock has jumped ahead")

func leapError(days int) error {
	return fmt.Errorf("%w by %s, or the store was idle for that long, so nothing is removed because of that time. "+
		"If the clock is right, confirm today's date with `namesake tidy --today YYYY-MM-DD`",
		ErrLeap, words.Count(days, "day"))
}

func leapDays(now store.Moment) int { return int(now.Leap().Round(day) / day) }

// Status says what the store keeps.
func (k Keeper) Status(ctx context.Context) (status Status, err error) {
	status.Years, err = k.years(ctx)
	if err != nil {
		return status, err
	}
	now, err := k.Store.Time(ctx)
	if err != nil {
		return status, err
	}
	p, err := k.readProgress(ctx, k.progressName())
	status.LastRun, status.OpenCases, status.Trouble = p.Finished.Told, p.OpenCases, p.Trouble
	status.LeapDays = leapDays(now)
	return status, err
}

func (k Keeper) years(ctx context.Context) (int, error) {
	period, _, err := store.Read[stored.RetentionPeriod](ctx, k.Store, yearsName)
	return cmp.Or(period.Years, DefaultYears), err
}

// Options are what is settled before a store is tidied.
type Options struct {
	// Years, unless 0, is the period from now on.
	Years int `json:"years"`
	// Today, as 2027-01-31, confirms the store's clock after a leap.
	Today string `json:"today,omitempty"`
}

// Settle applies some options.
func (k Keeper) Settle(ctx context.Context, options Options) error {
	if options.Today != "" {
		if err := k.confirmToday(ctx, options.Today); err != nil {
			return err
		}
	}
	if options.Years == 0 {
		return nil
	}
	return k.setYears(ctx, options.Years)
}

func (k Keeper) setYears(ctx context.Context, years int) error {
	if years < 1 || years > mostYears {
		return fmt.Errorf("logs are kept for 1 to %d years, not %d", mostYears, years)
	}
	event := audit.Event{Action: audit.Retention, Detail: "Set the retention period to " + words.Count(years, "year")}
	swap := store.Swap{Name: yearsName, Old: store.AnyVersion, Body: stored.Encode(stored.RetentionPeriod{Years: years})}
	_, err := audit.Swap(ctx, k.Store, event, swap)
	return err
}

// confirmToday has the store believe its clock after a leap, provided that the clock shows a date, as 2027-01-31.
// Asking for the date keeps a nightly job from confirming a clock that goes wrong later.
func (k Keeper) confirmToday(ctx context.Context, today string) error {
	stated, err := time.ParseInLocation(time.DateOnly, today, time.Local)
	if err != nil {
		return fmt.Errorf("write today's date as YYYY-MM-DD, not as %.40q", today)
	}
	now, err := k.Store.Time(ctx)
	if err != nil {
		return err
	}
	// The caller may be in another time zone.
	if noon := stated.Add(day / 2); now.Told.Sub(noon).Abs() > day {
		return fmt.Errorf("the store's clock says that today is %s, not %s: set the clock right first",
			now.Told.Format(time.DateOnly), today)
	}
	if now.Leap() == 0 {
		return nil
	}
	detail := fmt.Sprintf("Confirmed that today is %s, after a leap of %s", today, words.Count(leapDays(now), "day"))
	if err := audit.Record(ctx, k.Store, audit.Retention, detail); err != nil {
		return err
	}
	_, err = k.Store.Tick(ctx, true)
	return err
}

// Kept is what a store holds of its logs after Tidy.
type Kept struct {
	Years int `json:"years"`
	// Since is a day, as 2022-01-31.
	Since   string  `json:"since"`
	Removed Removed `json:"removed"`
	// OpenCases counts the cases from before that day which are kept because they are not closed.
	OpenCases int `json:"open_cases"`
	// AwaitsCompaction says that the store is a cluster, whose files keep what was removed until they are compacted.
	AwaitsCompaction bool `json:"awaits_compaction,omitempty"`
}

// Removed counts what was past keeping.
type Removed struct {
	Inquiries int `json:"inquiries"`
	Cases     int `json:"cases"`
	// Decisions had been undone or had lapsed.
	Decisions   int `json:"decisions"`
	AuditEvents int `json:"audit_events"`
}

// String lists the counts that are not zero.
func (r Removed) String() string {
	var parts []string
	add := func(count int, noun string) {
		if count > 0 {
			parts = append(parts, words.Count(count, noun))
		}
	}
	add(r.Inquiries, "check")
	add(r.Cases, "case")
	add(r.Decisions, "ended decision")
	add(r.AuditEvents, "audit event")
	if len(parts) == 0 {
		return "nothing"
	}
	return words.List(parts)
}

// Tidy removes what is past keeping, and audits that under the caller's name.
// After a leap it goes by the store's own time, and then fails with ErrLeap.
func (k Keeper) Tidy(ctx context.Context) (Kept, error) {
	r, err := k.takeTurn(ctx)
	if err != nil {
		return Kept{}, err
	}
	kept, err := r.perform(ctx)
	if days := leapDays(r.now); err == nil && days > 0 {
		return kept, leapError(days)
	}
	return kept, err
}

// removeAll takes the steps of one run.
func (k Keeper) removeAll(ctx context.Context, now store.Moment) (Kept, error) {
	years, err := k.years(ctx)
	if err != nil {
		return Kept{}, err
	}
	if k.Replica {
		return k.followCluster(ctx, years)
	}
	p, err := makePlan(ctx, k.Store, now, years)
	if err != nil {
		return Kept{}, err
	}
	kept := p.kept()
	kept.AwaitsCompaction = k.Cluster
	detail := "Removed any deleted, replaced or expired data"
	if kept.Removed != (Removed{}) {
		detail = fmt.Sprintf("Removed %s from before %s, and any deleted, replaced or expired data",
			kept.Removed, words.Date(kept.Since))
	}
	err = audit.Around(ctx, k.Store, audit.Event{Action: audit.Retention, Detail: detail}, func() error {
		return inOrder(ctx, p.removeValues, p.removeAttachments, p.removeProtections, p.noteRemoval, p.trimLogs,
			p.forgetLoads, k.removeLeftovers, p.sweep, k.Store.Purge)
	})
	if errors.Is(err, store.ErrConflict) { // Someone has just taken up a case again, so its logs must stay.
		return k.removeAll(ctx, now)
	}
	return kept, err
}

// followCluster removes from a replica what its cluster's last run did, and so never more than the cluster has.
func (k Keeper) followCluster(ctx context.Context, years int) (Kept, error) {
	cluster, err := k.readProgress(ctx, sharedProgress)
	if err != nil {
		return Kept{}, err
	}
	if cluster.Finished.Told.IsZero() {
		return Kept{Years: years}, k.Store.Purge(ctx)
	}
	p, err := makePlan(ctx, k.Store, cluster.Finished, years)
	if err != nil {
		return Kept{}, err
	}
	return p.kept(), inOrder(ctx, p.trimLogs, p.sweep, k.Store.Purge)
}

func (k Keeper) removeLeftovers(ctx context.Context) error {
	if err := insights.ForgetTrimmed(ctx, k.Store); err != nil {
		return err
	}
	return watchlists.SweepAbandoned(ctx, k.Store)
}

func (p *plan) removeAttachments(ctx context.Context) error {
	return attachment.Sweep(ctx, p.store, p.now.Sound())
}

func (p *plan) removeProtections(ctx context.Context) error {
	return protection.RemoveOver(ctx, p.store, p.before)
}

func inOrder(ctx context.Context, steps ...func(context.Context) error) error {
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}
