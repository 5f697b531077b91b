package insights

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"namesake/app/logs/inquiry"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/store"
)

// slow answers a question row by row, with the standard library's calendar.
type slow struct {
	Question
	location *time.Location
}

func (s *slow) keys(in *inquiry.Summary, d Dimension) []string {
	at := in.At.In(s.location)
	if d == Flag {
		return in.Flags
	}
	return []string{map[Dimension]string{
		Bank: in.Bank, Branch: in.Branch, Officer: in.Officer,
		Verdict: string(in.Verdict), Risk: string(in.Risk), State: in.State,
		Kind: string(in.Kind), Period: at.Format(time.DateOnly), Day: at.Format(time.DateOnly), Month: at.Format("2006-01"),
		Hour: at.Format("2006-01-02 15") + ":00", Week: at.AddDate(0, 0, -(int(at.Weekday())+6)%7).Format(time.DateOnly),
	}[d]}
}

func (s *slow) groups(logged []inquiry.Summary, by []Dimension, filters []Filter) map[string][]float64 {
	from, to := s.From, cmp.Or(s.To, "9999")
	if today := now.In(s.location); s.Days > 0 {
		from, to = today.AddDate(0, 0, 1-s.Days).Format(time.DateOnly), today.Format(time.DateOnly)
	}
	groups := map[string][]float64{}
	for _, in := range logged {
		fails := slices.ContainsFunc(filters, func(f Filter) bool {
			keys := s.keys(&in, f.Dimension)
			if len(keys) == 0 {
				keys = []string{""}
			}
			return f.Not == slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(f.Values, key) })
		})
		asksForPractice := s.Practice || slices.ContainsFunc(slices.Concat(s.Where, s.Of), func(f Filter) bool {
			return f.Dimension == Kind && !f.Not && slices.Contains(f.Values, "practice")
		})
		fails = fails || in.Kind == inquiry.Practice && !asksForPractice
		if day := s.keys(&in, Day)[0]; fails || day < from || day > to {
			continue
		}
		names := []string{""}
		for _, d := range by {
			var longer []string
			for _, name := range names {
				for _, key := range s.keys(&in, d) {
					longer = append(longer, name+"|"+key)
				}
			}
			names = longer
		}
		for _, name := range names {
			took := map[Stage]float64{Search: in.Timings.Search, Rank: in.Timings.Rank, Total: in.Timings.Total}
			groups[name] = append(groups[name], took[s.Stage])
		}
	}
	return groups
}

func (s *slow) answer(logged []inquiry.Summary) map[string][2]float64 {
	answer := map[string][2]float64{}
	if len(s.GroupBy) == 0 && s.Measure == Count {
		answer[""] = [2]float64{}
	}
	for name, times := range s.groups(logged, s.GroupBy, s.Where) {
		count := float64(len(times))
		value := count
		switch {
		case s.Measure == Latency:
			slices.Sort(times)
			value = times[(int(s.Percentile)*len(times)+99)/100-1]
		case len(s.Of) > 0:
			value = float64(len(s.groups(logged, s.GroupBy, slices.Concat(s.Where, s.Of))[name])) / count
		case s.Measure == Rate:
			wholes := s.groups(logged, s.GroupBy[:len(s.GroupBy)-1], s.Where)
			value = count / float64(len(wholes[name[:strings.LastIndex(name, "|")]]))
		}
		answer[name] = [2]float64{count, value}
	}
	return answer
}

func byName(table Table) map[string][2]float64 {
	groups := map[string][2]float64{}
	for _, g := range table.Groups {
		groups[strings.Join(append([]string{""}, g.Keys...), "|")] = [2]float64{float64(g.Count), g.Value}
	}
	return groups
}

