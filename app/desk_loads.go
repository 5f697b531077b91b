package app

import (
	"context"
	"io"

	"namesake/app/onfile"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/news"
	"namesake/app/onfile/sources"
	"namesake/app/serve/access"
	"namesake/matching/record"
)

// Put adds or replaces whole records as one load, whoever they replace.
// Of two with one source and ID, the later stands.
func (d *Desk) Put(ctx context.Context, records []record.Record) (onfile.PutResult, error) {
	options := onfile.PutOptions{ReplacePeople: true}
	return d.PutRows(ctx, onfile.PutRequest{Records: onfile.RowsOf(records), PutOptions: options})
}

// PutRows applies a batch of rows, durably and on every core. Package load makes such batches from files.
func (d *Desk) PutRows(ctx context.Context, request onfile.PutRequest) (onfile.PutResult, error) {
	return Put.Ask(ctx, d, request)
}

// Put is the use case of [Desk.PutRows].
var Put = declare(
	UseCase{
		Route: "POST /v1/records/put", Summary: "Add, change or remove records",
		Roles: loaders, Limits: loadLimits, NeedsStoreItself: true, Repeatable: true,
	},
	func(ctx context.Context, o *Opened, request onfile.PutRequest) (onfile.PutResult, error) {
		defer o.changingRecords()()
		return o.records.Put(ctx, &request)
	})

// changingRecords lets closing take its time over tidying, and has the next check see the sources as they are after.
func (o *Opened) changingRecords() (done func()) {
	o.upkeep.unhurried.Store(true)
	return o.checker.ForgetSources
}

// TryRows says what PutRows would do, and stores nothing.
func (d *Desk) TryRows(ctx context.Context, request onfile.PutRequest) (onfile.PutResult, error) {
	return tryRows.Ask(ctx, d, request)
}

var tryRows = declare(
	UseCase{
		Route: "POST /v1/records/try", Summary: "Say what putting some records would do",
		Roles: loaders, Limits: loadLimits, Repeatable: true,
	},
	func(ctx context.Context, o *Opened, request onfile.PutRequest) (onfile.PutResult, error) {
		return o.records.Try(ctx, &request)
	})

// BeginLoad starts a load of several batches, and returns its ID.
func (d *Desk) BeginLoad(ctx context.Context, beginning onfile.Beginning) (string, error) {
	begun, err := BeginLoad.Ask(ctx, d, beginning)
	return begun.ID, err
}

// BeginLoad is the use case of [Desk.BeginLoad].
var BeginLoad = declare(
	UseCase{
		Route: "POST /v1/records/begin", Summary: "Start a load of several batches",
		Roles: loaders, NeedsStoreItself: true, Repeatable: true,
	},
	func(ctx context.Context, o *Opened, beginning onfile.Beginning) (onfile.Begun, error) {
		return o.records.Begin(ctx, beginning)
	})

// FinishLoad says that every batch of a load is stored. Until one is, a store that a load made has a caveat
// on each answer, or fails each check with check.ErrUnfilled if it holds nothing.
func (d *Desk) FinishLoad(ctx context.Context, ending onfile.Ending) (onfile.Finished, error) {
	return finishLoad.Ask(ctx, d, ending)
}

var finishLoad = declare(
	UseCase{
		Route: "POST /v1/records/finish", Summary: "Say that every batch of a load is stored",
		Roles: loaders, Limits: loadLimits, Repeatable: true,
	},
	func(ctx context.Context, o *Opened, ending onfile.Ending) (none onfile.Finished, _ error) {
		defer o.changingRecords()()
		// Once the load has finished, any desk may take its news away.
		hasNews, err := news.AnyFrom(ctx, o.store, ending.Load)
		if err != nil {
			return none, err
		}
		if err := o.records.Finish(ctx, &ending); err != nil || !hasNews || ending.Load == "" {
			return none, err
		}
		return o.raiseAlertsOf(ctx, ending.Load), nil
	})

// EachRecordOf visits every record of some sources. It reads the whole store.
func (d *Desk) EachRecordOf(ctx context.Context, names []string, visit func(record.Ref)) error {
	request, reader := sourcesRequest{names}, &onfile.IDReader{Visit: visit}
	return d.Handle(ctx, Call{UseCase: listRecordIDs.UseCase, Request: &request, Result: new(None), File: reader})
}

type sourcesRequest struct {
	Sources []string `json:"sources"`
}

