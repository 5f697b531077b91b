package app_test

import (
	"testing"
	"testing/synctest"
	"time"

	"namesake/app/check"
	"namesake/app/logs/retention"
	"namesake/app/rights/protection"
	"namesake/app/testing/desktest"
	"namesake/matching/answer"
	"namesake/matching/risk"
)

const protectedForm = "name=Tobias Wrenfield; dob=1964-06-09; tax_id=531-27-6408; address=41 Quarry Rd, Boise, ID 83702"

func sleepDays(days int) { time.Sleep(time.Duration(days) * 24 * time.Hour) }

func TestAFreezeComesBackAndAnAlertExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := desktest.InMemory(t)
		b.Load("1; " + protectedForm)
		ref := desktest.Ref("1")
		b.Protect(protection.Request{Action: protection.Place, Kind: protection.InitialAlert, Record: ref})
		freeze := b.Protect(protection.Request{Action: protection.Place, Kind: protection.Freeze, Record: ref})
		until := time.Now().AddDate(0, 0, 2).Format(time.DateOnly)
		b.Protect(protection.Request{Action: protection.Lift, ID: freeze.ID, Until: until})
		sleepDays(2)
		b.Is("on the last day", b.Check(protectedForm).FlagCodes(), "[fraud_alert]")
		sleepDays(1)
		b.Is("the day after", b.Check(protectedForm).FlagCodes(), "[freeze]")

		sleepDays(3 * 366)
		_, err := b.Desk.Tidy(b.As("root", ""), retention.Options{Years: 1, Today: time.Now().Format(time.DateOnly)})
		b.OK(err)
		left, err := b.Desk.Protections(b.As("ana", ""), protection.Query{})
		b.OK(err)
		b.Is("kept after retention", len(left), 1)
		b.Is("years later", b.Check(protectedForm).FlagCodes(), "[freeze]")
		b.Protect(protection.Request{Action: protection.End, ID: freeze.ID})
		b.Is("with neither", b.Check(protectedForm).FlagCodes(), "[]")
	})
}

func TestAnOldCheckLosesWhatHasGrownObsolete(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := desktest.InMemory(t)
		closed := time.Now().AddDate(-4, 0, 0).Format(time.DateOnly)
		b.Load("1; " + protectedForm + "; closure_reason=fraud; closed=" + closed)
		keyed, form := check.Options{Keys: []string{"one"}}, desktest.Applicant(protectedForm, "", "")
		first := b.CheckAll(keyed, form)[0]
		b.Is("at the time", desktest.Level(&first, risk.FraudClosure), answer.High)

		sleepDays(3*366 + 1)
		in, err := b.Desk.Inquiry(b.As("olga", "First"), first.InquiryID)
		b.OK(err)
		b.Is("reopened", []any{in.Flags, in.Risk, in.Answer.Candidates[0].Records[0].Account.ClosureReason}, "[[] none ]")
		b.Is("repeated under its key", b.CheckAll(keyed, form)[0].FlagCodes(), "[]")
	})
}