var anyQuestion = rapid.Custom(func(t *rapid.T) slow {
	dimension := rapid.SampledFrom(Inquiries.Dimensions())
	s := slow{location: anyLocation.Draw(t, "zone")}
	filter := rapid.Custom(func(t *rapid.T) Filter {
		f := Filter{Dimension: dimension.Draw(t, "on"), Not: rapid.Bool().Draw(t, "not")}
		for _, in := range rapid.SliceOfN(anyInquiry, 1, 3).Draw(t, "like") {
			f.Values = append(f.Values, append(s.keys(&in, f.Dimension), "")[0])
		}
		return f
	})
	s.Zone = ZoneOf(s.location)
	s.Measure = rapid.SampledFrom(Inquiries.Measures()).Draw(t, "measure")
	s.GroupBy = rapid.SliceOfNDistinct(dimension, 0, 2, rapid.ID).Draw(t, "by")
	s.Where = rapid.SliceOfN(filter, 0, 3).Draw(t, "where")
	switch s.Measure {
	case Rate:
		s.Of = rapid.SliceOfN(filter, max(1-len(s.GroupBy), 0), 1).Draw(t, "of")
	case Latency:
		s.Percentile = float64(rapid.IntRange(1, 100).Draw(t, "percentile"))
		s.Stage = rapid.SampledFrom([]Stage{Search, Rank, Total}).Draw(t, "stage")
	}
	s.Practice = rapid.Bool().Draw(t, "practice")
	s.Days = rapid.SampledFrom([]int{0, 0, 1, 7, 90}).Draw(t, "days")
	if s.Days == 0 && rapid.Bool().Draw(t, "dated") {
		s.From, s.To = "2026-03-08", "2026-03-14"
	}
	return s
})

func TestColumnsEqualARecount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		a, trimmed := w.analyst(), time.Time{}
		steps := w.steps(func(a *Analyst) error {
			_, err := a.Ask(context.Background(), Question{})
			return err
		})
		delete(steps, "repeat") // of a trimmed inquiry it would be a new one
		steps["restart"] = func(*rapid.T) { a = w.analyst() }
		steps["trim"] = func(t *rapid.T) {
			through := w.backend.settled.Add(-time.Duration(rapid.IntRange(0, 300).Draw(t, "keep")) * time.Millisecond)
			if through.After(trimmed) {
				trimmed = through
				must(t, w.backend.Trim(context.Background(), store.Inquiries, store.Span{Through: store.CursorAt(through)}))
			}
		}
		var holes []store.Span
		steps["trim around a hit"] = func(t *rapid.T) {
			through := w.backend.settled.Add(-time.Duration(rapid.IntRange(0, 300).Draw(t, "keep")) * time.Millisecond)
			hole := store.Span{After: store.CursorAt(through.Add(-50 * time.Millisecond)), Through: store.CursorAt(through)}
			holes = append(holes, hole)
			must(t, a.log.Trim(context.Background(), store.Inquiries, hole))
			must(t, ForgetTrimmed(context.Background(), a.log))
		}
		steps["ask"] = func(t *rapid.T) {
			kept := slices.DeleteFunc(slices.Clone(w.logged), func(in inquiry.Summary) bool {
				place := store.CursorAt(in.Recorded.Add(time.Microsecond))
				return in.Recorded.Before(trimmed) || slices.ContainsFunc(holes, func(s store.Span) bool { return s.Holds(place) })
			})
			for _, q := range rapid.SliceOfN(anyQuestion, 3, 3).Draw(t, "questions") {
				table, err := a.Ask(context.Background(), q.Question)
				must(t, err)
				if got, want := byName(table), q.answer(kept); !maps.Equal(got, want) {
					t.Fatalf("columns: %v\nrecount: %v", got, want)
				}
				q.Top = rapid.IntRange(1, 5).Draw(t, "top")
				top, err := a.Ask(context.Background(), q.Question)
				must(t, err)
				slices.SortStableFunc(table.Groups, func(a, b Group) int { return cmp.Compare(b.Value, a.Value) })
				want := table.Groups[:min(q.Top, len(table.Groups))]
				if fmt.Sprint(top.Groups) != fmt.Sprint(want) || top.Omitted != len(table.Groups)-len(want) {
					t.Fatalf("the top are %v, want %v", top, want)
				}
			}
		}
		t.Repeat(steps)
		steps["ask"](t)
	})
}

