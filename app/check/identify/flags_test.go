package identify_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"namesake/store/memory"
	st "namesake/store/storetest"

	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/risk"
	"namesake/matching/rules"
)

func TestFlags(t *testing.T) {
	const (
		gideon = "name=Gideon Ashcombe; dob=1978-08-08; "
		self   = gideon + "tax_id=434-71-6625; "
		edith  = "name=Edith Farrowdale; dob=1944-01-13; "
		sister = "name=Nora Ashcombe; dob=1981-02-03; "
		ssn    = "tax_id=434-71-6625; "
		other  = "tax_id=569-17-2038; "
		phone  = "phone=702-555-0158; "
		fraud  = "status=closed; closure_reason=fraud; closed="
		unpaid = "status=closed; closure_reason=overdraft; closed=2025-01-15; amount_owed="
	)
	tests := []struct {
		name, form string
		onFile     []string
		// want lists code:level, with ? after an unconfirmed flag.
		want string
		risk answer.Risk
	}{
		{"clean", self, []string{self}, "", answer.None},
		{"deceased", self, []string{self + "alert=deceased"}, "deceased:hold", answer.Hold},
		{"alerts", self, []string{self + "alert=freeze", self + "alert=Fraud Alert"},
			"fraud_alert:hold freeze:hold", answer.Hold},
		{"never issued", gideon + "tax_id=666-71-6625", nil, "invalid_tax_id:hold", answer.Hold},
		{"placeholder", gideon + "tax_id=123-45-6789", []string{edith + "tax_id=123456789"},
			"invalid_tax_id:hold", answer.Hold},
		{"ITIN", gideon + "tax_id=912-78-4406", nil, "", answer.None},

		{"fraud five years ago today", self, []string{self + fraud + "2022-01-01"}, "fraud_closure:high", answer.High},
		{"fraud a day before that", self, []string{self + fraud + "2021-12-31"}, "", answer.None},
		{"fraud with no date", self, []string{self + fraud}, "fraud_closure:high?", answer.Unknown},
		{"a namesake's fraud", "name=Gideon Ashcombe", []string{self + fraud + "2025-05-05"},
			"fraud_closure:high?", answer.Unknown},
		{"a fraud that only a name and an address tie to him", self + home,
			[]string{"name=Gideon Ashcombe; " + home + "; " + fraud + "2025-05-05"}, "fraud_closure:high?", answer.Unknown},
		{"one that is tied through another record", gideon + home,
			[]string{self + home, "name=Gideon Ashcombe; " + ssn + fraud + "2025-05-05"}, "fraud_closure:high", answer.High},
		{"a joint account's", self + home,
			[]string{"name=Nora & Gideon Ashcombe; dob=1981-02-03; " + home + "; " + fraud + "2025-05-05"},
			"fraud_closure:high?", answer.Unknown},
		{"a relative's fraud", self + home, []string{sister + home + "; " + fraud + "2026-05-05"}, "", answer.None},
		{"a little unpaid", self, []string{self + unpaid + "99.99"}, "unpaid_closure:low", answer.Low},
		{"charged off, with no amount", self, []string{self + "status=Charged Off; closed=2025-01-15"},
			"unpaid_closure:low", answer.Low},
		{"written off, as the reason", self,
			[]string{self + "status=closed; closure_reason=NSF - charge-off; amount_owed=N/A; closed=2025-01-15"},
			"unpaid_closure:low", answer.Low},
		{"charged off, and why", self, []string{self + "status=Charged off - NSF; closed=2025-01-15"},
			"unpaid_closure:low", answer.Low},
		{"charged off, and nothing left", self, []string{self + "status=Charged Off; amount_owed=0.00"}, "", answer.None},
		{"charged off, then paid", self, []string{self + "status=Charged off - paid"}, "", answer.None},
		{"an overdraft, with no amount", self, []string{self + unpaid}, "", answer.None},
		{"much unpaid once", self, []string{self + unpaid + "$1,240.00"}, "unpaid_closure:medium", answer.Medium},
		{"$500 unpaid twice", self, []string{self + unpaid + "400", self + unpaid + "100"},
			"unpaid_closure:medium", answer.Medium},
		{"more unpaid twice", self, []string{self + unpaid + "400", self + unpaid + "100.01"},
			"unpaid_closure:high", answer.High},
		{"one account sent twice", self,
			[]string{self + "account_id=7; " + unpaid + "400", self + "account_id=7; " + unpaid + "400"},
			"unpaid_closure:medium", answer.Medium},

		{"a stranger's tax ID", self, []string{edith + "tax_id=434-71-6625"}, "shared_tax_id:high", answer.High},
		{"a relative's tax ID", self, []string{sister + "tax_id=434-71-6625"}, "shared_tax_id:medium", answer.Medium},
		{"a tax ID over the cap", self, crowd("tax_id=434-71-6625", 250), "shared_tax_id:high", answer.High},
		{"two SSNs", self + home, []string{gideon + "tax_id=569-17-2038; " + home}, "multiple_tax_ids:high", answer.High},
		{"typos of one SSN", self,
			[]string{self, gideon + "tax_id=343-71-6625", gideon + "tax_id=434-71-6255"}, "", answer.None},
		{"ITIN then SSN", self, []string{gideon + "tax_id=912-78-4406"}, "", answer.None},
		{"SSN then ITIN", gideon + "tax_id=912-78-4406", []string{self}, "multiple_tax_ids:high", answer.High},
		{"two birth dates", self, []string{"name=Gideon Ashcombe; dob=1974-02-19; tax_id=434-71-6625"},
			"multiple_birth_dates:medium", answer.Medium},
		{"a slip in a birth date", self,
			[]string{"name=Gideon Ashcombe; dob=1979-08-08; tax_id=434-71-6625"}, "near_miss:low", answer.Low},

		{"a dead stranger's tax ID", self, []string{edith + ssn + "alert=deceased"}, "shared_tax_id:hold", answer.Hold},
		{"a dead relative's", self, []string{sister + ssn + "alert=deceased"}, "shared_tax_id:hold", answer.Hold},
		{"his child's", self, []string{"name=Tim Ashcombe; dob=2015-05-05; " + ssn},
			"shared_tax_id:hold multiple_birth_dates:medium?", answer.Hold},
		{"his own, on his child's account", self, []string{self, "name=Tim Ashcombe; dob=2015-05-05; " + ssn},
			"shared_tax_id:low", answer.Low},
		{
			"his own, on a record of his wife's", self, []string{self + home, edith + ssn + home}, "shared_tax_id:low",
			answer.Low,
		},
		{"his own, which a stranger used later", self, []string{
			self + "opened=2010-01-01", edith + ssn + "opened=2024-01-01",
		},
			"shared_tax_id:medium", answer.Medium},
		{"a stranger's, though he has used it before", self,
			[]string{self + "opened=2024-01-01", edith + ssn + "opened=2010-01-01"}, "shared_tax_id:high", answer.High},
		{"a stranger's, at her address", self + home, []string{edith + ssn + home}, "shared_tax_id:high", answer.High},
		{"his wife's tax ID on his only record", self + home,
			[]string{gideon + other + home, edith + other + home}, "multiple_tax_ids:low", answer.Low},
		{"another tax ID on one record", self + home, []string{self + home, gideon + other + home},
			"multiple_tax_ids:medium", answer.Medium},
		{"another tax ID on a record with a debt", self + home,
			[]string{self + home, gideon + other + home + "; " + unpaid + "50"},
			"multiple_tax_ids:high unpaid_closure:low", answer.High},
		{"a stranger's license", self + "document=D4410873", []string{edith + "document=D4410873"},
			"shared_document:high", answer.High},
		{"a number that two states may have issued", self + "document=44108731; " + home,
			[]string{edith + "document=44108731; address=77 Gull Way, Tampa, FL 33602"}, "shared_document:medium",
			answer.Medium},

		{"back with every detail a little off", "name=Gideon Voss; dob=1980-08-09; tax_id=434-17-6635",
			[]string{"name=Gideon Abel Ashcombe; dob=1978-08-08; " + ssn + fraud + "2025-05-05"},
			"altered_identity:high fraud_closure:high? multiple_birth_dates:medium?", answer.High},
		{"the same, with nothing to hide", "name=Gideon Voss; dob=1980-08-09; tax_id=434-17-6635",
			[]string{"name=Gideon Abel Ashcombe; dob=1978-08-08; " + ssn}, "", answer.None},
		{"a cheat's twin", "name=Nora Ashcombe; dob=1978-08-08; tax_id=434-71-6626",
			[]string{self + fraud + "2025-05-05"}, "", answer.None},

		{"a minor", "name=Tim Vale; dob=2009-01-02", nil, "minor:low", answer.Low},
		{"eighteen today", "name=Tim Vale; dob=2009-01-01", nil, "", answer.None},
		{"111 years old", "name=Tim Vale; dob=1915-12-31", nil, "unlikely_age:medium", answer.Medium},
		{"110 years old", "name=Tim Vale; dob=1916-06-30", nil, "", answer.None},
		{
			"a ZIP code of another state", self + "address=8 Marl Ln, Topeka, KS 33602", nil, "zip_outside_state:low",
			answer.Low,
		},
		{"a PO box alone", self + "address=PO Box 9, Topeka, KS 66603", nil, "po_box_only:low", answer.Low},
		{"a PO box beside a home", self + "address=PO Box 9, Topeka, KS 66603; " + home, nil, "", answer.None},
		{"a military box", self + "address=PSC 731 Box 4086, APO AE 09012", nil, "", answer.None},
		{"every contact new", self + phone + "email=ga@mailbay.net; " + home,
			[]string{self + "phone=813-555-0190; address=77 Gull Way, Tampa, FL 33602"},
			"new_contacts:medium address_differs:low", answer.Medium},

		{"a relative written surname first", "name=Zhang Xiao Hong; dob=1978-08-08; " + phone,
			[]string{"name=Zhang Xiao Ming; dob=1950-01-13; " + phone + fraud + "2026-06-30"}, "", answer.None},
		{"a fraudster's phone", self + phone, []string{edith + phone + fraud + "2026-06-30"},
			"fraud_linked_contact:high", answer.High},
		{"the phone and the fraud on two records", self + phone,
			[]string{edith + phone + "tax_id=376-82-1509", edith + "tax_id=376-82-1509; " + fraud + "2026-06-30"},
			"fraud_linked_contact:high", answer.High},
		{"the same, with no tax ID", self + phone, []string{edith + phone, edith + fraud + "2026-06-30"},
			"fraud_linked_contact:high", answer.High},
		{"his address alone", self + home, []string{edith + home + "; " + fraud + "2026-06-30"},
			"fraud_linked_contact:medium", answer.Medium},
		{"the phone of a housemate's", self + phone + home, []string{
			self + home, edith + phone + home + "; " + fraud + "2026-06-30",
		},
			"fraud_linked_contact:medium", answer.Medium},
		{"his phone, on the form of a company named after him", "company=Farrowdale Hauling LLC; " + phone,
			[]string{edith + phone + fraud + "2026-06-30"}, "fraud_linked_contact:high", answer.High},
		{"an old fraudster's phone", self + phone, []string{edith + phone + fraud + "2024-06-30"}, "", answer.None},
		{"a fraudster at a shelter", self + home,
			append(crowd(home, 9), edith+home+"; "+fraud+"2026-06-30"), "", answer.None},
		{"a fraudster beyond the net", self + phone, append(crowd(phone, 150), edith+phone+fraud+"2026-06-30"),
			"fraud_linked_contact:medium crowded_contact:medium", answer.Medium},
		{"four people on a phone", self + phone, crowd(phone, 3), "", answer.None},
		{"five people on a phone", self + phone, crowd(phone, 4), "crowded_contact:medium", answer.Medium},
		{"a family on a phone", self + phone,
			[]string{sister + phone, sister + phone, sister + phone, sister + phone, self + phone}, "", answer.None},
		{"a phone over the cap", self + phone, crowd(phone, 250), "crowded_contact:medium", answer.Medium},
		{"a move", self + home, []string{self + "address=77 Gull Way, Tampa, FL 33602"}, "address_differs:low", answer.Low},
		{"an old address too", self + home,
			[]string{self + "address=77 Gull Way, Tampa, FL 33602", self + home}, "", answer.None},
		{"only the town on file", self + home, []string{self + "address=Topeka, KS 66603"}, "", answer.None},
	}
	matcher := newMatcher(t, rules.Default)
	for _, test := range tests {
		a := withoutMissingDetails(run(t, matcher, test.form, test.onFile...).Answer)
		var got []string
		for _, flag := range a.Flags {
			got = append(got, flag.Code+":"+string(flag.Level)+map[bool]string{false: "?"}[flag.Confirmed])
			prose := flag.Reason.String() + flag.Reason.Withheld().String()
			if strings.Contains(prose, "%!") || strings.Contains(prose, "\ufffd") {
				t.Errorf("%s: the reason reads %q", test.name, prose)
			}
		}
		if strings.Join(got, " ") != test.want || a.Risk != test.risk || a.NextStep == "" {
			t.Errorf("%s: flags %q and risk %s, want %q and %s", test.name, got, a.Risk, test.want, test.risk)
		}
	}
}

