package desktest

import (
	"strings"

	"namesake/app/check"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/rights/adverse"
	"namesake/app/rights/letter"
	"namesake/matching/record"
)

func (b *Bench) conclude(id string, outcome inquiry.Outcome) string {
	b.Helper()
	_, err := b.Desk.RecordOutcome(b.olga(), id, outcome)
	b.OK(err)
	return id
}

func (b *Bench) notices(id string, language letter.Language) adverse.Notices {
	b.Helper()
	notices, err := b.Other.Notice(b.olga(), adverse.Request{Inquiry: id, Language: language})
	b.OK(err)
	return notices
}

func (b *Bench) refusesNotice(id string, want error, why string) {
	b.Helper()
	_, err := b.Other.Notice(b.olga(), adverse.Request{Inquiry: id})
	b.Fails(err, want)
	b.Says(err, why)
}

func aNoticeFollowsADecline(b *Bench) {
	b.Load("1; " + ada + closedForFraud)
	id := b.Check(boMistyped + "; address=9 Oak Ave, Boise, ID 83702").InquiryID
	b.refusesNotice(id, adverse.ErrNoNotice, "first record the outcome Declined")
	b.refusesNotice(b.conclude(id, inquiry.Opened), adverse.ErrNoNotice, "Account opened")
	b.refusesNotice(b.conclude(id, inquiry.Declined), letter.ErrNoAgency, "operator sets them")
	b.OK(b.Desk.SetAgency(b.As("otto", ""), letter.SampleAgency))

	flagged := letter.Text(b.notices(id, "").Letters[0])
	for _, said := range []string{"Bo Reed\n9 Oak Ave\nBoise, ID 83702", "First", "800-555-0142", "60 days", id} {
		b.Says(flagged, said)
	}
	b.Says(letter.Text(b.notices(id, letter.Spanish).Letters[0]), "60 días")

	corrected := b.Correct(id, bo+"; address=9 Oak Ave, Boise, ID 83702").InquiryID
	unflagged := b.notices(id, letter.English)
	b.Is("the check that stands", unflagged.Inquiry, corrected)
	b.Is("the notice with nothing flagged", letter.Text(unflagged.Letters[0]), strings.ReplaceAll(flagged, id, corrected))

	events := b.trail(audit.Query{Actions: []audit.Action{audit.Letter}})
	b.Is("letters' events, with the agency's", len(events), 4)
	b.Says(events, "Adverse-action notice in Spanish to Bo Reed")
}

func aNoticeForEachIndividual(b *Bench) {
	b.OK(b.Desk.SetAgency(b.As("otto", ""), letter.SampleAgency))
	const company = "company=Reed Roofing LLC; tax_id=82-1234567"
	parties := []record.Applicant{
		Applicant(company, "", ""),
		Applicant(bo+"; address=9 Oak Ave, Boise, ID 837021234", "", ""),
		Applicant("name=Cy Holt 607-25-1187; dob=1960-01-02", "", ""),
	}
	whole, err := b.Desk.CheckApplication(b.olga(), parties, check.Options{})
	b.OK(err)
	b.conclude(whole.InquiryID, inquiry.Declined)
	notices := b.notices(whole.Parties[2].InquiryID, letter.English)
	if len(notices.Letters) != 2 {
		b.Fatalf("the notices are %v", notices)
	}
	b.Is("the first addressee", notices.Letters[0].To, []string{"Bo Reed", "9 Oak Ave", "Boise, ID 83702-1234"})
	b.Is("the second", notices.Letters[1].To, []string{"Cy Holt ***-**-1187"})
	b.Is("another party's name", strings.Contains(letter.Text(notices.Letters[1]), "Reed"), false)
	b.Says(notices.Remarks, "Reed Roofing LLC is a company")
	b.Says(notices.Remarks, "1187 gave no address")

	alone := b.conclude(b.Check("company=Holt Hauling Inc").InquiryID, inquiry.Declined)
	b.refusesNotice(alone, adverse.ErrNoNotice, "only individuals")
}

func aNoticeIsReworded(b *Bench) {
	otto := b.As("otto", "")
	b.Fails(b.Desk.SetAgency(otto, letter.Agency{Name: "Ours", Address: " ", Phone: "800-555-0100"}), letter.ErrAgency)
	b.OK(b.Desk.SetAgency(otto, letter.SampleAgency))
	id := b.conclude(b.Check(bo).InquiryID, inquiry.Declined)
	text := func(in letter.Language) string { return letter.Text(b.notices(id, in).Letters[0]) }
	english, spanish := text(letter.English), text(letter.Spanish)
	builtIn, err := b.Desk.Wording(otto, "notice", letter.English)
	b.OK(err)

	b.OK(b.Desk.UseWording(otto, "notice", letter.English, builtIn.Text+"\nMember FDIC"))
	for why, unfit := range map[string]string{
		`(say "60 days" or`:         strings.Replace(builtIn.Text, "60 days", "30 days", 1),
		"the agency's phone number": strings.Replace(builtIn.Text, "{{agency.Phone}}", "", 1),
		"no value named Flags":      builtIn.Text + "{{.Flags}}",
		"no value named Motto":      builtIn.Text + "{{if not .Address}}{{.Motto}}{{end}}",
		"on line 1, unclosed":       "{{.Name",
		"no title":                  "",
		"at most 64 KB":             builtIn.Text + strings.Repeat("\r\n", letter.MaxBytes/2),
		"UTF-8":                     builtIn.Text + "\xf1",
	} {
		err := b.Desk.UseWording(otto, "notice", letter.English, unfit)
		b.Fails(err, letter.ErrRefused)
		b.Says(err, why)
	}
	b.Is("the reworded notice", text(letter.English), english+"\nMember FDIC\n")
	b.Is("the Spanish one", text(letter.Spanish), spanish)
	b.OK(b.Desk.ResetWording(otto, "notice", letter.English))
	b.Is("the notice once it is reset", text(letter.English), english)
}
