package evidence_test

import (
	"cmp"
	"flag"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"namesake/app/casework/dossier"
	"namesake/app/check"
	"namesake/app/files/evidence"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/rights/protection"
	"namesake/app/testing/desktest"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// saved returns the text of a subject's PDF, as Poppler's pdftotext reads it.
func saved(b *desktest.Bench, subject dossier.Subject) string {
	b.Helper()
	return written(b, b.Dossier(subject))
}

func written(b *desktest.Bench, file *dossier.Dossier) string {
	b.Helper()
	return strings.Join(strings.Fields(laidOut(b, file)), " ")
}

var keep = flag.String("keep-pdfs", "", "a folder in which to keep the PDFs, to be looked at")

func laidOut(b *desktest.Bench, file *dossier.Dossier) string {
	b.Helper()
	path := filepath.Join(cmp.Or(*keep, b.TempDir()), b.Name()+"-"+file.ID()+".pdf")
	b.OK(evidence.Save(b.As("ines", ""), b.Desk, path, file))
	text, err := exec.Command("pdftotext", "-layout", path, "-").CombinedOutput()
	b.OK(err)
	return string(text)
}

func TestACaseShowsWhatWasSeenAndWhatWasDecided(t *testing.T) {
	b, form := desktest.InMemory(t), "name=Ada Quillfeather; dob=1981-03-14; tax_id=531-27-6408"
	b.Load("1; " + form + "; alert=fraud_alert; email=then@example.com")
	subject := dossier.Subject{ID: b.Check(form).InquiryID}
	b.Load("1; " + form + "; email=now@example.com")
	b.Decide(subject, answer.RuledDifferent, desktest.Ref("1"))
	_, err := b.Desk.Refer(b.As("olga", ""), subject.ID, "Her card reads 531276408.")
	b.OK(err)
	text := saved(b, subject)
	for _, want := range []string{
		"Hold Verdict: match", "A fraud alert is on file", "***-**-6408 ***-**-6408 100% Same",
		"then@example.com", "rules named “evidence”",
		"ines Decided: Ada Quillfeather is not", "verdict no file, risk", "Page 1 of", "reads ***-**-6408",
	} {
		b.Says(text, want)
	}
	b.Is("a whole tax ID, or a later value", strings.Contains(text, "531-27") || strings.Contains(text, "now@"), false)
	exports, err := b.Desk.AuditTrail(b.As("ines", ""), audit.Query{Actions: []audit.Action{audit.Export}})
	b.OK(err)
	b.Is("audited exports", len(exports.Events), 1)
}

func TestADeclinedCheckSaysSoAndWhoRecordedIt(t *testing.T) {
	b, form := desktest.InMemory(t), "name=Ada Quillfeather; dob=1981-03-14; tax_id=531-27-6408"
	b.Load("1; " + form + "; closure_reason=overdraft; amount_owed=2840.00")
	id := b.Check(form).InquiryID
	report, err := b.Desk.RecordOutcome(b.As("olga", ""), id, inquiry.Declined)
	b.OK(err)
	in, err := b.Desk.Inquiry(b.As("olga", ""), id)
	b.OK(err)
	text := written(b, evidence.OfCheck(in))
	b.Says(text, "Outcome: Declined Recorded "+report.At.Local().Format("Jan 2, 2006, 3:04 PM MST")+" by olga")
	b.Says(text, "owes $2,840")
	b.Says(saved(b, dossier.Subject{ID: id}),
		"On "+report.At.Local().Format("January 2, 2006")+", olga recorded what the bank did: Declined.")
}

func TestAnyTextStaysText(t *testing.T) {
	b := desktest.InMemory(t)
	for name, want := range map[string]string{
		"Наталья Соколова":                   "Наталья Соколова",
		"Nguyễn Thị Hường":                   "Nguyễn Thị Hường",
		`Ann (x) Tj \ Lee`:                   `Ann (x) Tj \ Lee`,
		"Ann \u202eLee\x1b":                  "Ann Lee",
		"Ann \U0010fffd Lee":                 "Ann [U+10FFFD] Lee",
		"Ann " + strings.Repeat("Lee", 3000): "Page 2 of",
	} {
		b.Says(saved(b, dossier.Subject{ID: b.Check("dob=1981-03-14; phone=208-555-0143; name=" + name).InquiryID}), want)
	}
}

func TestAWatchlistHitShowsItsArithmetic(t *testing.T) {
	hit := answer.Hit{
		Name: "DARVOSHI, Muhammad", Score: 0.9,
		Fields: []answer.Field{{Field: "name", Applicant: "mohamed", OnFile: "muhammad", Level: "spelling", Weight: 0.9}},
	}
	b := desktest.InMemory(t)
	screened := answer.Answer{Watchlist: answer.Screening{Hits: []answer.Hit{hit}}}
	b.Says(written(b, &dossier.Dossier{Now: screened}), "Name Spelling +0.90")
}

func TestWhatWasNotCheckedIsPrinted(t *testing.T) {
	b := desktest.InMemory(t)
	b.Load("1; name=David Orr; dob=1970-02-11; tax_id=531-27-6408")
	text := saved(b, dossier.Subject{ID: b.Check("name=David Orr; dob=1970-02-11; tax_id=531-27-6480").InquiryID})
	b.Says(text, "Ask again The tax ID is not exactly the one on file. Not screened No watchlist is loaded.")
	b.Is("an unqualified risk", strings.Contains(text, "No flags"), false)
}

func TestOnlyAnInvestigatorsPrintHasOtherPeople(t *testing.T) {
	const home = "; address=220 Oak St, Seattle, WA 98101"
	b, son := desktest.InMemory(t), "name=Robert Halloran Jr; dob=1981-03-14; tax_id=531-48-4417"+home
	b.Load("1; "+son, "2; name=Robert Halloran Sr; dob=1952-07-02; tax_id=607-25-9051"+home)
	file := b.Dossier(dossier.Subject{ID: b.Check(son).InquiryID})
	b.Says(written(b, file), "Robert Halloran Sr")
	officers := written(b, evidence.OfCheck(file.Inquiry))
	b.Says(officers, "Could be a relative")
	b.Is("the father", strings.Contains(officers, "Halloran Sr") || strings.Contains(officers, "9051"), false)
}

func TestEveryPartyIsInOnePDF(t *testing.T) {
	b, form := desktest.InMemory(t), "name=Ada Quillfeather; dob=1981-03-14; tax_id=531-27-6408"
	b.Load("1; " + form + "; alert=freeze")
	whole, err := b.Desk.CheckApplication(b.As("olga", ""), []record.Applicant{
		desktest.Applicant("name=Cy Byrd; tax_id=623-90-1748", "", ""), desktest.Applicant(form, "", ""),
		{Role: record.Signer},
	}, check.Options{})
	b.OK(err)
	in, err := b.Desk.Inquiry(b.As("olga", ""), whole.Parties[0].InquiryID)
	b.OK(err)
	for _, text := range []string{written(b, evidence.OfCheck(in)), saved(b, dossier.Subject{ID: whole.CaseID})} {
		for _, want := range []string{
			"Hold · one application, 3 parties", "Party 1 of 3: Cy Byrd", "***-**-1748", "Party 2 of 3: Ada Quillfeather",
			"A security freeze is on file", "Party 3 of 3: the signer Not checked",
		} {
			b.Says(text, want)
		}
		b.Is("mentions of the case", strings.Count(text, "already gone"), 1)
		b.Is("a whole tax ID", strings.Contains(text, "531-27") || strings.Contains(text, "623-90"), false)
	}
}

func TestAnOfficersPrintHasNoBirthDateOrRecordOfAPossibleMatchOrAJointHolder(t *testing.T) {
	const home = "; address=220 Oak St, Seattle, WA 98101; phone=208-555-0143"
	b := desktest.InMemory(t)
	b.Load("father; name=Robert Halloran; dob=1952-07-02; tax_id=607-25-9051; alert=fraud_alert"+home,
		"joint; name=Ivo & Marta Brandt; dob=1948-11-23; tax_id=531-48-4417; address=9 Elm St, Boise, ID 83702; "+
			"phone=208-555-0177; email=brandts@example.com")
	for form, verdict := range map[string]answer.Verdict{
		"name=Robert Halloran; address=220 Oak St, Seattle, WA 98101; dob=1982-07-02":                         answer.Review,
		"name=Marta Brandt; address=9 Elm St, Boise, ID 83702; phone=208-555-0177; email=brandts@example.com": answer.Match,
	} {
		file := b.Dossier(dossier.Subject{ID: b.Check(form).InquiryID})
		b.Is("the verdict on "+form, file.Inquiry.Verdict, verdict)
		isTheirs := regexp.MustCompile(`1952|9051|B/father|1948|4417`)
		b.Is("the investigator sees them", isTheirs.MatchString(written(b, file)), true)
		text := strings.ReplaceAll(written(b, evidence.OfCheck(file.Inquiry)), file.Inquiry.ID, "")
		b.Is("in the officer's print", isTheirs.FindAllString(text, -1), "[]")
	}
}

func TestAnOfficersPrintOfAFrozenFileSaysOnlyThat(t *testing.T) {
	const form = "name=Tobias Wrenfield; dob=1984-06-09; tax_id=531-27-6408"
	b := desktest.InMemory(t)
	b.Load("1; " + form + "; address=41 Quarry Rd, Boise, ID 83702; closure_reason=overdraft; amount_owed=777.00")
	b.Protect(protection.Request{Action: protection.Place, Kind: protection.Freeze, Record: desktest.Ref("1")})
	in, err := b.Desk.Inquiry(b.As("olga", "First"), b.Check(form).InquiryID)
	b.OK(err)
	text := written(b, evidence.OfCheck(in))
	b.Says(text, "frozen")
	b.SaysNone(text, "Quarry", "overdraft", "$777", "B/1", "no file")
	text = saved(b, dossier.Subject{ID: in.ID})
	b.Says(text, "The freeze hid the file from the officer")
	b.SaysNone(text, "says otherwise")
}
