package decision

import (
	"reflect"
	"testing"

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
	got := st.Must(docketFrom(store.Value{Name: want.name, Version: want.version, Body: want.encode()}))(t)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
