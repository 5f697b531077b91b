package normalise

import (
	"testing"

	"namesake/matching/record"
)

func TestHistory(t *testing.T) {
	closed := Date{Year: 2024, Month: 1, Day: 15}
	for written, want := range map[record.Account]Account{
		{Status: "Closed", Closed: "1/15/2024", ClosureReason: "Overdraft", AmountOwed: "$1,240.00"}: {
			Closed: closed, IsClosed: true, Reason: Overdraft, OwedCents: 124000,
		},
		{Closed: "2024-01-15", ClosureReason: "Returned Checks"}: {
			Closed: closed, IsClosed: true, Reason: ReturnedChecks,
		},
		{ClosureReason: "FRAUD (check kiting)"}:                        {IsClosed: true, Reason: Fraud},
		{Status: "closed", ClosureReason: "customer-request"}:          {IsClosed: true, Reason: CustomerRequest},
		{Status: "closed", ClosureReason: "fraud victim"}:              {IsClosed: true},
		{Status: "Closed - Fraud"}:                                     {IsClosed: true, Reason: Fraud},
		{Status: "closed due to overdraft"}:                            {IsClosed: true, Reason: Overdraft},
		{Status: "Fraud"}:                                              {IsClosed: true, Reason: Fraud},
		{Status: "Deceased"}:                                           {Deceased: true},
		{ClosureReason: "NSF / check kiting"}:                          {IsClosed: true, Reason: Fraud},
		{ClosureReason: "Non-fraud, customer request"}:                 {IsClosed: true, Reason: CustomerRequest},
		{Status: "CO", AmountOwed: "800.00 CR"}:                        {IsClosed: true},
		{Status: "Active", Opened: "2024-01-15", Closed: "9999-12-31"}: {Opened: closed},
	} {
		if got := History(&record.Record{Account: written}); got != want {
			t.Errorf("%+v is read as %+v, want %+v", written, got, want)
		}
	}
}

func TestAlerts(t *testing.T) {
	for written, want := range map[string]Alert{
		"fraud_alert": FraudAlert, "Fraud Alert": FraudAlert, "Security freeze": Freeze, "DECEASED": Deceased, "none": "",
	} {
		if got := History(&record.Record{Alert: written}); got.Alert() != want {
			t.Errorf("%q is read as %q, want %q", written, got.Alert(), want)
		}
	}
}

func TestAmounts(t *testing.T) {
	for written, want := range map[string]int64{
		"900": 90000, "85.1": 8510, "$1,240.00": 124000, "1,240": 124000, "1.240,50": 124050, "85,10": 8510,
		"(85.10)": 8510, "-$85.10": 8510, "USD 1 240": 124000, ".50": 50, "85.0999999": 8510,
	} {
		if got, ok := cents(written); got != want || !ok {
			t.Errorf("%q is %d cents (%v), want %d", written, got, ok, want)
		}
	}
	for _, written := range []string{"lots", "1.2.3", "12.000", "1.240.000", "12,34,5", "1e9", "99999999999999999999"} {
		if got, ok := cents(written); ok {
			t.Errorf("%q is %d cents, want no amount", written, got)
		}
	}
}

func TestEveryAlertOfACellCounts(t *testing.T) {
	if got := History(&record.Record{Alert: "Credit freeze; ID theft"}); got != (Account{FraudAlert: true, Frozen: true}) {
		t.Errorf("read as %+v", got)
	}
}

func TestHistoryThatCouldHideAFlagIsNotPassedOver(t *testing.T) {
	for written, want := range map[record.Account]bool{
		{Status: "Frozen"}: true, {Status: "Open - fraud watch"}: true, {Status: "Z9"}: true,
		{Status: "Open", ClosureReason: "Fraud"}: true,
		{ClosureReason: "F"}:                     true, {ClosureReason: "fraud victim"}: true, {AmountOwed: "lots"}: true,
		{Status: "Dormant"}: false, {Status: "Closed 3/4/2020"}: false,
		{Status: "n/a", ClosureReason: "No", Closed: "soon"}: false,
	} {
		if got := HasUnreadHistory(&record.Record{Account: written}); got != want {
			t.Errorf("%+v has unread history: %v", written, got)
		}
	}
}

