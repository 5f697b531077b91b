package app

import (
	"context"
	"errors"

	"namesake/matching/answer"
	"namesake/matching/record"
)

// Check implements Checks.
func (d *desk) Check(context.Context, []record.Applicant, CheckOptions) ([]answer.Answer, error) {
	return nil, errors.ErrUnsupported
}
