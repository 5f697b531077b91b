// Package disclosure tells a consumer what is held about them (15 USC 1681g), and nothing about anyone else.
//
// A template sees only a [File], so no wording can print what has been left out of that.
package disclosure

import (
	"context"
	"slices"

	"namesake/app/check"
	"namesake/app/logs/audit"
	"namesake/app/rights/consumer"
	"namesake/app/rights/letter"
	"namesake/app/rights/purpose"
	"namesake/matching/record"
	"namesake/store"
)

// Request names a consumer by one of their records.
type Request struct {
	Record record.Ref `json:"record"`
	letter.Mailing
	// HideSSN leaves out the first five digits.
	HideSSN bool `json:"hide_ssn,omitempty"`
}

// File is everything that a disclosure says. Its lists of events are oldest first.
type File struct {
	Name, Address string
	Records       []Record
	// Sources are the banks that sent the records.
	Sources      []string
	Applications []Application
	Findings     []Finding
	Disputes     []Dispute
	Protections  []Protection
	Looks        []Look
}

// Write returns a consumer's disclosure, and audits it.
func Write(ctx context.Context, s *store.Store, checker *check.Checker, request Request) (none letter.Letter, _ error) {
	if err := request.Check(); err != nil {
		return none, err
	}
	person, err := consumer.Of(ctx, s, checker, request.Record)
	if err != nil {
		return none, err
	}
	return WriteFor(ctx, s, person, request.Mailing, request.HideSSN)
}

// NameOf returns the name that a person's letters go to.
func NameOf(person *consumer.Person) string { return newOwner(person, true).name() }

// WriteFor is Write for a person who has been found.
func WriteFor(
	ctx context.Context, s *store.Store, person *consumer.Person, mailing letter.Mailing, hideSSN bool,
) (none letter.Letter, _ error) {
	file, err := Gather(ctx, s, person, hideSSN)
	if err != nil {
		return none, err
	}
	file.Address = mailing.Address
	written, err := letter.Fill(ctx, s, letterName, mailing.Language, file)
	if err != nil {
		return none, err
	}
	event := audit.Event{
		Action: audit.Export, Detail: "The disclosure of the file of " + file.Name,
		Purpose: purpose.ConsumerRequest, Shown: person.Refs(),
	}
	if !hideSSN {
		event.Detail += ", with any tax ID whole"
	}
	if err := event.Record(ctx, s); err != nil {
		return none, err
	}
	return written, nil
}

// gatherer fills in one person's file.
type gatherer struct {
	*owner
	store *store.Store
	file  File
}

// Gather returns a person's file. It audits nothing.
func Gather(ctx context.Context, s *store.Store, person *consumer.Person, hideSSN bool) (*File, error) {
	g := &gatherer{owner: newOwner(person, hideSSN), store: s}
	g.file.Name = g.name()
	for _, add := range []func(context.Context) error{
		g.addRecords, g.addLooks, g.addApplications, g.addDisputes,
	} {
		if err := add(ctx); err != nil {
			return nil, err
		}
	}
	g.addProtections()
	slices.Sort(g.file.Sources)
	g.file.Sources = slices.Compact(g.file.Sources)
	g.file.Looks = summed(g.file.Looks)
	return &g.file, nil
}
