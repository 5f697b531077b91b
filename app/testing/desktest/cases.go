package desktest

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"namesake/app"
	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/onfile/watchlists"
	"namesake/matching/answer"
	"namesake/matching/risk"
	"namesake/matching/watchlist"
)

// Father and son live together, and the form could be either's. The son's debt makes it matter which.
const (
	home   = "name=Tom Orlavik; address=12 Elm St, Boise, ID 83702; phone=208-555-0143"
	father = "1; " + home + "; dob=1950-02-03; tax_id=531-27-6408"
	son    = "2; " + home + "; dob=1981-07-19; tax_id=607-25-3391; status=closed; amount_owed=50"
)

func (b *Bench) change(c *queue.Case, change queue.Change) *queue.Case {
	b.Helper()
	change.Case, change.Version = c.ID, c.Version
	changed, err := b.Other.ChangeCase(b.investigator(), change)
	b.OK(err)
	return changed
}

func best(a *answer.Answer) string { return strings.Fields(People(a))[0] }

func referrals(b *Bench) {
	officer, checked := b.As("olga", "First"), b.Check(ada)
	outcome := func() string {
		referrals, err := b.Desk.Referrals(officer)
		b.OK(err)
		return referrals[0].Standing() + "/" + referrals[0].Message
	}
	b.Is("cases before the referral", b.Queue(queue.Query{}).Total, 0)
	_, err := b.Desk.Refer(officer, checked.InquiryID, "Nervous.")
	b.OK(err)
	b.Is("referred", outcome(), "Waiting/")
	c := b.change(&b.Queue(queue.Query{Referred: true}).Cases[0], queue.Change{Action: queue.Take})
	c = b.change(c, queue.Change{Action: queue.Note, Note: "For investigators only."})
	b.Is("taken", outcome(), "With an investigator/")
	b.change(c, queue.Change{Action: queue.Close, Outcome: answer.Cleared, Note: "Go ahead."})
	b.Is("closed", outcome(), "Cleared/Go ahead.")
	others, err := b.Desk.Referrals(b.As("olga", "Second"))
	b.OK(err)
	b.Is("a namesake's referrals at another bank", len(others), 0)
	_, err = b.Desk.Refer(officer, checked.InquiryID, "")
	b.OK(err)
	b.Is("asked about", outcome(), "Cleared/Go ahead.")
	_, err = b.Desk.Refer(officer, checked.InquiryID, "She came back with another ID.")
	b.OK(err)
	b.Is("referred again", outcome(), "Waiting/")
}

func conflicts(b *Bench) {
	b.Load(father, son)
	file := b.Dossier(dossier.Subject{ID: b.Check(home).InquiryID})
	var taken, decided atomic.Int32
	var racing sync.WaitGroup
	for i, desk := range []*app.Desk{b.Desk, b.Other, b.Desk, b.Other} {
		racing.Go(func() {
			ctx := b.As(fmt.Sprint("investigator", i), "")
			take := queue.Change{Case: file.Case.ID, Version: file.Case.Version, Action: queue.Take}
			if _, err := desk.ChangeCase(ctx, take); err == nil {
				taken.Add(1)
			} else {
				b.Fails(err, app.ErrConflict)
			}
			if _, err := desk.Decide(ctx, file.Request(answer.RuledSame, "", Ref("1"))); err == nil {
				decided.Add(1)
			} else {
				b.Fails(err, app.ErrConflict)
			}
		})
	}
	racing.Wait()
	b.Is("who took and who decided", []int32{taken.Load(), decided.Load()}, "[1 1]")
}

