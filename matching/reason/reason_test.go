package reason

import (
	"encoding/json"
	"strings"
	"testing"

	"namesake/matching/words"
)

func TestAReasonBecomesOneSentence(t *testing.T) {
	r := Reason{
		Say(SameFields, Typed(words.List([]string{"tax ID", "name", "phone"}))),
		Say(NicknameOf, Typed("Bob"), OnFile("Robert")),
	}
	if got, want := r.String(), "Same tax ID, name and phone; Bob and Robert are forms of one name."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	const withheld = "Same tax ID, name and phone; the first names are forms of one name."
	if got, want := r.Withheld().String(), withheld; got != want {
		t.Errorf("withheld, got %q, want %q", got, want)
	}
}

func TestProseReadFromJSONIsWithheldWhole(t *testing.T) {
	text, err := json.Marshal(Reason{Say(FraudClosure, OnFile("in 100% of March"))})
	var r Reason
	if err == nil {
		err = json.Unmarshal(text, &r)
	}
	leaks := strings.Contains(r.Withheld().String(), "March")
	if err != nil || r.String() != "Closed for fraud in 100% of March." || leaks {
		t.Errorf("got %q, withheld %q, %v", r, r.Withheld(), err)
	}
}
