package decision

import (
	"reflect"
	"testing"

	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored/storedtest"
	st "namesake/store/storetest"
)

func TestEveryFieldOfADocketIsKept(t *testing.T) {
	want := &docket{
		name: docketSpace + "1", version: 3,
		Applicant: new(storedtest.Full[record.Applicant]()), Decisions: storedtest.Full[[]filed](),
	}
	for _, f := range want.Decisions {
		f.Finding.Form = new(normalise.Of(&f.Finding.Identity))
	}
	got := st.Must(docketFrom(store.Value{Name: want.name, Version: want.version, Body: want.encode()}))(t)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
