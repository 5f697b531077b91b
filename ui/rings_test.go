package ui

import (
	"fmt"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/logs/caller"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/ui/windowtest"
)

// storeWith returns a screened store that also has some records, and has checked some applicants.
// Those applied a day apart, each at a bank of their own, and the last of them yesterday.
func storeWith(t *testing.T, records, applicants []string) app.StoreOptions {
	t.Helper()
	// Checks by any other account would make two users, and then lifting a hold would take both.
	system := caller.SystemUser
	defer func() { caller.SystemUser = system }()
	caller.SystemUser = func() (*user.User, error) { return &user.User{Username: windowtest.User}, nil }
	options := screenedStore(t)
	desk, err := app.Open(t.Context(), options)
	must(t, err)
	defer func() { must(t, desk.Close()) }()
	for _, line := range records {
		_, err = desk.Put(t.Context(), []record.Record{*recordtest.Record(line)})
		must(t, err)
	}
	for i, line := range applicants {
		_, err = desk.Check(t.Context(), []record.Applicant{{
			Identity: recordtest.Record(line).Identity, Bank: fmt.Sprintf("Bank %c", 'A'+i),
			AppliedAt: time.Now().AddDate(0, 0, i-len(applicants)).Format(time.DateOnly),
		}}, check.Options{})
		must(t, err)
	}
	return options
}

// ringStore is one application short of a ring, whose phone is 404-555-0177.
func ringStore(t *testing.T) app.StoreOptions {
	t.Helper()
	return storeWith(t, []string{
		"source=Pellam; record_id=P1; name=Corwin Ashgrove; dob=1988-02-09; phone=404-555-0177; opened=2024-12-01",
	}, []string{
		"name=Lena Prewett; dob=1991-06-17; tax_id=259-83-4410; address=88 Juniper Ct, Macon, GA 31201; phone=404-555-0177",
		"name=Trent Maddocks; dob=1984-01-23; tax_id=412-67-3058; address=9 Elm St, Dayton, OH 45402; phone=404-555-0177",
	})
}

const thirdOfRing = "Simone Tarrant\t9/4/1993\t527-31-8846\t51 Mesa Dr\tTempe\tAZ\t85281\t404-555-0177\n"

// checkAnew checks another applicant, and waits until the answer shows some texts.
func checkAnew(w *windowtest.Window, typed string, texts ...string) {
	w.Press(keyOf("Check"), "Escape")
	w.See("Who is asking")
	w.Type(typed)
	w.See(texts...)
}

func TestARingIsWorkedFromItsFirstAlertToThePDF(t *testing.T) {
	home := t.TempDir()
	w := windowtest.Open(t, windowtest.Options{Store: ringStore(t), Home: home})
	w.See("Local store")
	checkAnew(w, thirdOfRing, "HIGH RISK", "3 unrelated applicants")

	// The ring's case is first in the queue, and shows the ring.
	w.Press(keyOf("Review"))
	w.See("2 cases", "Lena Prewett and 2 others", "3 applications and 1 customer", "2 applications passed", "Stopped")
	w.SeeNo("Compare")
	w.Press("Down")
	w.See("This application is in a ring", "Compare")
	w.Type("g")
	w.See("Simone Tarrant · applicant · Stopped")

	w.Press("ctrl+g")
	w.See("1 ring", "Show cleared and old rings", "At stake", "Bank A, Bank B, Pellam")
	w.Press("Right")
	w.See("Corwin Ashgrove · 1 record")
	w.Press("Return")
	w.See("Record Pellam/P1")
	w.Press("Escape")
	w.See("Corwin Ashgrove · 1 record")
	w.Press("Left", "Left")
	w.See("Trent Maddocks · applicant · Passed at Bank B")
	w.Type("o")
	w.See("This application is in a ring", "9 Elm St")
	w.Type("2")
	w.See("Other applicants", "Same phone")
	w.Type("g")
	w.See("At stake")

	w.Type("t")
	w.See("Taken by " + windowtest.User)
	w.Type("n")
	w.See("Add a note")
	w.Type("One voice answers for all three")
	w.Press("ctrl+Return")
	w.SeeNo("Add a note")
	w.Type("3")
	w.See("One voice answers for all three")
	w.Type("c")
	w.See("Close the case", "The ring is fraud", "later checks stop flagging")
	w.Press("Down", "Return")
	w.See("Closed: Concern confirmed", "Reopen", "Later checks flag whoever gives")
	w.SeeNo("Close the case")

	w.Type("p")
	w.See("Save as a PDF")
	w.Press("ctrl+a")
	w.Type("~/ring\n")
	w.See("The PDF is saved")
	text, err := exec.Command("pdftotext", filepath.Join(home, "ring.pdf"), "-").Output()
	must(t, err)
	for _, want := range []string{"Lena Prewett", "Trent Maddocks", "Simone Tarrant", "One voice", "Concern confirmed"} {
		if !strings.Contains(strings.Join(strings.Fields(string(text)), " "), want) {
			t.Errorf("the PDF lacks %q:\n%s", want, text)
		}
	}
	w.Press("Escape")
	w.SeeNo("The PDF is saved")

	// The application's own case closed with the ring's, and someone who only applied can be found.
	w.Press("ctrl+g")
	w.See("To do")
	for _, ofAnOpenCase := range []string{"2 cases", "At stake", "This application is in a ring"} {
		w.SeeNo(ofAnOpenCase) // The customer's alert may have come by now.
	}
	w.Press("ctrl+f")
	w.Type("Trent Maddocks\n")
	w.See("1 found", "1 application", "This application is in a ring")
	w.Type("3")
	w.See("Lena Prewett", "Simone Tarrant", "Drag to move")

	checkAnew(w, "Dale Rutkowski\t5/5/1975\t301-44-9172\t4 Lake Rd\tErie\tPA\t16501\t404-555-0177\n",
		"HIGH RISK", "confirmed as fraud")
}

