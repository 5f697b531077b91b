package desktest

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/record"
	"namesake/matching/risk"
)

const (
	partyPhone = "; phone=312-774-0921"
	cleanParty = "name=Ingrid Solheim; dob=1990-09-06; tax_id=476-13-8852; address=64 Larch Ct, Chicago, IL 60629"
	riskyParty = "name=Tomas Villareal; dob=1988-04-21; tax_id=374-58-2096; address=9 Dune Rd, Gary, IN 46402"
)

// partiesOf makes the first of some forms a holder's, and the rest joint holders'.
func partiesOf(forms ...string) []record.Applicant {
	parties := make([]record.Applicant, len(forms))
	for i, form := range forms {
		parties[i] = Applicant(form, "", "")
		parties[i].Role = record.JointHolder
	}
	parties[0].Role = record.Holder
	return parties
}

func (b *Bench) together(bank string, forms ...string) *answer.Answer {
	b.Helper()
	whole, err := b.Desk.CheckApplication(b.As("olga", bank), partiesOf(forms...), check.Options{})
	b.OK(err)
	return whole
}

func (b *Bench) loadRiskyParty() {
	b.list(listed("1", "Zoltan Krasznahorkai"))
	b.Load("R; " + riskyParty + "; status=closed; closure_reason=fraud; closed=" + daysAgo(90)[:10])
}

func partiesGetOneCase(b *Bench) {
	b.loadRiskyParty()
	whole := b.together("First", cleanParty, riskyParty)
	b.Is("the risks", []answer.Risk{whole.Risk, whole.Parties[0].Risk, whole.Parties[1].Risk}, "[high none high]")
	b.Says(whole.NextStep, "Tomas Villareal (joint holder): Refer")
	b.Says(whole.Parties[0].NextStep, "another is not clear")

	for _, party := range whole.Parties {
		in := b.inquiry(party.InquiryID)
		b.Is("the application's ID", in.ID, whole.InquiryID)
		b.Is("the logged answer", b.json(in.Answer), b.json(whole))
		b.Is("the first form", in.Applicants()[0].Title()+" "+in.Applicants()[0].TaxID, "Ingrid Solheim ***-**-8852")
		referral, err := b.Desk.Refer(b.As("olga", "First"), party.InquiryID, "")
		b.OK(err)
		b.Is("the referral", referral.Case, whole.InquiryID)
	}
	b.together("First", cleanParty, riskyParty)
	cases := b.Queue(queue.Query{}).Cases
	b.Is("cases after a second check", len(cases), 1)
	b.Is("the case's name", cases[0].Name, "Ingrid Solheim and Tomas Villareal")

	b.changeCase(cases[0].ID, queue.Close, answer.Cleared)
	b.Is("cleared for both", b.together("First", cleanParty, riskyParty).WasCleared(), true)
	b.Is("cleared for her alone", b.Check(cleanParty).ClosedCase, nil)
	b.Is("cleared with a third", b.together("First", cleanParty, riskyParty, wholeForm(1)).WasCleared(), false)

	calm := b.together("First", wholeForm(2), wholeForm(3))
	b.Is("all clear", calm.AllClear(), true)
	for _, party := range slices.Backward(calm.Parties) {
		referral, err := b.Desk.Refer(b.As("olga", "First"), party.InquiryID, "They seemed nervous.")
		b.OK(err)
		b.Is("the referral", referral.Case, calm.InquiryID)
		file := b.Dossier(dossier.Subject{ID: party.InquiryID})
		b.Is("the party's case", file.ID()+file.Name(), calm.InquiryID+party.Name)
	}
}

func partiesShareContacts(b *Bench) {
	b.loadRiskyParty()
	var owners []string
	for n := range 5 {
		owners = append(owners, wholeForm(n)+partyPhone)
	}
	for _, bank := range []string{"First", "First", "Second"} {
		whole := b.together(bank, owners...)
		b.Is("the flags at "+bank, whole.FlagCodes(), "[]")
		b.Is("the flags today", b.Dossier(dossier.Subject{ID: whole.InquiryID}).WholeAnswer(false).FlagCodes(), "[]")
	}
	b.Is("one of them alone", b.Check(owners[4]).FlagCodes(), "[]")
	b.Is("rings", len(b.rings()), 0)

	// Applying together hides nobody from strangers' applications.
	for n := 7; n < 10; n++ {
		b.elsewhere(wholeForm(n) + partyPhone)
	}
	b.Is("among strangers", Level(b.together("First", owners...), fraud.SharedContact), answer.High)
}