// withoutMissingDetails is for tests whose forms give only what they are about.
func withoutMissingDetails(a answer.Answer) answer.Answer {
	a.Flags = slices.DeleteFunc(a.Flags, func(f answer.Flag) bool { return f.Code == risk.MissingDetails })
	risk.Conclude(&a)
	return a
}

func TestANewCustomerIsAskedForWhatTheFormLacks(t *testing.T) {
	matcher := newMatcher(t, rules.Default)
	for form, want := range map[string]string{
		"name=Orrin Vale; dob=1951-06-19":                             "address and tax ID",
		"name=Orrin Vale; tax_id=531-27-6408; " + home:                "birth date",
		"name=Orrin Vale; dob=1951-06-19; document=P4410873; " + home: "",
		"company=Vale Hauling LLC; tax_id=84-3391027; " + home:        "",
	} {
		a, got := run(t, matcher, form).Answer, ""
		if len(a.Flags) > 0 {
			got = a.Flags[0].Reason[0].Args[0].Text
		}
		if got != want {
			t.Errorf("%q lacks %q, want %q", form, got, want)
		}
	}
}

func TestADocumentIsGoodUntilTheEndOfItsLastDay(t *testing.T) {
	matcher, search := newMatcher(t, rules.Default), st.Must(memory.Store().Search(t.Context()))(t)
	for expires, want := range map[string]string{
		"2026-12-31": "expired_document", "12/2026": "expired_document", "1/1/2027": "", "01/2027": "", "3/4/35": "", "": "",
	} {
		form := recordtest.Record("name=Orrin Vale; dob=1951-06-19; document=P4410873; " + home).Identity
		applicant := &record.Applicant{Identity: form, DocumentExpires: expires}
		a := st.Must(matcher.Run(t.Context(), search, applicant, time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)))(t).Answer
		if got := flagsOf(&a); got != want || len(a.Problems) > 0 {
			t.Errorf("%q raises %q with the problems %v, want %q", expires, got, a.Problems, want)
		}
	}
}

