package app_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/logs/chain"
	"namesake/app/logs/retention"
	"namesake/app/serve/access"
	"namesake/app/testing/desktest"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
	st "namesake/store/storetest"
)

// newChained has a load in span 1, and a check in each of spans 2 to 4.
func newChained(t *testing.T) (a *aging, checks []string) {
	a = newAging(t)
	a.Load("1; " + frozenForm + "; alert=freeze")
	a.reopen()
	for _, form := range []string{plainForm, frozenForm, listedForm} {
		checks = append(checks, a.Check(form).InquiryID)
		a.reopen()
	}
	return a, checks
}

func (a *aging) backend() store.Backend { return app.StoreOf(a.Desk).Backend() }

// sealedEntries returns a log as someone without the secret sees it.
func (a *aging) sealedEntries(log store.Log) (entries []store.LogEntry) {
	for entry, err := range a.backend().Read(a.Context(), log, store.Cursor{}, false) {
		a.OK(err)
		entries = append(entries, entry)
	}
	return entries
}

// takeOut removes an entry behind the store's back, and returns it.
func (a *aging) takeOut(log store.Log, place int) store.LogEntry {
	entries := a.sealedEntries(log)
	span := store.Span{Through: entries[place].Cursor()}
	if place > 0 {
		span.After = entries[place-1].Cursor()
	}
	a.OK(a.backend().Trim(a.Context(), log, span))
	return entries[place]
}

func (a *aging) putIn(entry store.LogEntry) {
	st.Must(a.backend().Commit(a.Context(), store.Batch{Entries: []store.LogEntry{entry}}))(a)
}

// forge seals an event with the secret, and puts it in the trail at a time.
func (a *aging) forge(id store.ID, recorded time.Time) {
	entry := st.Must(audit.Event{Action: audit.View, Detail: "Nothing"}.Entry(a.As("mallory", "")))(a)
	entry.ID = id
	st.Must(app.StoreOf(a.Desk).Commit(a.Context(), store.Write{Entries: []store.LogEntry{entry}}))(a)
	sealed := a.takeOut(store.Audit, len(a.sealedEntries(store.Audit))-1)
	sealed.Recorded = recorded
	a.putIn(sealed)
}

func spanName(number int) string { return fmt.Sprintf("chain/%012d", number) }

func (a *aging) setSealed(name string, body []byte) {
	swap := store.Replacement{Swap: store.Swap{Name: name, Old: store.AnyVersion, Body: body}}
	if body != nil {
		swap.New = 1
	}
	st.Must(a.backend().Commit(a.Context(), store.Batch{Swaps: []store.Replacement{swap}}))(a)
}

func (a *aging) faults(checkpoints ...chain.Checkpoint) (found []string) {
	a.Helper()
	report := a.Verified(checkpoints...)
	for _, fault := range report.Faults {
		found = append(found, fmt.Sprint(fault.Kind, " ", fault.Span))
	}
	a.Is("whether the trail is sound", report.Sound, found == nil)
	return found
}

