package lesson

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"namesake/app/train/tune"
	"namesake/matching/record"
	"namesake/matching/rules"
)

// mostForms is how many records and earlier applications a lesson can draw at once.
const mostForms = 5

// Setup is everything that a trainer can change.
type Setup struct {
	Forms map[string]Form
	Crowd Crowd
	// Columns are those that the Flags step sets side by side.
	Columns []string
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
		Rules: Evidence, Step: Read, Focus: "A", Columns: l.Columns,
	}
	if s.Columns == nil {
		s.Columns = []string{"tax_id", "address", "phone"}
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

func (s *Setup) applicant() record.Applicant {
	applicant := s.Forms[Applicant].applicant()
	if license := s.Forms[Scanned]; license != nil {
		applicant.Scanned = &record.Scan{Identity: license.Record("").Identity, Expires: license["document_expires"]}
	}
	return applicant
}

// Records names the forms that are records, in order.
func (s *Setup) Records() []string { return s.named(IsRecord) }

// Earlier names the forms that are earlier applications, in order.
func (s *Setup) Earlier() []string { return s.named(IsEarlier) }

func (s *Setup) named(fits func(name string) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Forms)), func(name string) bool { return !fits(name) })
}

// HasRoom reports whether a form can be added.
func (s *Setup) HasRoom() bool {
	return s.Forms[Listed] == nil && s.Forms[Scanned] == nil && len(s.Records())+len(s.Earlier()) < mostForms
}

// AddForm adds a copy of the applicant's form, for the trainer to alter, and returns its name. It is an earlier
// application if the setup has any, and otherwise a record.
func (s *Setup) AddForm() string {
	name, form := string(rune('A'+len(s.Records()))), maps.Clone(s.Forms[Applicant])
	if earlier := len(s.Earlier()); earlier > 0 {
		name, form[DaysAgoColumn] = strconv.Itoa(earlier+1), "1"
	}
	s.Forms[name] = form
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
