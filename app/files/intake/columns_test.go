package intake

import (
	"encoding/json"
	"testing"

	"namesake/matching/record"
)

func TestEachFieldIsKnownByItsOwnName(t *testing.T) {
	for id, field := range fields {
		expectEqual(t, recognise(field.Name).field, fieldID(id))
	}
}

func TestHeadings(t *testing.T) {
	for heading, want := range map[string]string{
		"Date of Birth": "dob", "D.O.B.": "dob", "Customer DOB": "dob", "E-mail": "email",
		"Home Phone": "phone", "phone_2": "phone",
		"PRIMARY_NAME_LAST": "last_name", "NATIVE_NAME_FULL": "name",
		"SECONDARY_NAME_ORG": "company", "Business Name": "company",
		"Driver's License #": "document", "Address Line 2": "address_2", "ZIP+4": "zip", "Acct No.": "account_id",
		"Spouse Name": Keep, "EMPLOYER_PHONE_NUMBER": Keep, "Mother's Maiden Name": Keep, "Previous DOB": Keep,
		"DRIVERS_LICENSE_STATE": Keep, "ADDR_TYPE": Keep, "Bank": Keep, "42": Keep, "Name (spouse)": Keep,
		"Name (First)": "first_name", "Name (Last, First)": "name", "Phone (mobile)": "phone", "DOB (dd/mm/yyyy)": "dob",
	} {
		if got := fields[(&headings{}).bind(heading).field].Name; got != want {
			t.Errorf("%s is read as %s, want %s", heading, got, want)
		}
	}
}

func TestRowsBecomeIdentities(t *testing.T) {
	type names = []record.Name
	type addresses = []record.Address
	for text, want := range map[string]record.Identity{
		"Name,Surname\nAda,Quill":       {Names: names{{First: "Ada", Last: "Quill"}}},
		"Name,Surname\nAda Quill,Quill": {Names: names{{Full: "Ada Quill"}}},
		"first,last,Maiden Name\nAda,Quill,Fenn": {
			Names: names{{First: "Ada", Last: "Quill"}, {First: "Ada", Last: "Fenn"}},
		},
		"first,last\nADA,NULL":               {Names: names{{First: "ADA", Last: "NULL"}}},
		"first,last\nAda,NULL":               {Names: names{{First: "Ada"}}},
		"first,last,phone\nNan,Na,nan":       {Names: names{{First: "Nan", Last: "Na"}}},
		"first,last,company\nNULL,NULL,Acme": {Companies: []string{"Acme"}},
		"Home Phone,Cell,Work Phone\n1,2,1":  {Phones: []string{"1", "2"}},
		"ssn,zip\n62935473.0,7647.0":         {TaxID: "62935473", Addresses: addresses{{ZIP: "7647"}}},
		"ssn,phone,zip\n5.31276408E+08,2.01556E+09,０７６４７": {
			TaxID: "531276408", Addresses: addresses{{ZIP: "07647"}},
		},
		"SSN,EIN\n,84-1234567":                        {TaxID: "84-1234567"},
		"TAX_ID_NUMBER,TAX_ID_COUNTRY\nDE1234567,DE":  {Documents: []string{"DE1234567"}},
		"Apt,Street Number,Street,City\n4B,9,Fenn,Ry": {Addresses: addresses{{Line: "9 Fenn #4B", City: "Ry"}}},
		"Mailing Address,City\n9 Fenn Rd,Rye":         {Addresses: addresses{{Line: "9 Fenn Rd", City: "Rye"}}},
		"HOME_ADDR_LINE1,MAILING_ADDR_LINE1,HOME_ADDR_CITY,MAILING_ADDR_CITY\n9 Fenn,Box 1,,Rye": {
			Addresses: addresses{{Line: "9 Fenn"}, {Line: "Box 1", City: "Rye"}},
		},
		`{"FEATURES": [{"NAME_LAST": "Quill"}, {"NAME_FULL": "A Q", "NAME_TYPE": "AKA"}, ` +
			`{"ADDR_CITY": "Rye"}, {"ADDR_FULL": "Box 1"}]}`: {
			Names: names{{Last: "Quill"}, {Full: "A Q"}}, Addresses: addresses{{City: "Rye"}, {Line: "Box 1"}},
		},
		`{"name": {"first": "Ada", "last": "Quill"}, "spouse": {"name": "Al"}, "phone": [9145550143, "2"]}`: {
			Names: names{{First: "Ada", Last: "Quill"}}, Phones: []string{"9145550143", "2"},
		},
	} {
		t.Run(text, func(t *testing.T) { expectEqual(t, read(t, text, Options{})[0].Record.Identity, want) })
	}
}

