package logbook

import (
	"context"
	"reflect"
	"slices"
	"time"

	"namesake/app/check"
	"namesake/app/recall"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/score"
	"namesake/store"
	"namesake/store/parallel"
)

const (
	// Two forms that matched one person are that person's, however little they share. So many records tell.
	recordsRemembered = 3
	// A batch that is all one applicant must not take quadratic time.
	mostNeighbours = 200
)

// Applicant is what it takes to tell an applicant's other applications from other people's.
type Applicant struct {
	this     recall.Application
	form     *normalise.Identity
	keys     []keys.Key
	comparer compare.Comparer
	scorer   *score.Scorer
	// found are the applications under the applicant's keys, and Own those that are the applicant's.
	found, Own []*recall.Application
	incomplete bool
}

// NewApplicant takes a finished check, the keys of its form, and what was found under them.
func NewApplicant(checker *check.Checker, t *check.Trace, formKeys []keys.Key, found recall.Found) *Applicant {
	a := &Applicant{form: &t.Applicant.Read, keys: formKeys, comparer: t.Comparer, scorer: checker.Scorer(), incomplete: found.Incomplete}
	a.this.Identity, a.found = t.Applicant.Written.Identity, found.Applications
	if people := t.Answer.Candidates; len(people) > 0 && people[0].Verdict == answer.Match {
		for i := range min(len(people[0].Records), recordsRemembered) {
			ref := people[0].Records[i].Ref()
			a.this.Records, a.keys = append(a.this.Records, ref), append(a.keys, recall.RecordKey(ref))
		}
	}
	for _, other := range found.Applications {
		if a.made(other, nil) {
			a.Own = append(a.Own, other)
		}
	}
	return a
}

// made reports whether an application is this applicant's. Its form is read here unless it is given.
func (a *Applicant) made(other *recall.Application, form *normalise.Identity) bool {
	if slices.ContainsFunc(other.Records, func(ref record.Ref) bool { return slices.Contains(a.this.Records, ref) }) {
		return true
	}
	if form == nil {
		form = new(normalise.Of(&other.Identity))
	}
	c := a.comparer.Identities(a.form, form)
	return a.scorer.Verdict(a.scorer.Judge(&c, a.comparer.Census.Records)) == answer.Match
}

// Judge adds to an answer the velocity of an application, given the applicant's own in the store and some more.
func (a *Applicant) Judge(result *answer.Answer, this *risk.Application, more []*recall.Application) {
	if a.incomplete {
		risk.AddCaveat(result, answer.VelocityIncomplete, "Velocity and decisions may be incomplete: there are too many applications like this one to read.")
	}
	if len(a.Own)+len(more) == 0 {
		return
	}
	var others []risk.Application
	for _, other := range slices.Concat(a.Own, more) {
		others = append(others, other.Application)
	}
	if flags := risk.VelocityFlags(this, others, &a.scorer.Rules().Flags); len(flags) > 0 {
		result.Flags = append(result.Flags, flags...)
		risk.Conclude(result)
	}
}

func (a *Applicant) note(now time.Time) store.Note { return a.this.Note(a.form, a.keys, now) }

// judgeVelocity flags each row, and finds the earlier checks of its application.
func (b *Batch) judgeVelocity(ctx context.Context) error {
	byKey := b.index()
	return parallel.Each(ctx, len(b.rows), func(_ context.Context, i int) error {
		r, began := &b.rows[i], time.Now()
		if !r.fresh() {
			return nil
		}
		neighbours := b.neighbours(i, byKey)
		r.Judge(&r.Answer, &r.this.Application, neighbours)
		if b.Offline {
			risk.AddCaveat(&r.Answer, answer.Offline, "Velocity may be incomplete: this replica lacks the applications made since it last synced.")
		}
		r.Answer.Timings.Add(time.Since(began))
		return nil
	})
}

func (b *Batch) index() map[keys.Key][]int {
	if len(b.rows) == 1 || b.Practice {
		return nil
	}
	byKey := make(map[keys.Key][]int, 8*len(b.rows))
	for i := range b.rows {
		for _, key := range b.rows[i].keys {
			byKey[key] = append(byKey[key], i)
		}
	}
	return byKey
}

// neighbours returns the applicant's other applications in the batch that came before a row, by their time and
// then by their place. It also notes which checks, in the batch or the store, the row repeats.
func (b *Batch) neighbours(i int, byKey map[keys.Key][]int) (earlier []*recall.Application) {
	r := &b.rows[i]
	for _, other := range r.found {
		if r.this.Repeats(&other.Application) && (slices.Contains(r.Own, other) || reflect.DeepEqual(&other.Identity, &r.this.Identity)) {
			r.repeats = append(r.repeats, other)
		}
	}
	var places []int
	for _, key := range r.keys {
		places = append(places, byKey[key][:min(len(byKey[key]), mostNeighbours)]...)
	}
	slices.Sort(places)
	for _, j := range slices.Compact(places) {
		other := &b.rows[j]
		if j == i || j > i && !other.At.Before(r.At) {
			continue
		}
		own := r.made(&other.this, other.form)
		if own {
			earlier = append(earlier, &other.this)
		}
		if j < i && r.this.Repeats(&other.this.Application) && (own || reflect.DeepEqual(other.form, r.form)) {
			r.repeats = append(r.repeats, &other.this)
		}
	}
	return earlier
}