func filters(b *Bench) {
	b.Load(father, son, "3; name=Ada Quillfeather; dob=1981-03-14; tax_id=412-66-9034"+closedForFraud)
	b.CheckAll(check.Options{},
		Applicant(home, "A", "2025-01-01"),
		Applicant("name=Ada Quillfeather; dob=1981-03-14; tax_id=412-66-9034", "B", "2025-01-02"),
		Applicant("name=Zoë Reed; tax_id=000-12-3456", "A", "2025-01-03"),
		Applicant("name=Nobody Special; dob=1999-09-08", "A", ""))
	b.change(&b.Queue(queue.Query{}).Cases[1], queue.Change{Action: queue.Take})
	for want, query := range map[string]queue.Query{
		"ZAT": {}, "TAZ": {Order: queue.OldestFirst}, "ZA": {AtLeast: answer.High},
		"ZT": {States: []queue.State{queue.Open}, Bank: "a"},
		"A":  {Mine: true, Flag: risk.FraudClosure}, "T": {Verdict: answer.Review},
		"Z": {Name: "reed zoe"}, "AT": {Order: queue.NewestFirst, Offset: 1},
	} {
		var initials []byte
		for _, c := range b.Queue(query).Cases {
			initials = append(initials, c.Name[0])
		}
		b.Is(fmt.Sprintf("%+v", query), string(initials), want)
	}
}

func decisionsStick(b *Bench) {
	b.Load(father+closedForFraud, son)
	before := b.Check(home)
	b.Is("undecided", []any{People(before), before.Risk}, "[review:1 review:2 unknown]")
	subject := dossier.Subject{ID: before.InquiryID}
	same := b.Decide(subject, answer.RuledSame, Ref("1"))
	after := b.Check(home)
	b.Is("decided", []any{best(after), after.Risk, after.Candidates[0].Decision.ID}, []any{"match:1", answer.High, same})
	b.Says(after.Candidates[0].Reason, "decided by ines on "+after.Candidates[0].Decision.Day())
	different := b.Decide(subject, answer.RuledDifferent, Ref("1"))
	b.Is("overruled", Level(b.Check(home), risk.FraudClosure), answer.None)
	b.undo(different)
	b.Is("the earlier decision", best(b.Check(home)), "match:1")
	b.undo(same)
	b.Is("undone", b.json(b.Check(home).Candidates), b.json(before.Candidates))
	_, err := b.Desk.Undo(b.investigator(), same)
	b.Fails(err, decision.ErrUnknown)

	whole := home + "; dob=1950-02-03; tax_id=531-27-6408"
	b.Decide(dossier.Subject{ID: b.Check(whole).InquiryID}, answer.RuledUnsure, Ref("1"))
	doubted := b.Check(whole)
	b.Is("unsure of a match", []any{doubted.Verdict, doubted.Risk}, "[review unknown]")
}

func decisionsBindTheirApplicant(b *Bench) {
	b.Load("1; name=Ada Marsh; dob=1960-01-02; tax_id=412-66-9034"+closedForFraud, "2; name=Bo Reed; dob=1970-05-06")
	b.Decide(dossier.Subject{ID: b.Check(ada).InquiryID}, answer.RuledSame, Ref("1"))
	b.Is("a record that no key finds", b.Check(ada).Risk, answer.High)
	b.Is("a slip of the pen",
		People(b.Check("name=Ada Quilfeather; dob=1981-03-14; tax_id=531-27-6408; phone=208-555-0143")), "match:1")
	b.Is("her twin", People(b.Check("name=Eve Quillfeather; dob=1981-03-14; tax_id=531-27-6409")), "")
	b.Is("a namesake with another number",
		People(b.Check("name=Ada Quillfeather; dob=1981-03-14; tax_id=607-25-3391")), "")

	b.Decide(dossier.Subject{ID: b.Check("name=Bo Reed").InquiryID}, answer.RuledSame, Ref("2"))
	b.Is("a name alone at its bank", b.Check("name=Bo Reed").Verdict, answer.Match)
	b.Is("a name alone at another",
		b.CheckAll(check.Options{}, Applicant("name=Bo Reed", "Second", ""))[0].Verdict, answer.Review)
}

