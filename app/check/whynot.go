package check

import (
	"cmp"
	"context"
	"errors"

	"namesake/app/check/whynot"
	"namesake/app/logs/audit"
	"namesake/app/serve/access"
	"namesake/matching/record"
)

// WhyNotRequest sets an applicant against a record.
type WhyNotRequest struct {
	Applicant record.Applicant `json:"applicant"`
	Record    record.Ref       `json:"record"`
	Options
}

// WhyNot checks an applicant, and names the step at which a record failed to match. It is no application.
func (c *Checker) WhyNot(ctx context.Context, request *WhyNotRequest) (none whynot.Finding, _ error) {
	grant := access.From(ctx)
	if !grant.Reaches(request.Record.Source) {
		return none, access.StaffOnly("ask why another bank's record was missed", "escalate the case to them")
	}
	if err := request.Purpose.Validate(); err != nil {
		return none, err
	}
	matcher, err := c.Matcher(ctx, request.Options)
	if err != nil {
		return none, err
	}
	matcher = matcher.KeptTo(grant.Member())
	if !grant.SeesAll() {
		request.Applicant.Bank = grant.Bank
	}
	examined, err := c.Examine(ctx, matcher, &request.Applicant, request.AsOf)
	if err != nil {
		return none, err
	}
	if failure := examined.Trace.Answer.Error; failure != "" {
		return none, access.Explain(errors.New(failure))
	}
	name := cmp.Or(record.Masked(request.Applicant.Title()), "an applicant")
	look := audit.Event{
		Action: audit.Search, Detail: "Why " + request.Record.String() + " is not " + name,
		Purpose: request.Purpose.OrDefault(), Shown: []record.Ref{request.Record},
	}
	if err := look.Record(ctx, c.store); err != nil {
		return none, err
	}
	records, err := c.store.Get(ctx, []record.Ref{request.Record})
	if err != nil {
		return none, err
	}
	if records[0] == nil {
		return whynot.Absent(request.Record), nil
	}
	return whynot.Follow(matcher, examined.Trace, records[0]), nil
}
