package queue

import (
	"reflect"
	"testing"

	"namesake/matching/normalise"
	"namesake/store"
	"namesake/store/stored/storedtest"
	st "namesake/store/storetest"
)

func TestEveryFieldOfACaseIsKept(t *testing.T) {
	want := new(storedtest.Full[Case]())
	for _, f := range want.Findings {
		f.Form = new(normalise.Of(&f.Identity))
	}
	swap := want.Swap()
	got := st.Must(caseFrom(store.Value{Name: swap.Name, Version: swap.Old, Body: swap.Body}))(t)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