func TestManyValuesGiveTheSameAnswers(t *testing.T) {
	w, dice := newWorld(t), rand.New(rand.NewPCG(1, 1))
	for i := range 6000 {
		in := inquiry.Summary{
			At: now, Bank: fmt.Sprint(i % 3), Officer: fmt.Sprint(i % 2000), Branch: fmt.Sprint(i % 1500),
			Flags: []string{"a", "b"}[:i%3],
		}
		in.Timings.Total = math.Round(math.Exp(20*dice.Float64())) / 1e3
		w.record(in, 1)
		w.settle(1)
	}
	// The second process reads back blocks whose codes take two bytes.
	for range 2 {
		a := w.analyst()
		a.blockRows = 2500
		for _, by := range [][]Dimension{{Officer, Branch}, {Flag}, {Bank}, {}} {
			where := []Filter{{Officer, []string{"7"}, true}}
			q := slow{Question{GroupBy: by, Measure: Latency, Percentile: 90, Stage: Total, Where: where}, time.UTC}
			table, err := a.Ask(t.Context(), q.Question)
			must(t, err)
			if !maps.Equal(byName(table), q.answer(w.logged)) {
				t.Errorf("by %v the columns differ from a recount", by)
			}
		}
	}
}

func TestRecordsAreFollowedAsTheyChange(t *testing.T) {
	w := newWorld(t)
	a := w.analyst()
	a.Now, a.blockRows = time.Now, 2
	put := func(lines ...string) {
		var records []record.Record
		for _, line := range lines {
			records = append(records, *recordtest.Record(line))
		}
		_, err := w.store.Put(t.Context(), records, false)
		must(t, err)
	}
	expect := func(q Question, want string) {
		t.Helper()
		q.Over = Records
		table, err := a.Ask(t.Context(), q)
		must(t, err)
		if got := fmt.Sprint(table.Groups); got != want {
			t.Errorf("%+v gives\n%s, want\n%s", q, got, want)
		}
	}
	put("source=A; record_id=1; name=Ann Lee; status=closed; closure_reason=overdraft; amount_owed=$1,240.50",
		"source=A; record_id=2; name=Bo Ray; phone=206-555-0143; status=open",
		"source=B; record_id=1; name=Cy Fox; closed=2020-01-01; amount_owed=100; expires=2099-01-01")
	expect(Question{GroupBy: []Dimension{Source, Status}}, "[{[A open] 1 1} {[A closed] 1 1} {[B closed] 1 1}]")
	expect(Question{GroupBy: []Dimension{AmountOwed}, Measure: Owed, Top: 2},
		"[{[1000_to_4999] 1 1240.5} {[100_to_499] 1 100}]")

	put("source=A; record_id=1; name=Ann Lee; status=closed; closure_reason=fraud; amount_owed=5")
	must(t, w.store.Delete(t.Context(), []store.Deletion{{Ref: record.Ref{Source: "A", ID: "2"}}}))
	expect(Question{GroupBy: []Dimension{ClosureReason}, Measure: Owed}, "[{[] 1 100} {[fraud] 1 5}]")
	expect(Question{GroupBy: []Dimension{Field}, Measure: Rate, Top: 6},
		"[{[name] 2 1} {[amount_owed] 2 1} {[closed] 1 0.5} {[status] 1 0.5} {[closure_reason] 1 0.5} {[company] 0 0}]")

	a.Now = func() time.Time { return time.Date(2099, 1, 1, 0, 0, 0, 0, time.UTC) }
	expect(Question{GroupBy: []Dimension{Source}}, "[{[A] 1 1}]")
}

func TestAWronglyPutQuestionSaysWhy(t *testing.T) {
	for want, q := range map[string]Question{
		`no "bnak"`:          {GroupBy: []Dimension{"bnak"}},
		"two different":      {GroupBy: []Dimension{Bank, Risk, Day}},
		"values of risk":     {Where: []Filter{{Dimension: Risk, Values: []string{"hihg"}}}},
		"measures of":        {Measure: Owed},
		"a percentile is":    {Measure: Latency, Percentile: math.NaN()},
		"a rate needs":       {Measure: Rate},
		"written like":       {From: "3/14/2026"},
		"after the last":     {From: "2026-03-14", To: "2026-03-13"},
		"only inquiries":     {Over: Records, Days: 7},
		"cannot be negative": {Top: -1},
	} {
		if _, err := q.Complete(); !errors.Is(err, ErrQuestion) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", q, err, want)
		}
	}
}
