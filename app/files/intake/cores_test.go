package intake

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

func TestHeadingsAreReadByTheirWords(t *testing.T) {
	for want, headings := range map[string]string{
		"name":           "NAME_LINE_1 CUST-FULL-NM CustNm ComName ACCT_TTL_1 NM_LN_01 CFNA1 PRIM_MBR_NAME",
		"first_name":     "FRST_NM CUST_FNAME FirstNm CUS-NAME-FIRST CFFNA",
		"middle_name":    "MID_INIT CUST_MI MDL_NM",
		"last_name":      "LST_NM CUSTLNAME INDV_LAST_NM CFLNA",
		"company":        "BUS_NM ORGNAME BUSINESS_LEGAL_NAME DBA_NAME",
		"dob":            "BRTH_DT DATEBIRTH CUST_BIRTH_DTE DT_OF_BTH CFBIRD",
		"tax_id":         "TAX_ID_NBR CUST_SSN_TIN TAXID FED_TAX_ID SOC-SEC-NBR CFSSNO",
		"address":        "ADDR_LN_1 StreetAddr1 MAIL_ADDR_1 ST_ADDR CFNA2",
		"address_2":      "ADDR_LN_2 StreetAddr2 CITY_ST_ZIP",
		"state":          "ST_CD ADDR_ST STATECD CFSTAT",
		"zip":            "ZIP_CD PSTL_CD CUST_ZIP5",
		"phone":          "HM_PH_NBR PHONE_HOME CUST_CELL_PH_2 BUS_TEL",
		"document":       "DL_NUM DRVR_LIC_NBR",
		"record_id":      "CIF_NO CUSTNBR MBR_NUM CFCIF#",
		"account_id":     "ACCTNBR DDA_ACCT_NO",
		"account_type":   "PROD_DESC MJACCTTYPCD ACTYPE",
		"opened":         "OPN_DT DT_OPENED ACCT_OPEN_DTE CONTRACTDATE DATOP7",
		"closed":         "CLS_DT DT_CLSD ACCT-CLOSE-DATE CHG_OFF_DT DTCLS7",
		"status":         "CURRACCTSTATCD ACCT_STS_DESC CHG_OFF_IND IS_CLOSED",
		"closure_reason": "CLS_RSN_CD CloseReasonDesc RSN_CLSD CHGOFF_RSN FRD_CLS_IND",
		"amount_owed":    "CHG_OFF_AMT CO_AMT WRITE_OFF_BAL LOSS_AMT",
		"alert":          "DOD DT_OF_DTH DATEDEATH DeceasedDt CUST_DCSD_IND DEATH_YEAR IS_DECEASED FRD_ALRT_FLG",
		"branch":         "BRANCH_NAME",
		Keep: "BR_NM OFFICER_NAME OFFICE_NAME EMPL_NAME SPOUSE_NM BENE_NAME JOINT_NAME CO_NAME USER_NAME " +
			"OWNER_2_NAME CUST2_NAME OTHER_OWNER CUST_FIRST_NAME_2 BUSINESS_OWNER FAMILY_MEMBER LAST_CONTACT LAST_DEP_DT " +
			"NAME_CHG_DT NAME_CD TIN_CD MAIL_CD EMAIL_FLAG BIRTH_CITY SPOUSE_DOD PAYABLE_ON_DEATH CLOSING_BAL CLOSED_BY " +
			"STATUS_DT MARITAL_STATUS LEGAL_STATUS CARD_STATUS DL_ISS_DT CUST_TYPE",
		"document_expires": "DL_EXP_DT",
	} {
		for heading := range strings.FieldsSeq(headings) {
			if got := fields[recognise(heading).field].Name; got != want {
				t.Errorf("%s is read as %s, want %s", heading, got, want)
			}
		}
	}
}

