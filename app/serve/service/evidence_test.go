package service

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"namesake/app/files/evidence"
	"namesake/matching/answer"
	st "namesake/store/storetest"
)

// prints returns the text of a case's PDF, with single spaces.
func (m member) prints(id string) string {
	path := filepath.Join(m.TempDir(), "case.pdf")
	ok(m.T, evidence.Save(m.Context(), m.Desk, path, m.opens(id)))
	printed, err := exec.Command("pdftotext", "-layout", path, "-").CombinedOutput()
	ok(m.T, err)
	return strings.Join(strings.Fields(string(printed)), " ")
}

func TestAMembersPDFHasNothingThatTheStaffAdded(t *testing.T) {
	c := newConsortium(t)
	own, other := c.banks[0], c.banks[1]
	othersCase := answer.CaseNumber(other.itsCase)
	for bank, seesAll := range map[string]bool{"": true, own.name: false} {
		text := c.investigatorAt("ivy", bank).prints(own.itsCase)
		st.Equal(t, "the bank's own attachment", strings.Contains(text, own.mark+".txt"), true)
		st.Equal(t, "the other's values for "+bank, other.shownIn(text, "") != nil, seesAll)
		st.Equal(t, "the linked case for "+bank, strings.Contains(text, othersCase), seesAll)
	}
}

func TestAMembersPDFSaysWhatIsWithheldAndHasNoneOfIt(t *testing.T) {
	p := newPool(t)
	text := strings.ReplaceAll(p.investigatorAt("ivy", "HOME").prints(p.own), p.own, "")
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
