package lesson

import (
	"maps"
	"strconv"
	"strings"
	"time"
	"unicode"

	"namesake/matching/record"
)

// Form is an applicant, a record or an earlier application as the trainer types it: a value for each column.
type Form map[string]string

// The names of three forms. A record's is a capital letter, and an earlier application's is a digit.
const (
	Applicant = "applicant"
	Listed    = "listed"
	// Scanned is what the applicant's license says.
	Scanned = "license"
)

// The columns that no bank's file has. A record may have the first three, and an earlier application the others.
const (
	ClosureColumn = "closed_for_fraud"
	// UnpaidColumn is the day on which an account was closed with the amount in OwedColumn unpaid.
	UnpaidColumn  = "closed_unpaid"
	OwedColumn    = "owed"
	DaysAgoColumn = "days_ago"
	// FindingColumn holds fraud.Confirmed, fraud.Impostor or nothing.
	FindingColumn = "finding"
)

// IsRecord reports whether a form of that name is a record.
func IsRecord(name string) bool { return len(name) == 1 && unicode.IsUpper(rune(name[0])) }

// IsEarlier reports whether a form of that name is an earlier application.
func IsEarlier(name string) bool { return len(name) == 1 && unicode.IsDigit(rune(name[0])) }

const source = "LAKESIDE"

// Record returns the form as a bank would have sent it.
func (f Form) Record(id string) record.Record {
	list := func(column string) []string {
		if value := strings.TrimSpace(f[column]); value != "" {
			return []string{value}
		}
		return nil
	}
	r := record.Record{Source: source, ID: id, Alert: f["alert"], Identity: record.Identity{
		Companies: list("company"), BirthDate: f["dob"], TaxID: f["tax_id"], Documents: list("document"),
		Phones: list("phone"), Emails: list("email"),
	}}
	for _, name := range list("name") {
		r.Names = append(r.Names, record.Name{Full: name})
	}
	address := record.Address{Line: f["address"], City: f["city"], State: f["state"], ZIP: f["zip"]}
	if address != (record.Address{}) {
		r.Addresses = []record.Address{address}
	}
	if closed := f[ClosureColumn]; closed != "" {
		r.Account = record.Account{Status: "closed", Closed: closed, ClosureReason: "fraud"}
	} else if closed := f[UnpaidColumn]; closed != "" {
		r.Account = record.Account{Status: "closed", Closed: closed, ClosureReason: "overdraft", AmountOwed: f[OwedColumn]}
	}
	return r
}

func (f Form) applicant() record.Applicant {
	return record.Applicant{Identity: f.Record("").Identity, DocumentExpires: f["document_expires"]}
}

// daysAgo is 0 for what is no number, as while it is being typed.
func (f Form) daysAgo() int {
	const most = 9999
	days, _ := strconv.Atoi(strings.TrimSpace(f[DaysAgoColumn]))
	return min(max(days, 0), most)
}

// Crowd is many people who have a form's values in common, and each a birth date of their own.
type Crowd struct {
	People int  `toml:"people"`
	Share  Form `toml:"share"`
}

const crowdPrefix = "crowd-"

func (c Crowd) records() []record.Record {
	const daysApart = 73
	records := make([]record.Record, c.People)
	for i := range records {
		form := maps.Clone(c.Share)
		form["dob"] = time.Date(1948, time.February, 17+i*daysApart, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		records[i] = form.Record(crowdPrefix + strconv.Itoa(i+1))
	}
	return records
}
