package lesson

import (
	"maps"
	"strconv"
	"strings"
	"time"

	"namesake/matching/record"
)

// Form is an applicant or a record as the trainer types it: a value for each column.
type Form map[string]string

// The names of the forms that are not records. A record's is a capital letter.
const (
	Applicant = "applicant"
	Listed    = "listed"
)

// IsRecord reports whether a form of that name is a record.
func IsRecord(name string) bool { return name != Applicant && name != Listed }

const source = "LESSON"

// Record returns the form as a bank would have sent it.
func (f Form) Record(id string) record.Record {
	list := func(column string) []string {
		if value := strings.TrimSpace(f[column]); value != "" {
			return []string{value}
		}
		return nil
	}
	r := record.Record{Source: source, ID: id, Identity: record.Identity{
		Companies: list("company"), BirthDate: f["dob"], TaxID: f["tax_id"], Phones: list("phone"), Emails: list("email"),
	}}
	for _, name := range list("name") {
		r.Names = append(r.Names, record.Name{Full: name})
	}
	address := record.Address{Line: f["address"], City: f["city"], State: f["state"], ZIP: f["zip"]}
	if address != (record.Address{}) {
		r.Addresses = []record.Address{address}
	}
	if closed := f["closed_for_fraud"]; closed != "" {
		r.Account = record.Account{Status: "closed", Closed: closed, ClosureReason: "fraud"}
	}
	return r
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
