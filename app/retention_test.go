package app_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/casework/attachment"
	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/files/evidence"
	"namesake/app/insights"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/logs/retention"
	"namesake/app/onfile/watchlists"
	"namesake/app/testing/desktest"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/watchlist"
	"namesake/store"
	st "namesake/store/storetest"
)

const (
	oneDay  = 24 * time.Hour
	oneYear = 366 * oneDay

	listedForm = "name=Ada Quillfeather; dob=1981-03-14"
	frozenForm = "name=Bo Reed; dob=1970-05-06; tax_id=531-27-6408"
	plainForm  = "name=Ida Marsh; dob=1960-01-02"
)

// aging is a bench on a local store whose machine's clock can be moved.
type aging struct {
	desktest.Bench
	options app.StoreOptions
	ahead   atomic.Int64
}

func newAging(t *testing.T) *aging {
	folder := t.TempDir()
	return openAging(t, app.StoreOptions{
		Location: filepath.Join(folder, "store"), KeyFile: filepath.Join(folder, "key"), Create: true,
	})
}

func openAging(t *testing.T, options app.StoreOptions) *aging {
	a := &aging{Bench: desktest.Bench{T: t}, options: options}
	a.reopen()
	t.Cleanup(func() { st.OK(t, a.Desk.Close()) })
	return a
}

// reopen ends one short command, and starts another.
func (a *aging) reopen() {
	if a.Desk != nil {
		a.OK(a.Desk.Close())
	}
	a.Desk = st.Must(app.Open(a.Context(), a.options))(a)
	a.Other = a.Desk
	app.SetMachineClock(a.Desk, a.now)
}

func (a *aging) now() time.Time { return time.Now().Add(time.Duration(a.ahead.Load())) }

func (a *aging) setClock(ahead time.Duration) { a.ahead.Store(int64(ahead)) }

// tidyAfter tidies at a later time, which really has come.
func (a *aging) tidyAfter(later time.Duration) retention.Kept {
	a.Helper()
	a.setClock(later)
	return st.Must(a.Desk.Tidy(a.As("opal", ""), retention.Options{Today: a.now().Format(time.DateOnly)}))(a)
}

func (a *aging) retention() *retention.Status {
	return st.Must(a.Desk.Status(a.Context()))(a).Retention
}

func (a *aging) trail(actions ...audit.Action) []audit.Event {
	return st.Must(a.Desk.AuditTrail(a.Context(), audit.Query{Actions: actions}))(a).Events
}

// checked returns the IDs of the inquiries in the log, oldest first.
func (a *aging) checked() (ids []string) {
	for _, event := range slices.Backward(a.trail(audit.Check)) {
		ids = append(ids, event.Subject)
	}
	return ids
}

func (a *aging) closeCase(id string) {
	c := a.Dossier(dossier.Subject{ID: id}).Case
	change := queue.Change{Case: c.ID, Version: c.Version, Action: queue.Close, Outcome: answer.Cleared}
	st.Must(a.Desk.ChangeCase(a.As("ines", ""), change))(a)
}

func (a *aging) inFiles(folder string, sealed []byte) (found bool) {
	a.OK(filepath.WalkDir(folder, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			found = found || bytes.Contains(st.Must(os.ReadFile(path))(a), sealed)
		}
		return err
	}))
	return found
}

func (a *aging) sealedRecord(id string) []byte {
	s := app.StoreOf(a.Desk)
	return st.Must(s.Backend().Get(a.Context(), store.Records, []store.Key{s.RecordKey(desktest.Ref(id))}))(a)[0].Sealed
}

// putExpired stores a record that has expired, which a load would pass over, and returns its sealed bytes.
func (a *aging) putExpired() []byte {
	a.Load("2; " + plainForm)
	st.Put(a, app.StoreOf(a.Desk), *recordtest.Record("source=B; record_id=1; " + frozenForm + "; expires=2001-01-01"))
	return a.sealedRecord("1")
}

