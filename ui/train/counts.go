package train

import (
	"context"
	"slices"

	"namesake/app/train/tune"
	"namesake/matching/marks"
	"namesake/matching/rules"
	"namesake/ui/session"
)

// errorCounts follows the sliders with the errors over the demo population.
type errorCounts struct {
	session *session.Session
	changed func()

	// sets are what the sliders last asked for. Tallies and curves may lag behind them.
	sets    []*rules.Set
	inView  bool
	tallies map[rules.Method]marks.Tally
	curves  map[rules.Method][]tune.Point
	// curved are the sets that the curves were drawn for.
	curved      []*rules.Set
	curvesStale bool
	// listed is the count whose cases are on show, if any.
	listed *count
	cases  []tune.Mistake
	err    error

	counting, drawing, listing session.Job
	// behind says that the sliders moved while a count was running.
	behind bool
}

// count is the wrong or the missed matches of one rule set.
type count struct {
	method rules.Method
	wrong  bool
}

func newErrorCounts(s *session.Session, changed func()) *errorCounts {
	e := &errorCounts{session: s, changed: changed}
	e.recount() // of no rule set yet, so that the population is invented while the trainer chooses a lesson
	return e
}

func (e *errorCounts) follow(sets []*rules.Set, inView bool) {
	e.sets, e.inView = sets, inView
	if e.listed != nil && e.setOf(e.listed.method) == nil {
		e.listed = nil
	}
	e.recount()
}

func (e *errorCounts) setOf(method rules.Method) *rules.Set {
	if i := slices.IndexFunc(e.sets, func(set *rules.Set) bool { return set.Method == method }); i >= 0 {
		return e.sets[i]
	}
	return nil
}

// recount lets a running count finish: were each move of a slider to cancel it, a drag would show none.
func (e *errorCounts) recount() {
	e.drawing.Drop()
	e.listing.Drop()
	e.behind = e.counting.Busy()
	if e.behind {
		return
	}
	mark := forEach(e.sets, (*tune.Population).Mark)
	session.Do(e.session, &e.counting, mark, func(tallies map[rules.Method]marks.Tally, err error) {
		e.tallies, e.err = tallies, err
		e.curvesStale = !slices.EqualFunc(e.curved, e.sets, tune.SameCurve)
		switch {
		case e.behind:
			e.recount()
		case e.inView && e.listed != nil:
			e.findCases()
		case e.inView && e.curvesStale:
			e.drawCurves()
		}
		e.changed()
	})
}

func (e *errorCounts) drawCurves() {
	sets := e.sets
	draw := forEach(sets, (*tune.Population).Curve)
	session.Do(e.session, &e.drawing, draw, func(curves map[rules.Method][]tune.Point, err error) {
		e.curves, e.curved, e.err, e.curvesStale = curves, sets, err, false
		e.changed()
	})
}

// list shows the cases of a count in place of the curves, or with nil the curves again.
func (e *errorCounts) list(c *count) {
	e.listed, e.cases = c, nil
	e.follow(e.sets, true)
	e.changed()
}

func (e *errorCounts) findCases() {
	listed := *e.listed
	find := forEach([]*rules.Set{e.setOf(listed.method)}, (*tune.Population).Mistakes)
	session.Do(e.session, &e.listing, find, func(all map[rules.Method][]tune.Mistake, err error) {
		e.cases = slices.DeleteFunc(all[listed.method], func(m tune.Mistake) bool { return m.Wrong != listed.wrong })
		e.err = err
		e.changed()
	})
}

// forEach returns a job that puts a question to the demo population under each rule set.
func forEach[T any](
	sets []*rules.Set, ask func(*tune.Population, context.Context, *rules.Set) (T, error),
) func(context.Context) (map[rules.Method]T, error) {
	return func(ctx context.Context) (map[rules.Method]T, error) {
		population, err := tune.Demo()
		if err != nil {
			return nil, err
		}
		results := map[rules.Method]T{}
		for _, set := range sets {
			results[set.Method], err = ask(population, ctx, set)
			if err != nil {
				return nil, err
			}
		}
		return results, nil
	}
}