func TestCoreSystemsCodes(t *testing.T) {
	closed := func(reason ClosureReason) Account { return Account{IsClosed: true, Reason: reason} }
	chargedOff := Account{IsClosed: true, OwesUnstated: true}
	for written, want := range map[record.Account]Account{
		{Status: "C", ClosureReason: "CUST REQ"}:             closed(CustomerRequest),
		{Status: "CLS", ClosureReason: "PER MBR RQST"}:       closed(CustomerRequest),
		{Status: "02 - ACCT CLSD", ClosureReason: "RTN CKS"}: closed(ReturnedChecks),
		{ClosureReason: "EXCESSIVE NSF ACTIVITY"}:            closed(ReturnedChecks),
		{ClosureReason: "CUST NEG BAL 60 DAYS"}:              closed(Overdraft),
		{ClosureReason: "ACCT ABUSE"}:                        closed(Overdraft),
		{ClosureReason: "07 SUSP FRD"}:                       closed(Fraud),
		{ClosureReason: "CK KITE"}:                           closed(Fraud),
		{Status: "ACCOUNT CLOSED DUE TO FRAUD"}:              closed(Fraud),
		{Status: "CLSD", ClosureReason: "ZERO BAL"}:          closed(""),
		{Status: "CLSD", ClosureReason: "INACTIVITY"}:        closed(""),
		{Status: "CLSD", ClosureReason: "CUST DCSD"}:         {IsClosed: true, Reason: CustomerRequest, Deceased: true},
		{Status: "CO"}:                  chargedOff,
		{Status: "W/O"}:                 chargedOff,
		{Status: "CHRG OFF"}:            chargedOff,
		{Status: "CHGOFF"}:              chargedOff,
		{Status: "charged off; ACT"}:    chargedOff,
		{Status: "ACT"}:                 {},
		{Status: "IACT"}:                {},
		{Status: "DORM"}:                {},
		{Closed: "N", AmountOwed: "9"}:  {OwedCents: 900},
		{Closed: "12/31/2099"}:          {},
		{Closed: "Y", AmountOwed: "9"}:  {IsClosed: true, OwedCents: 900},
		{Closed: "45500", Status: "A"}:  {},
		{Closed: "45500", Status: "  "}: closed(""),
	} {
		rec := &record.Record{Account: written}
		if got := History(rec); got != want || HasUnreadHistory(rec) {
			t.Errorf("%+v is read as %+v (in part: %v), want %+v", written, got, HasUnreadHistory(rec), want)
		}
	}
}

func TestCodesThatCouldMeanAnythingAreNotGuessed(t *testing.T) {
	for _, written := range []record.Account{
		{Status: "D"}, {Status: "7"}, {Status: "closed; Z9"}, {ClosureReason: "BANK REQ"},
		{ClosureReason: "DEBIT CARD FRAUD"},
		{ClosureReason: "FRD VICTIM"}, {ClosureReason: "XFER - FRAUD ON ACCT"},
	} {
		rec := &record.Record{Account: written}
		if got := History(rec); got.Reason != "" || !HasUnreadHistory(rec) {
			t.Errorf("%+v is read as %+v (in part: %v)", written, got, HasUnreadHistory(rec))
		}
	}
}

func TestTheWordsOfAccountHistoryAreUnknownInNamesAndAddresses(t *testing.T) {
	for _, word := range []string{"kite", "dorm", "purged"} {
		if loadLexicon()[word] != nil || loadHistoryLexicon()[word] == nil {
			t.Errorf("%q should be known to account history alone", word)
		}
	}
}
