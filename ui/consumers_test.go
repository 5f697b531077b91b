package ui

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"namesake/app/serve/access"
	"namesake/ui/windowtest"
)

func TestAnAgentServesAConsumerByKeyboard(t *testing.T) {
	server, token := served(t)
	w := windowtest.Open(t, windowtest.Options{Store: onService(t, server, token("otto", access.Operator))})
	w.See("otto, operator")
	w.Press(keyOf("Consumers"))
	w.See("No letter can be printed")
	w.Press("ctrl+g")
	w.See("The agency's details")
	w.Type("Cascade Reports\n800-555-0100\n\n1 Elm St, Boise, ID 83702\n")
	w.SeeNo("The agency's details", "No letter can be printed")
	w.Close()

	home := t.TempDir()
	w = windowtest.Open(t, windowtest.Options{Home: home, Store: onService(t, server, token("amy", access.Agent))})
	if rail, _, _ := strings.Cut(w.See("amy, agent", "Nothing is due"), " Help"); rail != "Consumers Train Data" {
		t.Errorf("an agent is offered %s", rail)
	}
	savePDF := func(name string) {
		t.Helper()
		w.See("Save as a PDF")
		w.Press("Return")
		w.See("The PDF is saved")
		w.Press("Escape")
		if saved, _ := filepath.Glob(filepath.Join(home, name+"-*.pdf")); len(saved) != 1 {
			t.Errorf("saved as %s: %v", name, saved)
		}
	}
	w.Type("Halloran\n")
	w.See("Nobody was found", "a first and a last name")
	w.Press("Escape")
	w.Type("531-48-4417\n")
	w.See("Robert J Halloran", "Closed for fraud", "1 record")
	w.SeeNo("531-48-4417 ·", "Halloran Sr")

	w.Press("ctrl+p")
	w.See("The mailing address that they gave you")
	w.Type("9 Elm St, Boise, ID 83702\n")
	w.See("only to someone who has proved")
	w.PressUntil("shift+Tab", "proof of identity")
	w.Press("space")
	w.TabTo("Write the letter")
	w.Press("Return")
	savePDF("file")

	w.Press("ctrl+e")
	w.See("ask for?")
	w.Type("1")
	w.See("How did they prove")
	w.Type("License\n")
	w.See("Confirm it in a letter", "Security freeze: In place since")
	w.Press("Return")
	savePDF("freeze")
	w.See("Frozen", "In place since")
	w.Press("ctrl+e")
	w.See("Lift the freeze for some days")
	w.Type("1")
	w.See("Last day")
	w.Type("\n" + time.Now().AddDate(0, 0, 3).Format("1/2/2006") + "\nLicense\n")
	w.See("Security freeze: Lifted through")
	w.Press("Escape")
	w.See("Lifted through", "Remove")
	w.SeeNo("Frozen")

	w.Press("ctrl+d")
	w.See("The day it arrived")
	w.Type(time.Now().AddDate(0, 0, -27).Format("1/2/2006") + "\nI paid it.\n")
	w.See("Waiting for the bank", "2 days left", "I paid it.")
	w.Press("ctrl+n")
	w.See("What has happened?")
	w.Type("1")
	w.See("What they sent")
	w.Type("\nA receipt.\n")
	w.See("17 days left")
	for _, sentence := range []string{strings.Repeat("I was away. ", 9) + "I wrote.", " Twice."} {
		w.Press("ctrl+n")
		w.See("What has happened?")
		w.Type("3")
		w.See("Their own words")
		w.Type(sentence + "\n")
		w.SeeNo("Their own words")
		w.See("Their statement, which banks are shown")
	}
	w.See("wrote. Twice.")
	w.Press("ctrl+n")
	w.See("What has happened?")
	w.Type("6")
	w.See("A note, if any")
	w.Press("Return")
	w.See("Send the results letter by", "is no longer on file")
	w.Press("ctrl+l")
	w.See("In Spanish")
	w.Press("Down", "Return")
	savePDF("results-letter")
	w.SeeNo("Send the results letter by")
	w.Press("Escape")
	w.See("Nothing is due")

	w.Type("Mei Lin Zhao 11/30/1990\n")
	w.See("14 Pine Ave", "Open since")
	w.Press("ctrl+b")
	w.See("these three papers")
	w.Type("Tacoma police, 27-114\nAffidavit of January 2\nPassport\n")
	w.See("Confirm it in a letter")
	w.Press("Return")
	w.See("may be a thief's")
	w.Type("9 Cedar Ct, Tacoma, WA 98402\n")
	savePDF("block")
	w.See("Rescind")
	w.Press("Escape")
	w.Type("Mei Zhao\n")
	w.See("Rescind")
	w.TabTo("Rescind")
	w.Press("Return")
	w.See("Why is the block rescinded?")
	w.Type("1")
	w.See("Confirm it in a letter", "The bank's address and phone number")
	w.Press("Escape")
	w.See("Rescinded on", "Open since")
}