func TestEachTamperingIsFoundInItsSpan(t *testing.T) {
	for name, test := range map[string]struct {
		tamper func(*aging)
		want   string
	}{
		"none":                   {func(*aging) {}, "[]"},
		"a check removed":        {func(a *aging) { a.takeOut(store.Inquiries, 1) }, "[removed 3]"},
		"the last check removed": {func(a *aging) { a.takeOut(store.Inquiries, 2) }, "[removed 4]"},
		"an event removed":       {func(a *aging) { a.takeOut(store.Audit, 0) }, "[removed 1]"},
		"a bit flipped": {func(a *aging) {
			entry := a.takeOut(store.Inquiries, 0)
			entry.Body[20] ^= 1
			a.putIn(entry)
		}, "[changed 2]"},
		"a check dated earlier": {func(a *aging) {
			entry := a.takeOut(store.Inquiries, 2)
			entry.Recorded = a.sealedEntries(store.Inquiries)[0].Recorded.Add(-time.Microsecond)
			a.putIn(entry)
		}, "[inserted 2 removed 4]"},
		"an event rewritten with the secret": {func(a *aging) {
			entry := a.takeOut(store.Audit, 0)
			a.forge(entry.ID, entry.Recorded)
		}, "[changed 1]"},
		"an event slipped in with the secret": {func(a *aging) {
			a.forge(store.NewID(), a.sealedEntries(store.Inquiries)[1].Recorded.Add(-time.Microsecond))
		}, "[inserted 3]"},
		"a span removed with its check": {func(a *aging) {
			a.takeOut(store.Inquiries, 1)
			a.setSealed(spanName(3), nil)
		}, "[span_lost 3]"},
		"the last span removed": {func(a *aging) { a.setSealed(spanName(4), nil) }, "[span_lost 4]"},
		"the last span and the end damaged": {func(a *aging) {
			a.setSealed(spanName(4), bytes.Repeat([]byte{7}, 99))
			a.setSealed("chain-end/end", bytes.Repeat([]byte{7}, 99))
		}, "[span_lost 4]"},
		"a span rewritten with the secret": {func(a *aging) {
			a.takeOut(store.Inquiries, 1)
			span, _, err := store.Read[stored.ChainSpan](a.Context(), app.StoreOf(a.Desk), spanName(3))
			a.OK(err)
			span.Marks = nil
			st.Must(app.StoreOf(a.Desk).Swap(a.Context(), spanName(3), store.AnyVersion, stored.Encode(span)))(a)
		}, "[span_rewritten 3]"},
	} {
		t.Run(name, func(t *testing.T) {
			a, _ := newChained(t)
			test.tamper(a)
			a.Is("the faults", a.faults(), test.want)
			a.reopen()
			a.Check(plainForm)
			a.Is("the faults after more work", a.faults(a.Checkpoint()), test.want)
		})
	}
}

func TestAFaultNamesItsCheck(t *testing.T) {
	a, checks := newChained(t)
	a.takeOut(store.Inquiries, 1)
	a.Says(a.Verified().Faults[0].Events, "Check "+checks[1])
}

func TestOnlyACheckpointFindsAChainThatWasMadeAnew(t *testing.T) {
	a, _ := newChained(t)
	checkpoint := a.Checkpoint()
	a.takeOut(store.Inquiries, 1)
	for number := range checkpoint.Span {
		a.setSealed(spanName(number+1), nil)
	}
	a.setSealed("chain-end/end", nil)
	report := a.Verified()
	a.Is("events that were not in the chain", report.JustChained, report.Events)
	a.Says(report.Coverage(), "Without a checkpoint")
	a.Is("the faults", a.faults(checkpoint), "[rolled_back 5]")
}

func TestARestoredBackupFailsALaterCheckpoint(t *testing.T) {
	a, _ := newChained(t)
	earlier, restored := a.Checkpoint(), a.options
	restored.Location = filepath.Join(t.TempDir(), "backup")
	a.OK(a.Desk.Backup(a.As("otto", ""), restored.Location))
	a.Check(plainForm)
	later := a.Checkpoint()
	a.Is("the store itself", a.faults(earlier, later), "[]")

	old := openAging(t, restored)
	for range 3 { // Its chain grows as long as the checkpoint's, and longer.
		old.Is("the backup", old.faults(earlier, later), fmt.Sprint("[rolled_back ", later.Span, "]"))
		old.Check(plainForm)
	}
	old.Is("against the earlier checkpoint", old.faults(earlier), "[]")
	another, _ := newChained(t)
	another.Is("another store", another.faults(earlier), "[other_store 5]")
}

func TestANewSecretKeepsTheChainAndItsFaults(t *testing.T) {
	a, _ := newChained(t)
	checkpoint := a.Checkpoint()
	a.takeOut(store.Inquiries, 1)
	a.OK(a.Desk.Close())
	a.Desk, a.options.Create = nil, false
	st.Must(app.RotateSecret(a.As("otto", ""), a.options, func(float64) {}))(a)
	a.reopen()
	a.Check(plainForm)
	a.Is("the faults", a.faults(checkpoint), "[removed 3]")
}