func TestAnAnswerExplainsItselfAndMasksTaxIDs(t *testing.T) {
	a := run(t, newMatcher(t, rules.Default),
		"name=Bob Ibarguen; dob=1981-03-14; tax_id=434-71-6625; phone=N/A; phone=702-555-0158",
		"name=Ibargüen, Robert; dob=1981-03-14; tax_id=434716625; phone=(702) 555-0185; "+
			"status=closed; closed=2025-03-10; closure_reason=fraud; amount_owed=1240").Answer
	candidate := a.Candidates[0]
	var rows []string
	for _, row := range candidate.Fields {
		rows = append(rows, row.Applicant+"|"+row.OnFile)
	}
	for got, want := range map[string]string{
		candidate.Reason.String(): "Same tax ID, birth date and last name; " +
			"Bob and Robert are forms of one name; a typo in the phone.",
		a.Flags[0].Reason.String(): "Closed for fraud in March 2025.",
		a.Flags[1].Reason.String(): "$1,240 unpaid on a closed account.",
		candidate.Records[0].TaxID: "***-**-6625",
		strings.Join(rows, " "): "***-**-6625|***-**-6625 1981-03-14|1981-03-14 Bob|Robert Ibarguen|Ibargüen " +
			"702-555-0158|(702) 555-0185",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
