package desktest

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/check/recent"
	"namesake/app/insights"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/people/rings"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/record"
	"namesake/matching/risk"
)

// Bo's form, and the same with a slip that makes his number Ada's.
const (
	bo         = "name=Bo Reed; dob=1970-05-06; phone=208-555-0177; tax_id=531-27-6480"
	boMistyped = "name=Bo Reed; dob=1970-05-06; phone=208-555-0177; tax_id=531-27-6408"
)

func (b *Bench) tryToCorrect(id string, forms ...string) (*answer.Answer, error) {
	parties := make([]record.Applicant, len(forms))
	for i, form := range forms {
		parties[i] = Applicant(form, "", "")
	}
	return b.Desk.CheckApplication(b.olga(), parties, check.Options{Corrects: id})
}

// Correct has olga replace a check with one of some parties.
func (b *Bench) Correct(id string, forms ...string) *answer.Answer {
	b.Helper()
	corrected, err := b.tryToCorrect(id, forms...)
	b.OK(err)
	return corrected
}

func (b *Bench) refuses(why, id string, forms ...string) {
	b.Helper()
	logged := len(b.trail(audit.Query{Actions: []audit.Action{audit.Check}}))
	_, err := b.tryToCorrect(id, forms...)
	b.Fails(err, check.ErrCorrection)
	b.Says(err, why)
	b.Is("checks after a refusal", len(b.trail(audit.Query{Actions: []audit.Action{audit.Check}})), logged)
}

func (b *Bench) openCases() int { return b.Queue(queue.Query{States: []queue.State{queue.Open}}).Total }

// counted returns how many checks the overview counts, and how many high risks it and a question count.
func (b *Bench) counted() []int {
	b.Helper()
	overview, err := b.Other.Overview(b.investigator(), insights.Window{Days: 7})
	b.OK(err)
	high := []insights.Filter{{Dimension: insights.Risk, Values: []string{"high"}}}
	table, err := b.Other.Ask(b.investigator(), insights.Question{Where: high})
	b.OK(err)
	return []int{overview.All.Checks, overview.All.Risks.Of("high"), table.Rows}
}

func aCorrectionReplacesItsMistake(b *Bench) {
	b.Load("1; " + ada + closedForFraud)
	mistake := b.Check(boMistyped).InquiryID
	retyped := b.Check(boMistyped + "; email=bo@example.org").InquiryID
	b.recordOutcome(retyped, inquiry.Withdrawn)
	b.Is("before", []any{b.openCases(), b.counted()}, "[1 [2 2 2]]")

	const form = bo + "; email=bo@example.org"
	fixed := b.Correct(retyped, form)
	b.Is("after", []any{b.openCases(), b.counted(), Level(fixed, fraud.ChangingTaxID)}, "[0 [1 0 0] none]")
	b.Is("the list", b.listed(recent.Query{}), []string{
		"Bo Reed/Correction/Applicant withdrew", "Bo Reed/Corrected/Case: withdrawn", "Bo Reed/Corrected/Case: withdrawn",
	})
	old, now := b.Dossier(dossier.Subject{ID: mistake}), b.Dossier(dossier.Subject{ID: fixed.InquiryID})
	b.Is("the links", []any{old.Case.Outcome, old.Correction.Inquiry, now.Inquiry.Corrects, now.Inquiry.Kind},
		[]any{answer.Withdrawn, fixed.InquiryID, retyped, inquiry.Application})
	b.Is("applications", len(now.Applications), 1)
	b.Is("audited", len(b.trail(audit.Query{Actions: []audit.Action{audit.Correct}})), 1)

	b.Is("the same correction again", b.Correct(retyped, form).InquiryID, fixed.InquiryID)
	b.refuses("correct the newer check, "+fixed.InquiryID, retyped, bo)
	_, err := b.Desk.RecordOutcome(b.olga(), mistake, inquiry.Opened)
	b.Says(err, fixed.InquiryID)

	// The number comes back masked, and a case opens again for a form that earns one.
	masked := strings.Replace(form, "531-27-6480", b.inquiry(fixed.InquiryID).Applicant.TaxID, 1)
	second := b.Correct(fixed.InquiryID, masked+"; address=12 Elm St, Boise, ID 83702").InquiryID
	whole, err := b.Desk.Reveal(b.investigator(), dossier.Subject{ID: second})
	b.OK(err)
	b.Is("the tax ID", whole, "531-27-6480")
	third := b.Correct(second, boMistyped+"; email=bo@example.org; address=12 Elm St, Boise, ID 83702").InquiryID
	b.Is("at the end", []any{b.openCases(), b.counted()}, "[1 [1 1 1]]")
	b.refuses("3 times", third, form)
}

func aMistakeLeavesVelocity(b *Bench) {
	b.apply(ada, "A", "")
	b.apply(ada, "B", "")
	mistake := b.Check("name=Ada Quillfeather; dob=1981-03-14").InquiryID
	velocity := func() answer.Risk {
		return Level(&b.CheckAll(check.Options{Practice: true}, Applicant(ada, "D", ""))[0], risk.Velocity)
	}
	b.Is("before", velocity(), answer.High)
	b.Correct(mistake, "name=Ada Quillfeather; dob=1949-11-02")
	b.Is("after", velocity(), answer.None)
}

