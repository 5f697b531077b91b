// Package roster lists people with what their records say, for someone to read. Tax IDs are masked, and it is audited.
package roster

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"

	"namesake/app/files/sheet"
	"namesake/app/logs/audit"
	"namesake/app/onfile/sources"
	"namesake/app/people"
	"namesake/app/people/register"
	"namesake/app/serve/access"
	"namesake/matching/mask"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
)

// Request says whom to list, and how.
type Request struct {
	people.Query
	// Format is that of a spreadsheet. Without one, each Person is a line of JSON.
	Format sheet.Format `json:"format,omitempty"`
}

// Person has at least one record.
type Person struct {
	ID      register.ID `json:"person_id,omitzero"`
	Records []Record    `json:"records"`
}

// Name returns the first name that a record gives.
func (p *Person) Name() string {
	return cmp.Or(stored.Each(p.Records, func(r Record) string { return r.Name })...)
}

// Record is what tells one record from another.
type Record struct {
	record.Ref
	Name    string `json:"name,omitempty"`
	Born    string `json:"dob,omitempty"`
	TaxID   string `json:"tax_id,omitempty"`
	Address string `json:"address,omitempty"`
	Phone   string `json:"phone,omitempty"`
	Status  string `json:"status,omitempty"`
}

func recordOf(whole *record.Record) Record {
	r := mask.ForExport(whole)
	return Record{
		Ref: r.Ref(), Name: r.Title(), Born: r.BirthDate, TaxID: r.TaxID, Status: r.Account.Status,
		Address: strings.Join(stored.Each(r.Addresses, record.Address.String), "; "), Phone: strings.Join(r.Phones, "; "),
	}
}

// Write writes the people of a request. After an error, what was written is incomplete.
func Write(ctx context.Context, from *people.People, request Request, to io.Writer) (people.Listed, error) {
	if err := cmp.Or(request.Format, sheet.CSV).Check(); err != nil {
		return people.Listed{}, err
	}
	grant := access.From(ctx)
	if !grant.SeesAll() {
		request.Source, request.Afresh = cmp.Or(request.Source, grant.Bank), true
	}
	if request.Source != "" {
		source, err := sources.NewCatalog(from.Store).InUse(ctx, request.Source)
		if err != nil {
			return people.Listed{}, err
		}
		request.Source = source.Name
	}
	if err := audit.Record(ctx, from.Store, audit.Export, request.detail()); err != nil {
		return people.Listed{}, err
	}
	var listed people.Listed
	described := parallel.Ahead(store.Flatten(inBatches(from.List(ctx, request.Query)),
		func(batch []*register.Person) ([]*Person, error) { return describe(ctx, from.Store, batch) }))
	counted := func(yield func(*Person, error) bool) {
		for person, err := range described {
			if err == nil {
				listed.People++
				listed.Records += len(person.Records)
			}
			if !yield(person, err) {
				return
			}
		}
	}
	err := request.write(counted, to)
	return listed, err
}

func (r Request) title() string {
	if r.Duplicates {
		return "Duplicate customers"
	}
	return "People"
}

func (r Request) detail() string {
	return fmt.Sprintf("%s of %s as %s", r.title(), cmp.Or(r.Source, "every source"), cmp.Or(r.Format, "a list"))
}

func (r Request) write(all iter.Seq2[*Person, error], to io.Writer) error {
	if r.Format != "" {
		return r.sheetOf(all).Write(to, r.Format)
	}
	out := bufio.NewWriter(to)
	lines := json.NewEncoder(out)
	for person, err := range all {
		if err != nil {
			return err
		}
		if err := lines.Encode(person); err != nil {
			return err
		}
	}
	return out.Flush()
}

func inBatches(all iter.Seq2[*register.Person, error]) iter.Seq2[[]*register.Person, error] {
	const size = 1000
	return func(yield func([]*register.Person, error) bool) {
		var batch []*register.Person
		for person, err := range all {
			if err != nil {
				yield(nil, err)
				return
			}
			batch = append(batch, person)
			if len(batch) < size {
				continue
			}
			if !yield(batch, nil) {
				return
			}
			batch = nil
		}
		yield(batch, nil)
	}
}

// describe leaves out a record that has gone since it was listed.
func describe(ctx context.Context, s *store.Store, batch []*register.Person) (all []*Person, _ error) {
	var refs []record.Ref
	for _, person := range batch {
		refs = append(refs, person.Records...)
	}
	records, err := s.Get(ctx, refs)
	if err != nil {
		return nil, err
	}
	for _, person := range batch {
		described := &Person{ID: person.ID}
		for _, r := range records[:len(person.Records)] {
			if r != nil {
				described.Records = append(described.Records, recordOf(r))
			}
		}
		records = records[len(person.Records):]
		if len(described.Records) > 0 {
			all = append(all, described)
		}
	}
	return all, nil
}
