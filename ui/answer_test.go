package ui

import (
	"testing"

	"namesake/ui/windowtest"
)

func TestTheArithmeticAndOtherPeopleAreOneKeyAway(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{Store: filledStore(t), Width: 1366, Height: 705})
	w.See("Who is asking")
	w.Type("Bob Halloran\t3/14/1981\t531-48-4417\t220 Oak St\tSeattle\tWA\n")
	w.See("has already gone to an investigator", "You may say", "years old", "Closed for fraud, March "+lastYear())
	w.SeeAfter("Account history", "What differs")

	w.Press("F2")
	w.See("Could be a relative", "Total")
	w.PageDownTo("1 other person on file")
	w.SeeNo("Halloran Sr")

	w.Press("F3")
	w.See("Robert Halloran Sr", "***-**-9051")
	w.SeeNo("R2", "January 1990")
}
