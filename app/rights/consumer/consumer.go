// Package consumer finds the person whom a record belongs to, for the rights that are a person's and not a record's.
package consumer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"namesake/app/casework/decision"
	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/update"
	"namesake/store"
)

var (
	// ErrNotOnFile says that a record is not on file.
	ErrNotOnFile = errors.New("that record is not on file")
	// ErrCompany says that a record is a company's.
	ErrCompany = errors.New("that record is a company's, and the Fair Credit Reporting Act gives rights only to people")
)

// Person is a consumer. Where they are named by a joint account, they are its first holder.
type Person struct {
	Name string `json:"name"`
	// Records are theirs for certain. The first is the one that they were named by.
	Records []record.Record `json:"records"`
	// Possible are records that may be theirs, and are treated as someone else's until an investigator rules on them.
	Possible []record.Ref `json:"possible_records,omitempty"`
	// Gone says that the first record is no longer on file, and only tells who they are. See OfDisputed.
	Gone bool `json:"-"`
	// Examined is the check of the first record. It stays on the desk that made it.
	Examined *check.Examination `json:"-"`
}

// Ref returns the record that the person was named by.
func (p *Person) Ref() record.Ref { return p.Records[0].Ref() }

// Refs returns all of the person's records.
func (p *Person) Refs() []record.Ref {
	refs := make([]record.Ref, len(p.Records))
	for i := range p.Records {
		refs[i] = p.Records[i].Ref()
	}
	return refs
}

// Of returns a record's person, with whole tax IDs, or fails with ErrNotOnFile or ErrCompany. It audits nothing.
func Of(ctx context.Context, s *store.Store, checker *check.Checker, ref record.Ref) (*Person, error) {
	found, err := s.Get(ctx, []record.Ref{ref})
	if err != nil {
		return nil, err
	}
	named := found[0]
	if named == nil {
		return nil, fmt.Errorf("%w: %s", ErrNotOnFile, ref)
	}
	if compare.IsCompany(new(normalise.Of(&named.Identity))) {
		return nil, fmt.Errorf("%w: %s", ErrCompany, ref)
	}
	return personOf(ctx, checker, named)
}

// OfDisputed is Of for a record that may since have been deleted, or be a company's.
func OfDisputed(ctx context.Context, s *store.Store, checker *check.Checker, item *record.Record) (*Person, error) {
	found, err := s.Get(ctx, []record.Ref{item.Ref()})
	if err != nil {
		return nil, err
	}
	gone := *item
	if now := found[0]; now != nil {
		if update.Judge(&item.Identity, &now.Identity) < update.Doubtful {
			return personOf(ctx, checker, now)
		}
		gone.ID = "" // The bank has given it to someone else.
	}
	p, err := personOf(ctx, checker, &gone)
	if err != nil {
		return nil, err
	}
	p.Gone = true
	return p, nil
}

// OnFile returns those of the person's records that are on file.
func (p *Person) OnFile() []record.Record {
	if p.Gone {
		return p.Records[1:]
	}
	return p.Records
}

func personOf(ctx context.Context, checker *check.Checker, named *record.Record) (*Person, error) {
	ref := named.Ref()
	matcher, err := checker.Matcher(ctx, check.Options{})
	if err != nil {
		return nil, err
	}
	examined, err := checker.ExamineRecord(ctx, matcher, named)
	if err != nil {
		return nil, err
	}
	p := &Person{Name: "No name on file", Records: []record.Record{*named}, Examined: examined}
	unsure := leftUnsure(examined.Decisions, ref)
	for _, r := range examined.Trace.RecordsOfPerson(ref) {
		if r.Ref() != ref && !unsure[r.Ref()] {
			p.Records = append(p.Records, *r)
		}
	}
	slices.SortFunc(p.Records[1:], func(a, b record.Record) int { return a.Ref().Compare(b.Ref()) })
	for _, r := range slices.Backward(p.Records) {
		if len(r.Names) > 0 {
			p.Name = cmp.Or(r.Names[0].String(), p.Name)
		}
	}
	p.Possible = p.possible()
	return p, nil
}

// leftUnsure returns the records that an investigator last could not tell to be one person's with a record.
func leftUnsure(decisions []decision.Decision, ref record.Ref) map[record.Ref]bool {
	unsure := map[record.Ref]bool{}
	for i := range decisions {
		d := &decisions[i]
		others := d.Records
		if slices.Contains(d.Records, ref) {
			others = []record.Ref{d.Record}
		} else if d.Record != ref {
			continue
		}
		for _, other := range others {
			if d.State == decision.Standing {
				unsure[other] = d.Ruling == answer.RuledUnsure
			}
		}
	}
	return unsure
}

func (p *Person) possible() (refs []record.Ref) {
	t, own := p.Examined.Trace, p.Refs()
	for i := range t.People {
		if t.People[i].Verdict == answer.Different {
			continue
		}
		for _, member := range t.People[i].Members {
			if ref := t.Records[member.Record].Written.Ref(); !slices.Contains(own, ref) {
				refs = append(refs, ref)
			}
		}
	}
	return refs
}
