// Package logbook turns a batch of checks into inquiries. It judges each one's velocity, against the
// store's applications and the batch's own, opens the cases that are needed, and commits all at once.
// Then it looks again, for the applications that were being checked at the same time.
package logbook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"namesake/app/casework/queue"
	"namesake/app/casework/recall"
	"namesake/app/check/identify"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/app/pack"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/store"
	"namesake/store/parallel"
)

// ErrKeyReused says that an idempotency key came again with another applicant, or as practice only once.
var ErrKeyReused = errors.New("that idempotency key was used for a different check")

// Terms are what the checks of a batch have in common.
type Terms struct {
	Store    *store.Store
	Matcher  *identify.Matcher
	AsOf     time.Time
	Practice bool
	// Offline says that other desks' latest applications may not have arrived.
	Offline bool
}

// Batch is some checks on their way into the log.
type Batch struct {
	Terms
	now  time.Time
	rows []row
	// notes are the caller's, and are committed with the rows.
	notes []store.Note
}

type row struct {
	id store.ID
	inquiry.Inquiry
	// keyed rows have the caller's ID, and logged ones were in the log already.
	keyed, logged bool
	Applicant
	// repeats are the earlier checks of the same application.
	repeats []*recall.Application
	// sharing are the places of the rows that share a key with this one.
	sharing []int
	// earlier are the applicant's applications in the batch that came before this one.
	earlier []*recall.Application
	// bankDay is the same for the rows of one bank and day.
	bankDay string
	// noteName is that of the note that remembers the row, if it has one.
	noteName string
	// amends is the ID under which the row was first logged, if a second look changed its answer.
	amends string
	// withheld rows have an answer that must not depend on anything remembered, and are not remembered themselves.
	withheld bool
}

// Begin starts a batch. It has no keys, or an idempotency key, which may be empty, for each applicant.
func Begin(ctx context.Context, terms Terms, applicants []record.Applicant, keys []string) (*Batch, error) {
	if len(keys) != 0 && len(keys) != len(applicants) {
		return nil, fmt.Errorf("there are %d idempotency keys for %d applicants", len(keys), len(applicants))
	}
	who, err := caller.From(ctx)
	if err != nil {
		return nil, err
	}
	b := &Batch{Terms: terms, now: time.Now().Truncate(time.Microsecond), rows: make([]row, len(applicants))}
	for i := range b.rows {
		r, applicant := &b.rows[i], &applicants[i]
		if r.keyed = len(keys) > 0 && keys[i] != ""; r.keyed {
			r.id = terms.Store.IDOf("inquiry", who.Bank, who.User, keys[i])
		} else {
			r.id = store.NewID()
		}
		r.Inquiry.Applicant, r.Officer, r.Bank, r.Branch = *applicant, who.User, cmp.Or(applicant.Bank, who.Bank), applicant.Branch
		if r.Bank == who.Bank {
			r.Branch = cmp.Or(r.Branch, who.Branch)
		}
	}
	return b, nil
}

// Bank returns the bank at which an applicant applied.
func (b *Batch) Bank(i int) string { return b.rows[i].Bank }

// Logged reports whether a check is in the log already, under its idempotency key. Its answer is then the logged one.
func (b *Batch) Logged(ctx context.Context, i int) (bool, error) {
	return b.readLogged(ctx, &b.rows[i])
}

func (b *Batch) readLogged(ctx context.Context, r *row) (bool, error) {
	if !r.keyed {
		return false, nil
	}
	first, err := inquiry.Get(ctx, b.Store, r.id.String())
	switch {
	case errors.Is(err, inquiry.ErrUnknown):
		return false, nil
	case err != nil:
		return false, err
	case (first.Kind == inquiry.Practice) != b.Practice:
		return false, ErrKeyReused
	case !slices.Equal(pack.Encode(&first.Applicant), pack.Encode(&r.Inquiry.Applicant)):
		return false, ErrKeyReused
	}
	r.Inquiry, r.logged = *first, true
	amended, err := inquiry.Get(ctx, b.Store, amendedID(b.Store, r.id).String())
	if err == nil {
		r.Inquiry = *amended
	} else if !errors.Is(err, inquiry.ErrUnknown) {
		return false, err
	}
	return true, nil
}

// Add takes a check's answer, and its applicant unless the answer is an error. Each row may be added from its own goroutine.
func (b *Batch) Add(i int, result *answer.Answer, applicant *Applicant) {
	r := &b.rows[i]
	if r.Answer = *result; result.Error != "" {
		return
	}
	r.ID, r.Kind, r.AsOf, r.Fingerprint = r.id.String(), inquiry.Application, b.AsOf, b.Matcher.Fingerprint()
	if len(applicant.form.Addresses) > 0 {
		r.State = strings.ToUpper(applicant.form.Addresses[0].State)
	}
	at, problems := inquiry.AppliedAt(&r.Inquiry.Applicant, b.now)
	r.At, r.Answer.InquiryID, r.Answer.Problems = at, r.ID, append(r.Answer.Problems, problems...)
	for _, problem := range problems {
		risk.AddCaveat(&r.Answer, answer.VelocityIncomplete, "The application's date "+problem.Cause+".")
	}
	r.Applicant = *applicant
	r.this.Application = risk.Application{At: r.At, Day: r.At.Format(time.DateOnly), Bank: r.Bank}
	r.this.Checked = b.now.Add(time.Duration(i-len(b.rows)+1) * time.Microsecond) // which keeps the rows' order
	r.this.Branch, r.this.Inquiry, r.bankDay = r.Branch, r.ID, r.this.BankDay()
}

