package api

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"namesake/app"
	"namesake/app/files/intake"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/rules"
)

// Checking is a request that holds applicants.
type Checking interface {
	// Count is how many, each of which counts against the token's rate.
	Count() int
	// SetKey gives the request the idempotency key of its header.
	SetKey(key string)
}

type keyed struct{ key string }

// SetKey implements Checking.
func (k *keyed) SetKey(key string) { k.key = key }

// keyOf returns the key of the applicant at some place, if the request has one.
func (k *keyed) keyOf(place int) string {
	if k.key == "" {
		return ""
	}
	return k.key + "/" + strconv.Itoa(place)
}

// Columns is one applicant, as a JSON object of the columns that a file may have, and "practice".
type Columns struct {
	keyed
	Object json.RawMessage
}

// BatchRequest holds applicants as objects of columns.
type BatchRequest struct {
	keyed
	Applicants Applicants[json.RawMessage] `json:"applicants"`
	app.CheckOptions
}

// CheckRequest holds applicants in their exact form.
type CheckRequest struct {
	keyed
	Applicants Applicants[record.Applicant] `json:"applicants"`
	app.CheckOptions
}

// Answers are in the order of their applicants.
type Answers struct {
	Answers []answer.Answer `json:"answers"`
}

// Count implements Checking.
func (*Columns) Count() int { return 1 }

// Count implements Checking.
func (r *BatchRequest) Count() int { return len(r.Applicants) }

// Count implements Checking.
func (r *CheckRequest) Count() int { return len(r.Applicants) }

func match(d app.Desk, ctx context.Context, in Columns) (*answer.Answer, error) {
	practice := gjson.GetBytes(in.Object, "practice")
	if practice.Exists() && !practice.IsBool() {
		return nil, Refuse(ErrRequest, "practice is true or false")
	}
	applicant, problems, err := readApplicant(in.Object, "practice")
	if err != nil {
		return nil, Refuse(ErrRequest, "%v", err)
	}
	out, err := check(d, ctx, CheckRequest{in.keyed, []record.Applicant{applicant}, app.CheckOptions{Practice: practice.Bool()}})
	if err != nil {
		return nil, err
	}
	result := &out.Answers[0]
	if result.Error != "" {
		return nil, Refuse(ErrRequest, "%s", result.Error)
	}
	result.Problems = slices.Concat(problems, result.Problems)
	return result, nil
}

// readApplicant reports the keys that mean nothing, so that a misspelt one cannot weaken a check unseen.
func readApplicant(object []byte, ownKey string) (_ record.Applicant, problems []record.Problem, _ error) {
	applicant, unrecognised, err := intake.ParseApplicant(object)
	for _, key := range unrecognised {
		reported := slices.ContainsFunc(applicant.Unused, func(p record.Problem) bool { return p.Column == key })
		if key != ownKey && !reported {
			problems = append(problems, record.Problem{Column: key, Cause: "is not an applicant's column, so it was not used"})
		}
	}
	return applicant, problems, err
}

func matchBatch(d app.Desk, ctx context.Context, in BatchRequest) (Answers, error) {
	exact := CheckRequest{in.keyed, make([]record.Applicant, len(in.Applicants)), in.CheckOptions}
	problems, refusals := make([][]record.Problem, len(in.Applicants)), make([]error, len(in.Applicants))
	for i, object := range in.Applicants {
		// A refused row stays empty, which keeps its place and logs nothing.
		exact.Applicants[i], problems[i], refusals[i] = readApplicant(object, "")
	}
	out, err := check(d, ctx, exact)
	for i := range out.Answers {
		result := &out.Answers[i]
		result.Problems = slices.Concat(problems[i], result.Problems)
		if refusals[i] != nil {
			result.ApplicantID, result.Error = gjson.GetBytes(in.Applicants[i], "applicant_id").String(), refusals[i].Error()
		}
	}
	return out, err
}

// check is the one way to a check, so that no route escapes the bounds of a grant.
func check(d app.Desk, ctx context.Context, in CheckRequest) (Answers, error) {
	grant := access.From(ctx)
	if err := in.settleOptions(grant); err != nil {
		return Answers{}, err
	}
	overruled := make([][]record.Problem, len(in.Applicants))
	for i := range in.Applicants {
		overruled[i] = settleApplication(&in.Applicants[i], grant)
	}
	answers, err := d.Check(ctx, in.Applicants, in.CheckOptions)
	for i := range answers {
		answers[i].Problems = append(answers[i].Problems, overruled[i]...)
	}
	return Answers{answers}, err
}

func (r *CheckRequest) settleOptions(grant *access.Grant) error {
	switch {
	case !grant.Role.SeesAll() && (r.Rules != "" || len(r.Aliases) > 0 || !r.AsOf.IsZero()):
		return Refuse(ErrForbidden, "an officer's check uses the store's own rules and nicknames, and today's date")
	case len(r.Keys) > 0 && (len(r.Keys) != len(r.Applicants) || r.key != ""):
		return Refuse(ErrRequest, "give either an %s header, or a key for each applicant", KeyHeader)
	case r.Rules != "" && !rules.IsBuiltin(r.Rules):
		if _, err := rules.Parse(r.Rules); err != nil {
			return Refuse(ErrRequest, "rule set: %v", err)
		}
	}
	for i := 0; r.key != "" && i < len(r.Applicants); i++ {
		r.Keys = append(r.Keys, r.keyOf(i))
	}
	return nil
}

// settleApplication puts the token's bank in place of the applicant's, and an officer's application in the present:
// another bank or day would hide it from velocity, or probe when others applied. It reports what it overruled.
func settleApplication(applicant *record.Applicant, grant *access.Grant) (overruled []record.Problem) {
	if grant.Role == access.Owner {
		return nil
	}
	if grant.Bank != "" && applicant.Bank != "" && applicant.Bank != grant.Bank {
		applicant.Bank, applicant.Branch = "", ""
		overruled = append(overruled, record.Problem{Column: "bank", Cause: "is not the token's bank, which was used in its place"})
	}
	if !grant.Role.SeesAll() && applicant.AppliedAt != "" {
		applicant.AppliedAt = ""
		overruled = append(overruled, record.Problem{Column: "applied_at", Cause: "is not an officer's to set, so the application counts as made now"})
	}
	return overruled
}
