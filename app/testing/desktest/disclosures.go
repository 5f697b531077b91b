package desktest

import (
	"strings"

	"namesake/app/casework/dossier"
	"namesake/app/check"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/onfile"
	"namesake/app/rights/consumer"
	"namesake/app/rights/disclosure"
	"namesake/app/rights/dispute"
	"namesake/app/rights/letter"
	"namesake/app/rights/protection"
	"namesake/app/rights/purpose"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/risk"
)

var inSpanish = letter.Mailing{Language: letter.Spanish}

const (
	nora      = "name=Nora Whitlock; dob=1984-06-21; tax_id=531-27-6408"
	norasHome = "; address=418 Alder St, Boise, ID 83702"
	norasOwn  = nora + norasHome + "; phone=208-555-0143"
	silas     = "name=Silas Whitlock; dob=1979-10-02; tax_id=607-25-9051; phone=208-555-0177" + norasHome
)

// Disclosed returns the text of a disclosure, from the other desk.
func (b *Bench) Disclosed(request disclosure.Request) string {
	b.Helper()
	b.OK(b.Other.SetAgency(b.investigator(), letter.SampleAgency))
	written, err := b.Other.Disclosure(b.As("agnes", ""), request)
	b.OK(err)
	return letter.Text(written)
}

// SaysNone checks that a text holds none of some words.
func (b *Bench) SaysNone(text string, unwanted ...string) {
	b.Helper()
	for _, word := range unwanted {
		if strings.Contains(strings.ToLower(text), strings.ToLower(word)) {
			b.Errorf("%q is in:\n%s", word, text)
		}
	}
}

func (b *Bench) checkAt(bank, form string, options check.Options) *answer.Answer {
	b.Helper()
	return &b.CheckAll(options, Applicant(form, bank, ""))[0]
}

func everyLookHasItsPurpose(b *Bench) {
	b.Load("1; " + norasOwn)
	for _, why := range []purpose.Purpose{"curiosity", purpose.ConsumerRequest} {
		_, err := b.Desk.Check(b.As("olga", ""), []record.Applicant{Applicant(nora, "", "")}, check.Options{Purpose: why})
		b.Fails(err, purpose.ErrUnknown)
	}
	var last *answer.Answer
	for i, bank := range []string{"Aspen", "Birch", "Cedar", "Dogwood"} {
		last = b.checkAt(bank, norasOwn, check.Options{Purpose: purpose.OfChecks[i], Keys: []string{bank}})
	}
	b.Is("velocity under other purposes", Level(last, risk.Velocity) != answer.None, true)
	again := check.Options{Purpose: purpose.AccountReview, Keys: []string{"Aspen"}}
	_, err := b.Desk.Check(b.As("olga", "First"), []record.Applicant{Applicant(norasOwn, "Aspen", "")}, again)
	b.Fails(err, check.ErrKeyReused)
	b.checkAt("Elm", nora, check.Options{Practice: true})
	alike := b.checkAt("Fir", "name=Nora Whitlock; dob=1954-06-21"+norasHome, check.Options{})
	b.Is("a look-alike", alike.Verdict, answer.Review)
	b.Dossier(dossier.Subject{Record: Ref("1")})
	_, err = b.Desk.Search(b.As("ivan", "Ginkgo"), "208-555-0143")
	b.OK(err)
	_, err = b.Desk.FindConsumers(b.As("agnes", ""), "Nora Whitlock")
	b.OK(err)

	trail, err := b.Other.AuditTrail(b.investigator(), audit.Query{
		Actions: []audit.Action{audit.Check, audit.Search, audit.View},
	})
	b.OK(err)
	var purposes []purpose.Purpose
	for _, event := range trail.Events {
		purposes = append(purposes, event.Purpose)
	}
	b.Is("the trail", purposes, "[consumer_request fraud_investigation fraud_investigation account_opening "+
		"account_opening written_instruction fraud_investigation account_review account_opening]")

	_, err = b.Desk.MoveSources(b.As("lou", ""), onfile.MoveRequest{From: []string{"B"}, Into: "Juniper"})
	b.OK(err)
	text := b.Disclosed(disclosure.Request{Record: record.Ref{Source: "Juniper", ID: "1"}})
	for _, want := range []string{
		"Aspen asked about you to open an account", "Birch asked about you to review an account",
		"Cedar asked about you to look into possible fraud", "Dogwood asked about you on a written instruction",
		"Elm saw your file in a practice check", "Fir checked details like yours",
		"Ginkgo looked at your file to look into possible fraud",
		"Our own staff looked at your file to look into", "Our own staff looked at your file to answer",
	} {
		b.Says(text, want)
	}
	b.SaysNone(text, ", Birch", ", Elm", ", Fir", "1954", "olga", "ines ")
}

