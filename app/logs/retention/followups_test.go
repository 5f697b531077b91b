package retention_test

import (
	"testing"
	"testing/synctest"

	"namesake/app/check"
	"namesake/app/check/recent"
	"namesake/app/logs/inquiry"
	"namesake/app/testing/desktest"
	"namesake/matching/record"
	st "namesake/store/storetest"
)

func TestAnOutcomeAndACorrectionGoWithTheirChecks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := desktest.InMemory(t)
		ctx := b.As("olga", "First")
		mistake := b.Check("name=Bo Reed; dob=1970-05-06").InquiryID
		id := b.Correct(mistake, "name=Bo Reed; dob=1970-06-05").InquiryID
		b.Is("removed after 4 months", tidyAfter(b, 4).Inquiries, 0)
		b.Is("listed", len(st.Must(b.Desk.RecentChecks(ctx, recent.Query{}))(t).Checks), 0)
		_, err := b.Desk.Check(ctx, []record.Applicant{desktest.Applicant("name=Bo Reed; dob=1970-06-05", "", "")},
			check.Options{Corrects: id})
		b.Says(err, "more than 7 days old")

		st.Must(b.Desk.RecordOutcome(ctx, id, inquiry.Declined))(t)
		b.Is("removed while the outcome is within the period", tidyAfter(b, 10).Inquiries, 0)
		b.Is("removed after that", tidyAfter(b, 3).Inquiries, 2)
	})
}
