package app

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"namesake/app/casework/decision"
	"namesake/app/check/whynot"
	"namesake/app/logs/audit"
	"namesake/matching/record"
)

// WhyNot implements Rules.
func (d *desk) WhyNot(ctx context.Context, applicant record.Applicant, ref record.Ref, options CheckOptions) (whynot.Finding, error) {
	matcher, err := d.matcher(ctx, options)
	if err != nil {
		return whynot.Finding{}, err
	}
	t, err := d.trace(ctx, matcher, &applicant, options.day())
	if err != nil {
		return whynot.Finding{}, err
	}
	if t.Answer.Error != "" {
		return whynot.Finding{}, errors.New(t.Answer.Error)
	}
	if _, err := recollect(ctx, &decision.Hearing{Store: d.store, Matcher: matcher, Trace: t, Bank: applicant.Bank, AsOf: options.day()}); err != nil {
		return whynot.Finding{}, err
	}
	if err := audit.Record(ctx, d.store, audit.Search, "Why "+ref.String()+" is not "+cmp.Or(record.Masked(applicant.Title()), "an applicant")); err != nil {
		return whynot.Finding{}, err
	}
	records, err := d.store.Get(ctx, []record.Ref{ref})
	if err != nil {
		return whynot.Finding{}, err
	}
	if records[0] == nil {
		return whynot.Absent(ref), nil
	}
	return whynot.Follow(matcher, t, records[0]), nil
}

// WhyNotNamed is WhyNot for a record typed as SOURCE/RECORD_ID, either of which may hold a slash of its own.
func WhyNotNamed(ctx context.Context, desk Rules, applicant record.Applicant, named string, options CheckOptions) (whynot.Finding, error) {
	const mostSlashes = 8
	parts := strings.Split(strings.TrimSpace(named), "/")
	if len(parts) < 2 || len(parts) > mostSlashes+1 {
		return whynot.Finding{}, errors.New("name the record as SOURCE/RECORD_ID, such as BANK03/R12")
	}
	for cut := 1; ; cut++ {
		ref := record.Ref{Source: strings.Join(parts[:cut], "/"), ID: strings.Join(parts[cut:], "/")}
		finding, err := desk.WhyNot(ctx, applicant, ref, options)
		if err != nil || finding.Step != whynot.NotOnFile || cut == len(parts)-1 {
			return finding, err
		}
	}
}