func TestAFastClockDestroysNothingAndDatesNothingLater(t *testing.T) {
	a := newAging(t)
	a.Load("1; " + frozenForm + "; alert=freeze; expires=" + time.Now().AddDate(0, 0, 2).Format(time.DateOnly))
	first := a.Check(frozenForm).InquiryID
	a.closeCase(first)
	a.reopen()
	for _, fast := range []time.Duration{8 * oneDay, 6 * oneYear} {
		a.setClock(fast)
		a.Check(plainForm)
		a.Load("2; name=Jo Penn; dob=1961-01-02")
		a.reopen()
		_, err := a.Desk.Tidy(a.Context(), retention.Options{})
		a.Fails(err, retention.ErrLeap)
		a.Is("the leap in days", a.retention().LeapDays, int(fast/oneDay))
		_, err = a.Desk.Tidy(a.Context(), retention.Options{Today: time.Now().Format(time.DateOnly)})
		a.Says(err, "set the clock right")
	}
	a.setClock(0)
	a.reopen()
	again := a.Check(frozenForm)
	onFile := a.Dossier(dossier.Subject{ID: again.InquiryID}).Now // The answer itself hides a frozen file.
	a.Is("the record that was to expire", desktest.People(&onFile), "match:1")
	a.Is("the earlier application", a.Dossier(dossier.Subject{ID: first}).Applications[0].Inquiry, first)
	a.Is("inquiries", len(a.checked()), 4)
	a.Is("changes", len(st.Must(a.Desk.Changes(a.Context(), ""))(t).Changes), 2)
	recorded := st.Must(a.Desk.Inquiry(a.Context(), again.InquiryID))(t).Recorded
	a.Is("a later check is dated today", time.Since(recorded).Abs() < time.Hour, true)
	st.Must(a.Desk.Tidy(a.Context(), retention.Options{}))(t)
}

func TestACheckUnderASlowClockIsNeitherRemovedNorHidesOthers(t *testing.T) {
	a := newAging(t)
	a.Check(plainForm)
	a.setClock(-20 * oneYear)
	a.Check(frozenForm)
	a.setClock(0)
	a.Is("removed", st.Must(a.Desk.Tidy(a.Context(), retention.Options{}))(t).Removed, "nothing")
	today := audit.Query{Actions: []audit.Action{audit.Check}, Since: time.Now().Add(-oneDay)}
	a.Is("checks dated today", len(st.Must(a.Desk.AuditTrail(a.Context(), today))(t).Events), 1)
}

func TestConfirmingALeapKeepsWhatWasWrittenSinceIt(t *testing.T) {
	a := newAging(t)
	a.Load("1; " + frozenForm)
	a.Check(frozenForm)
	a.setClock(6 * oneYear)
	a.Load("2; " + plainForm)
	recent := a.Check(plainForm).InquiryID
	a.tidyAfter(6 * oneYear)
	a.Is("inquiries", a.checked(), []string{recent})
	a.Is("changes", len(st.Must(a.Desk.Changes(a.Context(), ""))(t).Changes), 1)
}

func TestShortCommandsTidyByThemselves(t *testing.T) {
	a := newAging(t)
	sealed := a.putExpired()
	a.reopen()
	a.Is("before it is due", []bool{a.inFiles(a.options.Location, sealed), a.retention().LastRun.IsZero()}, "[true true]")

	a.setClock(4 * oneDay)
	a.Load("3; name=Jo Penn; dob=1961-01-02")
	a.reopen()
	a.reopen()
	a.Is("after a long weekend", a.inFiles(a.options.Location, sealed), false)
	a.Is("the last run", a.now().Sub(a.retention().LastRun) < time.Hour, true)
	a.Is("warnings", a.retention().Warnings(), "[]")
	runs := a.trail(audit.Retention)
	a.Is("audited", []any{len(runs), runs[0].User, runs[0].Unfinished}, "[1 Namesake false]")
}

func TestARunThatIsCutShortIsFinishedLater(t *testing.T) {
	a := newAging(t)
	sealed := a.putExpired()
	a.reopen()
	keeper := retention.Keeper{Store: app.StoreOf(a.Desk)}
	for days := range time.Duration(8) {
		a.Is("a run has finished", !a.retention().LastRun.IsZero(), false)
		a.setClock((1 + days) * (oneDay + time.Minute))
		a.OK(keeper.TidyIfDue(a.Context(), time.Nanosecond))
		st.Must(keeper.Store.Tick(a.Context(), false))(t)
	}
	a.Is("after a week of trying", []any{a.inFiles(a.options.Location, sealed), a.retention().Trouble}, "[false ]")
}

