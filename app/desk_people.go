package app

import (
	"context"
	"io"

	"namesake/app/people"
	"namesake/app/people/register"
	"namesake/app/people/roster"
)

// WritePeople writes a line of JSON for each person on file.
func (d *Desk) WritePeople(ctx context.Context, query people.Query, to io.Writer) (listed people.Listed, _ error) {
	err := d.Handle(ctx, Call{UseCase: listPeople.UseCase, Request: &query, Result: &listed, File: to})
	return listed, err
}

var listPeople = declareWithFile(
	UseCase{
		Route: "POST /v1/people/list", Summary: "List everyone on file with their records",
		Roles: loadReaders, Limits: wholeStoreLimits, Streams: true,
	},
	func(ctx context.Context, o *Opened, query people.Query, out io.Writer) (people.Listed, error) {
		return o.people.Write(ctx, query, out)
	})

// Person returns whoever an ID or a record leads to, or fails with register.ErrUnknown.
func (d *Desk) Person(ctx context.Context, lookup people.Lookup) (*register.Person, error) {
	return getPerson.Ask(ctx, d, lookup)
}

var getPerson = declare(
	UseCase{
		Route: "POST /v1/people/get", Summary: "Fetch the person whom an ID or a record leads to",
		Roles: readers, Limits: registerLimits, Repeatable: true, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, lookup people.Lookup) (*register.Person, error) {
		return o.people.Person(ctx, lookup)
	})

// WriteRoster writes people with what their records say, and is audited.
func (d *Desk) WriteRoster(ctx context.Context, request roster.Request, to io.Writer) (listed people.Listed, _ error) {
	err := d.Handle(ctx, Call{UseCase: WriteRoster.UseCase, Request: &request, Result: &listed, File: to})
	return listed, err
}

// WriteRoster is the use case of [Desk.WriteRoster].
var WriteRoster = declareWithFile(
	UseCase{
		Route: "POST /v1/people/roster", Summary: "List people with what their records say, or as a spreadsheet",
		Roles: loadReaders, Limits: wholeStoreLimits, Streams: true,
	},
	func(ctx context.Context, o *Opened, request roster.Request, out io.Writer) (people.Listed, error) {
		return roster.Write(ctx, &o.people, request, out)
	})
