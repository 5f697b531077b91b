package dossier_test

import (
	"strings"
	"testing"

	"namesake/app/casework/dossier"
	"namesake/app/logs/audit"
	"namesake/app/testing/desktest"
	"namesake/matching/answer"
	"namesake/matching/record"
	st "namesake/store/storetest"
)

const ada = "name=Ada Quillfeather; dob=1981-03-14; tax_id=531-27-6408"

func TestATaxIDIsMaskedUntilAnAuditedReveal(t *testing.T) {
	b := desktest.InMemory(t)
	b.Load("1; " + ada)
	ctx, subject := b.As("ines", ""), dossier.Subject{Record: desktest.Ref("1")}
	b.Is("in the dossier", b.Dossier(subject).Identity.TaxID, "***-**-6408")
	b.Is("revealed", st.Must(b.Desk.Reveal(ctx, subject))(t), "531-27-6408")

	trail := st.Must(b.Desk.AuditTrail(ctx, audit.Query{User: "ines"}))(t).Events
	st.Equal(t, "events", len(trail), 2)
	b.Is("the reveal", trail[0].Detail, "The tax ID of Ada Quillfeather on B/1")
	b.Is("the view", trail[1].Detail, "The file of Ada Quillfeather")

	_, err := b.Desk.Dossier(ctx, dossier.Subject{Record: desktest.Ref("2")})
	b.Fails(err, dossier.ErrNotOnFile)
}

func TestHistoryIsInOrderAndOffersToUndoOnlyWhatStands(t *testing.T) {
	b := desktest.InMemory(t)
	b.Load("1; " + ada)
	subject := dossier.Subject{ID: b.Check(ada).InquiryID}
	undone := b.Decide(subject, answer.RuledDifferent, desktest.Ref("1"))
	st.Must(b.Desk.Undo(b.As("ines", ""), undone))(t)
	standing := b.Decide(subject, answer.RuledSame, desktest.Ref("1"))

	var kinds, undoable []string
	for _, step := range b.Dossier(subject).History() {
		kind, _, _ := strings.Cut(step.What, ":")
		kinds = append(kinds, kind)
		if step.Standing != "" {
			undoable = append(undoable, step.Standing)
		}
	}
	b.Is("steps", kinds, "[Checked Decided Undone Decided]")
	b.Is("decisions to undo", undoable, []string{standing})
}

func TestARulingNeverSetsARecordAgainstItself(t *testing.T) {
	own, other := desktest.Ref("1"), desktest.Ref("2")
	file := dossier.Dossier{Record: own}
	st.Equal(t, "the other side", file.Request(answer.RuledSame, "", own, other).Records, []record.Ref{other})

	dispute := file.Request(answer.RuledDisputed, "", other)
	st.Equal(t, "the disputed record, and other sides", []any{dispute.Record, len(dispute.Records)}, []any{other, 0})
}
