package recall

import (
	"reflect"
	"testing"

	"namesake/matching/normalise"
	"namesake/store"
	"namesake/store/stored/storedtest"
	st "namesake/store/storetest"
)

func TestEveryFieldOfAnApplicationIsKept(t *testing.T) {
	want := new(storedtest.Full[Application]())
	want.Form = new(normalise.Of(&want.Identity))
	got := st.Must(ApplicationIn(&store.Note{Name: applicationPrefix, Body: want.encode()}))(t)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