func TestASurnameOfQuotedSpacesIsNoSurname(t *testing.T) {
	rows := read(t, "Name,Surname\nAda Quill,"+`"="" """`, Options{})
	expectEqual(t, rows[0].Record.Names, []record.Name{{Full: "Ada Quill"}})
}

func TestTheBestColumnIsTheID(t *testing.T) {
	for _, text := range []string{
		"customer_id,record_id,name\nC1,R1,Al",
		`{"customer_id": "C1", "record_id": "R1", "name": "Al"}`,
	} {
		got := read(t, text, Options{})[0].Record
		expectEqual(t, []any{got.ID, got.Other}, []any{"R1", []record.Column{{Name: "customer_id", Value: "C1"}}})
	}
}

func TestASecondTaxIDIsReportedAndMasked(t *testing.T) {
	row := read(t, "SSN,ITIN\n531-27-6408,912-70-1234", Options{})[0]
	expectEqual(t, row.Record.Other, []record.Column{{Name: "ITIN", Value: "***-**-1234"}})
	expectEqual(t, len(row.Problems), 1)
}

func TestNoWholeTaxIDIsKept(t *testing.T) {
	got := read(t, `{"name": "Al", "Spouse SSN": 531276408, "note": "was 531-27-6408", "spouse": {"tin": "531276408"},`+
		` "TAX_ID_TYPE": "EIN", "routing": "531276408", "seen": "2020-01-02"}`, Options{})[0].Record.Other
	var values []string
	for _, column := range got {
		values = append(values, column.Value)
	}
	expectEqual(t, values, []string{
		"***-**-6408", "was ***-**-6408", `{"tin": "***-**-6408"}`, "EIN", "531276408", "2020-01-02",
	})
}

func TestARecordsOwnJSONLoadsBack(t *testing.T) {
	full := record.Record{
		Source: "B1", ID: "R1", Alert: "freeze", Expires: "2030-01-01", Other: []record.Column{{Name: "name", Value: "kept"}},
		Identity: record.Identity{
			Names:     []record.Name{{First: "Ada", Middle: "M", Last: "Quill", Suffix: "Jr"}, {Full: "A Q"}, {Last: "Fenn"}},
			Companies: []string{"Acme"}, BirthDate: "01/02/1990", DayFirst: true, TaxID: "531276408",
			Documents: []string{"X1", "X2"},
			Addresses: []record.Address{{Line: "9 Fenn Rd"}, {City: "Rye", State: "NY", ZIP: "10580"}},
			Phones:    []string{"1", "2"}, Emails: []string{"a@example.org"},
		},
		Account: record.Account{
			ID: "A1", Type: "checking", Opened: "2001-01-01", Closed: "2002-02-02",
			Status: "closed", ClosureReason: "fraud", AmountOwed: "5",
		},
	}
	want := []record.Record{
		full,
		{Source: "B1", Identity: record.Identity{Names: []record.Name{{Full: "Al"}}, BirthDate: "01/02/1990"}},
	}
	text, err := json.Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	expectRecords(t, read(t, string(text), Options{}), want)
}

