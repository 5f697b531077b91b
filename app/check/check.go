// Package check takes applicants from their forms to logged answers. [Checker.Check] has the steps in order.
package check

import (
	"context"
	"time"

	"namesake/app/check/guess"
	"namesake/app/onfile/sources"
	"namesake/app/onfile/watchlists"
	"namesake/app/onfile/watchlists/origins"
	"namesake/app/rights/purpose"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/script"
	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
)

// Request holds applicants, and says how to check them.
type Request struct {
	Applicants []record.Applicant `json:"applicants"`
	Options
}

// Options say how applicants are checked.
type Options struct {
	// Rules is the name of a built-in rule set, or the TOML text of another. Empty means the store's own.
	Rules string `json:"rules,omitempty"`
	// Aliases are more nicknames, as pairs of a name and its alias.
	Aliases [][2]string `json:"aliases,omitempty"`
	// AsOf is the day against which account history is judged. Zero means today.
	AsOf time.Time `json:"as_of,omitzero"`
	// Practice says that these are not applications.
	Practice bool `json:"practice,omitempty"`
	// Purpose is why the caller asks, which is to open an account unless it is given. Every purpose counts toward
	// velocity and the guessing guard alike.
	Purpose purpose.Purpose `json:"purpose,omitempty"`
	// Keys are the caller's idempotency keys, one for each applicant. A check that comes again under its key gets
	// its first answer and is one inquiry; under another applicant it fails with ErrKeyReused.
	// An application of several parties goes by its first party's key.
	Keys []string `json:"keys,omitempty"`
	// Together says that all the applicants are parties to one application, whatever their application IDs.
	Together bool `json:"together,omitempty"`
	// Corrects is the ID of a check that was mistyped, and that this one replaces. A tax ID that is still masked is
	// the one that that check had. What may not be corrected fails with ErrCorrection.
	Corrects string `json:"corrects,omitempty"`
}

// day is the date to judge history by, in the form that dates on records take.
func (o *Options) day() time.Time {
	at := o.AsOf
	if at.IsZero() {
		at = time.Now()
	}
	return time.Date(at.Year(), at.Month(), at.Day(), 0, 0, 0, 0, time.UTC)
}

// Answers has one for each application, in the order of [Request.Applications].
type Answers struct {
	Answers []answer.Answer `json:"answers"`
}

// Checker checks applicants against one store. It is safe for concurrent use.
type Checker struct {
	store *store.Store
	// offlineCaveat says in a sentence why a replica is answering, and is empty while the store itself is.
	offlineCaveat func() string
	guard         guess.Guard
	ownRules      *store.ValueCache[stored.Rules]
	ownScripts    *store.ValueCache[script.Table]
	watchlists    *watchlists.Cache
	sources       sources.Watch
	origins       origins.Watch
	matchers      matcherCache
}

// New returns the checker of a store. offlineCaveat is nil for one that has no replica.
func New(s *store.Store, offlineCaveat func() string) *Checker {
	if offlineCaveat == nil {
		offlineCaveat = func() string { return "" }
	}
	c := &Checker{
		store: s, offlineCaveat: offlineCaveat, ownRules: store.NewStoredCache[stored.Rules](ownRulesName, store.SettingsLag),
	}
	c.ownScripts = newScriptCache()
	c.sources, c.origins = sources.NewWatch(), origins.NewWatch()
	c.watchlists = watchlists.NewCache(func() bool { return !c.offline() })
	return c
}

func (c *Checker) offline() bool { return c.offlineCaveat() != "" }

// Check answers each application, in order and on every core. An applicant with nothing to search by gets an answer
// with an Error; a store that fails gives an error and no answers. Every answer is durably logged before it is
// returned. Who is asking is caller.From(ctx).
func (c *Checker) Check(ctx context.Context, request *Request) ([]answer.Answer, error) {
	b, err := c.newBatch(ctx, request)
	if err != nil {
		return nil, err
	}
	if err := c.prepareCorrection(ctx, b, request.Corrects); err != nil {
		return nil, err
	}
	err = parallel.Each(ctx, len(b.rows), func(ctx context.Context, i int) error {
		r := &b.rows[i]
		if r.Answer.Error != "" { // Its application was refused.
			return nil
		}

		// A check that comes again under its idempotency key keeps its first answer.
		if err := b.readLogged(ctx, r); r.logged || err != nil {
			return err
		}

		// Search, compare field by field, group records into people, flag them, and screen the watchlists.
		trace, err := c.identify(ctx, b.matcher, &r.Applicant, b.asOf)
		if err != nil {
			return err
		}

		// Answer anew under any decisions, and recall the applications and findings that share anything with the form.
		examined := Examination{Matcher: b.matcher, Trace: trace, applicant: &r.applicant}
		if err := c.applyHistory(ctx, &examined, r.Bank, b.asOf); err != nil {
			return err
		}
		b.takeAnswer(i, &examined)
		return nil
	})
	if err != nil {
		return nil, err
	}

	if err := b.readPartlyLogged(ctx); err != nil {
		return nil, err
	}

	// An officer who has tried too many values against one person gets a hold in place of an answer.
	release, err := b.holdGuesses(ctx, &c.guard)
	if err != nil {
		return nil, err
	}
	defer release()

	// Flag what shows only between applications, the batch's own included: velocity, reused numbers and rings.
	if err := b.compareApplications(ctx); err != nil {
		return nil, err
	}

	// One commit logs the checks, remembers the applications, opens the cases that are needed, and replaces any mistake.
	fresh := b.freshRows()
	if err := b.logFresh(ctx, fresh); err != nil {
		return nil, err
	}

	// A case that was waiting for more ID from one of these applicants goes back to its investigator.
	if err := b.resumeAwaited(ctx, fresh); err != nil {
		return nil, err
	}

	// Applications that were checked at the same moment, on any desk, can be seen only now.
	if err := b.lookAgain(ctx, fresh); err != nil {
		return nil, err
	}
	return b.maskedAnswers(ctx)
}