func partiesShareNoNumber(b *Bench) {
	b.loadRiskyParty()
	whole := b.together("First", wholeForm(1), identityOf(2)+taxIDOf(1)+homeOf(2))
	for _, party := range whole.EachParty() {
		b.Is("one SSN", party.FlagCodes(), []string{risk.SharedTaxID})
	}
	b.Is("its risk", whole.Risk, answer.High)
	b.Is("today", b.Dossier(dossier.Subject{ID: whole.InquiryID}).Now.FlagCodes(), []string{risk.SharedTaxID})
	b.Is("its true owner, once it is corrected", b.together("First", wholeForm(1), wholeForm(2)).Parties[0].Flags, "[]")

	const license = "; document=W4471902"
	whole = b.together("First", wholeForm(3)+license, wholeForm(4)+license)
	b.Is("one document", Level(whole, risk.SharedDocument), answer.High)

	whole = b.together("First", cleanParty, strings.Replace(cleanParty, "Ingrid", "Ingrid M", 1))
	b.Is("one person twice", whole.Pending(), "Listed twice")
}

func partiesInABatch(b *Bench) {
	b.loadRiskyParty()
	rows := partiesOf(cleanParty, wholeForm(1), wholeForm(2), riskyParty, "", wholeForm(3))
	for i, id := range []string{"A", "", "B", "A", "B", "A"} {
		rows[i].ApplicationID = id
	}
	rows[0].Bank, rows[5].Bank = "First", "Second"
	answers := b.CheckAll(check.Options{}, rows...)
	var got []string
	for _, a := range answers {
		got = append(got, a.ApplicationID+":"+string(a.Risk)+strings.Repeat("*", len(a.Parties)))
	}
	b.Is("the applications", got, "[A:high** :none B:unknown** :none]")
	b.Says(answers[2].NextStep, "The joint holder could not be checked")
	b.Is("as logged", b.inquiry(answers[2].InquiryID).Answer.Risk, answer.Unknown)
	b.Is("the kinds", b.Dossier(dossier.Subject{ID: answers[0].Parties[0].InquiryID}).Inquiry.Kind, inquiry.FellowParty)

	crowd := b.together("First", slices.Repeat([]string{cleanParty}, record.MostParties+1)...)
	b.Says(crowd.Error, "at most 12 parties")
}

// An application that turns out worse at a second look is logged again with all its parties.
func partiesInOneInstant(b *Bench) {
	b.loadRiskyParty()
	wholes, errs := make([]*answer.Answer, 6), make([]error, 6)
	var racing sync.WaitGroup
	for i := range wholes {
		desk, ctx := []*app.Desk{b.Desk, b.Other}[i%2], b.As("olga", "Bank "+strconv.Itoa(i))
		racing.Go(func() {
			wholes[i], errs[i] = desk.CheckApplication(ctx, partiesOf(wholeForm(i), cleanParty), check.Options{})
		})
	}
	racing.Wait()
	b.OK(errors.Join(errs...))
	for _, whole := range wholes {
		b.Is("the logged answer", b.json(b.inquiry(whole.Parties[0].InquiryID).Answer), b.json(whole))
		b.Is("the holder's case", whole.Parties[0].CaseID, whole.Parties[1].CaseID)
	}
	isFlagged := func(whole *answer.Answer) bool { return Level(whole, risk.Velocity) == answer.High }
	b.Is("one is flagged", slices.ContainsFunc(wholes, isFlagged), true)
}

func partiesUnderOneKey(b *Bench) {
	b.loadRiskyParty()
	ask := func(forms ...string) (*answer.Answer, error) {
		options := check.Options{Keys: slices.Repeat([]string{"one"}, len(forms))}
		return b.Desk.CheckApplication(b.As("olga", "First"), partiesOf(forms...), options)
	}
	first, err := ask(cleanParty, riskyParty)
	b.OK(err)
	again, err := ask(cleanParty, riskyParty)
	b.OK(err)
	b.Is("the repeat", b.json(again), b.json(first))
	for _, forms := range [][]string{{cleanParty}, {cleanParty, wholeForm(1)}, {cleanParty, riskyParty, wholeForm(1)}} {
		_, err := ask(forms...)
		b.Fails(err, check.ErrKeyReused)
	}
}

func partiesAreRuledOnApart(b *Bench) {
	b.loadRiskyParty()
	b.Load("C; " + cleanParty)
	whole := b.together("First", cleanParty, riskyParty)
	file := b.Dossier(dossier.Subject{ID: whole.InquiryID})
	b.Is("the case opens on the worst", file.Name(), "Tomas Villareal")
	b.Is("every party", People(&file.Parties[0].Now)+" "+People(&file.Parties[1].Now), "match:C match:R")
	b.Is("a whole tax ID", strings.Contains(b.json(file), "476-13"), false)

	b.Decide(file.Parties[0].Subject(), answer.RuledDifferent, Ref("C"))
	file = b.Dossier(dossier.Subject{ID: whole.InquiryID})
	b.Is("after a ruling on her", People(&file.Parties[0].Now)+" "+People(&file.Now), "different:C match:R")
	b.Says(file.History(), "Decided: Ingrid Solheim")

	b.changeCase(file.ID(), queue.Close, answer.Confirmed)
	b.Is("she is marked", Level(b.elsewhere(cleanParty), fraud.ConfirmedFraud), answer.None)
	b.Says(b.Dossier(dossier.Subject{ID: whole.InquiryID}).Effects, "Tomas Villareal")
}