func decisionsLapse(b *Bench) {
	b.Load(father, son)
	subject := dossier.Subject{ID: b.Check(home).InquiryID}
	b.Decide(subject, answer.RuledSame, Ref("1"))
	b.change(b.Dossier(subject).Case, queue.Change{Action: queue.Close, Outcome: answer.Cleared})
	b.Load(father + "; email=tom@example.com; status=closed")
	b.Is("after a reload", []any{b.Check(home).Verdict, b.Queue(queue.Query{}).Cases[0].State}, "[match closed]")
	b.Load("1; " + home + "; dob=1952-11-30; tax_id=468-21-5573")
	lapsed := b.Check(home)
	b.Is("after a change of identity", []any{lapsed.Verdict, b.Queue(queue.Query{}).Cases[0].State}, "[review open]")
	b.Says(b.json(lapsed.Candidates), "lapsed")
	file := b.Dossier(subject)
	b.Is("the decision", file.Decisions[0].State, decision.Lapsed)
	b.change(file.Case, queue.Change{Action: queue.Close, Outcome: answer.Cleared})
	b.Load(son)
	b.Is("it comes back once", b.Queue(queue.Query{}).Cases[0].State, queue.Closed)
}

func decisionsBetweenRecords(b *Bench) {
	b.Load("1; "+ada, "2; name=Ada Quillfeather; dob=1981-03-14",
		"3; name=Ida Marsh; dob=1960-01-02", "4; name=Jo Penn; dob=1961-01-02"+closedForFraud)
	b.Is("undecided", People(b.Check(ada)), "match:1+2")
	b.Decide(dossier.Subject{Record: Ref("3")}, answer.RuledSame, Ref("1"))
	b.Decide(dossier.Subject{Record: Ref("3")}, answer.RuledSame, Ref("4"))
	b.Decide(dossier.Subject{Record: Ref("1")}, answer.RuledDifferent, Ref("2"))
	decided := b.Check(ada)
	b.Is("decided", []any{People(decided), decided.Risk}, "[match:1+3+4 different:2 high]")
	request := new(dossier.Dossier{Record: Ref("2")}).Request(answer.RuledSame, "", Ref("1"))
	_, err := b.Desk.Decide(b.investigator(), request)
	b.Fails(err, app.ErrConflict)
	b.Load("4; name=Sam Other; dob=1990-01-02")
	reopened := b.Queue(queue.Query{Name: "Ida"}).Cases
	b.Is("a lapse with no case",
		[]any{len(reopened), People(&b.Dossier(dossier.Subject{ID: reopened[0].ID}).Now)}, "[1 match:1+3]")
}

func disputes(b *Bench) {
	b.Load("1; " + ada + closedForFraud)
	id := b.Decide(dossier.Subject{Record: Ref("1")}, answer.RuledDisputed, Ref("1"))
	disputed := b.Check(ada)
	b.Is("disputed", []any{disputed.Risk, disputed.Candidates[0].Records[0].Dispute.By}, "[high ines]")
	b.Says(disputed.Flags[0].Reason, "disputed")
	b.Says(b.Check("name=Bo Reed; dob=1970-05-06; tax_id=531-27-6408").Flags[0].Reason, "disputed")
	b.undo(id)
	b.Is("lifted", b.Check(ada).Candidates[0].Records[0].Dispute, nil)
}

func clearance(b *Bench) {
	entries := []watchlist.Entry{{ID: "7", Names: []watchlist.Name{{Text: "Ada Quillfeather"}}}}
	edition := watchlists.Edition{Name: "List", Date: "2026-01-01", Entries: entries}
	b.OK(b.Desk.PutWatchlists(b.investigator(), []watchlists.Edition{edition}))
	held := b.Check(ada)
	request := b.Dossier(dossier.Subject{ID: held.InquiryID}).Request(answer.RuledDifferent, "Born elsewhere.")
	request.Entry = held.Watchlist.Hits[0].EntryID
	made, err := b.Other.Decide(b.investigator(), request)
	b.OK(err)
	cleared := b.Check(ada)
	b.Is("before and after", []any{held.Risk, cleared.Risk}, "[hold low]")
	b.Says(cleared.Watchlist, "as ines decided")
	b.Is("a namesake", b.Check("name=Ada Quillfeather; dob=1955-06-07").Risk, answer.Hold)
	b.undo(made.ID)
	b.Is("undone", b.Check(ada).Risk, answer.Hold)
}