func TestAnotherPersonsNameIsUsedOnlyWhereThereIsNoOther(t *testing.T) {
	for text, want := range map[string]string{
		"OWNERNAME,OWNER_SSN\nAda Quill,531276408":                            "Ada Quill 531276408",
		"OWNER_NAME,OWNER_SSN,BUS_NM,EIN\nAda Quill,531276408,Acme,841234567": "Acme 841234567",
		"CONTACT_NAME,SECONDARY_NAME,ACCT_NAME,NAME\nAl Bo,Cy Do,Savings,Ada": "Ada ",
		`{"contact_name": "Al Bo", "name": "Ada"}`:                            "Ada ",
		`{"owner": {"name": "Al Bo"}, "name": "Ada"}`:                         "Ada ",
		`{"contact_name": "Al Bo"}`:                                           "Al Bo ",
	} {
		got := read(t, text, Options{})[0].Record
		expectEqual(t, []any{got.Title() + " " + got.TaxID, len(got.Names) + len(got.Companies)}, []any{want, 1})
	}
}

func TestACopybooksPrefixesArePassedOver(t *testing.T) {
	rows := read(t, "CM-LAST-NAME|CM-FIRST-NAME|CM-SSN|CM-OFFICER-NAME|AM-ACCT-NO|AM-CLOSE-RSN|AM-PHONE\n"+
		"QUILL|ADA|531276408|AL BO|1001|FRD|9145550143", Options{})
	expectRecords(t, rows, []record.Record{{
		Source:   "bank",
		Identity: record.Identity{Names: []record.Name{{First: "ADA", Last: "QUILL"}}, TaxID: "531276408"},
		Account:  record.Account{ID: "1001", ClosureReason: "FRD"},
		Other:    []record.Column{{Name: "CM-OFFICER-NAME", Value: "AL BO"}, {Name: "AM-PHONE", Value: "9145550143"}},
	}})
	for _, header := range []string{"BEN-NAME,BEN-DOB,BEN-SSN,ACCT-NO", "XA-NAME,XA-DOB,XA-SSN,XB-NAME,XB-DOB,XB-SSN"} {
		if _, err := tryRead(t, write(t, "a.csv", header+"\n"), Options{}); err == nil {
			t.Errorf("%s was taken for the customer's", header)
		}
	}
}

func TestTheLinesOfATitleAreOneTitle(t *testing.T) {
	for lines, want := range map[string]struct{ own, others, companies string }{
		"DAVID M HALE,OR LINDA T HALE,1984-11-23,P":  {own: "david", others: "linda"},
		"DAVID M HALE &,LINDA HALE,1984-11-23,P":     {own: "david", others: "linda"},
		"DAVID M HALE,LINDA VOSS,1984-11-23,P":       {own: "david", others: "linda"},
		"DAVID M HALE,C/O LINDA VOSS,,P":             {own: "david", others: "linda"},
		"DAVID M HALE,77 SORREL RD,1984-11-23,P":     {own: "david"},
		"DAVID HALE CUST,FOR ANN HALE,2015-01-01,P":  {own: "ann", others: "david"},
		"ANN QUILL,DBA QUILL PLUMBING,1984-11-23,P":  {own: "ann", companies: "quill plumbing"},
		"FENN ROOFING LLC,ATTN ANN QUILL,,B":         {companies: "fenn roofing"},
		"FENN ROOFING AND SHEET,METAL COMPANY LLC,,": {own: "*", others: "*", companies: "fenn roofing sheet metal"},
		"SWEET NOTHINGS,,,B":                         {own: "sweet", companies: "sweet nothings"},
	} {
		id := normalise.Of(&read(t, "NAME_LINE_1,NAME_LINE_2,BIRTH_DT,CUST_TYPE\n"+lines, Options{})[0].Record.Identity)
		given := func(names []normalise.Name) string {
			var all []string
			for _, name := range names {
				all = append(all, name.Given)
			}
			return strings.Join(all, " ")
		}
		if id.Others == nil {
			id.Others = &normalise.Identity{}
		}
		if want.own != "*" && (given(id.Names) != want.own || given(id.Others.Names) != want.others) {
			t.Errorf("%s is %q with %q, want %+v", lines, given(id.Names), given(id.Others.Names), want)
		}
		found := slices.ContainsFunc(id.Companies, func(c normalise.Company) bool {
			return strings.Join(c.Words, " ") == want.companies
		})
		if found != (want.companies != "") {
			t.Errorf("%s has the companies %+v, want %q", lines, id.Companies, want.companies)
		}
	}
}

