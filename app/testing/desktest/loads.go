package desktest

import (
	"slices"
	"strings"
	"time"

	"namesake/app/casework/dossier"
	"namesake/app/check"
	"namesake/app/onfile"
	"namesake/app/onfile/sources"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// remove takes a record off file with a delete marker, and returns the load's ID.
func (b *Bench) remove(id string) string {
	b.Helper()
	marker := onfile.Row{Record: record.Record{Source: "B", ID: id}, Delete: true}
	result, err := b.Desk.PutRows(b.operator(), onfile.PutRequest{Records: []onfile.Row{marker}})
	b.OK(err)
	return result.Load
}

// rename gives the source B the name C, and returns the load's ID.
func (b *Bench) rename() string {
	b.Helper()
	moved, err := b.Desk.MoveSources(b.operator(), onfile.MoveRequest{From: []string{"B"}, Into: "C"})
	b.OK(err)
	return moved.ID
}

func (b *Bench) delete(ref record.Ref) {
	b.Helper()
	missing, err := b.Desk.Delete(b.operator(), []record.Ref{ref})
	b.OK(err)
	b.Is("missing records", len(missing), 0)
}

func (b *Bench) hasNoDossier(ref record.Ref) {
	b.Helper()
	_, err := b.Other.Dossier(b.investigator(), dossier.Subject{Record: ref})
	b.Fails(err, dossier.ErrNotOnFile)
}

func earlierVersions(b *Bench) {
	b.Load("1; " + ada + "; phone=208-555-0143")
	b.Load("1; " + ada + "; phone=208-555-0199")
	subject := dossier.Subject{Record: Ref("1")}
	versions := b.Dossier(subject).Versions
	b.Is("versions", len(versions), 1)
	b.Says(b.json(versions), `"was":"208-555-0143","now":"208-555-0199"`)
	b.Says(b.json(versions), "6408")

	b.remove("1")
	removed := b.Dossier(subject)
	b.Is("once removed", []any{removed.Gone, removed.Identity.Phones, len(removed.Versions)}, "[true [208-555-0199] 2]")
	b.Is("a whole tax ID is shown", strings.Contains(b.json([]any{versions, removed}), "531-27"), false)
	b.Is("what a check finds", People(b.Check(ada)), "")
}

func deletionLeavesNoVersion(b *Bench) {
	b.Load("1; "+ada, "2; name=Bo Reed", "3; name=Cy Marsh")
	b.Load("1; " + ada + "; phone=208-555-0199")
	b.delete(Ref("1"))
	b.hasNoDossier(Ref("1"))

	removal := b.remove("2")
	renaming := b.rename()
	b.delete(record.Ref{Source: "C", ID: "2"})
	b.OK(b.undoLoad(renaming))
	b.OK(b.undoLoad(removal))
	b.Load("2; name=Bo Reed")
	b.hasNoDossier(Ref("2"))
}

func removedSourceStaysEmpty(b *Bench) {
	b.Load("1; "+ada, son)
	marked := b.remove("1")
	removal, err := b.Desk.RemoveSource(b.operator(), "b")
	b.OK(err)
	b.Fails(b.undoLoad(marked), onfile.ErrCannotUndo)
	b.OK(b.undoLoad(removal.ID))
	b.OK(b.undoLoad(marked))
	b.Is("after both are undone", People(b.Check(ada)), "match:1")
}

func rulingsSurviveARenaming(b *Bench) {
	b.Load(father+closedForFraud, son)
	b.Decide(dossier.Subject{ID: b.Check(home).InquiryID}, answer.RuledSame, Ref("1"))
	b.Decide(dossier.Subject{Record: Ref("1")}, answer.RuledDisputed, Ref("1"))
	standing := func() []any {
		checked := b.Check(home)
		found := checked.Candidates[0].Records[0]
		return []any{best(checked), found.Source, found.Dispute != nil}
	}
	renaming := b.rename()
	b.Is("renamed", standing(), "[match:1 C true]")
	b.OK(b.undoLoad(renaming))
	b.Is("undone", standing(), "[match:1 B true]")
}

func staleSources(b *Bench) {
	b.Load("1; " + ada)
	isStaleAfter := func(days int) bool {
		options := check.Options{AsOf: time.Now().AddDate(0, 0, days)}
		gaps := b.CheckAll(options, Applicant(ada, "", ""))[0].Gaps
		return slices.ContainsFunc(gaps, func(gap answer.Gap) bool { return gap.Code == answer.SourceStale })
	}
	b.Is("stale after a day, and after two months", []bool{isStaleAfter(1), isStaleAfter(60)}, "[false true]")
	b.OK(b.Desk.SetSource(b.operator(), sources.Settings{Source: "B", StaleAfterDays: new(sources.Never)}))
	b.Is("a source that sends no more files", isStaleAfter(60), false)
}
