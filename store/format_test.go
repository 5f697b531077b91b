package store

import (
	"slices"
	"testing"

	"namesake/matching/record"
	"namesake/store/stored"
)

func TestTheSameRowHasTheSameIDInEveryRelease(t *testing.T) {
	row := record.Record{Source: "bank", Identity: record.Identity{
		Names: []record.Name{{Full: "Ada Quill"}}, BirthDate: "1981-03-14", Phones: []string{"208-555-0143"},
	}}
	if id := RowID(&row); id != "row-a7e2de2367aa8e07003e" {
		t.Errorf("the ID is %s", id)
	}
}

func TestARecordWithAFieldOfALaterReleaseIsRead(t *testing.T) {
	type laterRecord struct {
		stored.Record
		Statement string `cbor:"20,keyasint,omitempty"`
	}
	later := laterRecord{stored.Record{ID: "1", Identity: stored.Identity{Phones: []string{"208-555-0143"}}}, "Not mine."}
	r, err := stored.DecodeRecord(stored.Encode(later))
	if err != nil || r.ID != "1" || !slices.Equal(r.Phones, later.Identity.Phones) {
		t.Errorf("got %+v, %v", r, err)
	}
}
