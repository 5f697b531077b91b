package identify_test

import (
	"context"
	"fmt"
	"slices"
	"time"

	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/rules"
	"namesake/store"
	"namesake/store/memory"
)

var (
	background = context.Background()
	today      = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
)

// tester is a testing.T or a rapid.T.
type tester interface {
	Helper()
	Fatal(args ...any)
}

func newMatcher(t tester, name string) *identify.Matcher {
	t.Helper()
	set, err := rules.Builtin(name)
	if err != nil {
		t.Fatal(err)
	}
	return identify.New(set, nil)
}

// run checks a form against a store of the given records, whose IDs are their places in the list.
func run(t tester, matcher *identify.Matcher, form string, onFile ...string) *identify.Trace {
	t.Helper()
	return runOn(t, matcher, form, storeOf(t, onFile))
}

func storeOf(t tester, onFile []string) *store.Store {
	t.Helper()
	records := make([]record.Record, len(onFile))
	for i, line := range onFile {
		records[i] = *recordtest.Record(fmt.Sprintf("source=B; record_id=%d; %s", i, line))
	}
	s := memory.Store()
	if _, err := s.Put(background, records, false); err != nil {
		t.Fatal(err)
	}
	return s
}

func runOn(t tester, matcher *identify.Matcher, form string, s *store.Store) *identify.Trace {
	t.Helper()
	search, err := s.Search(background)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = search.Close() }()
	trace, err := matcher.Run(background, search, &record.Applicant{Identity: recordtest.Record(form).Identity}, today)
	if err != nil {
		t.Fatal(err)
	}
	return trace
}

// verdictOn is Different for a record that the answer does not show.
func verdictOn(a *answer.Answer, id int) answer.Verdict {
	for _, candidate := range a.Candidates {
		if slices.ContainsFunc(candidate.Records, func(r answer.Record) bool { return r.ID == fmt.Sprint(id) }) {
			return candidate.Verdict
		}
	}
	return answer.Different
}

// namesakes returns people of one name, each born on another day.
func namesakes(name string, n int) []string {
	lines := make([]string, n)
	for i := range lines {
		born := time.Date(1940, 1, 2+i*13, 0, 0, 0, 0, time.UTC)
		lines[i] = fmt.Sprintf("name=%s; dob=%s", name, born.Format(time.DateOnly))
	}
	return lines
}

// crowd returns unrelated people who share some values.
func crowd(shared string, n int) []string {
	lines := make([]string, n)
	for i := range lines {
		surname := ""
		for x := uint32(i+1) * 2654435761; len(surname) < 8; x = x*1103515245 + 12345 {
			surname += string("bcdfghklmnprstvz"[x>>28]) + string("aeio"[x>>24&3])
		}
		lines[i] = fmt.Sprintf("name=Lee %s; dob=%d-03-%02d; %s", surname, 1940+i%60, 1+i%28, shared)
	}
	return lines
}