const (
	greta = "source=Pellam; record_id=P2; name=Greta Lindqvist; dob=1968-03-30; tax_id=538-61-2294; opened=2009-04-01; " +
		"address=400 Magnolia Rd, Salem, OR 97301; phone=503-555-0119; email=greta@example.org"
	asGreta   = "Greta Lindqvist\t3/30/1968\t538-61-2294\t"
	thief     = asGreta + "7 Dock St\tMiami\tFL\t33101\t305-555-0166\n"
	realGreta = asGreta + "400 Magnolia Rd\tSalem\tOR\t97301\t503-555-0119\n"
)

func TestAnImpostorIsHeldAndTheVictimIsNotAccused(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{Store: storeWith(t, []string{greta}, nil)})
	w.See("Local store")
	checkAnew(w, thief, "Matches one person on file")
	w.Press("ctrl+r")
	w.See("What should they know?")
	w.Press("Return")
	w.See("Referred")
	w.SeeNo("What should they know?")

	w.Press(keyOf("Review"))
	w.See("1 case", "7 Dock St", "Impostor")
	w.Type("i")
	w.See("An impostor", "The victim keeps their file")
	w.Type("She has never been to Miami\n")
	w.See("Decided: Greta Lindqvist is an impostor")
	w.SeeNo("The victim keeps their file")

	checkAnew(w, thief, "HOLD", "using someone else's identity")
	checkAnew(w, realGreta, "VERIFY ID", "Matches one person on file", "Possible victim")
	w.SeeNo("RISK")
}

func TestAnAccountIsRuledAnImpostors(t *testing.T) {
	const thiefs = "source=Quillon; record_id=Q7; name=Greta Lindqvist; dob=1968-03-30; tax_id=538-61-2294; " +
		"address=7 Dock St, Miami, FL 33101; phone=305-555-0166"
	w := windowtest.Open(t, windowtest.Options{Store: storeWith(t, []string{greta, thiefs}, nil)})
	w.See("Local store")
	w.Press(keyOf("Review"))
	w.See("No case is waiting")
	w.Press("ctrl+f")
	w.Type("Q7\n")
	w.See("Record Quillon/Q7")
	w.Type("i")
	w.See("An impostor", "the other way around")
	w.Press("Return")
	w.See("Decided: Greta Lindqvist (Quillon/Q7) is an impostor")
	w.SeeNo("the other way around")
	checkAnew(w, realGreta, "VERIFY ID", "Possible victim")
}

func TestARulingLiftsAHoldOnlyForAReason(t *testing.T) {
	namesake := "name=Greta Lindqvist; dob=1968-03-30; address=400 Magnolia Rd, Salem, OR 97301"
	store := storeWith(t, []string{greta + "; alert=freeze"}, []string{namesake})
	w := windowtest.Open(t, windowtest.Options{Store: store})
	w.See("Local store")
	w.Press(keyOf("Review"))
	w.See("1 case", "security freeze", "Different")
	w.Type("d")
	w.See("Different people", `There is a hold for "freeze"`)
	w.Press("Return")
	w.See("Lift a hold?", `This would lift the hold "freeze"`)
	w.Press("Return")
	w.See("Say why first")
	w.Type("Her cousin, seen with a passport\n")
	w.See(`This lifted the hold "freeze"`)
	w.SeeNo("Lift a hold?", "security freeze")
	w.Type("4")
	w.See("Her cousin, seen with a passport")

	checkAnew(w, "Stanimir Brenkovar\n", "HOLD")
	w.Press(keyOf("Review"))
	w.See("2 cases")
	w.Press("ctrl+f")
	w.Type("Stanimir")
	w.See("1 case", "Stanimir Brenkovar")
	w.Press("Down")
	w.See("may be on a watchlist")
	w.Type("1")
	w.See("BRENKOVAR", "Why not?")
	w.Type("d")
	w.See("Not this watchlist entry")
	w.Press("Return")
	w.See("Say why first")
	w.Type("He is forty years younger\n")
	w.See("Decided: Stanimir Brenkovar is not watchlist entry")
}

func TestAnExpiredDocumentIsFlaggedAndAFormsSlipIsLowRisk(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{Store: screenedStore(t)})
	w.See("Local store")
	const form = "Ida Bell\t1/2/1960\t301-44-9172\t%s\tErie\tPA\t16501\t\tD4471902\t\t%s\n"
	checkAnew(w, fmt.Sprintf(form, "PO Box 12", ""), "LOW RISK", "The only address is a PO box")
	checkAnew(w, fmt.Sprintf(form, "4 Lake Rd", "5/3/20"), "May 3, 2020", "The ID document expired on May 3, 2020")
}
