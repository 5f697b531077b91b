package recent

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"namesake/app/casework/queue"
	"namesake/app/logs/inquiry"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/store"
)

// Check is a line of a list. It holds nothing that is on file.
type Check struct {
	ID string `json:"inquiry_id"`
	// At is when it was checked.
	At      time.Time    `json:"at"`
	Name    string       `json:"name"`
	Kind    inquiry.Kind `json:"kind"`
	Officer string       `json:"officer"`
	Risk    answer.Risk  `json:"risk"`
	// Pending says in a few words what the answer left unsettled, if anything.
	Pending string `json:"pending,omitempty"`
	// Case is the ID of its case, if it has one, and CaseStanding says in a few words what has become of that.
	Case         string `json:"case_id,omitempty"`
	CaseStanding string `json:"case_standing,omitempty"`
	// Ask says what more ID the case is waiting for, if any.
	Ask string `json:"ask,omitempty"`
	// Corrects is the ID of the check that it replaced, if any.
	Corrects string `json:"corrects,omitempty"`
	inquiry.FollowUp
}

// checkOf returns the zero Check for one that is gone, or that the caller may not learn of.
func checkOf(ctx context.Context, s *store.Store, id string) (Check, error) {
	in, err := inquiry.GetAsAnswered(ctx, s, id)
	if errors.Is(err, inquiry.ErrUnknown) || err == nil && !access.From(ctx).Reaches(in.Bank) {
		return Check{}, nil
	}
	if err == nil {
		in, err = inquiry.Whole(ctx, s, in)
	}
	if err != nil {
		return Check{}, err
	}
	in.HideObsolete()
	line := Check{
		ID: in.ID, At: in.Recorded, Name: in.Name(), Kind: in.Kind, Officer: in.Officer, Risk: in.Risk,
		Pending: in.Answer.Pending(), Corrects: in.Corrects,
	}
	line.FollowUp, err = inquiry.FollowUpOf(ctx, s, in.ID)
	if err != nil {
		return Check{}, err
	}
	c, err := queue.Get(ctx, s, cmp.Or(in.Case, in.ID))
	if errors.Is(err, queue.ErrUnknown) {
		return line, nil
	}
	if err != nil {
		return Check{}, err
	}
	referral := c.Referral()
	line.Case, line.CaseStanding, line.Ask = c.ID, referral.Standing(), referral.Wanted.Ask
	return line, nil
}

// Remarks say in a few words each what the check is, and what has become of it.
func (c *Check) Remarks() (remarks []string) {
	switch {
	case c.Kind == inquiry.Practice:
		remarks = append(remarks, "Practice")
	case c.CorrectedBy != "":
		remarks = append(remarks, "Corrected")
	case c.Corrects != "":
		remarks = append(remarks, "Correction")
	}
	standing := words.Labelled("Case:", strings.ToLower(c.CaseStanding))
	if c.Ask != "" {
		standing = c.CaseStanding + ": " + c.Ask
	}
	return words.Present(append(remarks, standing, c.Outcome.String())...)
}
