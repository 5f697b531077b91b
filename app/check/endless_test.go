package check_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

const ann = "name=Ann Quill; dob=1980-04-22; tax_id=402-61-7735"

// variedAnn has another phone and address for each number.
func variedAnn(n int) *record.Record {
	return recordtest.Record(fmt.Sprintf("source=B; record_id=%d; %s; phone=937%d; address=%d Fenn Rd, Boise, ID 83702",
		n, ann, 2100000+n, n+1))
}

// endlessApplications are spread, out of order, over so many banks and days.
func endlessApplications(count, banks, days int) []record.Applicant {
	applicants := make([]record.Applicant, count)
	for i := range applicants {
		applicants[i] = record.Applicant{Identity: variedAnn(i).Identity, Bank: fmt.Sprint("BANK", i%banks)}
		applicants[i].AppliedAt = time.Now().AddDate(0, 0, -1-i*7919%days).Format(time.DateOnly)
	}
	return applicants
}

func deskWithAnn(t testing.TB, records int) *app.Desk {
	desk := app.OpenMemory()
	all := make([]record.Record, records)
	for i := range all {
		all[i] = *variedAnn(i)
	}
	if _, err := desk.Put(t.Context(), all); err != nil {
		t.Fatal(err)
	}
	return desk
}

func checkInBatches(t testing.TB, desk *app.Desk, applicants []record.Applicant) (last answer.Answer) {
	for some := range slices.Chunk(applicants, 512) {
		answers, err := desk.Check(t.Context(), some, check.Options{})
		if err != nil {
			t.Fatal(err)
		}
		last = answers[len(answers)-1]
	}
	return last
}

func TestSomeoneCheckedWithoutEndIsStillCountedWhole(t *testing.T) {
	last := checkInBatches(t, deskWithAnn(t, 1), endlessApplications(2600, 4, 1))
	if codes := last.FlagCodes(); !slices.Contains(codes, "velocity") || last.HasGap(answer.VelocityIncomplete) {
		t.Errorf("the last check has the flags %v and the gaps %v", codes, last.Gaps)
	}
}

// stopsAfter is a context that is canceled once it has been asked so many times.
type stopsAfter struct {
	context.Context
	asks chan struct{}
}

func (c stopsAfter) Err() error {
	select {
	case c.asks <- struct{}{}:
		return nil
	default:
		return context.Canceled
	}
}

func TestDrawingLinksCanBeCanceledPartWay(t *testing.T) {
	desk, subject := deskWithAnn(t, 800), dossier.Subject{Record: variedAnn(0).Ref()}
	graph, err := desk.Links(t.Context(), subject, nil)
	if err != nil || len(graph.Nodes[0].Records) != 800 {
		t.Fatalf("got %d nodes, %v", len(graph.Nodes), err)
	}
	_, err = desk.Links(stopsAfter{t.Context(), make(chan struct{}, 100)}, subject, nil)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkEndless times, at two sizes, one person checked again and again, and the links of one with many records.
func BenchmarkEndless(b *testing.B) {
	for _, size := range []int{1000, 10_000} {
		for name, spread := range map[string][2]int{"one day": {1, 1}, "a year": {1, 359}, "a year at 20 banks": {20, 359}} {
			b.Run(fmt.Sprint("checks in ", name, " ", size), func(b *testing.B) {
				for b.Loop() {
					checkInBatches(b, deskWithAnn(b, 1), endlessApplications(size, spread[0], spread[1]))
				}
			})
		}
		b.Run(fmt.Sprint("links ", size), func(b *testing.B) {
			desk := deskWithAnn(b, size)
			for b.Loop() {
				if _, err := desk.Links(b.Context(), dossier.Subject{Record: variedAnn(0).Ref()}, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
