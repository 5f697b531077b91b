package check

import (
	"context"
	"slices"
	"time"

	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/risk"
)

// Frauds returns the standing findings of fraud that share anything with whoever was examined.
func (c *Checker) Frauds(ctx context.Context, e *Examination) ([]*fraud.Finding, error) {
	if err := e.applicant.readFindings(ctx, c.store); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(e.applicant.findings), func(f *fraud.Finding) bool { return !f.IsFraud() }), nil
}

// FlagsFrom returns the flags that one of those findings would give whoever was examined, if they applied now.
func (e *Examination) FlagsFrom(f *fraud.Finding) []answer.Flag {
	a := e.applicant
	this := a.this.Application
	this.Occasion = risk.Occasion{At: time.Now()}
	evidence := fraud.Evidence{This: &this, Findings: []*fraud.Finding{f}, Comparer: &a.comparer, Scorer: a.scorer}
	return evidence.Judge().Flags
}
