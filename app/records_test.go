package app_test

import (
	"errors"
	"path/filepath"
	"testing"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/logs/caller"
	"namesake/app/onfile"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	st "namesake/store/storetest"
)

func TestRecordsLastUntilDeletedAndStayDeleted(t *testing.T) {
	folder, ctx := t.TempDir(), t.Context()
	options := app.StoreOptions{Location: filepath.Join(folder, "store"), KeyFile: filepath.Join(folder, "key")}
	if _, err := app.Open(ctx, options); !errors.Is(err, app.ErrNoStore) {
		t.Fatalf("opening a mistyped path: %v", err)
	}
	options.Create = true
	records := []record.Record{
		{Source: "A", ID: "1", Identity: record.Identity{Names: []record.Name{{Full: "Ada Quill"}}, BirthDate: "1980-13-45"}},
		{Source: "A", ID: "2", Identity: record.Identity{Names: []record.Name{{Full: "Bo Reed"}}}},
	}
	for visit := range 2 {
		desk, err := app.Open(ctx, options)
		if err != nil {
			t.Fatal(err)
		}
		result, err := desk.Put(ctx, records)
		if err != nil || result.HeldBack != visit || len(result.Problems) != 1 || result.Problems[0] == nil {
			t.Fatalf("visit %d: put gave %+v, %v", visit, result, err)
		}
		missing, err := desk.Delete(ctx, []record.Ref{{Source: "A", ID: "2"}, {Source: "B", ID: "1"}})
		if err != nil || len(missing) != 1+visit {
			t.Fatalf("visit %d: missing %v, %v", visit, missing, err)
		}
		status, err := desk.Status(ctx)
		if err != nil || status.Records != 1 || status.NewSecret != (visit == 0) || status.DiskBytes == 0 {
			t.Fatalf("visit %d: status %+v, %v", visit, status, err)
		}
		found, err := desk.Verify(ctx, false)
		if err = errors.Join(err, desk.Close()); err != nil || found != (onfile.Verification{Records: 1}) {
			t.Fatalf("visit %d: verify gave %+v, %v", visit, found, err)
		}
	}
}

func TestTheSecretIsKeptOutOfTheStore(t *testing.T) {
	folder := t.TempDir()
	options := app.StoreOptions{Location: folder, KeyFile: filepath.Join(folder, "key"), Create: true}
	if _, err := app.Open(t.Context(), options); err == nil {
		t.Error("a secret inside the store was accepted")
	}
}

func TestAStoreThatALoadMadeIsNotWholeUntilOneFinishes(t *testing.T) {
	ctx, folder := caller.With(t.Context(), caller.Product), t.TempDir()
	options := newStoreIn(folder)
	options.ForLoad = true
	stranger := []record.Applicant{{Identity: recordtest.Record("name=Ann Holt; dob=1970-05-06").Identity}}
	// Each step opens the store afresh, as the command after a failed one does.
	checkAfter := func(first func(*app.Desk) error) ([]answer.Answer, error) {
		desk := st.Must(app.Open(ctx, options))(t)
		defer func() { st.OK(t, desk.Close()) }()
		st.OK(t, first(desk))
		return desk.Check(ctx, stranger, check.Options{})
	}
	if _, err := checkAfter(func(*app.Desk) error { return nil }); !errors.Is(err, check.ErrUnfilled) {
		t.Fatalf("with no records, a check gives %v", err)
	}
	partly := st.Must(checkAfter(func(desk *app.Desk) error { _, err := desk.Put(ctx, st.People(0, 3)); return err }))(t)
	st.Equal(t, "caveats with some records", partly[0].Caveats,
		[]string{"The store's first load has not finished, so records may be missing."})
	whole := st.Must(checkAfter(func(desk *app.Desk) error {
		_, err := desk.FinishLoad(ctx, onfile.Ending{})
		return err
	}))(t)
	st.Equal(t, "once it has finished", []any{whole[0].Verdict, len(whole[0].Caveats)}, []any{answer.NoFile, 0})
}
