package desktest

import (
	"encoding/json"
	"strings"
	"time"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/logs/retention"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
)

// Ada's form, and a record of hers that was closed for fraud.
const ada = "name=Ada Quillfeather; dob=1981-03-14; tax_id=531-27-6408"

var closedForFraud = "; status=closed; closure_reason=fraud; closed=" +
	time.Now().AddDate(-1, 0, 0).Format(time.DateOnly)

func (b *Bench) json(value any) string {
	b.Helper()
	text, err := json.Marshal(value)
	b.OK(err)
	return string(text)
}

func (b *Bench) inquiry(id string) *inquiry.Inquiry {
	b.Helper()
	in, err := b.Other.Inquiry(b.investigator(), id)
	b.OK(err)
	return in
}

func (b *Bench) trail(query audit.Query) []audit.Event {
	b.Helper()
	page, err := b.Other.AuditTrail(b.investigator(), query)
	b.OK(err)
	return page.Events
}

func inquiryShowsWhatWasSeen(b *Bench) {
	b.Load("1; " + ada + closedForFraud)
	seen := b.Check(ada + "; address=12 Elm St, Boise, ID 83702")
	_, err := b.Desk.Delete(b.investigator(), []record.Ref{Ref("1")})
	b.OK(err)
	in := b.inquiry(seen.InquiryID)
	b.Is("the logged answer", b.json(in.Answer), b.json(seen))
	b.Is("summary",
		[]any{in.Officer, in.Bank, in.Branch, in.Kind, in.Verdict, in.Risk, in.Flags, in.State, len(in.Fingerprint)},
		"[olga First Main application match high [fraud_closure] ID 12]")
	file := b.Dossier(dossier.Subject{ID: seen.InquiryID})
	b.Is("then and now", []any{file.Inquiry.Answer.Verdict, file.Now.Verdict}, "[match no_file]")
	b.Is("a whole tax ID is shown", strings.Contains(b.json([]any{in, file}), "531"+"-27"), false)
	_, err = b.Desk.Inquiry(b.investigator(), strings.Repeat("a", 32))
	b.Fails(err, inquiry.ErrUnknown)
}

func repeatIsOneInquiry(b *Bench) {
	form := Applicant(ada, "", "")
	twice := b.CheckAll(check.Options{Keys: []string{"k", "k"}}, form, form)
	b.Load("1; " + ada)
	late := b.CheckAll(check.Options{Keys: []string{"k"}}, form)
	b.Is("the repeat in the batch", b.json(twice[1]), b.json(twice[0]))
	b.Is("the late repeat", b.json(late[0]), b.json(twice[0]))
	b.Is("inquiries", len(b.trail(audit.Query{Actions: []audit.Action{audit.Check}})), 1)
	another := []record.Applicant{Applicant("name=Bo Reed", "", "")}
	_, err := b.Desk.Check(b.As("olga", "First"), another, check.Options{Keys: []string{"k"}})
	b.Fails(err, check.ErrKeyReused)
}

func velocity(b *Bench) {
	apply := func(form, bank, at string, options check.Options) answer.Risk {
		return Level(&b.CheckAll(options, Applicant(form, bank, at))[0], risk.Velocity)
	}
	applied, practice := check.Options{}, check.Options{Practice: true}
	apply(ada, "A", "2025-03-01 09:00", applied)
	apply("name=Ada Quilfeather; dob=3/14/1981; tax_id=531276408", "B", "2025-03-01 15:00", applied)
	apply(ada, "b ", "2025-03-01 16:00", applied)
	apply(ada, "Training", "2025-03-02 08:00", practice)
	apply("name=Eve Quillfeather; dob=1981-03-14; tax_id=531-27-6409", "Twin's", "2025-03-02 08:00", applied)
	b.Is("two other banks", apply("name=Ada Quillfeather; dob=1981-03-14", "C", "2025-03-02 10:00", applied), answer.None)
	for at, want := range map[string]answer.Risk{
		"2025-03-03 09:00": answer.High, "2025-03-03 09:01": answer.Medium, "2025-03-31 08:00": answer.Medium,
		"2025-04-01 12:00": answer.None, "2025-02-28 12:00": answer.None,
	} {
		b.Is("a fourth bank at "+at, apply(ada, "D", at, practice), want)
	}
	b.Is("one of the same banks", apply(ada, "A", "2025-03-02 11:00", practice), answer.None)
	for _, day := range []string{"2025-01-05", "2025-01-15", "2025-01-25"} {
		apply(ada, "E", day, applied) // these arrive late
	}
	b.Is("six in ninety days", apply(ada, "D", "2025-04-01 12:00", practice), answer.Medium)
}

