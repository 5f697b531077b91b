package tune

import (
	"errors"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"namesake/app/check/identify"
	"namesake/app/check/whynot"
	"namesake/app/train/demo"
	"namesake/app/train/learn"
	"namesake/matching/compare"
	"namesake/matching/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func small(t *testing.T) *Population {
	t.Helper()
	return must(Invent(t.Context(), demo.Population{Records: 2000, Applicants: 400, Seed: 7, Today: time.Now()}))
}

func TestWeightsKeepTheirSumAndProportions(t *testing.T) {
	set := must(rules.Builtin(rules.Classic))
	ratio := set.Weights["dob"] / set.Weights["address"]
	SetWeight(set, "tax_id", 0.5)
	if got := set.Weights["dob"] / set.Weights["address"]; math.Abs(got/ratio-1) > 0.005 {
		t.Errorf("the ratio of two other weights went from %g to %g", ratio, got)
	}
	dice := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		field, weight := compare.Field(dice.IntN(int(compare.Fields))).String(), float64(dice.IntN(11))/10
		SetWeight(set, field, weight)
		sum := 0.0
		for _, w := range set.Weights {
			sum += w
		}
		if err := set.Validate(); err != nil || math.Abs(sum-1) > 1e-9 || set.Weights[field] != weight {
			t.Fatalf("after %s = %g: %v, %v", field, weight, set.Weights, err)
		}
	}
}

func TestTheCasesAreThoseCounted(t *testing.T) {
	p := small(t)
	for _, name := range []string{rules.Classic, rules.Default} {
		set := must(rules.Builtin(name))
		set.Search.Net = 1
		tally, wrong, missed := must(p.Mark(t.Context(), set)), 0, 0
		for _, m := range must(p.Mistakes(t.Context(), set)) {
			if m.Wrong != (m.Step == whynot.Matched) {
				t.Errorf("%s: %s is wrong=%t and %s", name, m.Record, m.Wrong, m.Step)
			}
			if m.Wrong {
				wrong++
			} else {
				missed++
			}
		}
		if wrong != tally.Wrong || missed != tally.Missed || missed == 0 {
			t.Errorf("%s: listed %d and %d, counted %+v", name, wrong, missed, tally)
		}
	}
}

func TestTheCountLiesOnTheCurve(t *testing.T) {
	p := small(t)
	for _, name := range []string{rules.Classic, rules.Default} {
		set := must(rules.Builtin(name))
		SetLine(set, 0.7)
		tally, curve := must(p.Mark(t.Context(), set)), must(p.Curve(t.Context(), set))
		isTally := func(at Point) bool { return at.Line == 0.7 && at.Wrong == tally.Wrong && at.Missed == tally.Missed }
		if !slices.ContainsFunc(curve, isTally) {
			t.Errorf("%s: %+v is not on %+v", name, tally, curve)
		}
		if low, high := curve[0], curve[len(curve)-1]; low.Wrong < high.Wrong || low.Missed >= high.Missed {
			t.Errorf("%s: a higher line should trade wrong for missed: %+v", name, curve)
		}
	}
}

func TestOnlyTheMatchLineLeavesACurveAsItIs(t *testing.T) {
	for slider, move := range moves {
		set := must(rules.Builtin(rules.Classic))
		moved := set.Clone()
		move(moved, 0.9)
		if SameCurve(set, moved) != (slider == "line") {
			t.Errorf("after a move of the %s, the same curve: %t", slider, SameCurve(set, moved))
		}
	}
}

func TestSaveAndOpen(t *testing.T) {
	p, path := small(t), filepath.Join(t.TempDir(), "ours.toml")
	set := must(rules.Builtin(rules.Classic))
	SetWeight(set, "phone", 0.13)
	SetLine(set, 0.55)
	saved := must(p.Save(t.Context(), set, path, false))
	if opened := must(Open(path)); opened.Name != "ours" || opened.Fingerprint() != saved.Fingerprint() {
		t.Errorf("saved\n%s\nopened\n%s", saved.TOML(), opened.TOML())
	}
	c, text := must(p.Compare(t.Context(), set)), string(must(os.ReadFile(path)))
	if !strings.Contains(text, "these rules  "+inWords(c.Tuned)) ||
		!strings.Contains(text, "the default  "+inWords(c.Default)) {
		t.Errorf("the file does not compare its errors:\n%s", text)
	}
	want := []string{"the match line from 0.7 to 0.55", "the review line from 0.6 to 0.55", "the weights"}
	if !slices.Equal(c.Changes, want) {
		t.Errorf("changes: %q", c.Changes)
	}
	if _, err := p.Save(t.Context(), set, path, false); !errors.Is(err, fs.ErrExist) {
		t.Errorf("saving over a file: %v", err)
	}
	if _, err := p.Save(t.Context(), set, filepath.Join(t.TempDir(), "evidence.toml"), false); err == nil {
		t.Error("a tuned set took the default's name")
	}
}

// moves are what each slider does, to a place from 0 to 1 along its track.
var moves = map[string]func(*rules.Set, float64){
	"line": func(set *rules.Set, at float64) { SetLine(set, 0.4+at/2) },
	"net":  func(set *rules.Set, at float64) { set.Search.Net = 1 + int(at*at*20) },
	"cap":  func(set *rules.Set, at float64) { set.Search.Cap = 1 + int(at*at*40) },
	"weight": func(set *rules.Set, at float64) {
		if set.Method == rules.WeightedSum {
			SetWeight(set, "tax_id", at/2)
		}
	},
}

func TestCountsEqualThoseOfCheckingAfresh(t *testing.T) {
	p, dice := small(t), rand.New(rand.NewPCG(3, 4))
	questions := make([]learn.Question, len(p.applicants))
	for i := range questions {
		questions[i] = learn.Question{Applicant: p.applicants[i].Applicant, Truth: p.applicants[i].truth}
	}
	for _, name := range []string{rules.Classic, rules.Default} {
		set := must(rules.Builtin(name))
		for turn := range 28 {
			slider := []string{"line", "net", "cap", "weight", "line", "line", "line"}[turn%7]
			moves[slider](set, dice.Float64())
			got := must(p.Mark(t.Context(), set))
			want := must(learn.Mark(t.Context(), p.store, identify.New(set, nil), questions)).All
			if got != want {
				t.Fatalf("%s, move %d of the %s: %+v, and afresh %+v", name, turn, slider, got, want)
			}
		}
	}
}

// BenchmarkSlider times a drag from one end of a slider to the other and back, from each move to its counts.
func BenchmarkSlider(b *testing.B) {
	const stops = 10
	p := must(Demo())
	for _, slider := range []string{
		"classic/line", "classic/weight", "classic/net", "evidence/line", "evidence/net", "evidence/cap",
	} {
		b.Run(slider, func(b *testing.B) {
			set, move := must(rules.Builtin(path.Dir(slider))), moves[path.Base(slider)]
			move(set, 1)
			must(p.Mark(b.Context(), set))
			var slowest time.Duration
			for turn := 1; b.Loop(); turn++ {
				began := time.Now()
				// A little is added, so that no line or weight comes twice.
				move(set, math.Abs(float64(turn%(2*stops)-stops))/stops+float64(turn)/2000)
				p.tallyCache.Clear()
				must(p.Mark(b.Context(), set))
				slowest = max(slowest, time.Since(began))
			}
			b.ReportMetric(float64(slowest.Milliseconds()), "slowest-ms")
		})
	}
}
