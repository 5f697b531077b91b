package consumers

import (
	"context"
	"errors"
	"slices"

	"namesake/app/rights/consumer"
	"namesake/app/rights/dispute"
	"namesake/app/rights/protection"
	"namesake/matching/record"
)

// file is all that an agent sees of one consumer.
type file struct {
	name string
	// person is nil if the record that they were named by is off file, as after a dispute or a block.
	person    *consumer.Person
	isCompany bool
	// disputes start with the subject's, and then go by deadline.
	disputes    []dispute.Dispute
	protections []protection.Protection
}

func readFile(ctx context.Context, desk screenDesk, of subject) (*file, error) {
	f, refs := &file{}, []record.Ref{of.record}
	person, absent := desk.Consumer(ctx, of.record)
	f.isCompany = errors.Is(absent, consumer.ErrCompany)
	if absent == nil {
		f.name, f.person, refs = person.Name, person, person.Refs()
	} else if !errors.Is(absent, consumer.ErrNotOnFile) && !f.isCompany {
		return nil, absent
	}
	var err error
	if f.disputes, err = desk.Disputes(ctx, dispute.Query{Records: refs}); err != nil {
		return nil, err
	}
	if of.dispute != "" { // Its record may no longer be among the person's.
		first, err := desk.Disputes(ctx, dispute.Query{ID: of.dispute})
		if err != nil {
			return nil, err
		}
		others := slices.DeleteFunc(f.disputes, func(d dispute.Dispute) bool { return d.ID == of.dispute })
		f.disputes = slices.Concat(first, others)
	}
	if absent != nil && of.dispute != "" && len(f.disputes) > 0 {
		f.name = f.disputes[0].Name
		return f, nil
	}
	if f.protections, err = desk.Protections(ctx, protection.Query{Record: of.record}); err != nil || absent == nil {
		return f, err
	}
	if len(f.protections) == 0 {
		return nil, absent
	}
	f.name = f.protections[0].Name
	return f, nil
}

func (f *file) records() []record.Record {
	if f.person == nil {
		return nil
	}
	return f.person.Records
}

// inForce returns the protection of a kind that is not over, or nil.
func (f *file) inForce(kind protection.Kind) *protection.Protection {
	for i, p := range f.protections {
		if p.Kind == kind && !p.IsOver() {
			return &f.protections[i]
		}
	}
	return nil
}

func (f *file) isDisputed(ref record.Ref) bool {
	return slices.ContainsFunc(f.disputes, func(d dispute.Dispute) bool {
		return d.Record == ref && d.State == dispute.Open
	})
}
