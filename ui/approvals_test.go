package ui

import (
	"cmp"
	"errors"
	"path/filepath"
	"testing"

	"namesake/app/casework/approval"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/app/serve/connect"
	"namesake/app/train/learn"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/rules"
	"namesake/ui/approvals"
	"namesake/ui/windowtest"
)

func TestASecondPersonInTheWindowAndItsScreenshots(t *testing.T) {
	home, folder := t.TempDir(), cmp.Or(*screenshots, t.TempDir())
	options := filledStoreIn(t, home)
	w := windowtest.Open(t, windowtest.Options{Home: home, Store: options, Width: 900, Height: 540})
	w.See("3 records")
	desk, err := connect.Open(t.Context(), options)
	must(t, err)
	defer func() { must(t, desk.Close()) }()
	sam := caller.With(t.Context(), caller.Caller{User: "sam"})
	waits := func(err error) {
		t.Helper()
		if !errors.Is(err, approval.ErrWaiting) {
			t.Fatalf("it does not wait: %v", err)
		}
	}
	_, err = desk.IssueToken(sam, access.Grant{Caller: caller.Caller{User: "sam"}, Role: access.Operator})
	must(t, err)
	held := *recordtest.Record("source=B; record_id=1; name=Ada Quill; dob=1981-03-14; alert=fraud_alert")
	_, err = desk.Put(sam, []record.Record{held})
	must(t, err)
	answers, err := desk.Check(sam, []record.Applicant{{Identity: held.Identity}}, check.Options{})
	must(t, err)
	theCase := func() *queue.Case {
		file, err := desk.Dossier(sam, dossier.Subject{ID: answers[0].InquiryID})
		must(t, err)
		return file.Case
	}
	proposeClearing := func() {
		c := theCase()
		_, err := desk.ChangeCase(sam, queue.Change{
			Case: c.ID, Version: c.Version, Action: queue.Close, Outcome: answer.Cleared, Note: "I called her back.",
		})
		waits(err)
	}
	dismiss := func(text string) {
		w.See(text)
		w.Press("Escape")
		w.SeeNo(text)
	}

	w.Press(keyOf("Review"))
	w.See("Ada Quill", "Close")
	w.Type("c")
	w.See("Close the case")
	w.Press("Up", "Return")
	dismiss("Nothing has changed yet")
	w.See("1 for others to approve", "'s proposal. Close the case of Ada Quill")
	w.Press("ctrl+j")
	w.See("Withdraw")
	w.Type("yw")
	dismiss("Withdrawn, so this was not done")

	proposeClearing()
	w.Press(keyOf("Check"), keyOf("Review"))
	w.See("1 for you to approve")
	w.Press("ctrl+j")
	w.See("I called her back.", "fraud alert")
	w.Photograph(filepath.Join(folder, "review-approve.png"))
	w.Type("n")
	w.See("Why you reject it")
	w.Type("Not on her own number.\n")
	dismiss("Rejected, so this was not done")
	if c := theCase(); c.State == queue.Closed || c.Last(queue.Rejected) == nil {
		t.Errorf("after a rejection, the case is %+v", c)
	}

	loose, err := rules.Builtin(rules.Default)
	must(t, err)
	loose.Name, loose.Verdicts.Match = "loose", loose.Verdicts.Review
	questions := []learn.Question{{Applicant: record.Applicant{Identity: recordtest.Record("name=Ada Quill").Identity}}}
	_, err = desk.TestRules(sam, questions, check.Options{Rules: loose.TOML()})
	must(t, err)
	waits(desk.UseRules(sam, loose.TOML()))
	w.Press(keyOf("Train"))
	w.See("1 for you to approve")
	w.Press("ctrl+j")
	w.See("Rules in use", "Tested by sam", "verdicts.match")
	w.Photograph(filepath.Join(folder, "train-approve.png"))
	w.Type("y")
	dismiss("Approved, so this was done")
	w.See("uses the loose rules")
	w.Press("ctrl+k")
	w.See("needs no second person")
	w.Press("Return")
	w.See("now uses the evidence rules")
	if own, err := desk.OwnRules(sam); err != nil || own.Name != rules.Default {
		t.Errorf("the store uses %v: %v", own, err)
	}

	// Rules that were soon replaced come back only with a second person.
	for _, text := range []string{loose.TOML(), rules.Classic} {
		waits(desk.UseRules(sam, text))
		w.Press(keyOf("Check"))
		w.Press(keyOf("Train"))
		w.See("1 for you to approve")
		w.Press("ctrl+j")
		w.See("verdicts.match")
		w.Type("y")
		dismiss("Approved, so this was done")
	}
	w.See("uses the classic rules")
	w.Press("ctrl+k")
	w.See("a second person must approve")
	w.Press("Return")
	w.See(approvals.NotDoneYet)
	if own, err := desk.OwnRules(sam); err != nil || own.Name != rules.Classic {
		t.Errorf("the store uses %v: %v", own, err)
	}
}
