package api

import (
	"encoding/json"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/app/logs/caller"
	"namesake/app/onfile"
	"namesake/app/people"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/reason"
)

// mark fills every text of a value with its own path, in brackets.
func mark(v reflect.Value, path string) {
	switch {
	case v.Type() == reflect.TypeFor[reason.Reason]():
		v.Set(reflect.ValueOf(reason.Reason{reason.Say(reason.Prose, reason.OnFile("["+path+"]"))}))
	case v.Kind() == reflect.String:
		v.SetString("[" + path + "]")
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		mark(v.Elem(), path)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		mark(v.Index(0), path)
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Name != "Parties" { // which would never end
				mark(value, path+"."+field.Name)
			}
		}
	}
}

func TestOnlyWhatIsNamedLeavesForABank(t *testing.T) {
	officer := &access.Grant{Role: access.Officer, Caller: caller.Caller{Bank: "HOME"}}
	for of, want := range map[reflect.Type]string{
		reflect.TypeFor[*answer.Answer](): "ApplicantID Error Verdict Risk NextStep CaseID Flags.Code Flags.Level " +
			"Flags.Ask Flags.Say Candidates.Verdict Candidates.Rival " +
			"Candidates.Unit Candidates.Fields.Field Candidates.Fields.Applicant Candidates.Fields.Level " +
			"Watchlist.Status Watchlist.Lists.Date Watchlist.Lists.Loaded " +
			"Problems.Column Problems.Cause Rules InquiryID Caveats Gaps.Code Gaps.Column Gaps.Reason " +
			"ClosedCase.ID ClosedCase.Outcome ApplicationID Role Name",
		reflect.TypeFor[queue.Referral]():    "Case Name State Outcome Wanted.Ask Wanted.Until",
		reflect.TypeFor[app.Status]():        "Kind LostOn Watchlists.Date Watchlists.Loaded KeyScheme",
		reflect.TypeFor[people.ChangePage](): "Next",
		reflect.TypeFor[onfile.Deleted]():    "",
	} {
		whole := reflect.New(of).Elem()
		mark(whole, "")
		shown, err := Shown(officer, whole.Interface())
		text, _ := json.Marshal(shown)
		var left []string
		for _, found := range regexp.MustCompile(`\[\.([\w.]+)\]`).FindAllSubmatch(text, -1) {
			left = append(left, string(found[1]))
		}
		if err != nil || !slices.Equal(left, strings.Fields(want)) {
			t.Errorf("of %v an officer gets %v, %v", of, left, err)
		}
	}
	if _, err := Shown(officer, queue.Page{}); !errors.Is(err, ErrForbidden) {
		t.Errorf("a result that nobody named gave %v", err)
	}
}

func TestAnOfficerGetsNoFigureThatMeasuresAValueOnFile(t *testing.T) {
	whole := &answer.Answer{Candidates: []answer.Candidate{{
		Score: 0.987654, Fields: []answer.Field{{Similarity: 0.9, Weight: 3.2}},
		Adjustments: []answer.Adjustment{{Weight: 1}},
		Records:     []answer.Record{{Score: 0.5}, {Score: 0.4}},
	}}}
	whole.Candidates[0].Records[1].Source = "HOME"
	shown, _ := Shown(&access.Grant{Role: access.Officer, Caller: caller.Caller{Bank: "HOME"}}, whole)
	c := shown.(*answer.Answer).Candidates[0]
	hidesWeights := c.Score == 0.987 && c.Fields[0] == (answer.Field{}) && c.Adjustments == nil
	if !hidesWeights || len(c.Records) != 1 || c.Records[0].Score != 0 || !c.Withheld {
		t.Errorf("an officer gets %+v", c)
	}
}

func TestEachPartyIsShownAsOneApplicantIs(t *testing.T) {
	officer := &access.Grant{Role: access.Officer, Caller: caller.Caller{Bank: "HOME"}}
	var party answer.Answer
	mark(reflect.ValueOf(&party).Elem(), "")
	alone, _ := Shown(officer, &party)
	whole, err := Shown(officer, &answer.Answer{Parties: []answer.Answer{party}})
	if err != nil || !reflect.DeepEqual(&whole.(*answer.Answer).Parties[0], alone) {
		t.Errorf("got %+v, %v", whole, err)
	}
}
