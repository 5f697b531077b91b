// Package adverse writes the notice that a bank owes someone whom it declines on a report (15 USC 1681m(a)).
//
// A notice is made of the applicant's own form and the bank's outcome. It never reads the answer, so it can tell
// nothing of what is on file or of what was suspected.
package adverse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/rights/letter"
	"namesake/matching/compare"
	"namesake/matching/mask"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/store"
)

// ErrNoNotice says that no notice is due. What wraps it says why, and names only the bank's own applicants.
var ErrNoNotice = errors.New("no notice was written")

// Request asks for the notices of a declined application.
type Request struct {
	Inquiry  string          `json:"inquiry_id"`
	Language letter.Language `json:"language,omitempty"`
}

// Notices are those of one application.
type Notices struct {
	// Inquiry is the check that stands, which is the correction if the one that was asked for has any.
	Inquiry string `json:"inquiry_id"`
	// Letters has one for each individual.
	Letters []letter.Letter `json:"letters"`
	// Remarks are for the officer: who gets no notice, and whose cannot be mailed.
	Remarks []string `json:"remarks,omitempty"`
}

// Write returns the notices of a declined application at a bank that the caller may learn of, and audits that.
func Write(ctx context.Context, s *store.Store, request Request, mayLearnOf func(bank string) bool) (Notices, error) {
	in, err := standing(ctx, s, request.Inquiry, mayLearnOf)
	if err != nil {
		return Notices{}, err
	}
	declined, err := decline(ctx, s, in)
	if err != nil {
		return Notices{}, err
	}
	in = mask.Value(in)
	individuals, remarks := addressees(in)
	if len(individuals) == 0 {
		return Notices{}, fmt.Errorf("%w: %s", ErrNoNotice, strings.TrimSuffix(strings.Join(remarks, " "), "."))
	}
	notices := Notices{Inquiry: in.ID, Remarks: remarks}
	var names []string
	for _, v := range individuals {
		v.Bank, v.Branch, v.Reference = in.Bank, in.Branch, in.ID
		v.Applied, v.Declined = in.At, declined.At.Local()
		written, err := letter.Fill(ctx, s, templateName, request.Language, v)
		if err != nil {
			return Notices{}, err
		}
		notices.Letters = append(notices.Letters, written)
		names = append(names, cmp.Or(v.Name, nameless))
	}
	detail := "Adverse-action notice in " + notices.Letters[0].Language.Name() + " to " + words.List(names)
	if err := audit.RecordOn(ctx, s, in.ID, audit.Letter, detail); err != nil {
		return Notices{}, err
	}
	return notices, nil
}

// standing returns the whole application of a check, or of its last correction. Each is later than its mistake.
func standing(ctx context.Context, s *store.Store, id string, mayLearnOf func(string) bool) (*inquiry.Inquiry, error) {
	for {
		in, err := inquiry.GetOwn(ctx, s, id, mayLearnOf)
		if err != nil {
			return nil, err
		}
		correction, err := inquiry.CorrectionOf(ctx, s, in.ID)
		switch {
		case err != nil:
			return nil, err
		case correction.IsUnderWay():
			return nil, fmt.Errorf("%w: that check is being corrected at another desk", ErrNoNotice)
		case correction.Inquiry == "":
			return in, nil
		}
		id = correction.Inquiry
	}
}

func decline(ctx context.Context, s *store.Store, in *inquiry.Inquiry) (inquiry.OutcomeReport, error) {
	history, err := inquiry.OutcomeOf(ctx, s, in.ID)
	last := history.Latest()
	switch {
	case err != nil || last.Outcome == inquiry.Declined:
		return last, err
	case in.Kind == inquiry.Practice:
		return last, fmt.Errorf("%w: a practice check is not an application", ErrNoNotice)
	case last.Outcome == "":
		return last, fmt.Errorf("%w: first record the outcome Declined for the check %s", ErrNoNotice, in.ID)
	}
	return last, fmt.Errorf(`%w: the outcome of the check %s is "%s", not "Declined"`, ErrNoNotice, in.ID, last.Outcome)
}

const nameless = "an applicant with no name"

// addressees returns each individual's name and address as they gave them, and what the officer should know.
func addressees(in *inquiry.Inquiry) (individuals []values, remarks []string) {
	for i, form := range in.Applicants() {
		who := words.Capital(cmp.Or(form.Title(), nameless))
		switch {
		case len(in.Parties) > 0 && in.Parties[i].Applicant == nil:
			remarks = append(remarks, who+" gets no notice, since the log has no check of that party.")
		case compare.IsCompany(new(normalise.Of(&form.Identity))):
			remarks = append(remarks, who+" is a company, and only individuals are owed a notice.")
		default:
			v := addresseeOf(&form.Identity)
			if v.Address == "" {
				remarks = append(remarks, who+" gave no address, so hand the notice over or address it yourself.")
			}
			individuals = append(individuals, v)
		}
	}
	return individuals, remarks
}

// addresseeOf takes the present name and address, which a form has first.
func addresseeOf(form *record.Identity) (v values) {
	if len(form.Names) > 0 {
		v.Name = form.Names[0].String()
	}
	if len(form.Addresses) > 0 && form.Addresses[0].Line != "" && !normalise.SaysNone(form.Addresses[0].Line) {
		v.Address = form.Addresses[0].String()
	}
	return v
}