func TestEveryPaneOfConsumersFits(t *testing.T) {
	home := t.TempDir()
	inDemo := func(_ *testing.T, options *windowtest.Options) { options.Home = home }
	atEachSize(t, inDemo, func(w *windowtest.Window, fits fitsFunc) {
		w.Press(keyOf("Consumers"))
		w.See("1 overdue")
		w.Press("Down")
		fits("overdue", "Corinne Ashgrove", "It was due on")
		w.Press("Down", "Down")
		fits("verified", "Frozen", "in the hospital")
		w.Press("Up")
		fits("dispute", "This account is not mine")
		for key, title := range map[string]string{
			"n": "What has happened?", "d": "Which record", "b": "Which record",
			"e": "ask for?", "p": "proof of identity", "g": "The agency's details",
		} {
			w.Press("ctrl+" + key)
			fits("consumers-"+key, title)
			w.Press("Escape")
		}
	})
}

func TestScreenshotsOfConsumers(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{})
	w.See("Demo store")
	w.Press(keyOf("Consumers"))
	w.See("1 overdue")
	w.Press("Down", "Down", "Down")
	w.See("Frozen", "Send the results letter by")
	w.Photograph(filepath.Join(cmp.Or(*screenshots, t.TempDir()), "consumers.png"))
}

func TestAnAgentCorrectsRestoresAndRefuses(t *testing.T) {
	server, token := served(t)
	w := windowtest.Open(t, windowtest.Options{Store: onService(t, server, token("amy", access.Agent))})
	w.See("Nothing is due")
	open := func(reason string) {
		t.Helper()
		w.Press("ctrl+d")
		w.See("The day it arrived")
		w.Type("\n" + reason + "\n")
		w.See("Waiting for the bank", reason)
	}
	step := func(number, asked, typed string) {
		t.Helper()
		w.Press("ctrl+n")
		w.See("What has happened?")
		w.Type(number)
		w.See(asked)
		w.Type(typed)
	}
	w.Type("531-48-4417\n")
	w.See("Robert J Halloran", "1 record", "Closed for fraud")

	open("I was not born then.")
	step("5", "Its new value", "\n\n\n\n\n\ndob\n1981-03-15\n\n")
	w.See("Corrected", "Born Mar 15, 1981", "Send the results letter by")
	step("2", "The bank's address", "1 Dock St, 206-555-0100\nWe checked the license.\n")
	w.See("Put back, as certified", "Send the reinsertion letter")

	open("It is all wrong.")
	step("7", "What the consumer must send", "\n\n")
	w.See("Not done", "what is missing")
	w.Press("Escape")
	step("7", "What the consumer must send", "Which value is wrong\nIt names no error.\n")
	w.See("Found frivolous", "Which value is wrong", "Send the frivolous-dispute letter by")
}
