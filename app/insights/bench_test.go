package insights_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/files/export"
	"namesake/app/insights"
	"namesake/app/logs/inquiry"
	"namesake/app/people/links"
	"namesake/app/train/demo"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/local"
)

var (
	folder = flag.String("folder", filepath.Join(os.TempDir(), "namesake-insights"),
		"the `folder` that keeps the benchmarks' store and its export")
	inquiries = flag.Int("inquiries", 2_000_000, "how many inquiries to put in a new store")
	duckDB    = flag.String("duckdb", "duckdb", "DuckDB's command-line `program`")
)

var utc = insights.ZoneOf(time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// bigStore has a year of inquiries from 40 banks, 400 branches and 2,000 officers, with real answers.
func bigStore(b *testing.B) *store.Store {
	options := store.Options{KeyFile: filepath.Join(*folder, "secret"), Create: true}
	s := must(store.Open(b.Context(), must(local.Open(filepath.Join(*folder, "store"), true)), options))
	b.Cleanup(func() { must(0, s.Close()) })
	parquet := filepath.Join(*folder, "inquiries")
	if _, err := os.Stat(parquet); errors.Is(err, os.ErrNotExist) {
		fill(b, s)
		request := export.Request{What: export.Inquiries, Format: export.Parquet, ByMonth: true}
		must(0, export.Save(parquet, request, func(out io.Writer) error {
			_, err := export.Write(b.Context(), export.Source{Finder: &links.Finder{Store: s}}, request, out)
			return err
		}))
	}
	return s
}

func fill(b *testing.B, s *store.Store) {
	const perCommit, year = 10_000, 365 * 24 * time.Hour
	desk, population := app.OpenMemory(), demo.Population{Records: 20_000, Applicants: 5000, Seed: 2, Today: time.Now()}
	for batch := range population.Batches() {
		must(desk.Put(b.Context(), batch))
	}
	var applicants []record.Applicant
	for _, c := range population.KnownApplicants() {
		applicants = append(applicants, c.Applicant)
	}
	var samples []*inquiry.Inquiry
	for _, a := range must(desk.Check(b.Context(), applicants, check.Options{Practice: true})) {
		samples = append(samples, must(desk.Inquiry(b.Context(), a.InquiryID)))
	}
	dice, start := rand.New(rand.NewPCG(1, 1)), time.Now().Add(-year)
	took := func(usual float64) float64 { return math.Round(1e3*usual*math.Exp(0.7*dice.NormFloat64())) / 1e3 }
	var write store.Write
	for i := range *inquiries {
		in, officer := *samples[dice.IntN(len(samples))], int(2000*dice.Float64()*dice.Float64())
		in.At = start.Add(year / time.Duration(*inquiries) * time.Duration(i))
		if dice.IntN(100) == 0 {
			in.At = in.At.Add(-time.Duration(dice.Int64N(int64(year / 50))))
		}
		in.Officer = fmt.Sprint("officer ", officer)
		in.Branch = fmt.Sprint("branch ", officer/5)
		in.Bank = fmt.Sprint("bank ", officer/50)
		t := &in.Answer.Timings
		t.Search, t.Rank = took(0.2), took(0.1)
		t.Total = math.Round(1e3*(t.Search+t.Rank+took(0.03))) / 1e3
		write.Entries = append(write.Entries, in.Entry(store.NewID()))
		if len(write.Entries) == perCommit || i == *inquiries-1 {
			must(s.Commit(b.Context(), write))
			write = store.Write{}
		}
	}
}

type by = []insights.Dimension

var (
	serious = []insights.Filter{{Dimension: insights.Risk, Values: []string{"high", "hold"}}}
	matched = []insights.Filter{{Dimension: insights.Verdict, Values: []string{"match"}}}
)

// Each query selects a group's keys, joined, and its value.
var questions = []struct {
	name     string
	question insights.Question
	sql      string
}{
	{"count by verdict", insights.Question{GroupBy: by{insights.Verdict}},
		"select [verdict] k, v from (select verdict, count(*) v from i group by all)"},
	{"count by bank and risk", insights.Question{GroupBy: by{insights.Bank, insights.Risk}},
		"select [bank, risk] k, v from (select bank, risk, count(*) v from i group by all)"},
	{"count by day and verdict", insights.Question{GroupBy: by{insights.Day, insights.Verdict}},
		"select [d::varchar, verdict] k, v from " +
			"(select make_timestamp(epoch_us(applied_at))::date d, verdict, count(*) v from i group by all)"},
	{"count by state and flag", insights.Question{GroupBy: by{insights.State, insights.Flag}},
		"select [coalesce(state, ''), flag] k, v from " +
			"(select state, flag, count(*) v from (select state, unnest(flags) flag from i) group by all)"},
	{"count by branch and officer", insights.Question{GroupBy: by{insights.Branch, insights.Officer}},
		"select [branch, officer] k, v from (select branch, officer, count(*) v from i group by all)"},
	{"top officers by matches", insights.Question{GroupBy: by{insights.Officer}, Where: matched, Top: 10},
		"select [officer] k, v from " +
			"(select officer, count(*) v from i where verdict = 'match' group by all order by v desc, officer limit 10)"},
	{"top days of officers", insights.Question{GroupBy: by{insights.Officer, insights.Day}, Top: 10},
		"select [officer, d::varchar] k, v from " +
			"(select officer, make_timestamp(epoch_us(applied_at))::date d, count(*) v from i " +
			"group by all order by v desc, officer, d limit 10)"},
	{"rate by branch", insights.Question{GroupBy: by{insights.Branch}, Measure: insights.Rate, Of: serious},
		"select [branch] k, v from " +
			"(select branch, count(*) filter (risk in ('high', 'hold')) / count(*) v from i group by all)"},
	{"p99 by bank", insights.Question{GroupBy: by{insights.Bank}, Measure: insights.Latency, Percentile: 99},
		"select [bank] k, v from (select bank, quantile_disc(total_ms, 0.99) v from i group by all)"},
	{"median by officer", insights.Question{GroupBy: by{insights.Officer}, Measure: insights.Latency},
		"select [officer] k, v from (select officer, quantile_disc(total_ms, 0.5) v from i group by all)"},
}

func median(times []float64) float64 {
	slices.Sort(times)
	return times[len(times)/2]
}

func heapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// BenchmarkQuestions sets each question beside DuckDB on the exported Parquet, and fails if any number differs.
func BenchmarkQuestions(b *testing.B) {
	s := bigStore(b)
	before, analyst := heapBytes(), insights.New(s, s)
	must(analyst.Ask(b.Context(), insights.Question{}))
	megabytes := (heapBytes() - before) / 1e6
	for _, q := range questions {
		b.Run(q.name, func(b *testing.B) {
			var table insights.Table
			var times []float64
			for q.question.Zone = utc; b.Loop(); {
				start := time.Now()
				table = must(analyst.Ask(b.Context(), q.question))
				times = append(times, time.Since(start).Seconds()*1e3)
			}
			ours := map[string]float64{}
			for _, group := range table.Groups {
				ours[strings.Join(group.Keys, "|")] = group.Value
			}
			theirs, theirTime := askDuckDB(b, q.sql)
			if !maps.Equal(ours, theirs) {
				b.Errorf("the numbers differ: %.400v and %.400v", fmt.Sprint(ours), fmt.Sprint(theirs))
			}
			b.ReportMetric(median(times), "median-ms")
			b.ReportMetric(theirTime, "duckdb-ms")
			b.ReportMetric(megabytes, "MB")
		})
	}
}

// askDuckDB returns an answer, and the median milliseconds of a warm process that has cached the files' metadata.
func askDuckDB(b *testing.B, sql string) (map[string]float64, float64) {
	const runs = 7
	command := exec.CommandContext(b.Context(), *duckDB, "-jsonlines")
	command.Dir = *folder
	command.Stdin = strings.NewReader("set parquet_metadata_cache = true; " +
		"create view i as from 'inquiries/*/*.parquet';\n" +
		sql + ";\n.mode trash\n.timer on\n" + strings.Repeat(sql+";\n", runs))
	groups, times := map[string]float64{}, []float64{}
	for line := range strings.Lines(string(must(command.Output()))) {
		if timed := regexp.MustCompile(`real (\S+)`).FindStringSubmatch(line); timed != nil {
			times = append(times, 1e3*must(strconv.ParseFloat(timed[1], 64)))
			continue
		}
		var group struct {
			K []string
			V float64
		}
		must(0, json.Unmarshal([]byte(line), &group))
		groups[strings.Join(group.K, "|")] = group.V
	}
	return groups, median(times)
}

// BenchmarkScanningTheLog counts by bank and risk with no summary.
func BenchmarkScanningTheLog(b *testing.B) {
	s := bigStore(b)
	for b.Loop() {
		counts := map[[2]string]int{}
		for entry, err := range s.Entries(b.Context(), store.Inquiries, store.Cursor{}) {
			summary := must(inquiry.SummaryOf(new(must(entry, err))))
			counts[[2]string{summary.Bank, string(summary.Risk)}]++
		}
	}
}

// BenchmarkOverview reads the rollups as a new process would.
func BenchmarkOverview(b *testing.B) {
	s := bigStore(b)
	must(insights.New(s, s).Overview(b.Context(), insights.Window{Days: 1, Zone: utc}))
	for _, days := range []int{1, 7, 30, 90, 365} {
		b.Run(fmt.Sprint(days, " days"), func(b *testing.B) {
			for b.Loop() {
				must(insights.New(s, s).Overview(b.Context(), insights.Window{Days: days, Zone: utc}))
			}
		})
	}
}
