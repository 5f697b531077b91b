package reason

import (
	"encoding/json"
	"strings"
	"testing"

	"namesake/matching/words"
)

func TestAReasonBecomesOneSentence(t *testing.T) {
	r := Reason{Say(SameFields, Typed(words.List([]string{"tax ID", "name", "phone"}))), Say(NicknameOf, Typed("Bob"), OnFile("Robert"))}
	if got, want := r.String(), "Same tax ID, name and phone; Bob and Robert are forms of one name."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := r.Withheld().String(), "Same tax ID, name and phone; the first names are forms of one name."; got != want {
		t.Errorf("withheld, got %q, want %q", got, want)
	}
}

func TestProseReadFromJSONIsWithheldWhole(t *testing.T) {
	text, err := json.Marshal(Reason{Say(FraudClosure, OnFile("in 100% of March"))})
	var r Reason
	if err == nil {
		err = json.Unmarshal(text, &r)
	}
	if err != nil || r.String() != "Closed for fraud in 100% of March." || strings.Contains(r.Withheld().String(), "March") {
		t.Errorf("got %q, withheld %q, %v", r, r.Withheld(), err)
	}
}
