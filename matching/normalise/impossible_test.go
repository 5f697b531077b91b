package normalise

import (
	"slices"
	"testing"

	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

func TestFactsThatCantBeTrueAreReportedAndHideNoHistory(t *testing.T) {
	for line, want := range map[string]Impossible{
		"status=Paid in full; amount_owed=40":                         PaidYetOwing,
		"status=Charged off - paid; amount_owed=40":                   PaidYetOwing,
		"status=Open - paid off; amount_owed=40":                      PaidYetOwing,
		"status=closed; closure_reason=settled; amount_owed=40":       PaidYetOwing,
		"status=closed; closure_reason=ZERO BAL; amount_owed=40":      PaidYetOwing,
		"status=paid; amount_owed=0.00":                               0,
		"status=Closed - not paid; amount_owed=40":                    0,
		"status=Closed - partly paid; amount_owed=40":                 0,
		"closure_reason=unpaid overdraft; amount_owed=40":             0,
		"opened=2020-05-05; closed=2020-05-04":                        ClosedBeforeOpened,
		"opened=3/4/25; closed=3/4/24":                                ClosedBeforeOpened,
		"opened=2025-01-01; closed=45500":                             ClosedBeforeOpened,
		"opened=2020-05-05; closed=2020-05-05":                        0,
		"opened=2020-05-05; closed=2020":                              0,
		"opened=2020-05-05; closed=241018":                            0,
		"opened=2020-05-05; closed=9999-12-31":                        0,
		"opened=2027-01-04":                                           0,
		"opened=2027-01-20":                                           OpenedInFuture,
		"opened=3/4/55":                                               0,
		"opened=3/4/55; dob=1980-02-02":                               OpenedInFuture,
		"closed=2027-02-20":                                           0,
		"closed=2027-06-20":                                           ClosedInFuture,
		"closed=2027-01-02; closure_reason=fraud":                     0,
		"closed=2/20/27; closure_reason=fraud":                        ClosedInFuture,
		"dob=1980-02-02; opened=1979-03-03":                           OpenedBeforeBirth,
		"dob=1980-02-02; opened=1978-03-03; closed=1979-03-03":        OpenedBeforeBirth | ClosedBeforeBirth,
		"dob=1980-02-02; opened=1970-01-01":                           0,
		"dob=2/2/25; opened=1979-03-03":                               0,
		"dob=1980-02-02; opened=1979-03-03; company=Orlavik Mill LLC": 0,
		"dob=2031-02-02; opened=2020-03-03":                           BornInFuture,
	} {
		rec := recordtest.Record(line)
		if got := ImpossibleIn(rec, today); got != want || HasUnreadHistory(rec) {
			t.Errorf("%q: %q, want %q; unread history: %v", line, got.Clauses(), want.Clauses(), HasUnreadHistory(rec))
		}
		problems := Problems(rec, today)
		for _, said := range impossibleWords {
			if slices.Contains(problems, record.Problem{Column: said.column, Cause: said.cause}) != want.Has(said.fact) {
				t.Errorf("%q has the problems %v, want %q", line, problems, want.Clauses())
			}
		}
	}
}

func TestAnOrdinaryAccountIsCheckedWithoutAllocating(t *testing.T) {
	rec := typicalRecord()
	rec.Account = record.Account{Opened: "2018-10-16", Status: "open"}
	identity := testing.AllocsPerRun(20, func() { Of(&rec.Identity) })
	if whole := testing.AllocsPerRun(20, func() { Read(rec, today) }); whole > identity {
		t.Errorf("the record takes %v allocations, and its identity %v", whole, identity)
	}
}

func TestAccountNumbers(t *testing.T) {
	for written, want := range map[string]string{"00-12 ab": "12ab", "1200": "1200", "N/A": "", "0000": "", "XXXX": ""} {
		if got := AccountNumber(written); got != want {
			t.Errorf("%q is read as %q, want %q", written, got, want)
		}
	}
}
