package ui

import (
	"testing"

	"namesake/ui/windowtest"
)

func TestAnOfficerFindsACheckRecordsItsOutcomeAndCorrectsIt(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{Store: filledStore(t), Width: 900, Height: 700})
	w.Type("Bob Halloran\t3/14/1981\t531-48-4417\n")
	w.See("HIGH RISK")
	w.Press("Escape")
	w.Type("Mei Zhao\t11/30/1990\n")
	w.See("Mei Lin Zhao")

	w.Press(keyOf("Recent"))
	w.See("Choose a check", "Mei Zhao", "Bob Halloran", "Case: waiting")
	w.Type("4417\n")
	w.See("HIGH RISK", "***-**-4417", "Checked by")
	w.SeeNo("Mei Zhao")
	w.Press("ctrl+o")
	w.See("What did the bank do?")
	w.Press("2")
	w.SeeNo("What did the bank do?")
	w.See("Declined")

	w.Type("9")
	w.See("No check was found")
	w.SeeNo("HIGH RISK")
	w.Press("Escape")
	w.See("Mei Zhao", "Declined")

	w.Press(keyOf("Review"))
	w.See("Bank's outcome: Declined")

	w.Press(keyOf("Recent"))
	w.Type("bob\n")
	w.See("***-**-4417")
	w.Press("ctrl+e")
	w.See("You are correcting")
	w.Press("ctrl+l", "ctrl+a")
	w.Type("Rob Halloran\n")
	w.See("This replaces the check")
	w.Press(keyOf("Recent"))
	w.See("Rob Halloran", "Corrected · Case: withdrawn")
	w.Type("bob\n")
	w.See("See the correction")
	w.Press("ctrl+g")
	w.See("Rob Halloran", "Declined", "***-**-4417", "Original")
}
