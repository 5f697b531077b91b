package guess

import (
	"reflect"
	"testing"

	"namesake/store/stored"
	"namesake/store/stored/storedtest"
	st "namesake/store/storetest"
)

func TestEveryFieldOfATryAndAHoldIsKept(t *testing.T) {
	try, hold := new(storedtest.Full[Try]()), new(storedtest.Full[Hold]())
	var keptTry stored.Try
	var keptHold stored.Hold
	st.OK(t, stored.Decode(try.note("A").Body, &keptTry))
	st.OK(t, stored.Decode(hold.note("A").Body, &keptHold))
	got, want := []any{*readTry(&keptTry), *readHold(&keptHold)}, []any{*try, *hold}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
