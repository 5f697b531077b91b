package letter

import (
	"errors"
	"strings"
	"testing"
	"time"

	"namesake/matching/mask"
	st "namesake/store/storetest"
)

func filled(t *testing.T, language Language, text string, data any) Letter {
	t.Helper()
	return st.Must((&Wording{Name: "test", Language: language, Text: text}).fill(SampleAgency, data))(t)
}

func TestEachLineOfMarkupIsRead(t *testing.T) {
	l := filled(t, English, "TO: Ada\r\nTO: 1 Elm St, Apt 4, Boise, ID 83702\n# Title\nOne\n two.\n\nThree.\n"+
		"## Part\n### Small\n- An\n  item\n| Label | Value |\n| Empty | {{.}}\nLast.", "")
	st.Equal(t, "to", l.To, []string{"Ada", "1 Elm St, Apt 4", "Boise, ID 83702"})
	st.Equal(t, "from", l.From, SampleAgency.lines())
	st.Equal(t, "title", l.Title, "Title")
	st.Equal(t, "sections", l.Sections, []Section{
		{Blocks: []Block{{Paragraph, "", "One two."}, {Paragraph, "", "Three."}}},
		{"Part", []Block{
			{Subheading, "", "Small"}, {Item, "", "An item"}, {Row, "Label", "Value"}, {Paragraph, "", "Last."},
		}},
	})
}

func TestAValueIsNeverMarkup(t *testing.T) {
	const text = `{{define "v"}}{{.}}{{end}}{{.}}

{{with .}}{{template "v" .}}{{end}}

{{$v := .}}{{range 1}}{{if false}}{{else}}{{printf "%s" $v}}{{end}}{{end}}
| {{.}} | {{.}}`
	values := []string{"# A", "## A", "- A", "| A | B |", "TO: A", "A\n\n## B", "{{agency}}", "\x000\x00", "A\u202eB"}
	for _, value := range values {
		l, want := filled(t, English, text, value), oneLine(value)
		paragraph := Block{Paragraph, "", want}
		st.Equal(t, value, l.Sections, []Section{{Blocks: []Block{paragraph, paragraph, paragraph, {Row, want, want}}}})
		st.Equal(t, "title and addressee", l.Title+strings.Join(l.To, ""), "")
	}
}

func TestDatesAndMoneyAreInTheLettersLanguage(t *testing.T) {
	const text = `# {{date .}}; {{.}}; {{date "2026-09-01"}}; {{money 125050}}`
	day := time.Date(2027, time.March, 14, 9, 0, 0, 0, time.UTC)
	st.Equal(t, "English", filled(t, English, text, day).Title,
		"March 14, 2027; March 14, 2027; September 1, 2026; $1,250.50")
	st.Equal(t, "Spanish", filled(t, Spanish, text, day).Title,
		"14 de marzo de 2027; 14 de marzo de 2027; 1 de septiembre de 2026; $1,250.50 USD")
}

func TestATemplateThatWouldNeverEndIsStopped(t *testing.T) {
	for _, text := range []string{
		`{{range 1000000000000}}{{end}}`,
		`{{$a := "aa"}}{{range 60}}{{$a = print $a $a}}{{end}}`,
	} {
		if _, err := (&Wording{Text: text}).fill(SampleAgency, nil); !errors.Is(err, errEndless) {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func TestALongZIPIsNotTakenForATaxID(t *testing.T) {
	for _, zip := range []string{"83702-1234", "837021234"} {
		l := mask.Value(filled(t, English, "TO: 1 Elm St, Boise, ID {{.}}", zip))
		st.Equal(t, zip, l.To, []string{"1 Elm St", "Boise, ID 83702-1234"})
	}
}

func TestAnAddressIsBrokenBeforeItsCity(t *testing.T) {
	for whole, want := range map[string]string{
		"12 Oak Ave, Salt Lake City, UT 84101-1234": "12 Oak Ave/Salt Lake City, UT 84101-1234",
		"12 Oak Ave, Reno NV 89501":                 "12 Oak Ave/Reno NV 89501",
		"PO Box 7, Reno, NV":                        "PO Box 7/Reno, NV",
		"12 Oak Ave, NV 89501":                      "12 Oak Ave, NV 89501",
		"Smith, John, Jr":                           "Smith, John, Jr",
	} {
		st.Equal(t, whole, strings.Join(addressLines(whole), "/"), want)
	}
}
