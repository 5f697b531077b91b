// Package demo invents a population and the files that its banks would keep on it. It is the demo, the
// benchmark, the accuracy test and the data on which the shipped rules are trained; docs/demo.md
// describes the model.
package demo

import (
	"fmt"
	"iter"
	"runtime"
	"strconv"
	"sync"
	"time"

	"namesake/assets"
	"namesake/matching/record"
)

// Past maxRecords the SSNs would run out. Applicants are held in memory.
const maxRecords, maxApplicants = 100_000_000, 1_000_000

// districtRecords is the size of a district, and so of a batch.
const districtRecords = 2000

// Population describes invented records and applicants. Equal values describe the same ones.
type Population struct {
	Records, Applicants int
	Seed                uint64
	// Today is the day up to which account histories run.
	Today time.Time
}

// Validate refuses sizes that can't be invented.
func (p Population) Validate() error {
	switch {
	case p.Records < 0 || p.Records > maxRecords:
		return fmt.Errorf("the number of records must be from 0 to %d", maxRecords)
	case p.Applicants < 0 || p.Applicants > maxApplicants:
		return fmt.Errorf("the number of applicants must be from 0 to %d", maxApplicants)
	}
	return nil
}

// KnownApplicant is an applicant and the truth about them.
type KnownApplicant struct {
	Applicant record.Applicant
	// Kind is what makes the applicant hard to match, such as twin or changed name, or else plain.
	Kind string
	// Own are the applicant's records. A new customer has none.
	Own []record.Ref
}

// Batches yields the records a few thousand at a time, in bounded memory. The caller may keep each batch.
// Record IDs are unique across sources.
func (p Population) Batches() iter.Seq[[]record.Record] {
	return func(yield func([]record.Record) bool) {
		batches := make([][]record.Record, runtime.GOMAXPROCS(0))
		for first := 0; first < p.districts(); first += len(batches) {
			round := batches[:min(len(batches), p.districts()-first)]
			var making sync.WaitGroup
			for i := range round {
				making.Go(func() { round[i] = p.district(first + i).records })
			}
			making.Wait()
			for _, batch := range round {
				if !yield(batch) {
					return
				}
			}
		}
	}
}

// KnownApplicants returns the applicants. Where they outnumber the people, some people apply twice.
func (p Population) KnownApplicants() []KnownApplicant {
	// Districts are alike, so a sample of them serves, and the cost does not grow with the records.
	const applicantsPerDistrict = 250
	districts := max(p.districts(), 1)
	sampled := min(districts, (p.Applicants+applicantsPerDistrict-1)/applicantsPerDistrict)
	applicants := make([]KnownApplicant, 0, p.Applicants)
	for i := range sampled {
		d := p.district(i * districts / sampled)
		order := d.Perm(len(d.customers))
		for turn := 0; len(applicants) < p.Applicants*(i+1)/sampled; turn++ {
			applicants = append(applicants, d.apply(d.customers[order[turn%len(order)]], len(applicants)))
		}
	}
	return applicants
}

func (p Population) districts() int { return (p.Records + districtRecords - 1) / districtRecords }

// world is what every population has in common.
type world struct {
	*atlas
	naming   *naming
	business map[string][]string
	banks    urn[*bank]
}

var theWorld = sync.OnceValue(func() *world {
	business := wordLists(assets.DemoCompanies)
	return &world{atlas: newAtlas(), naming: newNaming(), business: business, banks: newBanks(business["banks"])}
})

// district is a run of households and their records, which can be invented without inventing any other.
type district struct {
	*world
	dice
	seed   uint64
	number int
	today  time.Time

	ssnsDealt         uint64
	lastHome, shelter *home
	officePhone       string

	customers []*customer
	records   []record.Record
	own       map[*customer][]int
}

func (p Population) district(number int) *district {
	d := &district{world: theWorld(), dice: newDice(p.Seed, uint64(number)), seed: p.Seed, number: number, today: p.Today}
	d.shelter = d.newHome(d.dice, d.places.draw(d.dice))
	d.officePhone = newPhone(d.dice, d.shelter.place)

	first := number * districtRecords
	size := min(districtRecords, p.Records-first)
	var owners []*customer
	for len(owners) < size || len(d.customers) == 0 {
		for _, c := range d.household() {
			d.customers = append(d.customers, c)
			for range pick(d.dice, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 5, 6) {
				owners = append(owners, c)
			}
		}
	}
	owners = owners[:size]
	d.Shuffle(size, func(i, j int) { owners[i], owners[j] = owners[j], owners[i] })

	d.records = make([]record.Record, size)
	d.own = make(map[*customer][]int, len(d.customers))
	for i, c := range owners {
		d.records[i] = d.record(c, first+i)
		d.own[c] = append(d.own[c], i)
	}
	return d
}

// apply has a customer ask for an account today, perhaps from a home or a phone that no bank knows yet.
func (d *district) apply(c *customer, number int) KnownApplicant {
	now := *c
	if d.chance(0.2) {
		now.stays = d.moved(c.stays, d.newHome(d.dice, d.near(d.dice, c.stays[0].home.place)))
	}
	if d.chance(0.06) {
		now.mobile = newPhone(d.dice, now.stays[0].home.place)
	}
	lender := pick(d.dice, d.customers...)
	if d.chance(0.018) && lender != c && lender.company == "" && c.company == "" {
		now.kind, now.taxID = kindBorrowedSSN, lender.taxID
	}
	f := form{district: d, bank: d.banks.draw(d.dice), of: &now, atDesk: true}
	made := KnownApplicant{Kind: now.kind, Applicant: record.Applicant{
		ID: "Q" + strconv.Itoa(number), Identity: f.fill(),
		Bank: f.bank.name, Branch: pickEarly(d.dice, d.business["branches"]),
	}}
	if made.Kind == kindBorrowedSSN {
		made.Applicant.TaxID = f.punctuated(now.taxID)
	}
	for _, i := range d.own[c] {
		made.Own = append(made.Own, d.records[i].Ref())
	}
	return made
}