func aDisclosureIsOfOnePerson(b *Bench) {
	b.checkAt("Aspen", norasOwn, check.Options{})
	b.Load("1; name=Osvaldo Prentice; dob=1950-01-09; tax_id=623-90-1748", "acme; company=Acme Tools LLC")
	b.checkAt("Birch", "name=Osvaldo Prentice; dob=1950-01-09; tax_id=623-90-1748", check.Options{})
	_, err := b.Desk.Delete(b.As("lou", ""), []record.Ref{Ref("1")})
	b.OK(err)
	b.Load("2; "+norasOwn+"; closure_reason=overdraft; amount_owed=340", "husband; "+silas,
		"twin; name=Cora Whitlock; dob=1984-06-21; tax_id=531-27-6409; email=cora@example.com"+norasHome,
		"joint; name=Silas & Nora Whitlock; dob=1979-10-02; tax_id=607-25-9051; phone=208-555-0177; account_id=J-77"+
			norasHome)
	changed := *recordtest.Record("source=B; record_id=2; " + norasOwn + "; closure_reason=overdraft; amount_owed=212.40")
	changed.Other = []record.Column{
		{Name: "branch", Value: "Downtown"}, {Name: "spouse_dob", Value: "10/2/1979"}, {Name: "memo", Value: "Ask for Silas"},
	}
	_, err = b.Desk.Put(b.As("lou", ""), []record.Record{changed})
	b.OK(err)
	b.checkAt("Cedar", silas, check.Options{})
	b.Decide(dossier.Subject{Record: Ref("2")}, answer.RuledSame, Ref("joint"))

	b.checkAt("Fir", silas, check.Options{}) // It is now shown her records, and is still no application of hers.
	both, err := b.Desk.CheckApplication(b.As("olga", "Dogwood"), []record.Applicant{
		Applicant(norasOwn+"; email=new@example.com", "", ""), Applicant("name=Ursula Finch; dob=1990-12-30", "", ""),
	}, check.Options{})
	b.OK(err)
	_, err = b.Desk.RecordOutcome(b.As("olga", "Dogwood"), both.InquiryID, inquiry.Declined)
	b.OK(err)
	stolen := b.checkAt("Elm", nora+"; phone=702-555-0188; address=9 Dune Rd, Reno, NV 89501", check.Options{})
	b.Decide(dossier.Subject{ID: stolen.InquiryID}, answer.RuledImpostor, Ref("2"))

	others := []string{
		"Silas", "1979", "9051", "0177", "Cedar", "Cora", "6409", "Ursula", "1990", "0188", "Dune", "new@", "Osvaldo",
		"Birch", ", Fir",
	}
	text := b.Disclosed(disclosure.Request{Record: Ref("2")})
	b.SaysNone(text, others...)
	for _, want := range []string{
		"531-27-6408", "Amount owed: $212.40", "this record said:\n\nAmount owed: $340", "branch: Downtown",
		"left out a detail", "J-77", "also names someone else", "Aspen asked about you", ", Dogwood", "The bank declined it",
		"someone else's: an email address.", "at Elm was made by someone else", "security freeze",
	} {
		b.Says(text, want)
	}
	spanish := b.Disclosed(disclosure.Request{Record: Ref("2"), Mailing: inSpanish, HideSSN: true})
	b.Says(spanish, "***-**-6408")
	b.Says(spanish, "21 de junio de 1984")
	b.SaysNone(spanish, append(others, "531-27")...)

	_, err = b.Other.Disclosure(b.As("agnes", ""), disclosure.Request{Record: Ref("acme")})
	b.Fails(err, consumer.ErrCompany)
	_, err = b.Other.Consumer(b.As("agnes", ""), Ref("1"))
	b.Fails(err, consumer.ErrNotOnFile)
}

func aPossibleRecordIsLeftOut(b *Bench) {
	b.Load("1; "+norasOwn, "2; name=Nora Whitlock; dob=1984-06-21; account_id=X-55")
	b.Decide(dossier.Subject{Record: Ref("1")}, answer.RuledUnsure, Ref("2"))
	person, err := b.Other.Consumer(b.As("agnes", ""), Ref("1"))
	b.OK(err)
	b.Is("her records", person.Refs(), "[B/1]")
	b.Is("possible records", person.Possible, "[B/2]")
	b.SaysNone(b.Disclosed(disclosure.Request{Record: Ref("1")}), "X-55")
}

func aDisclosureHasRequests(b *Bench) {
	b.Load("1; "+norasOwn, "husband; "+silas)
	freeze := protection.Request{Record: Ref("1"), Action: protection.Place, Kind: protection.Freeze}
	_, err := b.Desk.Protect(b.As("agnes", ""), freeze)
	b.OK(err)
	b.checkAt("Aspen", norasOwn, check.Options{})
	b.Load("2; " + norasOwn + "; account_id=X-55")
	for id, step := range map[string]dispute.Step{"1": dispute.AddStatement, "2": dispute.Delete} {
		opened, err := b.Desk.OpenDispute(b.As("agnes", ""), dispute.Request{Record: Ref(id), Reason: "Never owed " + id})
		b.OK(err)
		_, err = b.Desk.ChangeDispute(b.As("agnes", ""), dispute.Change{ID: opened.ID, Step: step, Text: "I paid it."})
		b.OK(err)
	}
	text := b.Disclosed(disclosure.Request{Record: Ref("1")})
	for _, want := range []string{
		"Where it stands: In place", "Aspen asked about you", "waiting for the bank's answer", "Your statement: I paid it.",
		"The record was deleted", "Never owed 2",
	} {
		b.Says(text, want)
	}
	b.SaysNone(b.Disclosed(disclosure.Request{Record: Ref("husband")}), "Where it stands", "Aspen")
}