func aMistakeLeavesItsRing(b *Bench) {
	const number = "; tax_id=412-66-9027"
	inRings := func() (names []string) {
		found, err := b.Other.Rings(b.investigator(), rings.Query{})
		b.OK(err)
		for _, ring := range found {
			for _, a := range ring.Applications {
				names = append(names, a.Name)
			}
		}
		return append(names, fmt.Sprint(b.Queue(queue.Query{Flag: queue.RingFlag}).Total))
	}
	first := b.Check("name=Cy Marsh; dob=1960-01-02" + number).InquiryID
	b.apply("name=Di Okafor; dob=1954-11-23"+number, "B", "")
	last := b.Check("name=Ed Voss; dob=1990-08-09" + number).InquiryID
	b.Is("at first", inRings(), "[Cy Marsh Di Okafor Ed Voss 1]")
	b.Correct(first, "name=Cy Marsch; dob=1960-01-02"+number)
	b.Is("a correction that keeps the number", inRings(), "[Cy Marsch Di Okafor Ed Voss 1]")
	b.Correct(last, "name=Ed Voss; dob=1990-08-09; tax_id=412-66-9072")
	b.Is("Ed is in a ring", strings.Contains(fmt.Sprint(inRings()), "Ed"), false)
}

func correctionsLaunderNothing(b *Bench) {
	b.Load("1; "+ada+closedForFraud, "2; name=Cy Marsh; dob=1960-01-02; alert=freeze")
	mistake := b.Check(boMistyped).InquiryID
	b.refuses("someone else", mistake, "name=Di Okafor; dob=1970-05-06; phone=208-555-0177; tax_id=531-27-6408")
	b.refuses("erase its tax ID", mistake, "name=Bo Reed; dob=1970-05-06; phone=208-555-0177; tax_id=412-66-9027")
	b.refuses("erase its tax ID", mistake, "name=Bo Reed; dob=1970-05-06; phone=208-555-0177; tax_id=XXX-XX-6408")
	b.refuses("erase its phone", mistake, "name=Bo Reed; dob=1970-05-06; tax_id=531-27-6480")
	c := b.Dossier(dossier.Subject{ID: mistake}).Case
	_, err := b.Other.ChangeCase(b.investigator(), queue.Change{Case: c.ID, Version: c.Version, Action: queue.Take})
	b.OK(err)
	b.refuses("an investigator has worked", mistake, bo)

	b.refuses("a hold", b.Check("name=Cy Marsh; dob=1960-01-02").InquiryID, "name=Cy Marsh; dob=1960-01-20")
	referred := b.Check(stranger(0)).InquiryID
	_, err = b.Desk.Refer(b.olga(), referred, "")
	b.OK(err)
	b.refuses("referred", referred, stranger(0))
	practice := b.CheckAll(check.Options{Practice: true}, Applicant(stranger(1), "", ""))[0].InquiryID
	b.refuses("practice", practice, stranger(1))

	// One detail at a time is no way to become someone else.
	step := b.Correct(b.Check("name=Eve Lund; dob=1975-04-05").InquiryID, "name=Eve Hartmann; dob=1975-04-05").InquiryID
	b.refuses("someone else", step, "name=Eve Hartmann; dob=1992-12-28")
}

func aPartyAddedByCorrection(b *Bench) {
	b.Load("1; " + ada + closedForFraud)
	alone := b.Check(ada)
	joint := b.Correct(alone.InquiryID, ada, stranger(0))
	b.Is("the old case", b.Dossier(dossier.Subject{ID: alone.CaseID}).Case.Outcome, answer.Withdrawn)
	b.Is("the new one", []any{b.openCases(), joint.Risk, joint.CaseID != alone.CaseID}, "[1 high true]")
	three := b.Correct(joint.InquiryID, stranger(1), ada, stranger(0))
	open := b.Dossier(dossier.Subject{ID: three.CaseID}).Case.State == queue.Open
	b.Is("with one more", []any{b.openCases(), open, three.CaseID != joint.CaseID}, "[1 true true]")
}

func aCorrectionOfParties(b *Bench) {
	b.Load("1; " + ada + closedForFraud)
	mistake := b.CheckAll(check.Options{Together: true}, Applicant(stranger(0), "", ""), Applicant(boMistyped, "", ""))[0]
	b.refuses("Bo Reed is left out", mistake.InquiryID, stranger(0))
	fixed := b.Correct(mistake.Parties[0].InquiryID, bo, stranger(0), stranger(1))
	b.Is("parties and cases", []int{len(fixed.Parties), b.openCases()}, "[3 0]")
	checks := b.recent(recent.Query{}).Checks
	b.Is("the list", []any{len(checks), checks[0].Corrects, b.inquiry(checks[1].CorrectedBy).ID},
		[]any{2, mistake.InquiryID, fixed.InquiryID})
	b.Is("again", b.Correct(mistake.InquiryID, bo, stranger(0), stranger(1)).InquiryID, fixed.InquiryID)
}

func correctionsFromTwoDesks(b *Bench) {
	for person := range 4 {
		mistake := b.Check(stranger(person)).InquiryID
		var desks errgroup.Group
		made := make([]bool, 2)
		for i, desk := range []*app.Desk{b.Desk, b.Other} {
			desks.Go(func() error {
				form := Applicant(fmt.Sprintf("%s; email=p%d-%d@example.org", stranger(person), person, i), "", "")
				_, err := desk.Check(b.olga(), []record.Applicant{form}, check.Options{Corrects: mistake})
				made[i] = err == nil
				if errors.Is(err, check.ErrCorrection) {
					return nil
				}
				return err
			})
		}
		b.OK(desks.Wait())
		b.Is("just one desk made its correction", made[0] != made[1], true)
	}
	b.Is("checks that count", b.counted()[0], 4)
}
