package api

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"namesake/app"
	"namesake/app/files/intake"
	"namesake/app/onfile"
	"namesake/app/serve/access"
	"namesake/matching/record"
)

// LoadRequest holds records as objects of columns.
type LoadRequest struct {
	Records []json.RawMessage `json:"records"`
	// Restore brings back records that were deleted.
	Restore bool `json:"restore,omitempty"`
	// NoNames says that the records have no names, and none under a key that is no column.
	NoNames bool `json:"no_names,omitempty"`
}

// Loaded says what became of a LoadRequest.
type Loaded struct {
	onfile.PutResult
	// Unrecognised keys were kept with their records, but are not matched on and raise no flag.
	Unrecognised []string `json:"unrecognised,omitempty"`
}

func load(ctx context.Context, desk *app.Desk, in *LoadRequest) (Loaded, error) {
	exact := onfile.PutRequest{Records: make([]record.Record, len(in.Records)), Restore: in.Restore}
	problems, unrecognised := map[int][]record.Problem{}, map[string]bool{}
	for i, object := range in.Records {
		row := intake.ParseRecord(object)
		if row.Refusal != "" {
			return Loaded{}, Refuse(ErrRequest, "nothing was stored, because of records[%d]: %s", i, row.Refusal)
		}
		for _, column := range row.Record.Other {
			heading, _ := column.UnreadHeading()
			unrecognised[heading] = true
		}
		exact.Records[i] = row.Record
		if len(row.Problems) > 0 {
			problems[i] = row.Problems
		}
	}
	if err := intake.CheckNames(exact.Records); err != nil && !in.NoNames {
		return Loaded{}, Refuse(ErrRequest,
			`nothing was stored, because %v; send the names under those keys, or add "no_names": true if there are none`, err)
	}
	result, err := putWithinGrant(ctx, desk, &exact)
	for i, unread := range result.Problems {
		problems[i] = slices.Concat(problems[i], unread)
	}
	result.Problems = problems
	return Loaded{result, slices.Sorted(maps.Keys(unrecognised))}, err
}

func putWithinGrant(ctx context.Context, desk *app.Desk, in *onfile.PutRequest) (onfile.PutResult, error) {
	grant := access.From(ctx)
	for i := range in.Records {
		if err := settleSource(&in.Records[i].Source, grant); err != nil {
			return onfile.PutResult{}, err
		}
	}
	return app.Put.Ask(ctx, desk, *in)
}

func deleteWithinGrant(ctx context.Context, desk *app.Desk, in *onfile.DeleteRequest) (onfile.Deleted, error) {
	grant := access.From(ctx)
	for i := range in.Records {
		if err := settleSource(&in.Records[i].Source, grant); err != nil {
			return onfile.Deleted{}, err
		}
	}
	return app.Delete.Ask(ctx, desk, *in)
}

// settleSource gives a record with no source the token's bank, and keeps a loader to it.
func settleSource(source *string, grant *access.Grant) error {
	if grant.Role == access.Owner {
		return nil
	}
	if *source == "" {
		*source = grant.Bank
	}
	switch {
	case *source == "":
		return Refuse(ErrRequest, "every record needs a source")
	case !grant.Reaches(*source):
		return Refuse(ErrForbidden,
			"this token writes only records whose source is %s: name it in the source column, or with --source", grant.Bank)
	}
	return nil
}