// Withhold replaces a row's answer, and puts it in a case about its officer, which it opens if need be.
func (b *Batch) Withhold(i int, replace func(*answer.Answer) answer.Answer, caseID string) {
	r := &b.rows[i]
	r.Answer, r.Case = replace(&r.Answer), caseID
	r.withheld, r.keys = true, nil
}

// AddNotes has some notes committed with the checks.
func (b *Batch) AddNotes(notes []store.Note) { b.notes = append(b.notes, notes...) }

// fresh rows are those that go into the log.
func (r *row) fresh() bool { return !r.logged && r.Answer.Error == "" }

// Commit finishes the answers, and returns them once they are durably logged.
func (b *Batch) Commit(ctx context.Context) ([]answer.Answer, error) {
	if err := b.judgeVelocity(ctx); err != nil {
		return nil, err
	}
	var fresh []*row
	for i := range b.rows {
		if r := &b.rows[i]; r.fresh() {
			fresh = append(fresh, r)
		}
	}
	if err := b.log(ctx, fresh); err != nil {
		return nil, err
	}
	if !b.Practice {
		if err := b.lookAgain(ctx, fresh); err != nil {
			return nil, fmt.Errorf("the check is logged, but its velocity cannot be confirmed, so it is not shown: %w", err)
		}
	}
	answers := make([]answer.Answer, len(b.rows))
	for i := range b.rows {
		answers[i] = b.rows[i].Answer
	}
	return answers, nil
}

// log commits some rows, with their notes and cases. One that lost a race with its own repeat gets the logged answer.
func (b *Batch) log(ctx context.Context, rows []*row) error {
	var write store.Write
	var noted []*row
	for _, r := range rows {
		if b.file(r, &write) {
			noted = append(noted, r)
		}
	}
	write.Entries, write.Notes = make([]store.Entry, len(rows)), make([]store.Note, len(noted))
	err := parallel.Each(ctx, len(rows), func(_ context.Context, i int) error {
		write.Entries[i] = rows[i].Entry(rows[i].id)
		if i < len(noted) {
			write.Notes[i] = noted[i].this.Note(noted[i].form, noted[i].keys)
			noted[i].noteName = write.Notes[i].Name
		}
		return nil
	})
	if err != nil {
		return err
	}
	write.Notes, b.notes = append(write.Notes, b.notes...), nil
	receipt, err := b.Store.Commit(ctx, write)
	if err != nil {
		return fmt.Errorf("the check cannot be logged, so it is not shown: %w", err)
	}
	for i, repeated := range receipt.Repeated {
		if !repeated {
			continue
		}
		if _, err := b.readLogged(ctx, rows[i]); err != nil {
			return err
		}
	}
	return nil
}

// file settles what kind of check a row is and adds any case that it opens. It reports whether the row is worth remembering.
func (b *Batch) file(r *row, write *store.Write) bool {
	if b.Practice {
		r.Kind = inquiry.Practice
	}
	if r.withheld {
		r.openOfficersCase(write)
	}
	if b.Practice || r.withheld {
		return false
	}
	if r.amends != "" || len(r.repeats) > 0 {
		r.Kind = inquiry.Retyped
	}
	// A form that is known is remembered at its earliest time, in whichever order its checks arrive.
	needed, known, earliest := queue.Urgency(&r.Answer), false, true
	for _, earlier := range r.repeats {
		if reflect.DeepEqual(&earlier.Identity, &r.this.Identity) {
			known, earliest = true, earliest && earlier.Follows(&r.this.Application)
		}
		if earlier.Urgency > r.this.Urgency {
			r.this.Case, r.this.Urgency = earlier.Case, earlier.Urgency
		}
	}
	// The same form that comes out worse after a decision is no news to the investigator who made it.
	decided := slices.ContainsFunc(r.Answer.Candidates, func(c answer.Candidate) bool { return c.Decision != nil })
	if needed > r.this.Urgency && (!known || !decided || r.this.Case == "") {
		c := queue.CaseOf(&r.Inquiry)
		if r.amends != "" && r.this.Case == "" {
			c.ID = r.amends // under which a check that raced with this one may be opening the same case
		}
		r.this.Case, r.this.Urgency, known = c.ID, needed, false
		write.Swaps = append(write.Swaps, c.Swap())
	}
	r.Case = r.this.Case
	if opened := r.this.Case == r.ID; !opened && r.amends == "" && r.isOneOfVeryMany() {
		return false
	}
	return !known || earliest || r.amends != ""
}

// openOfficersCase opens a withheld row's case, unless an earlier row does. If the store has it, the swap is ignored.
func (r *row) openOfficersCase(write *store.Write) {
	c := queue.CaseOf(&r.Inquiry)
	c.ID, c.Name = r.Case, r.Officer+", checking "+r.Name()
	swap := c.Swap()
	if !slices.ContainsFunc(write.Swaps, func(other store.Swap) bool { return other.Name == swap.Name }) {
		write.Swaps = append(write.Swaps, swap)
	}
}
