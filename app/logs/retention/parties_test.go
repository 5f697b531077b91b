package retention_test

import (
	"testing"
	"testing/synctest"

	"namesake/app/check"
	"namesake/app/testing/desktest"
	"namesake/matching/record"
	st "namesake/store/storetest"
)

func TestAnOpenReferralKeepsEveryParty(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := desktest.InMemory(t)
		ctx := b.As("olga", "First")
		b.Load("1; name=Lena Prokop; dob=1988-07-07")
		parties := []record.Applicant{
			desktest.Applicant("name=Bo Reed; dob=1970-05-06", "", ""), desktest.Applicant("name=Cy Marsh", "", ""),
		}
		referred := st.Must(b.Desk.CheckApplication(ctx, parties, check.Options{}))(t)
		st.Must(b.Desk.Refer(ctx, referred.InquiryID, ""))(t)
		st.Must(b.Desk.CheckApplication(b.As("otto", "Second"), parties, check.Options{}))(t)

		b.Is("checks removed", tidyAfter(b, 13).Inquiries, 2)
		for _, party := range st.Must(b.Desk.Inquiry(ctx, referred.InquiryID))(t).Answer.Parties {
			b.Is("a party of the referral", party.Error, "")
		}
	})
}
