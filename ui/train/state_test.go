package train

import (
	"testing"

	"namesake/app"
	"namesake/app/train/lesson"
	"namesake/app/train/tune"
	"namesake/matching/rules"
	"namesake/ui/session/sessiontest"
)

func TestTheLastMoveOfASliderIsTheOneCounted(t *testing.T) {
	loop := sessiontest.StartOn(t, app.OpenMemory())
	lessons, err := lesson.All()
	if err != nil {
		t.Fatal(err)
	}
	s := newState(loop.Session, func() {}, func() {})
	if err := s.open(&lessons[0]); err != nil {
		t.Fatal(err)
	}

	s.setup.Rules, s.setup.Step = lesson.Classic, lesson.Errors
	set := s.setup.Sets[lesson.Classic]
	match, _ := lineSliders(set)
	for _, line := range []float64{0.9, 0.2, 0.5, 0.65} {
		match.set(line)
		s.play()
	}
	s.errors.list(&count{rules.WeightedSum, false})
	loop.Until(func() bool { return s.errors.cases != nil && !s.job.Busy() })

	population, err := tune.Demo()
	if err != nil {
		t.Fatal(err)
	}
	want, err := population.Mark(t.Context(), set)
	if got := s.errors.tallies[rules.WeightedSum]; err != nil || got != want || len(s.errors.cases) != want.Missed {
		t.Errorf("counted %+v and listed %d; want %+v, %v", got, len(s.errors.cases), want, err)
	}
	if got := s.runs[0].Rules.Verdicts; got != (rules.Verdicts{Match: 0.65, Review: 0.6}) {
		t.Errorf("the lesson ran with the lines %+v", got)
	}
}
