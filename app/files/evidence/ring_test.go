package evidence_test

import (
	"fmt"
	"strings"
	"testing"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/testing/desktest"
)

// ringOf has so many people apply with one tax ID, and returns their ring's case and the first inquiry.
func ringOf(b *desktest.Bench, people int) (ring, first dossier.Subject) {
	b.Load("1; name=Lena Prokop; dob=1988-07-07")
	given := strings.Fields("Bo Cyrus Dinah Edgar Flora Gideon Hana")
	family := strings.Fields("Reed Marsh Okafor Lund Tarrow Vasquez")
	for i := range people {
		form := fmt.Sprintf("name=%s %s; dob=%d-%d-%d; tax_id=412-66-9027",
			given[i%7], family[i%6], 1940+i, 1+i%12, 13+i%15)
		applicant := desktest.Applicant(form, fmt.Sprint("Bank", i), "")
		applicant.DocumentExpires = "2039-03-04"
		if id := b.CheckAll(check.Options{}, applicant)[0].InquiryID; i == 0 {
			first.ID = id
		}
	}
	return dossier.Subject{ID: b.Queue(queue.Query{Flag: queue.RingFlag}).Cases[0].ID}, first
}

func TestARingsPDFOpensWithTheRing(t *testing.T) {
	b := desktest.InMemory(t)
	ring, first := ringOf(b, 3)
	text := saved(b, ring)
	b.Is("a whole tax ID, or one applicant's verdict", strings.Contains(text, "66-9027") ||
		strings.Contains(text, "Verdict"), false)
	inOrder(t, text,
		"Summary", "Bo Reed and 2 others made 3 applications", "shared one tax ID", "No investigator has decided",
		"0 3 $0 3", "Bank0, Bank1, Bank2", "1 passed, 2 stopped", "How they are joined", "3. Dinah Okafor",
		"1 Bo Reed Bank0", "Passed", "Inquiry "+first.ID, "Stopped", "Tax ID ***-**-9027 On 3 applications",
		"Decisions and history", "Flagged",
	)

	text = saved(b, first)
	for _, want := range []string{
		"In a ring Bo Reed and 2 others · Open · case " + ring.ID, "Linked applications", "Cyrus Marsh Bank1 Same tax ID",
		"Document expires Mar 4, 2039",
	} {
		b.Says(text, want)
	}
}

func TestALargeRingIsListedWholeAndDrawnInPart(t *testing.T) {
	b := desktest.InMemory(t)
	ring, first := ringOf(b, 40)
	text := saved(b, ring)
	b.Says(text, "Bank39")
	b.Says(text, "10 more than there is room to draw")
	b.Says(saved(b, first), dossier.MoreLinkedNote)
}
