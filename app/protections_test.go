package app_test

import (
	"regexp"
	"testing"
	"testing/synctest"
	"time"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/retention"
	"namesake/app/people/alerts"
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

func TestAnAlertIsListedOnlyWhileItsClosureMayBeReported(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := desktest.InMemory(t)
		b.Load("1; " + protectedForm)
		closed := time.Now().AddDate(0, -6, 0).Format(time.DateOnly)
		b.Report("X/7; " + protectedForm + "; closure_reason=fraud; closed=" + closed)
		b.Is("at the time", len(b.Alerts(alerts.Query{})), 1)
		sleepDays(6 * 366)
		b.Is("within seven years of the closure", len(b.Alerts(alerts.Query{})), 1)
		sleepDays(200)
		b.Is("past them", len(b.Alerts(alerts.Query{Withdrawn: true})), 0)
	})
}

func TestNoRuleSetShowsAFraudOfOverSevenYearsAgo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const phone, closedPhone = "; phone=305-555-0177", "; phone=208-555-0143"
		const other = "name=Petra Voss; dob=1970-04-04; tax_id=611-38-2270; address=7 Birch Ln, Reno, NV 89501"
		b := desktest.InMemory(t)
		b.Load("1; " + protectedForm + closedPhone + "; closure_reason=fraud; closed=" + time.Now().Format(time.DateOnly))
		c := b.Dossier(dossier.Subject{ID: b.Check(protectedForm + phone).InquiryID}).Case
		_, err := b.Desk.ChangeCase(b.As("ines", ""), queue.Change{
			Case: c.ID, Version: c.Version, Action: queue.Close, Outcome: answer.Confirmed, Note: "A fraud.",
		})
		b.OK(err)
		text, err := b.Desk.RuleSet(b.As("root", ""), check.Options{})
		b.OK(err)
		years := regexp.MustCompile(`(history_years|linked_fraud_years) *= *\d+`)
		long := check.Options{Rules: years.ReplaceAllString(text, "$1 = 50"), Practice: true}
		want := map[string]string{
			protectedForm: "[fraud_closure]", other + phone: "[confirmed_fraud]",
			other + closedPhone: "[fraud_linked_contact]",
		}

		sleepDays(6 * 366)
		earlier := map[string]string{}
		for form, flags := range want {
			a := b.CheckAll(long, desktest.Applicant(form, "", ""))[0]
			b.Is("six years on", a.FlagCodes(), flags)
			earlier[form] = a.InquiryID
		}
		sleepDays(366)
		for form, id := range earlier {
			b.Is("seven years on", b.CheckAll(long, desktest.Applicant(form, "", ""))[0].FlagCodes(), "[]")
			in, err := b.Desk.Inquiry(b.As("olga", "First"), id)
			b.OK(err)
			b.Is("last year's check", in.Answer.FlagCodes(), "[]")
		}
	})
}