func TestWhatIsKeptForHowLong(t *testing.T) {
	a := newAging(t)
	a.Load("1; "+frozenForm+"; alert=freeze", "2; name=Jo Penn; dob=1961-01-02; alert=freeze")
	entries := []watchlist.Entry{{ID: "7", Names: []watchlist.Name{{Text: "Ada Quillfeather"}}}}
	a.OK(a.Desk.PutWatchlists(a.Context(), []watchlists.Edition{{Name: "List", Date: "2026-01-01", Entries: entries}}))
	plain, hit := a.Check(plainForm).InquiryID, a.Check(listedForm)
	closed, open := a.Check(frozenForm).InquiryID, a.Check("name=Jo Penn; dob=1961-01-02").InquiryID
	undone := a.Decide(dossier.Subject{ID: closed}, answer.RuledSame, desktest.Ref("1"))
	st.Must(a.Desk.Undo(a.Context(), undone))(t)
	a.closeCase(closed)
	request := a.Dossier(dossier.Subject{ID: hit.InquiryID}).Request(answer.RuledDifferent, "Too young.")
	request.Entry = hit.Watchlist.Hits[0].EntryID
	st.Must(a.Desk.Decide(a.Context(), request))(t)
	a.closeCase(hit.InquiryID)
	cleared := a.CheckAll(check.Options{}, desktest.Applicant(listedForm, "Second", ""))[0]
	a.Is("cleared hits", len(cleared.Watchlist.Cleared), 1)
	s := app.StoreOf(a.Desk)
	sealed := st.Collect(t, s.Backend().Read(a.Context(), store.Inquiries, store.Cursor{}, false))[0].Body
	count := func() float64 {
		return st.Must(a.Desk.Ask(a.Context(), insights.Question{}))(t).Groups[0].Value
	}
	a.Is("counted", count(), 5)
	for _, id := range []string{plain, open} {
		st.Must(a.Desk.RecordOutcome(a.Context(), id, inquiry.Declined))(t)
	}

	a.Is("after four years", a.tidyAfter(4*oneYear).Removed, "nothing")
	kept := a.tidyAfter(6 * oneYear)
	a.Says(kept.Removed, "2 checks, 1 case, 1 ended decision and")
	a.Is("after six years", a.checked(), []string{hit.InquiryID, open, cleared.InquiryID})
	a.Is("counted, and open cases", []any{count(), kept.OpenCases, a.retention().OpenCases}, "[3 1 1]")
	_, err := a.Desk.Inquiry(a.Context(), plain)
	a.Fails(err, inquiry.ErrUnknown)
	a.Is("outcomes", st.Must(inquiry.AllFollowUps(a.Context(), s))(t), map[string]inquiry.FollowUp{
		open: {Outcome: inquiry.Declined},
	})
	a.Is("in the files", a.inFiles(a.options.Location, sealed), false)
	for _, action := range []audit.Action{audit.Case, audit.Decision} {
		events := a.trail(action)
		a.Is("the hit's events", []any{len(events), events[0].Subject}, []any{1, hit.InquiryID})
	}
	a.Is("logged decisions", len(st.Collect(t, s.Entries(a.Context(), store.Decisions, store.Cursor{}))), 1)
	a.Says(a.Dossier(dossier.Subject{ID: hit.InquiryID}).History(), "Too young.")

	a.tidyAfter(11 * oneYear)
	a.Is("after eleven years", a.checked(), []string{open})
	a.Is("cases", a.Queue(queue.Query{}).Total, 1)
	a.Is("decisions, which stand", len(st.Collect(t, decision.All(a.Context(), s))), 1)
}