func TestSeveralColumnsOfOneHistory(t *testing.T) {
	day := normalise.Date{Year: 2024, Month: 10, Day: 18}
	for columns, want := range map[string]normalise.Account{
		"CLS_RSN_CD,CLS_RSN_DESC\n07,FRAUD":            {IsClosed: true, Reason: normalise.Fraud},
		"CLS_RSN_DESC,CLS_RSN_CD\nOVERDRAFT,FRD":       {IsClosed: true, Reason: normalise.Fraud},
		"CUST_STATUS,ACCT_STATUS\nA,CO":                {IsClosed: true, OwesUnstated: true},
		"CUST_STATUS,ACCT_STATUS\nDECEASED,A":          {Deceased: true},
		"STATUS,CHG_OFF_IND\nC,Y":                      {IsClosed: true, OwesUnstated: true},
		"STATUS,CHG_OFF_IND\nA,N":                      {},
		"STATUS,CHG_OFF_AMT\nA,412.55":                 {IsClosed: true, OwedCents: 41255},
		"STATUS,CHG_OFF_AMT,CHG_OFF_DT\nA,0.00,000000": {},
		"CLOSE_DT,CHG_OFF_DT\n9999-12-31,2024-10-18":   {IsClosed: true, Closed: day, OwesUnstated: true},
		"CHG_OFF_DT,CLOSE_DT\n2024-12-01,2024-10-18":   {IsClosed: true, Closed: day, OwesUnstated: true},
		"CLOSE_RSN,FRAUD_CLOSE_IND\nNSF,Y":             {IsClosed: true, Reason: normalise.Fraud},
	} {
		row := read(t, "NAME,"+strings.Replace(columns, "\n", "\nAda Quill,", 1), Options{})[0]
		got := normalise.History(&row.Record)
		if got != want || len(row.Problems) > 0 || normalise.HasUnreadHistory(&row.Record) {
			t.Errorf("%q is read as %+v from %+v, with %v", columns, got, row.Record.Account, row.Problems)
		}
	}
}

func TestADateOfDeathInAnyFormRaisesTheAlert(t *testing.T) {
	for cells, want := range map[string]string{
		"2020-06-18 6/18/20 18-Jun-20 20200618 44000 2020170 1200618 2020 06/2020 Jun-20 1592438400": "deceased",
		"0 00000000 00/00/0000 99999999 9999-12-31 12/31/2099 1900-01-01 1970-01-01 NULL unknown":    "",
	} {
		for cell := range strings.FieldsSeq(cells) {
			if got := read(t, "name,DT_OF_DTH\nAda Quill,"+cell, Options{})[0].Record.Alert; got != want {
				t.Errorf("%s gives the alert %q, want %q", cell, got, want)
			}
		}
	}
}