var listRecordIDs = declareWithFile(
	UseCase{
		Route: "POST /v1/records/ids", Summary: "List the IDs of some sources' records",
		Roles: loaders, Limits: wholeStoreLimits, Streams: true,
	},
	func(ctx context.Context, o *Opened, request sourcesRequest, out io.Writer) (None, error) {
		return None{}, o.records.ListIDs(ctx, request.Sources, out)
	})

// loadReaders may read the history of loads and the list of sources. A loader sees its own bank's.
var loadReaders = []access.Role{access.Loader, access.Investigator, access.Examiner, access.Operator}

// Loads returns some of the history of loads, newest first.
func (d *Desk) Loads(ctx context.Context, query loads.Query) ([]loads.Load, error) {
	return ListLoads.Ask(ctx, d, query)
}

// ListLoads is the use case of [Desk.Loads].
var ListLoads = declare(
	UseCase{
		Route: "POST /v1/loads/list", Summary: "List loads, newest first",
		Roles: loadReaders, Limits: batchLimits, Repeatable: true,
	},
	func(ctx context.Context, o *Opened, query loads.Query) ([]loads.Load, error) {
		return loads.List(ctx, o.store, query)
	})

// UndoLoad restores what stood before a load. It fails with onfile.ErrChangedSince if it could not do so exactly.
func (d *Desk) UndoLoad(ctx context.Context, request onfile.UndoRequest) (onfile.Undone, error) {
	return UndoLoad.Ask(ctx, d, request)
}

// UndoLoad is the use case of [Desk.UndoLoad].
var UndoLoad = declare(
	UseCase{
		Route: "POST /v1/loads/undo", Summary: "Take a load back",
		Roles: loaders, Limits: wholeStoreLimits, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request onfile.UndoRequest) (onfile.Undone, error) {
		defer o.changingRecords()()
		return o.records.Undo(ctx, request)
	})

// Sources returns the sources that are in use.
func (d *Desk) Sources(ctx context.Context) (sources.Sources, error) {
	return listSources.Ask(ctx, d, None{})
}

var listSources = declare(
	UseCase{
		Route: "GET /v1/sources", Summary: "List the sources, and when each last loaded",
		Roles: loadReaders, Repeatable: true, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, _ None) (sources.Sources, error) {
		return sources.List(ctx, o.store)
	})

// SourceSizes counts each source's records. It reads the whole store.
func (d *Desk) SourceSizes(ctx context.Context) (onfile.SourceSizes, error) {
	return countSources.Ask(ctx, d, None{})
}

var countSources = declare(
	UseCase{
		Route: "GET /v1/sources/sizes", Summary: "Count each source's records",
		Roles: loadReaders, Limits: wholeStoreLimits, Repeatable: true, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, _ None) (onfile.SourceSizes, error) {
		return o.records.CountBySource(ctx)
	})

// SetSource changes how a source's files are read, or when it goes stale.
func (d *Desk) SetSource(ctx context.Context, settings sources.Settings) error {
	return SetSource.do(ctx, d, settings)
}

// SetSource is the use case of [Desk.SetSource].
var SetSource = declareAction(
	UseCase{
		Route: "POST /v1/sources/set", Summary: "Change how a source's files are read, or when it goes stale",
		Roles: loaders, NeedsStoreItself: true, Repeatable: true,
	},
	func(ctx context.Context, o *Opened, settings sources.Settings) error {
		defer o.checker.ForgetSources()
		return sources.Set(ctx, o.store, settings)
	})

// MoveSources renames a source, or merges some into another.
func (d *Desk) MoveSources(ctx context.Context, request onfile.MoveRequest) (loads.Load, error) {
	return MoveSources.Ask(ctx, d, request)
}

// MoveSources is the use case of [Desk.MoveSources].
var MoveSources = declare(
	UseCase{
		Route: "POST /v1/sources/move", Summary: "Rename a source, or merge some into another",
		Roles: operators, Limits: wholeStoreLimits, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request onfile.MoveRequest) (loads.Load, error) {
		defer o.changingRecords()()
		return o.records.Move(ctx, request)
	})

// RemoveSource takes all of a source's records off file.
func (d *Desk) RemoveSource(ctx context.Context, name string) (loads.Load, error) {
	return removeSource.Ask(ctx, d, onfile.SourceRequest{Source: name})
}

var removeSource = declare(
	UseCase{
		Route: "POST /v1/sources/remove", Summary: "Take all of a source's records off file",
		Roles: operators, Limits: wholeStoreLimits, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request onfile.SourceRequest) (loads.Load, error) {
		defer o.changingRecords()()
		return o.records.RemoveSource(ctx, request.Source)
	})
