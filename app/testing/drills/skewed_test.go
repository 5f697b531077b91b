package drills

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"namesake/matching/record"
)

// skewed invents a store in which every key is common: a few names, birth dates and ZIP codes, customers with
// hundreds of accounts, and phones and addresses that crowds share.
type skewed struct {
	*rand.Rand
	people []skewedPerson
}

type skewedPerson struct {
	first, nickname, middle, last, company string
	born                                   time.Time
	taxID, phone                           string
	homes                                  []record.Address
	accounts                               int
}

var (
	skewedFirstNames = [][2]string{
		{"Robert", "Bob"}, {"Robert", "Bob"}, {"James", "Jim"},
		{"Margaret", "Peggy"}, {"William", "Bill"}, {"Thaddeus", "Thad"},
	}
	skewedSurnames = []string{"Smith", "Smith", "Smith", "Smith", "Garcia", "Garcia", "Nguyen", "Okonvale", "Brandvold"}
	skewedMiddles  = []string{"Alan", "Edward", "Joseph", "Louise", "Marie", "Thomas"}
	skewedTowns    = []record.Address{
		{City: "Dayton", State: "OH", ZIP: "45406"}, {City: "Dayton", State: "OH", ZIP: "45402"},
		{City: "Tampa", State: "FL", ZIP: "33602"}, {City: "Boise", State: "ID", ZIP: "83702"},
	}
	skewedStreets = []string{"Main St", "Fenn Rd", "Gull Way", "Orchard Ave", "Tansy Row", "Quarry Rd"}
)

const callCenter = "937-555-0100"

func pick[T any](s *skewed, from []T) T { return from[s.IntN(len(from))] }

func (s *skewed) chance(percent int) bool { return s.IntN(100) < percent }

func newSkewed(seed uint64, people int) *skewed {
	s := &skewed{Rand: rand.New(rand.NewPCG(seed, 0))}
	mailDrop := s.home()
	for i := range people {
		first := pick(s, skewedFirstNames)
		p := skewedPerson{
			first: first[0], nickname: first[1], middle: pick(s, skewedMiddles), last: pick(s, skewedSurnames),
			born:  time.Date(1950+s.IntN(40), time.Month(1+s.IntN(12)), 1+s.IntN(28), 0, 0, 0, 0, time.UTC),
			taxID: fmt.Sprintf("%03d%02d%04d", 100+s.IntN(500), 1+s.IntN(99), 1+s.IntN(9999)),
			phone: s.phone(), homes: []record.Address{s.home(), s.home()}, accounts: s.IntN(3),
		}
		switch {
		case s.chance(10):
			p.born = time.Date(1981, time.March, 14, 0, 0, 0, 0, time.UTC)
		case s.chance(25):
			p.phone = callCenter
		case s.chance(30):
			p.homes = []record.Address{mailDrop}
		}
		if i < 4 {
			p.accounts = []int{33, 201, 260, 230}[i]
		}
		if i == 3 || i%50 == 49 {
			p.company = p.last + " Freight LLC"
		}
		s.people = append(s.people, p)
	}
	return s
}

func (s *skewed) phone() string { return fmt.Sprintf("937-%03d-%04d", 200+s.IntN(300), s.IntN(10000)) }

func (s *skewed) home() record.Address {
	home := pick(s, skewedTowns)
	home.Line = strconv.Itoa(100+s.IntN(9000)) + " " + pick(s, skewedStreets)
	return home
}

// mistyped changes one letter or digit.
func (s *skewed) mistyped(text, alphabet string) string {
	place := s.IntN(len(text))
	return text[:place] + string(alphabet[s.IntN(len(alphabet))]) + text[place+1:]
}

// typed is a person as a bank or an officer might write them down.
func (s *skewed) typed(p *skewedPerson) (id record.Identity) {
	if p.company != "" {
		id.Companies = []string{p.company}
	} else {
		id.Names, id.BirthDate = []record.Name{s.typedName(p)}, s.typedBirthDate(p.born)
	}
	switch {
	case s.chance(35):
	case s.chance(10):
		id.TaxID = s.mistyped(p.taxID, "12345")
	default:
		id.TaxID = p.taxID
	}
	if s.chance(50) {
		id.Addresses = []record.Address{pick(s, p.homes)}
	} else if s.chance(50) {
		id.Addresses = []record.Address{s.home()}
	}
	if s.chance(40) {
		id.Phones = []string{p.phone}
	} else if s.chance(50) {
		id.Phones = []string{s.phone()}
	}
	return id
}

func (s *skewed) typedName(p *skewedPerson) record.Name {
	const letters = "bdfklmnprstv"
	name := record.Name{First: p.first, Middle: pick(s, []string{"", p.middle[:1], p.middle}), Last: p.last}
	switch {
	case s.chance(15):
		name.First = p.nickname
	case s.chance(5):
		name.First = s.mistyped(p.first, letters)
	case s.chance(6):
		name.Last = s.mistyped(p.last, letters)
	}
	return name
}

func (s *skewed) typedBirthDate(born time.Time) string {
	switch {
	case s.chance(8):
		return ""
	case s.chance(5):
		born = time.Date(born.Year(), born.Month(), 1+s.IntN(28), 0, 0, 0, 0, time.UTC)
	case s.chance(3):
		born = born.AddDate(pick(s, []int{-10, -1, 1, 10}), 0, 0)
	}
	return born.Format(time.DateOnly)
}

// record writes a person down under an ID, now and then as closed for fraud.
func (s *skewed) record(id int, p *skewedPerson) record.Record {
	r := record.Record{Source: "BANK", ID: strconv.Itoa(id), Identity: s.typed(p)}
	if s.chance(5) {
		r.Account = record.Account{Status: "closed", ClosureReason: "fraud", Closed: "2026-06-30"}
	}
	return r
}

// records returns every account, numbered by its place.
func (s *skewed) records() (records []record.Record) {
	for i := range s.people {
		for range s.people[i].accounts {
			records = append(records, s.record(len(records), &s.people[i]))
		}
	}
	return records
}

// applicants begin with the customers who have the most accounts.
func (s *skewed) applicants(count int) []record.Applicant {
	applicants := make([]record.Applicant, count)
	for i := range applicants {
		p := &s.people[s.IntN(len(s.people))]
		if i < 8 {
			p = &s.people[i%4]
		}
		applicants[i].Identity = s.typed(p)
	}
	return applicants
}
