package letter

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	st "namesake/store/storetest"
)

// printed returns the words of some letters' PDF, as Poppler's pdftotext reads them with some options.
func printed(t *testing.T, letters []Letter, options ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "letters.pdf")
	st.OK(t, Save(path, letters))
	return oneLine(string(st.Must(exec.Command("pdftotext", append(options, path, "-")...).Output())(t)))
}

func TestOnlyTheAddressShowsThroughTheEnvelope(t *testing.T) {
	// In points: what the window always shows, and all that it may as the page slides.
	always := strings.Fields("-x 63 -y 168 -W 256 -H 60")
	ever := strings.Fields("-x 0 -y 146 -W 390 -H 108")
	long := strings.Repeat("María Ñandú ", 7)
	for _, to := range [][]string{
		{"Zoë Peña", "1 Elm St", "Boise, ID 83702"},
		{long, "12345 Northeast Martin Luther King Junior Boulevard, Building 7, Apartment 1204", "Portland, OR 97211"},
	} {
		l := Letter{Title: "Private", From: []string{strings.Repeat(long, 9), strings.Repeat(long, 9)}, To: to}
		st.Equal(t, "always shown", printed(t, []Letter{l}, always...), oneLine(strings.Join(to, " ")))
		st.Equal(t, "ever shown", printed(t, []Letter{l}, ever...), oneLine(strings.Join(to, " ")))
	}
}

func TestEachLetterIsWholeAndNumbersItsOwnPages(t *testing.T) {
	blocks := slices.Repeat([]Block{{Row, "Dirección", "(a) \\ ¿b?"}}, 40)
	long := Letter{Language: Spanish, Title: "Largo", Sections: []Section{{Blocks: blocks}}}
	short := Letter{Title: "Short", Sections: []Section{{Blocks: []Block{{Paragraph, "", strings.Repeat("word ", 900)}}}}}
	text := printed(t, []Letter{long, short, {Title: "Last"}})
	for words, want := range map[string]int{
		"(a) \\ ¿b?": 40, "word": 900, "Página 1 de 2": 1, "Página 2 de 2": 1, "Page 2 of 2": 1, "Page 1 of 1": 1,
	} {
		st.Equal(t, words, strings.Count(text, words), want)
	}
}
