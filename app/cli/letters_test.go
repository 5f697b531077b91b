package cli

import (
	"io/fs"
	"strings"
	"testing"

	"namesake/assets"
)

func TestANoticeIsWrittenOnceTheAgencyIsSet(t *testing.T) {
	withCustomers(t)
	id := run(t, "match", "--name", "Ona Pratt", "--dob", "5/6/1970", "--json").exits(exitDone).answers()[0].InquiryID
	run(t, "notice", id).exits(exitFailed).warns("first record the outcome")
	run(t, "outcome", id, "declined").exits(exitDone).warns("namesake notice " + id)
	run(t, "notice", id).exits(exitFailed).warns("namesake agency --name")
	run(t, "agency").exits(exitDone).prints("not set")
	run(t, "agency", "--name", "Ours").exits(exitFailed).warns("needs a name, an address and a phone")
	run(t, "agency", "--name", "Ours", "--address", "1 Elm St, Boise, ID 83702", "--phone", "800-555-0100").exits(exitDone)
	run(t, "agency", "--phone", "800-555-0199", "--json").exits(exitDone).prints(`"name":"Ours"`, "800-555-0199")

	run(t, "notice", id, "--language", "fr").exits(exitUsage).warns("es for Spanish")
	run(t, "notice", id, "--out", "notice.pdf").exits(exitDone).warns("Wrote notice.pdf", "gave no address")
	run(t, "notice", id, "--out", "-", "--language", "es").exits(exitDone).prints("Teléfono: 800-555-0199")
	run(t, "notice", id, "--json").exits(exitDone).prints(`"to":["Ona Pratt"]`)
}

func TestALetterIsRewordedAndReset(t *testing.T) {
	withCustomers(t)
	run(t, "letters", "show", "nothing").exits(exitFailed).warns("no such letter", "notice")
	writeFile(t, "ours.txt", run(t, "letters", "show", "notice").exits(exitDone).stdout+"\nMember FDIC")
	run(t, "letters", "use", "notice", "ours.txt", "--language", "es").exits(exitFailed).warns("60 días")
	run(t, "letters", "use", "notice", "ours.txt").exits(exitDone).prints("your wording")
	run(t, "letters", "list", "--json").exits(exitDone).prints(`"changed_by"`)
	run(t, "letters", "show", "notice", "--sample", "-").exits(exitDone).prints("Member FDIC")
	run(t, "letters", "reset", "notice").exits(exitDone).prints("built-in wording")
}

func TestEveryBuiltInTemplateWouldBeAccepted(t *testing.T) {
	withCustomers(t)
	files, err := fs.ReadDir(assets.Letters, "letters")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		name, _, _ := strings.Cut(file.Name(), ".")
		for _, language := range []string{"en", "es"} {
			run(t, "letters", "show", name, "--language", language, "--sample", "-").exits(exitDone)
		}
	}
}