func TestAColumnThatMayCarryRiskIsNeverPassedOverInSilence(t *testing.T) {
	for column, want := range map[[2]string]bool{
		{"FRAUD_CASE_ID", "F-1"}: true, {"SSA_DEATH_MATCH", "Y"}: true, {"PriorChgOffCnt", "2"}: true,
		{"FORCED_CLS_TYP", "B"}: true, {"ACCT_FROZEN", "Y"}: true, {"REMARKS", "Customer died in May"}: true,
		{"WARNING_CD", "SUSP FRD"}: true, {"RSN", "CHG OFF"}: true,
		{"FRAUD_SCORE", "0.00"}: false, {"SSA_DEATH_MATCH", "N"}: false, {"REMARKS", "Works at Fenn & Co"}: false,
		{"CLOSING_BAL", "12.00"}: false, {"PAYABLE_ON_DEATH", "Y"}: false, {"CLOSED_BY", "T12"}: false,
		{"DISCLOSURE_DT", "2020-01-01"}: false, {"OD_LIMIT", "500"}: false,
	} {
		text := "name," + column[0] + "\nAda Quill," + column[1]
		if got := read(t, text, Options{})[0].Record; normalise.HasUnreadHistory(&got) != want {
			t.Errorf("%q is kept as %+v", column, got.Other)
		}
		setAside := Options{Map: map[string]string{column[0]: Keep}}
		if got := read(t, text, setAside)[0].Record; normalise.HasUnreadHistory(&got) {
			t.Errorf("%q was set aside, but is kept as %+v", column, got.Other)
		}
	}
}

func TestAFileWhoseNamesMayBeUnreadIsStopped(t *testing.T) {
	for text, stopped := range map[string]bool{
		"HLDR_X,SSN\nAda Quill,531276408":                                         true,
		"FIRST_NAME,SRNM,SSN\nAda,Quill,531276408":                                true,
		"BRANCH_NAME,XNAM,SSN\nRye,Ada,531276408":                                 true,
		"SURNAME,GVN_NM,SSN\nQuill,Ada,531276408":                                 true,
		"SURNAME,Color\nQuill,red":                                                false,
		"BUS_NM,WHO,SSN\n,Ada Quill,531276408\nAcme,,841234567\n,Al Bo,402617735": true,
		",SSN\nAda Quill,531276408":                                               true,
		`{"who": "Ada Quill", "ssn": "531276408"}`:                                true,
		"SSN,DOB,CUST_TYPE,\n531276408,,P,":                                       false,
		"BUS_NM,Color\nAcme,red":                                                  false,
	} {
		path := write(t, "a.csv", text)
		for _, applicants := range []bool{false, true} {
			_, err := tryRead(t, path, Options{Applicants: applicants})
			if errors.Is(err, ErrNoNames) != stopped || !stopped && err != nil {
				t.Errorf("%q gave %v", text, err)
			}
			if stopped && (!strings.Contains(err.Error(), `among "`) || !strings.Contains(err.Error(), "--map")) {
				t.Errorf("%q names no columns or no remedy", err)
			}
		}
		for _, options := range []Options{{NoNames: true}, {List: true}} {
			if _, err := tryRead(t, path, options); err != nil {
				t.Errorf("%q with %+v gave %v", text, options, err)
			}
		}
	}
}

func TestAColumnProvesHowItsDatesAreNumbered(t *testing.T) {
	for rows, want := range map[string]string{
		"1991107,2024292\n1984328,2022015\n1986049,0": "1991-04-17 2024-10-18 1984-11-23 2022-01-15 1986-02-18 0",
		"0910417,1241018\n841123,1220115":             "1991-04-17 2024-10-18 1984-11-23 2022-01-15",
		"910417,241018\n841123,220115":                "1991-04-17 2024-10-18 1984-11-23 2022-01-15",
		"091107,124292\n084328,122015":                "1991-04-17 2024-10-18 1984-11-23 2022-01-15",
		"041791,101824\n112384,011522":                "041791 101824 112384 011522",
		"4171991,10182024\n1981031,1152022":           "4171991 10182024 1981031 1152022",
	} {
		var got []string
		for _, row := range read(t, "name,dob,closed\nAl,"+strings.ReplaceAll(rows, "\n", "\nAl,"), Options{}) {
			got = append(got, row.Refusal+row.Record.BirthDate, row.Record.Account.Closed)
		}
		expectEqual(t, strings.Join(got, " "), want)
	}
}
