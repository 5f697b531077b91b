package desktest

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"time"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/onfile"
	"namesake/app/people/alerts"
	"namesake/app/rights/letter"
	"namesake/app/rights/protection"
	"namesake/app/rights/protection/protect"
	"namesake/app/rights/purpose"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/risk"
)

const (
	quarryRoad = "; address=41 Quarry Rd, Boise, ID 83702"
	// Tobias has a twin, a wife and a father of his own name, all at one address.
	tobias       = "name=Tobias Wrenfield; dob=1984-06-09; tax_id=531-27-6408" + quarryRoad
	tobiasTwin   = "name=Thaddeus Wrenfield; dob=1984-06-09; tax_id=531-27-6409" + quarryRoad
	tobiasWife   = "name=Imogen Wrenfield; dob=1986-11-23; tax_id=402-55-1937" + quarryRoad
	tobiasFather = "name=Tobias Wrenfield; dob=1955-02-17; tax_id=218-44-9051" + quarryRoad
)

func daysFromNow(days int) string { return time.Now().AddDate(0, 0, days).Format(time.DateOnly) }

func owingSince(days int) string {
	return "; closed=" + daysFromNow(-days) + "; closure_reason=overdraft; amount_owed=777.00"
}

// Protect has an agent make a request.
func (b *Bench) Protect(request protection.Request) protection.Protection {
	b.Helper()
	done, err := b.Desk.Protect(b.As("ana", ""), request)
	b.OK(err)
	return done
}

func onFreeze(action protection.Action, ref record.Ref) protection.Request {
	return protection.Request{Action: action, Kind: protection.Freeze, Record: ref}
}

// sees checks what an officer is shown of a form.
func (b *Bench) sees(when, form, want string) {
	b.Helper()
	a := b.Check(form)
	b.Is(when, fmt.Sprint(a.FlagCodes(), " ", strings.Split(People(a), " ")[0]), want)
}

func (b *Bench) omits(what string, value any, texts ...string) {
	b.Helper()
	whole, err := json.Marshal(value)
	b.OK(err)
	for _, text := range texts {
		if strings.Contains(chanceDigits.ReplaceAllString(string(whole), ""), text) {
			b.Errorf("%s shows %q: %s", what, text, whole)
		}
	}
}

// chanceDigits are IDs and fractions of a second, which can hold any number.
var chanceDigits = regexp.MustCompile(`[0-9a-f]{8,}|\.\d{3,}`)

func aFreezeHidesOneFile(b *Bench) {
	b.Load("1; "+tobias+owingSince(90), "2; "+tobiasTwin, "3; "+tobiasWife, "4; "+tobiasFather)
	b.Report("HOME/9; " + tobias)
	b.Protect(onFreeze(protection.Place, Ref("1")))
	b.warns("the bank with an open account", "freeze[HOME/9]")

	b.sees("frozen", tobias, "[freeze] ")
	b.sees("with a slip", strings.Replace(tobias, "06-09", "06-08", 1), "[freeze] ")
	b.Says(b.Check(tobias+"; phone=12").NextStep, "could not be understood")
	frozen := b.Check(tobias)
	logged, err := b.Other.Inquiry(b.As("olga", "First"), frozen.InquiryID)
	b.OK(err)
	b.omits("the logged check", logged, "777", "HOME", "unpaid")
	b.Says(People(&b.Dossier(dossier.Subject{ID: frozen.InquiryID}).Now), "match:1+9")
	for id, form := range map[string]string{"2": tobiasTwin, "3": tobiasWife, "4": tobiasFather} {
		a := b.Check(form)
		b.Is("a relative", []any{Level(a, risk.Freeze), strings.Split(People(a), " ")[0]}, "[none match:"+id+"]")
		b.omits("a relative's check", a, "777", "HOME")
	}

	for bank, want := range map[string]string{"HOME": "match:1+9", "B": "", "First": ""} {
		review := b.CheckAll(check.Options{Purpose: purpose.AccountReview}, Applicant(tobias, bank, ""))
		b.Is("a review by "+bank, strings.Split(People(&review[0]), " ")[0], want)
	}
	b.Is("a new account at his own bank", People(&b.CheckAll(check.Options{}, Applicant(tobias, "HOME", ""))[0]), "")
}

func aFreezeOutlivesRecords(b *Bench) {
	b.Load("1; " + tobias)
	placed := b.Protect(onFreeze(protection.Place, Ref("1")))
	_, err := b.Desk.MoveSources(b.As("lou", ""), onfile.MoveRequest{From: []string{"B"}, Into: "C"})
	b.OK(err)
	b.sees("renamed", tobias, "[freeze] ")
	_, err = b.Desk.Delete(b.As("lou", ""), []record.Ref{{Source: "C", ID: "1"}})
	b.OK(err)
	b.sees("deleted", tobias, "[freeze] ")

	father := recordtest.Record("source=C; record_id=1; " + tobiasFather)
	reused := onfile.PutRequest{Records: []onfile.Row{{Record: *father}}}
	reused.Restore, reused.ReplacePeople = true, true
	_, err = b.Desk.PutRows(b.As("lou", ""), reused)
	b.OK(err)
	b.Report("D/5; name=Tobias Wrenfield; dob=1984-06-09; tax_id=531-27-6408; email=tw@example.com")
	b.sees("at another bank", "name=Tobias Wrenfield; email=tw@example.com", "[freeze] ")
	b.sees("whoever gets the record's ID", tobiasFather, "[] match:1")
	b.Protect(protection.Request{Action: protection.End, ID: placed.ID})
	b.Is("removed", Level(b.Check(tobias), risk.Freeze), answer.None)
}

