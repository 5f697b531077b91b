package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"namesake/app/logs/audit"
	"namesake/matching/record"
	"namesake/matching/words"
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
	counts := countBySource(records)
	if err := d.listSources(ctx, counts); err != nil {
		return PutResult{}, err
	}
	var loaded store.Loaded
	err = audit.Around(ctx, d.store, loadEvent(verb, counts), func() (err error) {
		loaded, err = d.store.Put(ctx, records, restore)
		return err
	})
	d.upkeep.unhurried.Store(true)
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
	d.upkeep.unhurried.Store(true)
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
	for some := range slices.Chunk(deletions, audit.DeletionsPerEvent) {
		named := make([]string, len(some))
		for i := range some {
			named[i] = some[i].String()
		}
		err := audit.Around(ctx, d.store, audit.Deletion(named), func() error { return d.store.Delete(ctx, some) })
		if err != nil {
			return missing, err
		}
	}
	return missing, nil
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
	if err = d.describeRetention(ctx, &status); err != nil {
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

// count estimates a cluster that is large or has a silent node, where counting would be slow.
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
		records, err = search.Size(), search.Close()
		if records > mostCounted || d.hasSilentNode() || err != nil {
			return records, true, err
		}
	}
	records, err = d.store.Count(ctx)
	return records, false, err
}

// Verify implements Records.
func (d *desk) Verify(ctx context.Context, repair bool) (Verification, error) {
	defer d.loss.distrust()
	report, err := d.store.Verify(ctx, false)
	if repair && err == nil {
		report, err = d.repair(ctx, report)
	}
	return Verification{
		Records: report.Records, Unreadable: report.Unreadable,
		MissingKeys: report.MissingTerms, StaleKeys: report.StaleTerms,
		Repaired:  repair && err == nil && !report.Sound(),
		Leftovers: report.StaleTerms > 0 && d.kind == "cluster" && !d.offline(),
	}, err
}

// repair mends what a verification has just found.
func (d *desk) repair(ctx context.Context, found store.Report) (store.Report, error) {
	if found.Sound() {
		return found, audit.Record(ctx, d.store, audit.Repair, "Found nothing to repair")
	}
	detail := fmt.Sprintf("Repaired the store, which had %s, %s and %s",
		words.Count(found.Unreadable, "unreadable record"),
		words.Count(found.MissingTerms, "missing key"), words.Count(found.StaleTerms, "stale key"))
	err := audit.Around(ctx, d.store, audit.Event{Action: audit.Repair, Detail: detail}, func() (err error) {
		// The loss is noted first, so that a repair which is cut short cannot leave a store that passes for whole.
		if found.Unreadable > 0 {
			err = d.store.NoteLoss(ctx)
		}
		if err == nil {
			found, err = d.store.Verify(ctx, true)
		}
		return err
	})
	return found, err
}

// AcceptLoss implements Records.
func (d *desk) AcceptLoss(ctx context.Context) error {
	if d.offline() {
		return d.readOnly()
	}
	defer d.loss.distrust()
	event := audit.Event{Action: audit.Load, Detail: "Accepted the store as whole after a repair"}
	_, err := audit.Swap(ctx, d.store, event, store.Swap{Name: store.LossName, Old: store.AnyVersion})
	return err
}

// Backup implements Records.
func (d *desk) Backup(ctx context.Context, folder string) error {
	if backend, isFolder := d.store.Backend().(folderBackend); isFolder {
		if within(d.location, folder) {
			return errors.New("keep a backup outside the store's folder, or the two would be lost together")
		}
		d.tidyIfDue(ctx, 0)
		event := audit.Event{Action: audit.Backup, Detail: "Copied the store to " + folder}
		return audit.Around(ctx, d.store, event, func() error { return backend.Backup(folder) })
	}
	return errors.New("only a local store can be backed up this way: on a cluster, use `nodetool snapshot`")
}