func TestRetentionRaisesNoAlarmAndCoversNoOtherRemoval(t *testing.T) {
	a, _ := newChained(t)
	checkpoint := a.Checkpoint()
	kept := a.tidyAfter(6 * oneYear)
	report := a.Verified(checkpoint)
	a.Is("the faults", report.Faults, "[]")
	a.Is("what expired", report.Expired, kept.Removed.Inquiries+kept.Removed.AuditEvents)
	a.Is("the checks that remain, for an open case", report.Checks, 1)
	a.tidyAfter(12 * oneYear)
	a.Is("once the first tidying's own event has gone", a.faults(checkpoint), "[]")

	a.takeOut(store.Inquiries, 0)
	a.Is("without the open case's check", a.faults(checkpoint), "[removed 3]")
}

func TestRetentionDoesNotExcuseWhatWasGoneBeforeIt(t *testing.T) {
	a, _ := newChained(t)
	a.takeOut(store.Inquiries, 0)
	a.takeOut(store.Audit, 0)
	a.Is("the checks removed", a.tidyAfter(6*oneYear).Removed.Inquiries, 1)
	a.Is("the faults", a.faults(), "[removed 1 removed 2]")
}

func TestARemovalBeforeItsTimeIsFound(t *testing.T) {
	forged, _ := newChained(t)
	all := map[store.Log][]store.Span{store.Inquiries: {{Through: forged.sealedEntries(store.Inquiries)[0].Cursor()}}}
	forged.OK(chain.NoteRemoval(forged.Context(), app.StoreOf(forged.Desk), 0, all))
	forged.takeOut(store.Inquiries, 0)
	forged.Is("a forged removal", forged.faults(), "[removed_early 2]")
	forged.setClock(6 * oneYear)
	forged.Is("years later", forged.faults(), "[removed_early 2]")

	a, _ := newChained(t)
	a.tidyAfter(6 * oneYear)
	a.setClock(0)
	a.Is("a clock that was set ahead", a.faults(), "[removed_early 1 removed_early 2 removed_early 4]")
}

func TestAShorterPeriodShowsInTheReport(t *testing.T) {
	a, _ := newChained(t)
	st.Must(a.Desk.Tidy(a.As("opal", ""), retention.Options{Years: 1}))(a)
	a.tidyAfter(2 * oneYear)
	report := a.Verified()
	a.Is("the faults", report.Faults, "[]")
	a.Says(report.Coverage(), "each after at least 1 year")
}

func TestAMemberBankMayNotVerifyTheWholeTrail(t *testing.T) {
	b := desktest.InMemory(t)
	member := access.With(t.Context(), &access.Grant{Caller: caller.Caller{User: "ed", Bank: "B"}, Role: access.Examiner})
	_, err := b.Desk.VerifyTrail(member)
	b.Fails(err, access.ErrStaffOnly)
	_, err = b.Desk.Checkpoint(member)
	b.Fails(err, access.ErrStaffOnly)
}

// BenchmarkVerifyTrail times the first closing of a log of real checks, and then verifying it.
func BenchmarkVerifyTrail(b *testing.B) {
	for _, events := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(events), func(b *testing.B) {
			ctx := caller.With(b.Context(), caller.Caller{User: "olga"})
			desk := st.Must(app.Open(ctx, newStoreIn(b.TempDir())))(b)
			defer func() { st.OK(b, desk.Close()) }()
			s, applicant := app.StoreOf(desk), desktest.Applicant(frozenForm, "", "")
			st.Must(desk.Put(ctx, []record.Record{{Source: "B", ID: "1", Identity: applicant.Identity}}))(b)
			st.Must(desk.Check(ctx, []record.Applicant{applicant}, check.Options{}))(b)
			for logged, err := range s.Newest(ctx, store.Inquiries, store.End) {
				st.OK(b, err)
				copies := slices.Repeat([]store.LogEntry{logged}, events)
				for i := range copies {
					copies[i].ID = store.NewID()
				}
				st.Must(s.Commit(ctx, store.Write{Entries: copies}))(b)
				break
			}
			began := time.Now()
			st.OK(b, chain.Close(ctx, s))
			closing := time.Since(began)
			for b.Loop() {
				if report := st.Must(desk.VerifyTrail(ctx))(b); !report.Sound || report.Checks != events+1 {
					b.Fatal(report)
				}
			}
			b.ReportMetric(float64(closing.Milliseconds()), "ms/closing")
		})
	}
}
