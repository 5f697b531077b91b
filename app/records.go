package app

import (
	"context"
	"errors"
	"slices"
	"strings"

	"namesake/app/audit"
	"namesake/matching/record"
	"namesake/store"
)

// Put implements Records.
func (d *desk) Put(ctx context.Context, records []record.Record) (PutResult, error) {
	return d.put(ctx, records, "Loaded", false)
}

// Restore implements Records.
func (d *desk) Restore(ctx context.Context, records []record.Record) (PutResult, error) {
	return d.put(ctx, records, "Loaded or restored", true)
}

func (d *desk) put(ctx context.Context, records []record.Record, verb string, restore bool) (PutResult, error) {
	if d.offline() {
		return PutResult{}, d.readOnly()
	}
	if len(records) == 0 {
		return PutResult{}, nil
	}
	end, err := d.pace.beginBatch(ctx)
	if err != nil {
		return PutResult{}, err
	}
	defer end()
	if err := d.auditLoad(ctx, records, verb); err != nil {
		return PutResult{}, err
	}
	loaded, err := d.store.Put(ctx, records, restore)
	d.upkeep.due.Store(err == nil)
	return PutResult(loaded), err
}

// FinishLoad implements Records.
func (d *desk) FinishLoad(ctx context.Context) error { return d.store.MarkFilled(ctx) }

func (d *desk) isFilled(ctx context.Context) (bool, error) {
	if d.filled.Load() {
		return true, nil
	}
	filled, err := d.store.Filled(ctx)
	d.filled.Store(filled)
	return filled, err
}

// Delete implements Records.
func (d *desk) Delete(ctx context.Context, refs []record.Ref) (missing []record.Ref, _ error) {
	if d.offline() {
		return nil, d.readOnly()
	}
	records, err := d.store.Get(ctx, refs)
	if err != nil {
		return nil, err
	}
	for i, ref := range refs {
		if records[i] == nil {
			missing = append(missing, ref)
		}
	}
	deletions, err := d.deletionsOf(ctx, slices.DeleteFunc(records, func(r *record.Record) bool { return r == nil }))
	if err != nil {
		return nil, err
	}
	if err := d.store.Delete(ctx, deletions); err != nil || len(deletions) == 0 {
		return missing, err
	}
	named := make([]string, len(deletions))
	for i := range deletions {
		named[i] = deletions[i].String()
	}
	const perEvent = 1000
	for some := range slices.Chunk(named, perEvent) {
		err = errors.Join(err, audit.Record(ctx, d.store, audit.Delete, "Deleted "+strings.Join(some, ", ")))
	}
	return missing, err
}

// folderBackend is a back end whose files are on this machine.
type folderBackend interface {
	Backup(folder string) error
	DiskBytes() (int64, error)
}

// Status implements Records.
func (d *desk) Status(ctx context.Context) (status Status, err error) {
	manifest := d.store.Manifest()
	status = Status{Location: d.location, Kind: d.kind, Demo: manifest.Demo, KeyScheme: manifest.KeyScheme}
	status.KeyFile, status.NewSecret = d.store.KeyFile()
	if status.Records, status.Estimated, err = d.count(ctx); err != nil {
		return status, err
	}
	filled, err := d.isFilled(ctx)
	if err != nil {
		return status, err
	}
	status.Unfilled = !filled
	if status.LostOn, err = d.loss.get(ctx, d.store, store.LossName); err != nil {
		return status, err
	}
	if err = d.describeReplica(ctx, &status); err != nil {
		return status, err
	}
	if err = d.describeWatchlists(ctx, &status); err != nil {
		return status, err
	}
	if folder, isFolder := d.store.Backend().(folderBackend); isFolder {
		status.DiskBytes, err = folder.DiskBytes()
	}
	return status, err
}

// count estimates a large cluster, where counting would read every record.
func (d *desk) count(ctx context.Context) (records int, estimated bool, err error) {
	const mostCounted = 150_000
	if d.offline() || d.replica != nil && d.replica.Ready() == nil {
		records, err = d.replica.Count(ctx)
		return records, false, err
	}
	if d.kind == "cluster" {
		search, err := d.store.Search(ctx)
		if err != nil {
			return 0, false, err
		}
		if records, err = search.Size(), search.Close(); records > mostCounted || err != nil {
			return records, true, err
		}
	}
	records, err = d.store.Count(ctx)
	return records, false, err
}

// Verify implements Records.
func (d *desk) Verify(ctx context.Context, repair bool) (Verification, error) {
	defer d.loss.distrust()
	report, err := d.store.Verify(ctx, repair)
	return Verification{
		Records: report.Records, Unreadable: report.Unreadable,
		MissingKeys: report.MissingTerms, StaleKeys: report.StaleTerms,
		Repaired:  repair && err == nil && !report.Sound(),
		Leftovers: report.StaleTerms > 0 && d.kind == "cluster" && !d.offline(),
	}, err
}

// AcceptLoss implements Records.
func (d *desk) AcceptLoss(ctx context.Context) error {
	if d.offline() {
		return d.readOnly()
	}
	defer d.loss.distrust()
	if err := audit.Record(ctx, d.store, audit.Load, "Accepted the store as whole after a repair"); err != nil {
		return err
	}
	_, err := d.store.Swap(ctx, store.LossName, store.AnyVersion, nil)
	return err
}

// Backup implements Records.
func (d *desk) Backup(_ context.Context, folder string) error {
	if backend, isFolder := d.store.Backend().(folderBackend); isFolder {
		if within(d.location, folder) {
			return errors.New("keep a backup outside the store's folder, or the two would be lost together")
		}
		return backend.Backup(folder)
	}
	return errors.New("only a local store can be backed up this way: on a cluster, use `nodetool snapshot`")
}
