package recall

import (
	"slices"
	"testing"
	"time"

	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/risk"
	"namesake/store"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

const ada = "name=Ada Quillfeather; dob=1981-03-14; tax_id=531-27-6408"

func formOf(line string) *normalise.Identity {
	return new(normalise.Of(&recordtest.Record(line).Identity))
}

func TestFormsThatCouldMatchShareAKey(t *testing.T) {
	for _, test := range []struct {
		one, other string
		want       bool
	}{
		{ada, "name=Ada Quilfeather; tax_id=531276408", true},
		{ada, "name=Ada Quillfeather; dob=3/14/1981; tax_id=531-27-6480", true},
		{"name=Bo Reed", "name=REED, BO", true},
		{"name=Bo Reed", "name=Ida Marsh", false},
		{"name=Bo Reed; phone=208-555-0143", "name=Ida Marsh; phone=208-555-0143", false},
	} {
		others := FormKeys(formOf(test.other))
		isShared := func(key keys.Key) bool { return slices.Contains(others, key) }
		if got := slices.ContainsFunc(FormKeys(formOf(test.one)), isShared); got != test.want {
			t.Errorf("%q and %q share a key: %v, want %v", test.one, test.other, got, test.want)
		}
	}
}

func TestOneLookFindsDocketsAndAnApplicationForEachBankAndDay(t *testing.T) {
	ctx, s := t.Context(), memory.Store()
	ref := record.Ref{Source: "B", ID: "1"}
	under := []keys.Key{RecordKey(ref)}
	remember := func(note store.Note) { st.Must(s.Commit(ctx, store.Write{Notes: []store.Note{note}}))(t) }
	applyAt := func(bank string) {
		a := Application{Records: []record.Ref{ref}}
		a.Identity, a.Form = recordtest.Record(ada).Identity, formOf(ada)
		a.Occasion = risk.Occasion{At: time.Now(), Day: "2027-01-04", Bank: bank}
		remember(a.Note())
	}
	applyAt("First")
	applyAt("First")
	remember(DocketNote("docket/1", under))

	found := st.Must(Find(ctx, s, Query{Keys: under}))(t)
	st.Equal(t, "applications", len(found.Applications), 1)
	st.Equal(t, "dockets", found.Dockets, []string{"docket/1"})

	applyAt("Second")
	since := st.Must(Find(ctx, s, Query{Keys: FormKeys(formOf(ada)), Known: found.Names}))(t).Applications
	st.Equal(t, "applications since", len(since), 1)
	st.Equal(t, "the new one's bank", since[0].Bank, "Second")
}
