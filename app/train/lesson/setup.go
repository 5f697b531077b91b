package lesson

import (
	"cmp"
	"maps"
	"slices"

	"namesake/app/train/tune"
	"namesake/matching/rules"
)

// MostRecords is how many records a lesson can draw at once.
const MostRecords = 5

// Setup is everything that a trainer can change.
type Setup struct {
	Forms map[string]Form
	Crowd Crowd
	// Sets holds the Classic and the Evidence rule set, as the sliders have left them.
	Sets  map[Choice]*rules.Set
	Rules Choice
	Step  Step
	// Focus names the record that is being followed through the steps.
	Focus string
}

// Open returns a lesson's setup as it starts.
func (l *Lesson) Open() (*Setup, error) {
	s := &Setup{
		Forms: map[string]Form{}, Crowd: l.Crowd, Sets: map[Choice]*rules.Set{},
		Rules: Evidence, Step: Read, Focus: "A",
	}
	for _, name := range []Choice{Classic, Evidence} {
		set, err := rules.Builtin(string(name))
		if err != nil {
			return nil, err
		}
		s.Sets[name] = set
	}
	s.Apply(&l.Start)
	return s, nil
}

// Apply makes a scene's change.
func (s *Setup) Apply(scene *Scene) {
	s.Rules = cmp.Or(scene.Rules, s.Rules)
	s.Step = cmp.Or(scene.Step, s.Step)
	s.Focus = cmp.Or(scene.Focus, s.Focus)
	for name, form := range scene.Forms {
		if s.Forms[name] == nil {
			s.Forms[name] = Form{}
		}
		maps.Copy(s.Forms[name], form)
	}
	for _, set := range s.Sets {
		set.Search.Net = cmp.Or(scene.Net, set.Search.Net)
	}
	if scene.Line > 0 {
		tune.SetLine(s.Shown()[0], scene.Line)
	}
	for _, field := range slices.Sorted(maps.Keys(scene.Weights)) {
		tune.SetWeight(s.Sets[Classic], field, scene.Weights[field])
	}
}

// ChoiceOf returns the place that a rule set takes in a setup.
func ChoiceOf(set *rules.Set) Choice {
	if set.Method == rules.WeightedSum {
		return Classic
	}
	return Evidence
}

// Shown returns the rule sets on show, the classic one first.
func (s *Setup) Shown() []*rules.Set {
	if s.Rules == Both {
		return []*rules.Set{s.Sets[Classic], s.Sets[Evidence]}
	}
	return []*rules.Set{s.Sets[s.Rules]}
}

// Tuned returns the rule set that Save means: of two on show, the classic one only if its own sliders have moved.
func (s *Setup) Tuned() *rules.Set {
	if s.Rules != Both {
		return s.Sets[s.Rules]
	}
	classic := s.Sets[Classic]
	built, err := rules.Builtin(rules.Classic)
	if err == nil && (built.Verdicts != classic.Verdicts || !maps.Equal(built.Weights, classic.Weights)) {
		return classic
	}
	return s.Sets[Evidence]
}

// Records names the forms that are records, in order.
func (s *Setup) Records() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Forms)), func(name string) bool { return !IsRecord(name) })
}

// AddRecord files a copy of the applicant's form, for the trainer to alter, and returns its name.
func (s *Setup) AddRecord() string {
	name := string(rune('A' + len(s.Records())))
	s.Forms[name] = maps.Clone(s.Forms[Applicant])
	return name
}

// Clone returns a copy that shares nothing that can be changed.
func (s *Setup) Clone() *Setup {
	c := *s
	c.Forms, c.Sets = map[string]Form{}, map[Choice]*rules.Set{}
	for name, form := range s.Forms {
		c.Forms[name] = maps.Clone(form)
	}
	for name, set := range s.Sets {
		c.Sets[name] = set.Clone()
	}
	return &c
}
