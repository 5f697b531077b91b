package api

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/rights/purpose"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/rules"
)

// Columns is one applicant, as a JSON object of the columns that a file may have, and of the optionKeys.
// An application of several has a list of such objects under "parties", beside the columns that they share.
type Columns struct{ Object json.RawMessage }

// optionKeys say how the one application is checked.
var optionKeys = []string{"practice", "corrects", "purpose"}

// BatchRequest holds applicants as objects of columns.
type BatchRequest struct {
	Applicants []json.RawMessage `json:"applicants"`
	check.Options
}

// ApplicantsIn counts those in a decoded body, each of which counts against the token's rate.
func ApplicantsIn(body any) (count int, isCheck bool) {
	switch body := body.(type) {
	case *Columns:
		return min(max(1, int(gjson.GetBytes(body.Object, "parties.#").Int())), record.MostParties), true
	case *BatchRequest:
		return len(body.Applicants), true
	case *check.Request:
		return len(body.Applicants), true
	}
	return 0, false
}

func matchOne(ctx context.Context, desk *app.Desk, in *Columns, key string) (*answer.Answer, error) {
	practice := gjson.GetBytes(in.Object, "practice")
	if practice.Exists() && !practice.IsBool() {
		return nil, Refuse(ErrRequest, "practice is true or false")
	}
	corrects := gjson.GetBytes(in.Object, "corrects")
	if corrects.Exists() && corrects.Type != gjson.String {
		return nil, Refuse(ErrRequest, "corrects is an inquiry's ID")
	}
	why := purpose.Purpose(gjson.GetBytes(in.Object, "purpose").String())
	options := check.Options{Practice: practice.Bool(), Corrects: corrects.String(), Purpose: why}
	if gjson.GetBytes(in.Object, "parties").Exists() {
		return matchParties(ctx, desk, in, options, key)
	}
	applicant, problems, err := readApplicant(in.Object, optionKeys...)
	if err != nil {
		return nil, Refuse(ErrRequest, "%v", err)
	}
	exact := check.Request{Applicants: []record.Applicant{applicant}, Options: options}
	out, err := checkWithinGrant(ctx, desk, &exact, key)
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

// readApplicant reports the keys that mean nothing, so that a misspelled one cannot weaken a check unseen.
func readApplicant(object []byte, ownKeys ...string) (_ record.Applicant, problems []record.Problem, _ error) {
	applicant, unrecognised, problems, err := parseApplicant(object)
	if err != nil && applicant.ApplicationID == "" { // A party that cannot be read still holds up its application.
		applicant.ApplicationID = gjson.GetBytes(object, "application_id").String()
	}
	for _, key := range unrecognised {
		reported := slices.ContainsFunc(applicant.Unused, func(p record.Problem) bool { return p.Column == key })
		if !slices.Contains(ownKeys, key) && !reported {
			problems = append(problems, record.Problem{Column: key, Cause: "is not an applicant's column, so it was not used"})
		}
	}
	return applicant, problems, err
}

func matchBatch(ctx context.Context, desk *app.Desk, in *BatchRequest, key string) (check.Answers, error) {
	exact := check.Request{Applicants: make([]record.Applicant, len(in.Applicants)), Options: in.Options}
	problems, refusals := make([][]record.Problem, len(in.Applicants)), make([]error, len(in.Applicants))
	for i, object := range in.Applicants {
		// A refused row has nothing to check by, which keeps its place and logs nothing.
		exact.Applicants[i], problems[i], refusals[i] = readApplicant(object)
	}
	out, err := checkWithinGrant(ctx, desk, &exact, key)
	for i, result := range exact.AnswersByApplicant(out.Answers) {
		result.Problems = slices.Concat(problems[i], result.Problems)
		if refusals[i] != nil {
			result.ApplicantID = gjson.GetBytes(in.Applicants[i], "applicant_id").String()
			result.Error = refusals[i].Error()
		}
	}
	return out, err
}

// checkWithinGrant is the one way to a check, so that no route escapes the bounds of a grant.
func checkWithinGrant(ctx context.Context, desk *app.Desk, in *check.Request, key string) (check.Answers, error) {
	grant := access.From(ctx)
	if err := settleOptions(in, key, grant); err != nil {
		return check.Answers{}, err
	}
	overruled := make([][]record.Problem, len(in.Applicants))
	for i := range in.Applicants {
		overruled[i] = settleApplication(&in.Applicants[i], grant)
	}
	answers, err := desk.Check(ctx, in.Applicants, in.Options)
	for i, result := range in.AnswersByApplicant(answers) {
		result.Problems = append(result.Problems, overruled[i]...)
	}
	return check.Answers{Answers: answers}, err
}

func settleOptions(r *check.Request, key string, grant *access.Grant) error {
	switch {
	case !grant.SeesAll() && (r.Rules != "" || len(r.Aliases) > 0 || !r.AsOf.IsZero()):
		return Refuse(ErrForbidden, "a member bank's check uses the store's own rules and nicknames, and today's date")
	case len(r.Keys) > 0 && (len(r.Keys) != len(r.Applicants) || key != ""):
		return Refuse(ErrRequest, "give either an %s header, or a key for each applicant", KeyHeader)
	case r.Rules != "" && !rules.IsBuiltin(r.Rules):
		if _, err := rules.Parse(r.Rules); err != nil {
			return Refuse(ErrRequest, "rule set: %v", err)
		}
	}
	for i := 0; key != "" && i < len(r.Applicants); i++ {
		r.Keys = append(r.Keys, key+"/"+strconv.Itoa(i))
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
		overruled = append(overruled, record.Problem{
			Column: "bank", Cause: "is not the token's bank, which was used in its place",
		})
	}
	if !grant.SeesAll() && applicant.AppliedAt != "" {
		applicant.AppliedAt = ""
		overruled = append(overruled, record.Problem{
			Column: "applied_at", Cause: "is not an officer's to set, so the application counts as made now",
		})
	}
	return overruled
}
