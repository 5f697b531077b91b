package api

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"namesake/app"
	"namesake/app/files/intake"
	"namesake/app/files/load"
	"namesake/app/onfile"
	"namesake/app/onfile/loads"
	"namesake/app/serve/access"
	"namesake/matching/record"
)

// LoadRequest holds records as objects of columns. It is one load.
type LoadRequest struct {
	Records []json.RawMessage `json:"records"`
	load.Choices
	// NoNames says that the records have no names, and none under a key that is no column.
	NoNames bool `json:"no_names,omitempty"`
}

// Loaded says what became of a LoadRequest.
type Loaded struct {
	// ID is empty for a dry run.
	ID string `json:"load_id,omitempty"`
	loads.Counts
	onfile.Finished
	// HeldBack counts the records that were deleted before, and so stay deleted.
	HeldBack int `json:"held_back,omitempty"`
	// Problems lists the values that could not be read, by their record's place in the request.
	Problems map[int][]record.Problem `json:"problems,omitempty"`
	// Unrecognised keys were kept with their records, but are not matched on and raise no flag.
	Unrecognised []string `json:"unrecognised,omitempty"`
}

// flagsToKeys has a message name the request's key for what a command's flag does.
var flagsToKeys = strings.NewReplacer(
	"--no-names", `"no_names": true`, "--new-source", `"new_source": true`, "--full", `"full": true`,
	"--replace-people", `"replace_people": true`, "--remove-many", `"remove_many": true`,
	"--keep-later", `"keep_later": true`, "--source", `the key "source"`,
)

func loadObjects(ctx context.Context, desk *app.Desk, in *LoadRequest) (Loaded, error) {
	rows, unrecognised, err := readObjects(ctx, in)
	if err != nil {
		return Loaded{}, err
	}
	var refusal error
	problems := map[int][]record.Problem{}
	options := load.Options{Choices: in.Choices, AllOrNothing: true, OnNotice: func(n load.Notice) {
		switch {
		case n.Kind == load.Problem:
			problems[n.Line] = append(problems[n.Line], record.Problem{Column: n.Column, Cause: n.Cause})
		case n.Kind == load.Refused && refusal == nil:
			refusal = refuseRecord(n.Line, flagsToKeys.Replace(n.Cause))
		}
	}}
	options.NoNames = in.NoNames
	report, err := load.Rows(ctx, desk, rows, options)
	switch {
	case errors.Is(err, load.ErrSomeRefused):
		return Loaded{}, refusal
	case errors.Is(err, onfile.ErrStrangers), errors.Is(err, onfile.ErrDoubledSource),
		errors.Is(err, onfile.ErrManyRemovals):
		return Loaded{}, Refuse(err, "%s", flagsToKeys.Replace(err.Error()))
	}
	return Loaded{report.LoadID, report.Counts, report.Finished, report.HeldBack, problems, unrecognised}, err
}

func refuseRecord(place int, cause string) error {
	return Refuse(ErrRequest, "nothing was stored, because of records[%d]: %s", place, cause)
}

// readObjects gives each row its place in the request for a line.
func readObjects(ctx context.Context, in *LoadRequest) (rows []intake.Row, unrecognised []string, _ error) {
	records, headings := make([]record.Record, len(in.Records)), map[string]bool{}
	for i, object := range in.Records {
		row := intake.ParseRecord(object)
		if row.Refusal != "" {
			return nil, nil, refuseRecord(i, row.Refusal)
		}
		if err := settleSource(&row.Record.Source, access.From(ctx)); err != nil {
			return nil, nil, err
		}
		for _, column := range row.Record.Other {
			heading, _ := column.UnreadHeading()
			headings[heading] = true
		}
		row.Line, records[i] = i, row.Record
		rows = append(rows, row)
	}
	if err := intake.CheckNames(records); err != nil && !in.NoNames {
		return nil, nil, Refuse(ErrRequest,
			`nothing was stored, because %v; send the names under those keys, or add "no_names": true if there are none`, err)
	}
	return rows, slices.Sorted(maps.Keys(headings)), nil
}

func settleSources(ctx context.Context, in *onfile.PutRequest) error {
	grant := access.From(ctx)
	for i := range in.Records {
		if err := settleSource(&in.Records[i].Source, grant); err != nil {
			return err
		}
	}
	return nil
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
