package service

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"namesake/app/casework/dossier"
	"namesake/app/files/evidence"
)

func TestAMembersPDFSaysWhatIsWithheldAndHasNoneOfIt(t *testing.T) {
	p := newPool(t)
	ivy, path := p.investigatorAt("ivy", "HOME"), filepath.Join(t.TempDir(), "case.pdf")
	file, err := ivy.Dossier(t.Context(), dossier.Subject{ID: p.own})
	ok(t, err)
	ok(t, evidence.Save(t.Context(), ivy.Desk, path, file))
	printed, err := exec.Command("pdftotext", "-layout", path, "-").CombinedOutput()
	ok(t, err)
	text := strings.Join(strings.Fields(strings.ReplaceAll(string(printed), p.own, "")), " ")
	for _, want := range []string{"This copy was made for HOME", "1 Withheld $0 1", "HOME/home-1", "closed for fraud"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in %s", want, text)
		}
	}
	for _, value := range rivalsOnly {
		if strings.Contains(text, value) {
			t.Errorf("%q is in %s", value, text)
		}
	}
}
