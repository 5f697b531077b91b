package ui

import (
	"regexp"
	"strings"
	"testing"

	"namesake/ui/windowtest"
)

const bobsLicense = "@\n\x1e\rANSI 636045090001DL00310160DLDAQWDL4471920B3\n" +
	"DCSHALLORAN\nDDEN\nDACROBERT\nDDFN\nDADJAMES\n" +
	"DDGN\nDBD04022024\nDBB03141981\nDBA03142099\nDBC1\n" +
	"DAG1420 ALDER ST\nDAIPINEMONT\nDAJWA\nDAK981160000\nDCGUSA\r"

func TestAnOfficerScansAddsAHolderCorrectsRecordsAndFindsTheCheck(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{Store: filledStore(t), Width: 900, Height: 700})
	w.See("Who is asking")
	w.Scan(bobsLicense, "ctrl+j")
	w.See("The form is filled from a driver's license", "Robert James HALLORAN", "March 14, 1981")
	w.SeeNo("Practice is on", "RISK")

	w.Press("ctrl+n")
	w.See("Joint holder", "Same address as the first party")
	w.Type("Ysolde Hallorn\t5/6/1983\n")
	w.See("High risk", "Outcome")

	w.See("Robert James HALLORAN") // The form turns to the party whose answer is shown.
	w.Press("ctrl+g", "ctrl+a")
	w.Type("Ysolde Halloran\n")
	w.See("Why has the form changed?")
	w.Press("Return")
	w.See("This replaces the check that you corrected")

	w.Press("ctrl+o")
	w.See("What did the bank do?")
	w.Type("2")
	w.See("Outcome recorded: Declined")
	w.SeeNo("Out of date")

	w.Press("Escape")
	w.See("The form was cleared")
	w.SeeNo("HALLORAN")
	w.Press("ctrl+z")
	w.See("High risk", "Ysolde Halloran")

	w.Scan(strings.ReplaceAll(bobsLicense, "ROBERT", "TOBIAS"), "Return")
	w.See("A new applicant", "Another party")
	w.Type("1")
	w.See("Tobias James HALLORAN")
	w.SeeNo("Ysolde", "High risk")

	w.Press(keyOf("Recent"))
	w.Type("Ysolde Halloran\n")
	seen := w.See("Declined", "2 parties", "has already gone to an investigator")
	number := regexp.MustCompile(`as case (\S+)\.`).FindStringSubmatch(seen)[1]
	w.Press(keyOf("Review"), "ctrl+f")
	w.Type(strings.ToLower(number) + "\n")
	w.See("case "+number, "Ysolde Halloran")
}
