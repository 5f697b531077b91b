package onfile

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"namesake/app/onfile/loads"
	"namesake/app/onfile/news"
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
	formerly, err := catalog.FormerNames(ctx)
	if err != nil {
		return deleted, err
	}
	underAnyName := slices.Clone(refs)
	for _, ref := range refs {
		for _, former := range formerly[ref.Source] {
			underAnyName = append(underAnyName, record.Ref{Source: former, ID: ref.ID})
		}
	}
	versions, err := r.versionsOf(ctx, underAnyName)
	if err != nil {
		return deleted, err
	}
	latest, found := latestVersions(versions, formerly)
	for i, ref := range refs {
		// One that a load has removed is still in the store, and an undo would bring it back.
		one := cmp.Or(records[i], latest[ref])
		if one == nil {
			deleted.Missing = append(deleted.Missing, asked[i])
			continue
		}
		found = append(found, one)
	}
	return deleted, r.erase(ctx, found, versions)
}

// erase replaces records with the tombstones that last, and drops their earlier versions.
func (r *Records) erase(ctx context.Context, records []*record.Record, versions []loads.Version) error {
	takeOff := func() error { return r.takeOffFile(ctx, records, r.Store.Delete) }
	if err := news.Around(ctx, r.Store, "", news.OfDeletion(records), takeOff); err != nil {
		return err
	}
	return loads.DropVersions(ctx, r.Store, stored.Each(versions, loads.Version.Name))
}

// latestVersions returns each record's last version under its source's present name, and under any former ones.
// Undoing a move puts a former name in use again, so a record must be deleted under that too.
func latestVersions(
	versions []loads.Version, formerly map[string][]string,
) (latest map[record.Ref]*record.Record, underFormerNames []*record.Record) {
	present := map[string]string{}
	for name, formerNames := range formerly {
		for _, former := range formerNames {
			present[former] = name
		}
	}
	latest = map[record.Ref]*record.Record{}
	moved := map[record.Ref]*record.Record{}
	for i := range versions {
		one := &versions[i].Record
		if name, hasMoved := present[one.Source]; hasMoved {
			moved[one.Ref()] = one
			one = new(under(name, one))
		}
		latest[one.Ref()] = one
	}
	return latest, slices.Collect(maps.Values(moved))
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
