package check

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"namesake/app/casework/recall"
	"namesake/app/check/guess"
	"namesake/app/check/identify"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/app/rights/purpose"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/keys"
	"namesake/matching/mask"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/script"
	"namesake/store"
	"namesake/store/parallel"
)

// batch is the checks of one request, on their way into the log.
type batch struct {
	store     *store.Store
	matcher   *identify.Matcher
	caller    caller.Caller
	asOf, now time.Time
	practice  bool
	purpose   purpose.Purpose
	// offline says that other desks' latest applications may not have arrived.
	offline    func() bool
	ownScripts func(context.Context) (script.Table, error)
	// guarded says that the caller may not see what is on file, and so must not learn it by guessing.
	guarded bool
	rows    []row
	// applications hold each row once.
	applications [][]*row
	// byValue holds, in order, the places of the rows that give each number, contact and address.
	byValue map[keys.Key][]int
	// guessNotes are committed with the rows.
	guessNotes []store.Note
	// correction is set if the batch's one application replaces a mistake.
	correction *correction
}

// row is one check of a batch.
type row struct {
	id store.ID
	inquiry.Inquiry
	// keyed rows have the caller's idempotency key, and logged ones were in the log already.
	keyed, logged bool
	applicant
	// parties are those of the row's application, itself included, if it has several.
	parties []*row
	// try is set in a guarded batch.
	try *guess.Try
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
	// frozen are the records that the answer must not show, unless the bank reviewsOwnCustomer.
	frozen             []record.Ref
	reviewsOwnCustomer bool
}

func (c *Checker) newBatch(ctx context.Context, request *Request) (*batch, error) {
	if err := request.Purpose.Validate(); err != nil {
		return nil, err
	}
	matcher, err := c.Matcher(ctx, request.Options)
	if err != nil {
		return nil, err
	}
	keys := request.Keys
	if len(keys) != 0 && len(keys) != len(request.Applicants) {
		return nil, fmt.Errorf("there are %d idempotency keys for %d applicants", len(keys), len(request.Applicants))
	}
	who, err := caller.From(ctx)
	if err != nil {
		return nil, err
	}
	b := &batch{
		store: c.store, matcher: matcher, caller: who, asOf: request.day(), now: time.Now().Truncate(time.Microsecond),
		practice: request.Practice, offline: c.offline, guarded: !access.From(ctx).SeesAll(),
		rows: make([]row, len(request.Applicants)), ownScripts: c.OwnScripts, purpose: request.Purpose.OrDefault(),
	}
	b.matcher = matcher.Reporting(b.today())
	for i, applicant := range request.Applicants {
		r := &b.rows[i]
		r.keyed = len(keys) > 0 && keys[i] != ""
		if r.keyed {
			r.id = c.store.IDOf("inquiry", who.Bank, who.User, keys[i])
		} else {
			r.id = store.NewID()
		}
		r.Applicant, r.Officer, r.Purpose = applicant, who.User, b.purpose
		r.Bank, r.Branch = cmp.Or(applicant.Bank, who.Bank), applicant.Branch
		if r.Bank == who.Bank {
			r.Branch = cmp.Or(r.Branch, who.Branch)
		}
	}
	b.joinParties(request)
	return b, nil
}

// takeAnswer makes a row an inquiry, unless its answer is an error. Each row may have a goroutine of its own.
func (b *batch) takeAnswer(i int, examined *Examination) {
	r := &b.rows[i]
	r.Answer = examined.Trace.Answer
	if r.Answer.Error != "" {
		return
	}
	r.frozen = examined.Protections.Frozen
	r.reviewsOwnCustomer = b.purpose == purpose.AccountReview && isCustomerOf(r.Bank, examined.Trace)
	if b.guarded {
		r.try = guess.TryOf(b.matcher.Scorer(), examined.Trace, r.foundElsewhere(r.Bank))
		r.Answer.Candidates = examined.Trace.Answer.Candidates // without the look-alikes that TryOf took out
	}
	r.ID, r.Kind = r.id.String(), inquiry.Application
	r.AsOf, r.Fingerprint = b.asOf, b.matcher.Fingerprint()
	if addresses := r.this.Form.Addresses; len(addresses) > 0 {
		r.State = strings.ToUpper(addresses[0].State)
	}
	at, problems := inquiry.AppliedAt(&r.Applicant, b.now)
	if b.correction != nil { // A later time would leave behind the applications that the mistake was flagged for.
		at = b.correction.named.At
	}
	r.At, r.Answer.InquiryID = at, r.ID
	r.Answer.Problems = append(r.Answer.Problems, problems...)
	for _, problem := range problems {
		risk.AddCaveat(&r.Answer, answer.VelocityIncomplete, "The application's date "+problem.Cause+".")
	}
	checked := b.now.Add(time.Duration(i-len(b.rows)+1) * time.Microsecond) // which keeps the rows' order
	r.this.Occasion = risk.Occasion{At: r.At, Day: dayOf(r.At), Bank: r.Bank, Checked: checked}
	r.this.Branch, r.this.Inquiry = r.Branch, r.ID
	r.bankDay = r.this.BankDay()
}

// today is the real day, whatever day the batch is judged as of.
func (b *batch) today() time.Time { return (&Options{AsOf: b.now}).day() }

func dayOf(at time.Time) string { return at.Format(time.DateOnly) }

// isFresh reports whether a row is to go into the log.
func (r *row) isFresh() bool { return !r.logged && r.Answer.Error == "" }

func (b *batch) freshRows() (fresh []*row) {
	for i := range b.rows {
		if r := &b.rows[i]; r.isFresh() {
			fresh = append(fresh, r)
		}
	}
	return fresh
}

func (b *batch) maskedAnswers(ctx context.Context) ([]answer.Answer, error) {
	answers := make([]answer.Answer, len(b.applications))
	// The checks are logged, so their answers are returned even if the caller has just given up.
	return answers, parallel.Each(context.WithoutCancel(ctx), len(answers), func(_ context.Context, i int) error {
		answers[i] = mask.Value(answerOf(b.applications[i]))
		return nil
	})
}
