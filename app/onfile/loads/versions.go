package loads

import (
	"context"
	"fmt"
	"slices"
	"time"

	"namesake/app/casework/recall"
	"namesake/matching/keys"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// VersionTopic is that of the notes which hold earlier versions of records.
const VersionTopic = "version"

// Version is a record as it stood until a load changed, moved or removed it.
type Version struct {
	Record record.Record `json:"record"`
	Load   string        `json:"load_id"`
	Until  time.Time     `json:"until"`
	By     string        `json:"by"`
	// Removed is also true of one that was moved.
	Removed bool       `json:"removed,omitempty"`
	MovedTo record.Ref `json:"moved_to,omitzero"`
	note    string
}

func versionName(id string, part int, recordID string) string {
	return fmt.Sprint(id, "/", part, "/", recordID)
}

func versionNote(id string, load *stored.Load, part int, write *Write) store.Note {
	kept := stored.RecordVersion{
		Record: stored.RecordOf(write.Before.Record), Load: id, Until: stored.TimeOf(time.Now()), By: load.Caller.User,
		Removed: write.After.Record == nil, MovedTo: stored.Ref(write.MovedTo),
	}
	return store.Note{
		Topic: VersionTopic, Name: versionName(id, part, write.ID), Keys: versionKeys(write.Ref, write.MovedTo),
		Body: stored.Encode(&kept), Expires: keptUntil(load),
	}
}

func versionKeys(refs ...record.Ref) (under []keys.Key) {
	for _, ref := range refs {
		if ref != (record.Ref{}) {
			under = append(under, recall.RecordKey(ref))
		}
	}
	return under
}

// VersionKeys returns the keys of a note of the VersionTopic.
func VersionKeys(note *store.Note) ([]keys.Key, error) {
	version, err := readVersion(note)
	return versionKeys(version.Record.Ref(), version.MovedTo), err
}

func readVersion(note *store.Note) (Version, error) {
	var kept stored.RecordVersion
	err := stored.Decode(note.Body, &kept)
	return Version{
		Record: kept.Record.Read(), Load: kept.Load, Until: kept.Until.Read(), By: kept.By, Removed: kept.Removed,
		MovedTo: record.Ref(kept.MovedTo), note: note.Name,
	}, err
}

// Versions returns the earlier versions of some records, under any of their former names too, oldest first.
func Versions(ctx context.Context, s *store.Store, refs []record.Ref) (versions []Version, _ error) {
	// Only a record that a program changes every few seconds has more.
	const mostPerRecord = 1 << 20
	asked, found := map[record.Ref]bool{}, map[string]bool{}
	for len(refs) > 0 {
		query := store.NoteQuery{Topic: VersionTopic, Keys: versionKeys(refs...), Limit: mostPerRecord}
		notes, _, err := s.FindNotes(ctx, query)
		if err != nil {
			return nil, err
		}
		for _, ref := range refs {
			asked[ref] = true
		}
		refs = nil
		for i := range notes {
			version, err := readVersion(&notes[i])
			if err != nil {
				return nil, err
			}
			if ref := version.Record.Ref(); !asked[ref] {
				refs = append(refs, ref)
			}
			if !found[version.note] {
				found[version.note] = true
				versions = append(versions, version)
			}
		}
	}
	slices.SortFunc(versions, func(a, b Version) int { return a.Until.Compare(b.Until) })
	return versions, nil
}

// Name tells the version from every other.
func (v Version) Name() string { return v.note }

func versionsNamedIn(id string, number int, part *stored.LoadPart) (names []string) {
	for _, write := range part.Writes {
		if write.Before > store.DeletedChecksum {
			names = append(names, versionName(id, number, write.ID))
		}
	}
	return names
}

// VersionsInPart returns what a part's records were before it, by their IDs. One that has been deleted is missing.
func VersionsInPart(
	ctx context.Context, s *store.Store, id string, number int, part *stored.LoadPart,
) (map[string]Version, error) {
	names := versionsNamedIn(id, number, part)
	notes, err := s.NotesNamed(ctx, VersionTopic, names)
	if err != nil {
		return nil, err
	}
	versions := map[string]Version{}
	for i := range notes {
		version, err := readVersion(&notes[i])
		if err != nil {
			return nil, err
		}
		versions[version.Record.ID] = version
	}
	return versions, nil
}

// DropVersions removes the versions with some names.
func DropVersions(ctx context.Context, s *store.Store, names []string) error {
	notes := stored.Each(names, func(name string) store.Note { return store.Note{Topic: VersionTopic, Name: name} })
	_, err := s.Commit(ctx, store.Write{Notes: notes})
	return err
}

// DropUndone removes the versions and the parts of a load whose records are back as they were.
func DropUndone(ctx context.Context, s *store.Store, id string, parts int) error {
	for number := range parts {
		part, err := ReadPart(ctx, s, id, number)
		if err != nil {
			return err
		}
		if err := DropVersions(ctx, s, versionsNamedIn(id, number, &part)); err != nil {
			return err
		}
	}
	return dropParts(ctx, s, id, parts)
}
