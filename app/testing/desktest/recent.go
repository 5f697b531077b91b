package desktest

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"namesake/app/casework/dossier"
	"namesake/app/check"
	"namesake/app/check/recent"
	"namesake/app/files/export"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/matching/record"
	"namesake/matching/words"
)

func (b *Bench) olga() context.Context { return b.As("olga", "First") }

func (b *Bench) recent(query recent.Query) recent.Page {
	b.Helper()
	page, err := b.Other.RecentChecks(b.olga(), query)
	b.OK(err)
	return page
}

// listed gives each of olga's checks as its name and remarks.
func (b *Bench) listed(query recent.Query) (lines []string) {
	b.Helper()
	for _, c := range b.recent(query).Checks {
		lines = append(lines, words.JoinWith("/", append([]string{c.Name}, c.Remarks()...)...))
	}
	return lines
}

func (b *Bench) recordOutcome(id string, outcome inquiry.Outcome) {
	b.Helper()
	_, err := b.Desk.RecordOutcome(b.olga(), id, outcome)
	b.OK(err)
}

func recentChecks(b *Bench) {
	b.Load("1; " + ada + closedForFraud)
	first := b.Check(ada + "; document=WDL-4417").InquiryID
	b.CheckAll(check.Options{Together: true}, Applicant("name=Bo Reed; dob=1970-05-06", "", ""),
		Applicant("name=Cy Núñez; dob=1960-01-02", "", ""))
	b.CheckAll(check.Options{Practice: true}, Applicant("name=Di Okafor", "", ""))
	file := make([]record.Applicant, 7)
	for i := range file {
		file[i] = Applicant(stranger(i), "", "")
	}
	b.CheckAll(check.Options{}, file...)
	for _, bank := range []string{"First", "Second"} {
		_, err := b.Desk.Check(b.As("omar", bank), []record.Applicant{Applicant("name=Ed "+bank, "", "")}, check.Options{})
		b.OK(err)
	}

	const couple, adas = "Bo Reed and Cy Núñez", "Ada Quillfeather/Case: waiting"
	b.Is("mine", b.listed(recent.Query{}), []string{"Di Okafor/Practice", couple, adas})
	b.Is("the bank's", b.listed(recent.Query{Everyone: true, Limit: 2}), "[Ed First Di Okafor/Practice]")
	for text, want := range map[string]string{
		"quillf": adas, "3/14/1981": adas, "ada March 14, 1981": adas, "6408": adas, "531-27-6408": adas, "wdl-4417": adas,
		"***-**-6408": adas, first: adas, "nunez 1/2/60": couple, "Reed, Bo": couple, "boris": "Boris Kemp",
		"ada 1970-05-06": "", "ed first": "", "feather": "", "?": "",
	} {
		b.Is("a search for "+text, b.listed(recent.Query{Text: text}), "["+want+"]")
	}
	var names []string
	for query := (recent.Query{Batches: true, Limit: 3}); ; {
		names = append(names, b.listed(query)...)
		query.Before = b.recent(query).Next
		if query.Before == "" {
			break
		}
	}
	slices.Reverse(names)
	b.Is("the file, a page at a time", names, strangersNames[:len(file)])
	_, err := b.Desk.RecentChecks(b.olga(), recent.Query{Before: "yesterday"})
	b.Fails(err, recent.ErrQuery)
}

func outcomes(b *Bench) {
	b.Load("1; " + ada + closedForFraud)
	first, again := b.Check(ada).InquiryID, b.Check(ada).InquiryID
	b.recordOutcome(again, inquiry.Opened)
	b.recordOutcome(again, inquiry.Declined)
	b.recordOutcome(again, inquiry.Declined)
	b.Is("the check's", b.inquiry(again).Outcome, inquiry.Declined)
	b.Is("the list", b.listed(recent.Query{Limit: 1}), "[Ada Quillfeather/Case: waiting/Declined]")
	file := b.Dossier(dossier.Subject{ID: first})
	b.Is("on the case that the first check opened", []any{len(file.Outcomes), file.BankOutcome()},
		"[2 Bank's outcome: Declined]")
	trail := b.trail(audit.Query{Actions: []audit.Action{audit.Outcome}})
	b.Is("audited", len(trail), 2)
	b.Says(trail[0].User+": "+trail[0].Detail, "olga: Declined (Ada Quillfeather), in place of account opened")
	var exported bytes.Buffer
	_, err := b.Desk.Export(b.investigator(), export.Request{What: export.Inquiries, Format: export.CSV}, &exported)
	b.OK(err)
	b.Is("declines in the export", bytes.Count(exported.Bytes(), []byte(",declined,")), 1)

	couple := b.CheckAll(check.Options{Together: true}, Applicant(stranger(0), "", ""), Applicant(stranger(1), "", ""))[0]
	for i, party := range couple.Parties {
		b.recordOutcome(party.InquiryID, inquiry.Outcomes[i+1])
		b.Is(fmt.Sprint("the application's, by party ", i), b.inquiry(couple.InquiryID).Outcome, inquiry.Outcomes[i+1])
	}

	practice := b.CheckAll(check.Options{Practice: true}, Applicant(ada, "", ""))[0].InquiryID
	_, err = b.Desk.RecordOutcome(b.olga(), practice, inquiry.Opened)
	b.Says(err, "practice")
	_, err = b.Desk.RecordOutcome(b.olga(), first, "approved")
	b.Fails(err, recent.ErrOutcome)
	_, err = b.Desk.RecordOutcome(b.olga(), "nothing", inquiry.Opened)
	b.Fails(err, inquiry.ErrUnknown)
}
