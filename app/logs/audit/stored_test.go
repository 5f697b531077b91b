package audit

import (
	"reflect"
	"testing"

	"namesake/store"
	"namesake/store/stored/storedtest"
	st "namesake/store/storetest"
)

func TestEveryFieldOfAnEventIsKept(t *testing.T) {
	want := storedtest.Full[Event]()
	got := st.Must(EventOf(&store.LogEntry{Body: want.encode()}))(t)
	if got.Detail != describeDeletion(want.Records) {
		t.Errorf("a deletion is described as %q", got.Detail)
	}
	got.Detail = want.Detail
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}

	want.Records = nil // Only then is the detail read as it was written.
	got = st.Must(EventOf(&store.LogEntry{Body: want.encode()}))(t)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
