package onfile

import (
	"context"
	"slices"

	"namesake/app/onfile/loads"
	"namesake/app/onfile/sources"
	"namesake/matching/record"
	"namesake/store/stored"
)

// DeleteRequest names records.
type DeleteRequest struct {
	Records []record.Ref `json:"records"`
}

// Deleted lists the records that were not on file.
type Deleted struct {
	Missing []record.Ref `json:"missing,omitempty"`
}

// Delete removes records with their earlier versions. Neither a load nor an undo brings them back.
func (r *Records) Delete(ctx context.Context, asked []record.Ref) (deleted Deleted, _ error) {
	catalog, refs := sources.NewCatalog(r.Store), slices.Clone(asked)
	for i := range refs {
		source, err := findSource(ctx, catalog, refs[i].Source)
		if err != nil {
			return deleted, err
		}
		refs[i].Source = source.Name
	}
	r.changing.Lock()
	defer r.changing.Unlock()
	records, err := r.Store.Get(ctx, refs)
	if err != nil {
		return deleted, err
	}
	versions, err := r.versionsOf(ctx, refs)
	if err != nil {
		return deleted, err
	}
	// One that a load has removed is still in the store, and an undo would bring it back.
	latest := map[record.Ref]*record.Record{}
	for i := range versions {
		latest[versions[i].Record.Ref()] = &versions[i].Record
	}
	var found []*record.Record
	for i, ref := range refs {
		switch {
		case records[i] != nil:
			found = append(found, records[i])
		case latest[ref] != nil:
			found = append(found, latest[ref])
		default:
			deleted.Missing = append(deleted.Missing, asked[i])
		}
	}
	if err := r.takeOffFile(ctx, found, r.Store.Delete); err != nil {
		return deleted, err
	}
	return deleted, loads.DropVersions(ctx, r.Store, stored.Each(versions, loads.Version.Name))
}

func (r *Records) versionsOf(ctx context.Context, refs []record.Ref) (versions []loads.Version, _ error) {
	const perLook = 256
	for some := range slices.Chunk(refs, perLook) {
		more, err := loads.Versions(ctx, r.Store, some)
		if err != nil {
			return nil, err
		}
		versions = append(versions, more...)
	}
	return versions, nil
}