func velocityInBatch(b *Bench) {
	answers := b.CheckAll(check.Options{},
		Applicant(ada, "E", "2025-03-02"), Applicant(ada, "A", "2025-03-01"),
		Applicant("name=Bo Reed; dob=1970-05-06", "X", "2025-03-01"),
		Applicant(ada, "B", "2025-03-01"), Applicant(ada, "C", "2025-03-01"), Applicant(ada, "D", "2025-03-01"))
	var levels []answer.Risk
	for i := range answers {
		levels = append(levels, Level(&answers[i], risk.Velocity))
	}
	b.Is("levels", levels, "[high none none none none high]")
	b.Is("risk and cases", []any{answers[0].Risk, b.Queue(queue.Query{}).Total}, "[high 2]")
	b.Says(answers[0].Flags[0].Reason, "4 other banks in 48 hours")
	b.Is("applications", len(b.Dossier(dossier.Subject{ID: answers[0].InquiryID}).Applications), 5)
}

func retyping(b *Bench) {
	b.Load("1; " + ada + closedForFraud)
	answers := b.CheckAll(check.Options{},
		Applicant(ada, "", ""), Applicant(ada+"; phone=208-555-0143", "", ""), Applicant(ada, "Second", ""))
	answers = append(answers, *b.Check(ada), b.CheckAll(check.Options{Practice: true}, Applicant(ada, "Third", ""))[0])
	var kinds []inquiry.Kind
	for _, a := range answers {
		kinds = append(kinds, b.inquiry(a.InquiryID).Kind)
	}
	b.Is("kinds", kinds, "[application retyped application retyped practice]")
	referral, err := b.Desk.Refer(b.As("olga", "First"), answers[3].InquiryID, "")
	b.OK(err)
	b.Is("the referral's case", referral.Case, answers[0].InquiryID)
	b.Is("cases", b.Queue(queue.Query{}).Total, 2)
	_, err = b.Desk.Refer(b.As("olga", "First"), answers[4].InquiryID, "")
	b.Says(err, "practice")
}

func auditTrail(b *Bench) {
	b.Load("1; "+ada, "2; name=Bo Reed")
	subject := dossier.Subject{ID: b.Check(ada).InquiryID}
	_, err := b.Desk.Search(b.investigator(), "531276408")
	b.OK(err)
	whole, err := b.Desk.Reveal(b.investigator(), subject)
	b.OK(err)
	b.Is("revealed", whole, "531-27-6408")
	b.Decide(subject, answer.RuledSame, Ref("1"))
	_, err = b.Desk.Delete(b.As("lou", ""), []record.Ref{Ref("2")})
	b.OK(err)
	b.OK(b.Desk.AuditExport(b.investigator(), subject.ID, "A PDF"))
	var said []string
	for query := (audit.Query{Limit: 3}); ; {
		page, err := b.Other.AuditTrail(b.investigator(), query)
		b.OK(err)
		for _, event := range page.Events {
			said = append(said, event.User+":"+string(event.Action))
		}
		query.Before = page.Next
		if page.Next == "" {
			break
		}
	}
	b.Is("the trail", said, "[ines:export lou:delete ines:decision ines:view ines:reveal ines:search olga:check lou:load]")
	b.Is("by one user", len(b.trail(audit.Query{User: "lou"})), 2)
	searches := b.trail(audit.Query{Actions: []audit.Action{audit.Search}})
	b.Is("the search", searches[0].Detail, "***-**-6408, as a tax ID: 1 found")
	_, err = b.Desk.Tidy(b.investigator(), retention.Options{Years: 5})
	b.OK(err)
	b.Is("events after tidying", len(b.trail(audit.Query{})), len(said)+2)
}