func aFreezeIsLifted(b *Bench) {
	b.Load("1; " + tobias + "; alert=freeze")
	b.sees("a bank's freeze", tobias, "[freeze] ")
	lift := onFreeze(protection.Lift, Ref("1"))
	lift.From, lift.Until = daysFromNow(2), daysFromNow(3)
	b.Protect(lift)
	b.sees("before the lifting", tobias, "[freeze] ")
	lift.From = ""
	lifted := b.Protect(lift)
	b.sees("lifted", tobias, "[] match:1")
	b.Is("afterward", lifted.StateAt(time.Now().AddDate(0, 0, 4)), protection.Standing)
	b.Protect(onFreeze(protection.Place, Ref("1")))
	b.sees("frozen again", tobias, "[freeze] ")
	b.Protect(onFreeze(protection.End, Ref("1")))
	b.Load("1; " + tobias + "; alert=freeze; email=tw@example.com")
	b.sees("removed, though the bank still sends it", tobias, "[] match:1")
	b.warns("the bank's alert")
}

func aFrozenVictimIsNoFraud(b *Bench) {
	b.Load("1; " + tobias + "; opened=2015-01-05; phone=208-555-0143")
	b.Protect(onFreeze(protection.Place, Ref("1")))
	c := b.Dossier(dossier.Subject{ID: b.Check(tobias + "; email=thief@example.com").InquiryID}).Case
	_, err := b.Other.ChangeCase(b.investigator(), queue.Change{
		Case: c.ID, Version: c.Version, Action: queue.Close, Outcome: answer.Confirmed, Note: "A thief.",
	})
	b.OK(err)
	b.Protect(onFreeze(protection.End, Ref("1")))
	b.Is("the victim", Level(b.elsewhere(tobias+"; phone=208-555-0143"), fraud.ConfirmedFraud), answer.None)
}

func anAlertGivesANumber(b *Bench) {
	b.Load("1; "+tobias, "2; "+tobiasTwin)
	request := protection.Request{Action: protection.Place, Kind: protection.ExtendedAlert, Record: Ref("1")}
	_, err := b.Desk.Protect(b.As("ana", ""), request)
	b.Says(err, "identity theft report")
	request.TheftReport, request.Phone = "Police report 12", "2085550143"
	placed := b.Protect(request)
	b.Is("years", placed.Expires.Year()-placed.PlacedAt.Year(), 7)
	b.sees("alerted", tobias, "[fraud_alert] match:1")
	b.Says(b.Check(tobias).Flags[0].Reason, "call 208-555-0143")
	b.Is("the twin", Level(b.Check(tobiasTwin), risk.FraudAlert), answer.None)
	b.Decide(dossier.Subject{Record: Ref("1")}, answer.RuledDifferent, Ref("2"))
	b.warns("the bank", "fraud_alert[B/1]")
	b.Protect(protection.Request{Action: protection.End, ID: placed.ID})
	b.sees("ended", tobias, "[] match:1")
	b.Is("alerts", len(b.Alerts(alerts.Query{})), 0)
}

func aBlockedRecordCountsForNobody(b *Bench) {
	const phone, neighbor = "; phone=305-555-0177", "name=Petra Voss; dob=1990-04-04; tax_id=611-38-2270"
	thiefs := "X/7; name=Tobias Wrenfield; dob=1984-06-09; tax_id=531-27-6408; address=9 Palm Ct, Miami, FL 33101" +
		phone + "; closure_reason=fraud; closed=" + daysFromNow(-9)
	b.Load("1; "+tobias, "3; "+tobiasWife)
	b.Report(thiefs)
	b.warns("before", "fraud_closure[B/1]")
	item := record.Ref{Source: "X", ID: "7"}
	request := protection.Request{Action: protection.Place, Kind: protection.Block, Record: Ref("1")}
	request.Items, request.Proof, request.TheftReport = []record.Ref{Ref("3")}, "License", "Police report 12"
	_, err := b.Desk.Protect(b.As("ana", ""), request)
	b.Says(err, "statement")
	request.Statement = "Signed today"
	_, err = b.Desk.Protect(b.As("ana", ""), request)
	b.Says(err, "not theirs to block")
	request.Items = []record.Ref{item}
	placed := b.Protect(request)
	b.Report(thiefs)
	b.sees("the victim", tobias, "[] match:1")
	b.Is("a contact", Level(b.Check(neighbor+phone), risk.FraudLinkedContact), answer.None)
	b.warns("blocked")

	rescind := protection.Request{Action: protection.End, Kind: protection.Block, Record: item, Reason: "asked"}
	_, err = b.Desk.Protect(b.As("ana", ""), rescind)
	b.Says(err, "only for one of the reasons")
	rescind.Reason = protection.Benefit
	b.Protect(rescind)
	b.sees("rescinded", tobias, "[fraud_closure] match:1+7")
	b.OK(b.Desk.SetAgency(b.As("ana", ""), letter.SampleAgency))
	written, err := b.Other.ProtectionLetter(b.As("ana", ""), protect.LetterRequest{ID: placed.ID})
	b.OK(err)
	b.Says(letter.Text(written), "goods, services or money")
	b.SaysNone(fmt.Sprint(written.To), "Quarry Rd")
}

func oldHistoryIsNeverShown(b *Bench) {
	const year = 366
	b.Load("1; "+tobias+owingSince(7*year), "3; "+tobiasWife+owingSince(6*year))
	asOf := check.Options{AsOf: time.Now().AddDate(-5, 0, 0)}
	old := b.CheckAll(asOf, Applicant(tobias, "", ""))[0]
	b.Is("seven years on", old.FlagCodes(), "[]")
	b.omits("the old account", old.Candidates[0], "777", "overdraft")
	b.Is("six years on", b.CheckAll(asOf, Applicant(tobiasWife, "", ""))[0].FlagCodes(), "[unpaid_closure]")
}
