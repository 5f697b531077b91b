package queue

import (
	"reflect"
	"testing"

	"namesake/store"
	"namesake/store/stored/storedtest"
	st "namesake/store/storetest"
)

func TestEveryFieldOfACaseIsKept(t *testing.T) {
	want := new(storedtest.Full[Case]())
	swap := want.Swap()
	got := st.Must(caseFrom(store.Value{Name: swap.Name, Version: swap.Old, Body: swap.Body}))(t)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
