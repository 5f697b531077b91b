package intake

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"namesake/matching/record"
)

// partiesIn lists each group of rows by their numbers and roles. A refused row has a "!".
func partiesIn(t *testing.T, text string) string {
	t.Helper()
	file, err := Open(t.Context(), StandardInput, Options{Applicants: true, Stdin: strings.NewReader(text)})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	var groups []string
	for {
		rows, err := file.NextParties(t.Context())
		if errors.Is(err, io.EOF) {
			return strings.Join(groups, " | ")
		}
		if err != nil {
			t.Fatal(err)
		}
		var group []string
		for i := range rows {
			party := file.Applicant(&rows[i])
			refused := strings.Repeat("!", min(1, len(rows[i].Refusal)))
			group = append(group, fmt.Sprint(rows[i].Number, party.ApplicationID, party.Role, refused))
		}
		groups = append(groups, strings.Join(group, ", "))
	}
}

func TestRowsWithOneApplicationIDComeTogether(t *testing.T) {
	for text, want := range map[string]string{
		"name\nAda Quill\nBo Quill\n": "1 | 2",
		"name,Application No,Party Role\nAda Quill,,\nBo Quill,A,Primary\nCy Quill,B,UBO\nDi Quill,A,Co-Applicant\n" +
			"Ed Quill,B,Trustee\n": "1 | 2A holder, 4A joint_holder | 3B owner, 5B trustee",
		"application_id,name\nA,Ada Quill\nB,Bo Quill\nA,\n":                                    "2B | 1A, 3A!",
		"name,application_id\nQuill,Ada,Mae,A\nBo Quill,A\n":                                    "1A!, 2A",
		"application_id,name\n1.23457E+11,Ada Quill\n1.23457E+11,Bo Quill\n":                    "1! | 2!",
		`{"name":"Ada Quill","application_id":7}` + "\n" + `{"application_id":7,"name":` + "\n": "17, 27!",
	} {
		if got := partiesIn(t, text); strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(want, " ", "") {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestEachRowOfTooLargeAnApplicationIsRefused(t *testing.T) {
	got := partiesIn(t, "application_id,name\n"+strings.Repeat("A,Ada Quill\n", record.MostParties+1))
	if strings.Count(got, "!") != record.MostParties+1 || strings.Contains(got, ",") {
		t.Errorf("got %q", got)
	}
}

func TestFormerDetailsComeLastAndADocumentIsDescribed(t *testing.T) {
	got, unread, err := ParseApplicant([]byte(`{"former_name": "Ada Byrd", "name": "Ada Quill", "DL State": "WA",
		"previous_address": "1 Elm St", "address": "2 Oak St", "document": "531276408", "document_type": "SSN"}`))
	if err != nil || len(unread) > 0 {
		t.Fatal(unread, err)
	}
	said := fmt.Sprintln(got.Names[0].Full, got.Names[1].Full, got.Addresses[0].Line, got.Addresses[1].Line,
		got.DocumentType, got.DocumentIssuer, got.TaxID)
	const want = "Ada Quill Ada Byrd 2 Oak St 1 Elm St SSN WA 531276408"
	if strings.TrimSpace(said) != want {
		t.Errorf("got %s", said)
	}
}
