package api

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"namesake/app"
	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// sharedColumns may stand beside "parties", and hold for each party that does not give its own.
var sharedColumns = []string{"application_id", "bank", "branch", "applied_at", "day_first"}

type columns = map[string]json.RawMessage

// matchParties checks one application. As for one applicant, a party that cannot be read refuses the request.
func matchParties(
	ctx context.Context, desk *app.Desk, in *Columns, options check.Options, key string,
) (*answer.Answer, error) {
	objects, err := partiesIn(in.Object)
	if err != nil {
		return nil, err
	}
	options.Together = true
	batch := BatchRequest{Applicants: objects, Options: options}
	for i, object := range objects {
		if _, _, err := readApplicant(object); err != nil {
			return nil, Refuse(ErrRequest, "party %d: %v", i+1, err)
		}
	}
	out, err := matchBatch(ctx, desk, &batch, key)
	if err != nil {
		return nil, err
	}
	if result := &out.Answers[0]; result.Error != "" {
		return nil, Refuse(ErrRequest, "%s", result.Error)
	}
	return &out.Answers[0], nil
}

// partiesIn returns the columns of each of an application's parties.
func partiesIn(body []byte) ([]json.RawMessage, error) {
	var shared columns
	var parties []columns
	if json.Unmarshal(body, &shared) != nil || json.Unmarshal(shared["parties"], &parties) != nil {
		return nil, Refuse(ErrRequest, "the body cannot be read: parties is a list of objects")
	}
	if len(parties) == 0 || len(parties) > record.MostParties {
		return nil, Refuse(ErrRequest, "an application has from 1 to %d parties", record.MostParties)
	}
	delete(shared, "parties")
	for _, key := range optionKeys {
		delete(shared, key)
	}
	for column := range shared {
		if !slices.Contains(sharedColumns, column) {
			return nil, Refuse(ErrRequest, "only %s may stand beside parties: put the other columns in a party",
				strings.Join(slices.Concat(optionKeys, sharedColumns), ", "))
		}
	}
	objects := make([]json.RawMessage, len(parties))
	for i, party := range parties {
		whole := maps.Clone(shared)
		maps.Copy(whole, party)
		objects[i], _ = json.Marshal(whole) // It was just read as JSON.
	}
	return objects, nil
}
