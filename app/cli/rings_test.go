package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"namesake/app/people/rings"
)

const ringsForms = `name,dob,ssn,address,phone,bank,applied_at
Bo Reed,1970-05-06,607-25-1187,"4 Oak St, Reno, NV 89501",702-555-0188,First,2026-12-20
Cy Marsh,1990-01-02,412-66-9027,"9 Ash St, Salem, OR 97301",702-555-0188,Second,2026-12-21
Di Okafor,1964-11-23,228-41-7753,"70 Fir St, Tulsa, OK 74103",702-555-0188,Third,2026-12-22
Ed Lund,1966-08-09,412-66-9027,"2 Bay St, Erie, PA 16501",,First,2026-12-23
`

// withRing is withCustomers, after four applicants have shared a phone and a tax ID, and one more customer the phone.
func withRing(t *testing.T) (ring rings.Ring) {
	t.Helper()
	withCustomers(t)
	writeFile(t, "new.csv",
		"record_id,name,dob,phone,opened,status\nN1,Lena Prokop,1988-07-07,702-555-0188,2026-12-01,open\n")
	run(t, "load", "new.csv").exits(exitDone)
	writeFile(t, "forms.csv", ringsForms)
	run(t, "match", "--file", "forms.csv", "--as-of", "2027-01-01").exits(exitDone)
	if err := json.Unmarshal([]byte(run(t, "rings", "--all", "--json").exits(exitDone).stdout), &ring); err != nil {
		t.Fatal(err)
	}
	return ring
}

// unwrapped joins the lines of a page.
func (o outcome) unwrapped() outcome {
	o.stdout = strings.Join(strings.Fields(o.stdout), " ")
	return o
}

func TestARingFromTheListToItsClosing(t *testing.T) {
	ring := withRing(t)
	first := ring.Applications[0].Inquiry
	run(t, "rings", "--as-of", "2026-12-31").exits(exitDone).warns("1 ring.").
		prints(ring.ID, "Bo Reed and 3 others · Open", "one tax ID and one phone", "2 applications passed · 1 open account")
	run(t, "rings", "--as-of", "2026-12-19").exits(exitDone).warns("0 rings.")
	run(t, "rings", "--as-of", "soon").exits(exitUsage)

	shown := run(t, "show", ring.ID).exits(exitDone).unwrapped().prints(
		"Ring: Bo Reed and 3 others · Open", "At stake: 2 applications passed", "Bo Reed First Passed "+first,
		"Ed Lund First Stopped", "Lena Prokop · 1 open account · new/N1",
		"Tax ID ***-**-9027 On 2 applications, by Cy Marsh and Ed Lund.", "On file for Lena Prokop.")
	if shown.stderr != "" || strings.Contains(shown.stdout, "No file") {
		t.Errorf("a ring is shown as its first application, or with a warning:\n%s%s", shown.stdout, shown.stderr)
	}
	run(t, "show", first).exits(exitDone).prints("No file", "namesake show "+ring.ID, "Cy Marsh · Second · same phone")
	run(t, "search", "Bo Reed").exits(exitDone).prints("not on file · 1 application (" + first + ")")
	run(t, "links", first).exits(exitDone).prints("Phone 702-555-0188", "new/N1", "Ed Lund", "waits for an investigator")
	run(t, "decide", "same", ring.ID, "new/N1").exits(exitFailed).warns("about one applicant")

	run(t, "cases", "close", ring.ID, "--outcome", "confirmed").exits(exitDone).unwrapped().prints(
		"flag the identity and ID numbers of", "Di Okafor", "phones or emails: 702-555-0188.", "4 Oak St, Reno",
		"namesake cases reopen "+ring.ID)
	run(t, "cases").exits(exitDone).warns("1 of 1 case").prints("Lena Prokop", "alert: confirmed fraud")
	run(t, "search", "Bo Reed").exits(exitDone).prints("confirmed as fraud")

	run(t, "cases", "reopen", ring.ID).exits(exitDone)
	run(t, "cases", "close", ring.ID, "--outcome", "cleared").exits(exitDone).prints("no longer flag")
	run(t, "rings", "--as-of", "2026-12-31").exits(exitDone).warns("0 rings.")
	run(t, "rings", "--all").exits(exitDone).prints("Cleared")
}

func TestConfirmingADebtFlagsNothingMore(t *testing.T) {
	inScratch(t)
	writeFile(t, "bank.csv", `record_id,name,dob,tax_id,account_id,closed,closure_reason,amount_owed
R1,Robert Quillfeather,1981-03-14,531-27-6408,A1,2026-03-04,overdraft,900
R2,Robert Quillfeather,1981-03-14,531-27-6408,A2,2026-08-04,overdraft,400
`)
	run(t, "load", "bank.csv").exits(exitDone)
	id := run(t, append(bob, "--json")...).answers()[0].InquiryID
	run(t, "cases", "close", id, "--outcome", "confirmed").exits(exitDone).prints("flag nothing more")
}

func TestAnImpostorIsHeldAndTheCustomerKeepsHerFile(t *testing.T) {
	withCustomers(t)
	tamsin := func(phone string) []string {
		return []string{"match", "--name", "Tamsin Orlavik", "--dob", "3/9/1984", "--tax-id", "607253391", "--phone", phone}
	}
	thief, victim := tamsin("305-555-0122"), tamsin("813-555-0190")
	id := run(t, append(thief, "--json")...).answers()[0].InquiryID
	run(t, "decide", "impostor", id, "bank/R2").exits(exitDone).prints("namesake undo")
	run(t, thief...).prints("Risk: hold", "someone else's identity")
	run(t, victim...).prints("● Match", "Risk: low")
	run(t, "match", "--name", "Orrin Vale", "--phone", "305-555-0122").prints("Risk: high", "confirmed fraud")

	run(t, "decide", "same", id, "bank/R2", "--override").exits(exitFailed).warns("impostor", "--note")
	run(t, "decide", "same", id, "bank/R2", "--override", "--note", "It was her new phone.").exits(exitDone).
		prints("This lifted")
	run(t, thief...).prints("● Match")
}

func TestAnExpiredDocumentIsFlagged(t *testing.T) {
	withCustomers(t)
	run(t, append(bob, "--document-expires", "3/4/2020")...).prints("The ID document expired on March 4, 2020.")
	writeFile(t, "forms.csv", "name,DL Exp Date\nOrrin Vale,2020-03-04\n")
	run(t, "match", "--file", "forms.csv").exits(exitDone).prints("expired document")
	run(t, "match", "--file", "forms.csv", "--document-expires", "3/4/2020").exits(exitUsage)
}
