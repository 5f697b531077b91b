package check

import (
	"context"
	"slices"
	"time"

	"namesake/app/casework/recall"
	"namesake/matching/answer"
	"namesake/matching/keys"
	"namesake/matching/risk"
	"namesake/store/parallel"
)

// Past so many applications by one person, only one at each bank on each day is compared and remembered.
// Velocity counts no more than that, and a script that checks someone without end would slow every later check.
const veryMany = 50

// isOneOfVeryMany reports whether a row repeats an application by someone who has made very many.
func (r *row) isOneOfVeryMany() bool {
	return len(r.repeats) > 0 && len(r.own)+len(r.earlier) >= veryMany
}

// compareApplications flags each row, and finds the earlier checks of its application.
func (b *batch) compareApplications(ctx context.Context) error {
	byKey := b.index()
	err := parallel.Each(ctx, len(b.rows), func(ctx context.Context, i int) error {
		r, began := &b.rows[i], time.Now()
		if !r.isFresh() || r.withheld {
			return nil
		}
		r.meetParties()
		r.findRepeatsInStore()
		b.findInBatch(i, byKey)
		r.this.Velocity = r.judgeVelocity(&r.Answer, r.earlier)
		if b.offline() {
			risk.AddCaveat(&r.Answer, answer.Offline,
				"Recent applications may be missing, since this computer's copy has none made after its last update.")
		}
		r.admit(b.latestBefore(i, r.sharing)...)
		r.admit(b.giversBefore(i)(r.followed)...)
		if _, err := r.judgeAgainstOthers(ctx, b.store, &r.Answer, b.giversBefore(i)); err != nil {
			return err
		}
		err := r.addClosedCase(ctx, b.store)
		r.Answer.Timings.Add(time.Since(began))
		return err
	})
	for _, parties := range b.applications {
		agreeOnClosedCase(parties)
	}
	return err
}

// index fills in byValue, and returns the places of the rows under each of their own keys.
func (b *batch) index() map[keys.Key][]int {
	if len(b.rows) == 1 || b.practice {
		return nil
	}
	byKey := make(map[keys.Key][]int, 8*len(b.rows))
	b.byValue = make(map[keys.Key][]int, 4*len(b.rows))
	for i := range b.rows {
		r := &b.rows[i]
		if !r.isFresh() || r.withheld {
			continue
		}
		for _, key := range r.keys {
			byKey[key] = append(byKey[key], i)
		}
		for value := range keys.SharedValues(r.this.Form) {
			b.byValue[value] = append(b.byValue[value], i)
		}
	}
	return byKey
}

// giversBefore finds applications among the rows before one, so that a batch is judged as its rows would be one by one.
func (b *batch) giversBefore(i int) unlogged {
	return func(values []keys.Key) (givers []*recall.Application) {
		for _, value := range values {
			givers = append(givers, b.latestBefore(i, b.byValue[value])...)
		}
		return givers
	}
}

// latestBefore returns a sample of the applications at some places, which are in order, that come before a row.
func (b *batch) latestBefore(i int, places []int) (latest []*recall.Application) {
	end, _ := slices.BinarySearch(places, i)
	for _, place := range places[max(end-recall.SampleSize, 0):end] {
		latest = append(latest, &b.rows[place].this)
	}
	return latest
}

func (r *row) findRepeatsInStore() {
	for _, other := range r.found.Applications {
		if !r.this.Repeats(&other.Occasion) {
			continue
		}
		if slices.Contains(r.own, other) || other.Identity.Equal(&r.this.Identity) {
			r.repeats = append(r.repeats, other)
		}
	}
}

// findInBatch finds the applicant's applications in the batch that came before a row, and the rows that it repeats.
// It goes from the last row to the first, since a row takes over the case of those that it repeats.
func (b *batch) findInBatch(i int, byKey map[keys.Key][]int) {
	r := &b.rows[i]
	var places []int
	for _, key := range r.keys {
		places = append(places, byKey[key]...)
	}
	slices.Sort(places)
	r.sharing = slices.Compact(places)
	bankDays := map[string]bool{}
	for _, j := range slices.Backward(r.sharing) {
		other := &b.rows[j]
		if len(r.earlier) >= veryMany && bankDays[other.bankDay] || slices.Contains(r.parties, other) {
			continue
		}
		follows := r.this.Follows(&other.this.Occasion)
		repeats := j < i && r.bankDay == other.bankDay
		if !follows && !repeats {
			continue
		}
		own := r.made(&other.this)
		if follows && own {
			r.earlier = append(r.earlier, &other.this)
			bankDays[other.bankDay] = true
		}
		if repeats && (own || other.this.Form.Equal(r.this.Form)) {
			r.repeats = append(r.repeats, &other.this)
		}
	}
}
