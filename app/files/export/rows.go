package export

import (
	"time"

	"namesake/app/casework/decision"
	"namesake/app/insights"
	"namesake/app/logs/inquiry"
	"namesake/app/people/register"
	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

// Identity is the columns that say who someone is: the first of each kind of value, then any others.
type Identity struct {
	Name          string   `parquet:"name,optional"`
	Company       string   `parquet:"company,optional"`
	BirthDate     *date    `parquet:"dob,date"`
	TaxID         string   `parquet:"tax_id,optional"`
	Document      string   `parquet:"document,optional"`
	Address       string   `parquet:"address,optional"`
	City          string   `parquet:"city,optional,dict"`
	State         string   `parquet:"state,optional,dict"`
	ZIP           string   `parquet:"zip,optional"`
	Phone         string   `parquet:"phone,optional"`
	Email         string   `parquet:"email,optional"`
	MoreNames     []string `parquet:"more_names,list"`
	MoreDocuments []string `parquet:"more_documents,list"`
	MoreAddresses []string `parquet:"more_addresses,list"`
	MorePhones    []string `parquet:"more_phones,list"`
	MoreEmails    []string `parquet:"more_emails,list"`
}

func identityRow(id *record.Identity) (row Identity) {
	born, _ := normalise.ParseBirthDate(id.BirthDate, id.DayFirst) // what cannot be read is null
	row.BirthDate = dateOf(born)
	row.TaxID = id.TaxID
	var moreCompanies []string
	row.Name, row.MoreNames = first(written(id.Names))
	row.Company, moreCompanies = first(id.Companies)
	row.MoreNames = append(row.MoreNames, moreCompanies...)
	row.Document, row.MoreDocuments = first(id.Documents)
	row.Phone, row.MorePhones = first(id.Phones)
	row.Email, row.MoreEmails = first(id.Emails)
	address, moreAddresses := first(id.Addresses)
	row.Address, row.City, row.State, row.ZIP = address.Line, address.City, address.State, address.ZIP
	row.MoreAddresses = written(moreAddresses)
	return row
}

func first[T any](values []T) (one T, rest []T) {
	if len(values) == 0 {
		return one, nil
	}
	return values[0], values[1:]
}

type recordRow struct {
	Source string `parquet:"source,dict"`
	ID     string `parquet:"record_id"`
	Identity
	AccountID     string   `parquet:"account_id,optional"`
	AccountType   string   `parquet:"account_type,optional,dict"`
	Opened        *date    `parquet:"opened,date"`
	Closed        *date    `parquet:"closed,date"`
	Status        string   `parquet:"status,optional,dict"`
	ClosureReason string   `parquet:"closure_reason,optional,dict"`
	AmountOwed    cents    `parquet:"amount_owed,optional,decimal(2:18)"`
	Alert         string   `parquet:"alert,optional,dict"`
	Expires       *date    `parquet:"expires,date"`
	Other         []string `parquet:"more_columns,list"`
	Masked        bool     `parquet:"masked"`
	Person        string   `parquet:"person_id,optional"`
}

type recordLine struct {
	// Masked comes first, where it also tells a load that the values which follow need no cleaning.
	Masked bool `json:"masked"`
	*record.Record
	Person register.ID `json:"person_id,omitzero"`
}

func (l recordLine) when() time.Time {
	opened, _ := normalise.ParseDate(l.Account.Opened, l.DayFirst) // what cannot be read is unknown
	return opened.Time()
}

func (l recordLine) row() recordRow {
	account := normalise.History(l.Record)
	row := recordRow{
		Source: l.Source, ID: l.ID, Identity: identityRow(&l.Identity), AccountID: l.Account.ID, AccountType: l.Account.Type,
		Opened: dateOf(account.Opened), Closed: dateOf(account.Closed), Status: insights.StatusOf(l.Record, &account),
		ClosureReason: string(account.Reason), AmountOwed: cents(account.OwedCents), Alert: string(account.Alert()),
		Expires: dateOf(normalise.Expiry(l.Record)), Masked: l.Masked, Person: l.Person.String(),
	}
	for _, column := range l.Other {
		row.Other = append(row.Other, column.Name+": "+column.Value)
	}
	return row
}

type inquiryRow struct {
	ID          string   `parquet:"inquiry_id"`
	At          instant  `parquet:"applied_at,timestamp(microsecond)"`
	Recorded    instant  `parquet:"recorded_at,timestamp(microsecond)"`
	Kind        string   `parquet:"kind,dict"`
	Bank        string   `parquet:"bank,optional,dict"`
	Branch      string   `parquet:"branch,optional,dict"`
	Officer     string   `parquet:"officer,optional,dict"`
	Verdict     string   `parquet:"verdict,dict"`
	Risk        string   `parquet:"risk,dict"`
	Flags       []string `parquet:"flags,list"`
	Search      float64  `parquet:"search_ms,dict"`
	Rank        float64  `parquet:"rank_ms,dict"`
	Total       float64  `parquet:"total_ms,dict"`
	Rules       string   `parquet:"rules,optional,dict"`
	Score       float64  `parquet:"best_score,optional"`
	Matched     []string `parquet:"matched_records,list"`
	Case        string   `parquet:"case_id,optional"`
	ApplicantID string   `parquet:"applicant_id,optional"`
	Identity
	Masked          bool   `parquet:"masked"`
	DocumentExpires *date  `parquet:"document_expires,date"`
	ApplicationID   string `parquet:"application_id,optional"`
	Role            string `parquet:"role,optional,dict"`
	PartyOf         string `parquet:"party_of,optional"`
	Outcome         string `parquet:"outcome,optional,dict"`
	Corrects        string `parquet:"corrects,optional"`
	CorrectedBy     string `parquet:"corrected_by,optional"`
	Purpose         string `parquet:"purpose,dict"`
}

type inquiryLine struct {
	*inquiry.Inquiry
	Masked bool `json:"masked,omitempty"`
}

func (l inquiryLine) when() time.Time { return l.At }

func (l inquiryLine) row() inquiryRow {
	row := inquiryRow{
		ID: l.ID, At: instantOf(l.At), Recorded: instantOf(l.Recorded), Kind: string(l.Kind),
		Bank: l.Bank, Branch: l.Branch, Officer: l.Officer, Verdict: string(l.Verdict), Risk: string(l.Risk), Flags: l.Flags,
		Search: l.Timings.Search, Rank: l.Timings.Rank, Total: l.Timings.Total, Rules: l.Answer.Rules, Case: l.Case,
		ApplicantID: l.Applicant.ID, Identity: identityRow(&l.Applicant.Identity), Masked: l.Masked,
		Outcome: string(l.Outcome), Corrects: l.Corrects, CorrectedBy: l.CorrectedBy, Purpose: string(l.Purpose),
	}
	row.ApplicationID, row.Role = l.Applicant.ApplicationID, string(l.Applicant.Role)
	if len(l.Parties) > 0 {
		row.PartyOf = l.ApplicationInquiry()
	}
	expires, _ := normalise.DocumentExpiry(&l.Applicant) // what cannot be read is null
	row.DocumentExpires = dateOf(expires)
	// The state is the one that insights group by: as it was read, even from a whole address.
	row.State = l.State
	best, _ := first(l.Answer.Candidates)
	row.Score = best.Score
	if best.Verdict == answer.Match {
		for i := range best.Records {
			row.Matched = append(row.Matched, best.Records[i].Ref().String())
		}
	}
	return row
}

type decisionRow struct {
	ID      string   `parquet:"decision_id"`
	At      instant  `parquet:"decided_at,timestamp(microsecond)"`
	By      string   `parquet:"decided_by,dict"`
	Ruling  string   `parquet:"ruling,dict"`
	State   string   `parquet:"state,dict"`
	Subject string   `parquet:"subject"`
	Inquiry string   `parquet:"inquiry_id,optional"`
	Source  string   `parquet:"source,optional"`
	Record  string   `parquet:"record_id,optional"`
	Other   string   `parquet:"other,optional"`
	Records []string `parquet:"other_records,list"`
	Entry   string   `parquet:"watchlist_entry,optional"`
	Note    string   `parquet:"note,optional"`
	Case    string   `parquet:"case_id,optional"`
	EndedAt instant  `parquet:"ended_at,optional,timestamp(microsecond)"`
	EndedBy string   `parquet:"ended_by,optional"`
	Masked  bool     `parquet:"masked"`
	Lifted  []string `parquet:"holds_lifted,list"`
}

type decisionLine struct {
	decision.Decision
	Masked bool `json:"masked,omitempty"`
}

func (l decisionLine) when() time.Time { return l.At }

func (l decisionLine) row() decisionRow {
	return decisionRow{
		ID: l.ID, At: instantOf(l.At), By: l.By, Ruling: string(l.Ruling), State: string(l.State), Subject: l.Subject,
		Inquiry: l.Inquiry, Source: l.Record.Source, Record: l.Record.ID, Other: l.Other, Records: written(l.Records),
		Entry: l.Entry, Note: l.Note, Case: l.Case, EndedAt: instantOf(l.EndedAt), EndedBy: l.EndedBy,
		Lifted: l.Lifted, Masked: l.Masked,
	}
}
