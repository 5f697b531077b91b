package recall

import (
	"reflect"
	"testing"

	"namesake/store"
	"namesake/store/stored/storedtest"
	st "namesake/store/storetest"
)

func TestEveryFieldOfAnApplicationIsKept(t *testing.T) {
	want := new(storedtest.Full[Application]())
	got := st.Must(ApplicationIn(&store.Note{Name: applicationPrefix, Body: want.encode()}))(t)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