func TestApplicants(t *testing.T) {
	options := Options{Applicants: true, Defaults: []record.Column{{Name: "bank", Value: "B9"}}}
	var got [][2]string
	for _, row := range read(t, "applicant_id,record_id,name,bank\nQ1,R1,Al,B1\n,R2,Bo,\n\n,,Cy,", options) {
		got = append(got, [2]string{row.Applicant().ID, row.Applicant().Bank})
	}
	expectEqual(t, got, [][2]string{{"Q1", "B1"}, {"R2", "B9"}, {"3", "B9"}})

	want := record.Applicant{
		Branch:   "Rye",
		Identity: record.Identity{Names: []record.Name{{Full: "Al"}}, BirthDate: "1/2/90", DayFirst: true},
	}
	object := []byte(`{"name": "Al", "dob": "1/2/90", "day_first": true, "branch": "Rye", "colour": "x"}`)
	parsed, unknown, err := ParseApplicant(object)
	expectEqual(t, []any{parsed, unknown, err}, []any{want, []string{"colour"}, nil})
	typed, err := ApplicantOf([]record.Column{
		{Name: "name", Value: " Al"}, {Name: "dob", Value: "1/2/90"}, {Name: "branch", Value: "Rye"},
	}, DayFirst)
	expectEqual(t, []any{typed, err}, []any{want, nil})
	if _, _, err := ParseApplicant([]byte(`{"bank": "B1"}`)); err == nil {
		t.Error("an applicant with no identity was accepted")
	}
}

func TestACoreSystemsExport(t *testing.T) {
	rows := read(t, `CUST_NO,ACCT_NBR,Acct Title,Soc Sec No,HOME_PH,ACCT_STAT,`+
		`CLOSE_RSN,CHG_OFF_AMT,Date of Death,Fraud Flag
77,1001,Ada Quill,531276408,9145550143,9,7,900,00/00/0000,0.0
77,1002,Ada Quill,531276408,,open,,,2025-05-06,Y
TOTAL,,2 records,,,,,900,,
,,Total for branch 12,,,,,900,,
`, Options{Source: "core", Codes: []Code{{"closure_reason", "07", "fraud"}, {"status", "9", "closed"}}})
	ada := record.Identity{Names: []record.Name{{Full: "Ada Quill"}}, TaxID: "531276408"}
	withPhone := ada
	withPhone.Phones = []string{"9145550143"}
	expectRecords(t, rows, []record.Record{
		{
			Source: "core", ID: "77:1001", Identity: withPhone,
			Account: record.Account{ID: "1001", Status: "closed", ClosureReason: "fraud", AmountOwed: "900"},
		},
		{
			Source: "core", ID: "77:1002", Identity: ada, Account: record.Account{ID: "1002", Status: "open"},
			Alert: "deceased; fraud_alert",
		},
	})
}

func TestOnlyAYesTicksAnAlert(t *testing.T) {
	for cell, want := range map[string]string{
		"Y": "deceased", "1": "deceased", "5/6/2025": "deceased", "Alive": "", "N/A": "", "U": "U",
	} {
		expectEqual(t, read(t, "name,DECD_IND\nAda Quill,"+cell, Options{})[0].Record.Alert, want)
	}
}

func TestADocumentsExpiryIsReadOnlyOfApplicants(t *testing.T) {
	for _, heading := range []string{
		"document_expires", "ID Expiration Date", "ID_EXP_DT", "IDExpiry", "Primary ID Exp Date", "Gov ID Expires On",
		"Identification Expiration", "DL_EXP_DATE", "Driver's License Expiration Date", "DRV_LIC_EXPIR_DT", "Doc Expiry",
		"Passport Valid Until", "ID Good Thru", "Customer ID Expire Date", "ID Expiry (dd/mm/yyyy)", "ID Card Expiry",
	} {
		text := "name," + heading + "\nAda Quill,2029-03-04"
		expectEqual(t, read(t, text, Options{Applicants: true})[0].Applicant().DocumentExpires, "2029-03-04")
		kept := read(t, text, Options{})[0].Record
		expectEqual(t, []any{kept.Expires, kept.Other}, []any{"", []record.Column{{Name: heading, Value: "2029-03-04"}}})
	}
	for _, heading := range []string{"Expires", "Exp Date", "Card Expiry", "Spouse ID Expiry", "ID Issue Date"} {
		expectEqual(t, (&headings{applicants: true}).bind(heading).field, kept)
	}
}

func TestADocumentsExpiryTakesTheFilesOrderOfDates(t *testing.T) {
	rows := read(t, "name,Passport Expiry,DL Expiry\nAda Quill,1/1/2031,03/04/2029\nBo Reed,25/04/2029,",
		Options{Applicants: true})
	first := rows[0].Applicant()
	expectEqual(t, []any{first.DocumentExpires, first.DayFirst, len(rows[0].Problems)}, []any{"03/04/2029", true, 0})
}
