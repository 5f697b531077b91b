package ui

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"

	"namesake/app/serve/access"
	"namesake/ui/windowtest"
)

func TestAnExaminerIsOfferedOnlyWhatReads(t *testing.T) {
	as, folder := servedToCascade(t), cmp.Or(*screenshots, t.TempDir())
	for bank, onFile := range map[string]string{"": "Robert J Halloran", "Cascade": "Robert Halloran"} {
		w := windowtest.Open(t, windowtest.Options{Store: as("eve", bank, access.Examiner)})
		rail, _, _ := strings.Cut(w.See("eve, examiner", "Bob Halloran", onFile, "PDF", "read-only"), " Help")
		if rail != "Review Train Insights Data" {
			t.Errorf("an examiner is offered %s", rail)
		}
		w.Type("tncrwsdze")
		w.Photograph(filepath.Join(folder, "review-examiner"+bank+".png"))
		w.SeeNo("Take", "Close C", "Reveal", "Why not", "Impostor", "Undo", "Dispute", "Escalate", "not done", "Add a note")
		w.Press("ctrl+u")
		w.See("The file of Bob Halloran")
		w.Press(keyOf("Data"))
		w.See("History of loads")
		w.SeeNo("Load records", "Undo", "Verify")
		w.Close()
	}
}
