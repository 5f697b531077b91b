package retention_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/audit"
	"namesake/app/logs/retention"
	"namesake/app/people/rings"
	"namesake/app/testing/desktest"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	st "namesake/store/storetest"
)

var ringsForms = []string{
	"name=Bo Reed; dob=1970-05-06; tax_id=412-66-9027", "name=Cy Marsh; dob=1960-01-02; tax_id=412-66-9027",
	"name=Di Okafor; dob=1954-11-23; tax_id=412-66-9027",
}

func change(b *desktest.Bench, id string, change queue.Change) {
	b.Helper()
	c := b.Dossier(dossier.Subject{ID: id}).Case
	change.Case, change.Version = c.ID, c.Version
	st.Must(b.Desk.ChangeCase(b.As("ines", ""), change))(b.T)
}

func tidyAfter(b *desktest.Bench, months int) retention.Removed {
	b.Helper()
	time.Sleep(time.Duration(months) * 31 * 24 * time.Hour)
	options := retention.Options{Years: 1, Today: time.Now().Format(time.DateOnly)}
	return st.Must(b.Desk.Tidy(b.As("opal", ""), options))(b.T).Removed
}

func TestARingIsRemovedWholeOnceAllOfItIsPastKeeping(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := desktest.InMemory(t)
		ctx := b.As("ines", "")
		b.Load("1; name=Lena Prokop; dob=1988-07-07")
		var last string
		for i, form := range ringsForms {
			last = b.CheckAll(check.Options{}, desktest.Applicant(form, fmt.Sprint("Bank", i), ""))[0].InquiryID
		}
		ring := b.Queue(queue.Query{Flag: queue.RingFlag}).Cases[0].ID
		change(b, ring, queue.Change{Action: queue.Close, Outcome: answer.Confirmed})
		tidyAfter(b, 6)
		change(b, last, queue.Change{Action: queue.Note, Note: "The police asked for a copy."})
		flagged := func() answer.Risk {
			again := desktest.Applicant(ringsForms[0], "Elsewhere", "")
			return desktest.Level(&b.CheckAll(check.Options{Practice: true}, again)[0], fraud.ConfirmedFraud)
		}

		removed := tidyAfter(b, 7)
		b.Is("checks and cases removed while one case is in use", []int{removed.Inquiries, removed.Cases}, "[0 0]")
		b.Is("cases that wait", b.Queue(queue.Query{States: []queue.State{queue.Open}}).Total, 0)
		b.Is("the finding", flagged(), answer.High)

		removed = tidyAfter(b, 13)
		b.Is("cases removed", removed.Cases, 3)
		b.Is("cases left", b.Queue(queue.Query{}).Total, 0)
		b.Is("rings left", len(st.Must(b.Desk.Rings(ctx, rings.Query{All: true}))(t)), 0)
		for _, event := range st.Must(b.Desk.AuditTrail(ctx, audit.Query{}))(t).Events {
			if event.Action != audit.Retention && event.Detail != "The list of rings: 0 found" {
				t.Errorf("the audit trail still has %+v", event)
			}
		}
		b.Is("people found", len(st.Must(b.Desk.Search(ctx, "412-66-9027"))(t).People), 0)
		b.Is("the finding", flagged(), answer.None)
	})
}
