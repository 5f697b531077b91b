package describe

import (
	"slices"
	"strings"
	"testing"

	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/words"
)

func table(c *answer.Candidate) (lines []string) {
	for _, section := range Fields(c) {
		lines = append(lines, section.Title)
		for _, row := range section.Rows {
			lines = append(lines, words.JoinWith(" | ", row.Title, row.Agreement, row.Alike, row.Tells))
		}
	}
	return lines
}

func TestWhatDiffersComesFirstWithItsRealSimilarity(t *testing.T) {
	c := &answer.Candidate{Verdict: answer.Match, Unit: answer.Bits, Fields: []answer.Field{
		{Field: "tax_id", Applicant: "***-**-6408", OnFile: "***-**-6408", Level: "one_typo", Weight: 19.5},
		{Field: "dob", Applicant: "1981-03-14", OnFile: "1981-03-14", Level: "same", Weight: 14.2},
		{Field: "first_name", Applicant: "Bob", OnFile: "ROBERT", Level: "nickname", Weight: 4},
		{Field: "last_name", Applicant: "Orr", OnFile: "Hale", Level: "different", Weight: -5.1},
		{Field: "phone", Applicant: "(208) 555-0143", OnFile: "2085550134", Level: "one_typo", Weight: 17.9},
	}}
	want := []string{
		"What differs",
		"Tax ID | One typo | Very strong support",
		"Last name | New last name | 0% | Counts against",
		"Phone | One typo | 90% | Very strong support",
		"What agrees",
		"Birth date | Same | 100% | Strong support",
		"First name | Nickname | 33% | Some support",
	}
	if got := table(c); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestAWithheldOrEarlierCandidateStillSaysWhatAFieldTells(t *testing.T) {
	born := []answer.Field{{Field: "dob", Level: "same"}}
	earlier := &answer.Candidate{
		Unit: answer.Bits, Rival: "a twin", Fields: born, Adjustments: []answer.Adjustment{{Kind: answer.Start, Weight: 5}},
	}
	withheld := &answer.Candidate{Unit: answer.Bits, Withheld: true, Fields: born}
	for c, want := range map[*answer.Candidate]string{
		earlier: "Birth date | Same | 100% | Strong support", withheld: "Birth date | Same | Strong support",
	} {
		if got := table(c)[1]; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if said := Arithmetic(earlier); !strings.Contains(said, "against a twin") {
		t.Errorf("an earlier check's arithmetic is explained as %q", said)
	}
}

func TestACompanyIsCalledOne(t *testing.T) {
	// Its name is in the records' column for people's names.
	onFile := answer.Candidate{
		Verdict: answer.Match, Fields: []answer.Field{{Field: "company", Level: "same"}},
		Records: []answer.Record{{}},
	}
	onFile.Records[0].Names = []record.Name{{Full: "Acme LLC"}}
	got := []string{
		Headline(&answer.Answer{Verdict: answer.Match, Candidates: []answer.Candidate{onFile}}),
		Headline(&answer.Answer{Verdict: answer.NoFile, IsCompany: true}),
		Others([]*answer.Candidate{&onFile, &onFile}),
	}
	want := []string{
		"Matches one company on file", "No file on this company",
		"2 other companies on file are similar, but are not the applicant.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTextCoversEachPartyAndNoOtherPerson(t *testing.T) {
	ana := answer.Answer{
		Name: "Ana Ruiz", Verdict: answer.Match, Risk: answer.Low, Age: new(17), NextStep: "Ask for a guardian.",
		Flags: []answer.Flag{{Level: answer.Low, Ask: "Ask for a guardian.", Say: "Is one here?"}},
		Candidates: []answer.Candidate{
			{Verdict: answer.Match, Name: "Ana M Ruiz"}, {Verdict: answer.Different, Name: "Rosa Ruiz"},
		},
	}
	text := Text(&answer.Answer{CaseID: "C7", Parties: []answer.Answer{ana, {Name: "Leo", Error: "nothing to search by"}}})
	for _, want := range []string{"case C7", "17 years old", "“Is one here?”", "Ana M Ruiz", "Leo\nNot checked"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	if strings.Contains(text, "Rosa") || strings.Count(text, "Ask for a guardian.") != 1 {
		t.Errorf("another person, or one request twice, is in\n%s", text)
	}
}

func TestAFormerSurnameDiffersThoughAnotherRecordHasTheNewOne(t *testing.T) {
	for name, want := range map[string]bool{
		"Priya Shah": true, "Priya Lindqvist": false, "Priya Lindqvsit": false, "Lindqvist Priya": false, "Priya": false,
	} {
		c := &answer.Candidate{
			Fields: []answer.Field{{Field: "last_name", Applicant: "Lindqvist", Level: "same"}}, Records: []answer.Record{{}},
		}
		c.Records[0].Names = []record.Name{{Full: name}}
		if got := table(c)[0] == "What differs"; got != want {
			t.Errorf("with %s on file, the rows are %q", name, table(c))
		}
	}
}