func TestTheFirstReleasesHitsAreKept(t *testing.T) {
	folder := t.TempDir()
	options := app.StoreOptions{Location: filepath.Join(folder, "store"), KeyFile: filepath.Join(folder, "key")}
	st.OK(t, os.CopyFS(options.Location, os.DirFS("testing/faults/testdata/local-1")))
	st.OK(t, os.WriteFile(options.KeyFile, bytes.Repeat([]byte("5eed"), 16), 0o600))
	a := openAging(t, options)
	written := a.trail(audit.Check)[0].At
	a.tidyAfter(time.Until(written.AddDate(9, 0, 0)))
	var hits []string
	for _, id := range a.checked() {
		if file := a.Dossier(dossier.Subject{ID: id}); len(file.Inquiry.Answer.Watchlist.Hits) > 0 {
			hits = append(hits, file.Name())
		}
	}
	a.Is("hits", hits, "[Anne Wray]")
	a.Says(a.trail(audit.Decision), "is not watchlist entry")
}

func TestACaseOutlivesItsInquiryAndItsRecord(t *testing.T) {
	a := newAging(t)
	a.Load("1; "+frozenForm+"; alert=freeze", "2; "+plainForm, "3; name=Jo Penn; dob=1961-01-02")
	subject := dossier.Subject{ID: a.Check(frozenForm).InquiryID}
	a.Decide(subject, answer.RuledDifferent, desktest.Ref("1"))
	a.Decide(dossier.Subject{Record: desktest.Ref("2")}, answer.RuledSame, desktest.Ref("3"))
	a.closeCase(subject.ID)
	a.tidyAfter(6 * oneYear)
	a.Load("1; name=Bo T Reed; dob=1970-05-06; tax_id=531-27-6408", "3; name=Sam Other; dob=1990-01-02")
	a.Is("inquiries, and reopened cases", []int{len(a.checked()), a.Queue(queue.Query{}).Total}, "[0 2]")

	file := a.Dossier(subject)
	a.Is("the file", []any{file.Name(), file.Identity.TaxID, desktest.People(&file.Now)}, "[Bo Reed ***-**-6408 match:1]")
	a.Says(file.WhatIsGone(), "past the retention period")
	a.OK(evidence.Save(a.As("ines", ""), a.Desk, filepath.Join(a.TempDir(), "case.pdf"), file))
	a.Is("revealed", st.Must(a.Desk.Reveal(a.Context(), subject))(t), "531-27-6408")
	st.Must(a.Desk.Links(a.Context(), subject, nil))(t)
	a.Decide(subject, answer.RuledDifferent, desktest.Ref("1"))
	a.Is("decided again", desktest.People(a.Check(frozenForm)), "different:1")

	st.Must(a.Desk.Delete(a.Context(), []record.Ref{desktest.Ref("2")}))(t)
	ofRecord := a.Queue(queue.Query{Name: "Ida"}).Cases[0]
	a.Says(a.Dossier(dossier.Subject{ID: ofRecord.ID}).WhatIsGone(), "B/2 is no longer on file")
	a.closeCase(ofRecord.ID)
}

func TestAttachmentsGoWithTheirCaseAndLinkedCasesGoTogether(t *testing.T) {
	a := newAging(t)
	c, other := a.ReferredCase(plainForm), a.ReferredCase(frozenForm)
	upload := attachment.Upload{Case: c.ID, Version: c.Version, Name: "id.txt", Contents: []byte("A passport")}
	c = st.Must(a.Desk.Attach(a.As("ines", ""), upload))(t)
	link := queue.Change{Case: c.ID, Version: c.Version, Action: queue.AddLink, Other: other.ID}
	st.Must(a.Desk.ChangeCase(a.As("ines", ""), link))(t)
	parts := func() []store.Value {
		return st.Collect(t, app.StoreOf(a.Desk).Backend().Values(a.Context(), "attachment-part/"))
	}
	sealed := parts()[0].Body
	a.closeCase(c.ID)
	a.Is("while the other is open", []int{a.tidyAfter(6 * oneYear).Removed.Cases, len(parts())}, "[0 1]")
	a.closeCase(other.ID)
	a.Is("once both are past keeping", []int{a.tidyAfter(12 * oneYear).Removed.Cases, len(parts())}, "[2 0]")
	a.Is("the document is in the store's files", a.inFiles(a.options.Location, sealed), false)
}
