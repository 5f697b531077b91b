package access

import (
	"reflect"
	"testing"

	"namesake/store"
	"namesake/store/stored/storedtest"
	st "namesake/store/storetest"
)

func TestEveryFieldOfATokenIsKept(t *testing.T) {
	want := storedtest.Full[kept]()
	got := st.Must(keptFrom(store.Value{Body: want.encode()}))(t)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
