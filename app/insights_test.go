package app_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/insights/report"
	"namesake/app/logs/inquiry"
	"namesake/app/testing/desktest"
	"namesake/app/train/demo"
	"namesake/matching/answer"
	"namesake/matching/record"
	st "namesake/store/storetest"
)

func TestInsightsTellAMemberNothingOfOthers(t *testing.T) {
	desktest.MemberInsights(desktest.InMemory(t))
}

var reportFrauds = flag.Int("report-frauds", 0, "time a manager's report on a store with this `number` of frauds")

// TestTimeOfAReport has three applications for each fraud, each with an outcome, and a fifth of the cases unclosed.
func TestTimeOfAReport(t *testing.T) {
	if *reportFrauds == 0 {
		t.Skip("give -report-frauds")
	}
	folder := t.TempDir()
	options := app.StoreOptions{Location: filepath.Join(folder, "s"), KeyFile: filepath.Join(folder, "key"), Create: true}
	b := &desktest.Bench{T: t, Desk: st.Must(app.Open(t.Context(), options))(t)}
	ctx := b.As("ines", "")
	var applicants []record.Applicant
	for batch := range (demo.Population{Records: 5 * *reportFrauds, Seed: 1, Today: time.Now()}).Batches() {
		for i := range batch {
			r := &batch[i]
			if i%5 == 0 {
				closed := time.Now().AddDate(-1, -1, 0).Format(time.DateOnly)
				r.Account = record.Account{ID: r.ID, Closed: closed, ClosureReason: "fraud", AmountOwed: "250"}
			}
			if i%5 == 0 || i%5 > 2 {
				at := time.Now().AddDate(0, 0, -len(applicants)%365).Format(time.RFC3339)
				applicants = append(applicants, record.Applicant{Identity: r.Identity, Bank: fmt.Sprint(i % 7), AppliedAt: at})
			}
		}
		st.Must(b.Desk.Put(ctx, batch))(t)
	}
	var work errgroup.Group
	work.SetLimit(200)
	for _, a := range st.Must(b.Desk.Check(ctx, applicants, check.Options{}))(t) {
		if a.Error == "" {
			work.Go(func() error {
				_, err := b.Desk.RecordOutcome(ctx, a.InquiryID, inquiry.Declined)
				return err
			})
		}
	}
	for query := (queue.Query{Order: queue.OldestFirst, Limit: 5000}); ; query.Offset += query.Limit {
		cases := st.Must(b.Desk.Queue(ctx, query))(t).Cases
		for i, c := range cases {
			if change := (queue.Change{Case: c.ID, Version: c.Version, Action: queue.Close}); i%5 != 0 && !c.IsRing {
				change.Outcome = answer.AskForID
				work.Go(func() error {
					_, err := b.Desk.ChangeCase(ctx, change)
					return err
				})
			}
		}
		if len(cases) < query.Limit {
			break
		}
	}
	b.OK(work.Wait())
	b.OK(b.Desk.Close())

	options.Create = false
	desk := st.Must(app.Open(t.Context(), options))(t)
	for _, which := range []string{"first", "second", "third"} {
		began := time.Now()
		made := st.Must(desk.Report(ctx, report.Request{Days: 365}))(t)
		b.Is("failures", made.Failures, "map[]")
		t.Logf("the %s report took %v: %d cases waiting, %d closed, %d applications", which,
			time.Since(began).Round(time.Millisecond), made.Backlog.Cases, made.Closed.Cases, made.Declines.Applications)
	}
	b.OK(desk.Close())
}
