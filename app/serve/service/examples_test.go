package service

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"namesake/app"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
)

var update = flag.Bool("update", false, "write the replies of the OpenAPI document's examples")

var ids = regexp.MustCompile(`[0-9a-f]{32,}`)

func keysOf(reply string) []string { return slices.Sorted(maps.Keys(gjson.Parse(reply).Map())) }

func TestEachExampleIsAnsweredAsTheDocumentShows(t *testing.T) {
	desk := app.OpenMemory()
	doc, p := readDocument(t), serving(t, desk, desk)
	examples, err := api.Examples()
	ok(t, err)
	var renamed []string // Each ID in an example's reply, and what stands for it in this store.
	for i := range examples {
		e := &examples[i]
		route := api.Routes[slices.IndexFunc(api.Routes, func(r *api.Route) bool { return r.Route == e.Route })]
		request := strings.NewReplacer(renamed...).Replace(string(e.Request))
		r := p.ask(p.token(access.Role(e.Role)), e.Route, request).is(http.StatusOK)
		doc.check(t, route, request, r)
		for _, key := range []string{"inquiry_id", "load_id", "sha256"} {
			if old := gjson.GetBytes(e.Reply, key).String(); ids.MatchString(old) {
				renamed = append(renamed, old, gjson.Get(r.body, key).String())
			}
		}
		if *update {
			e.Request, e.Reply = json.RawMessage(request), json.RawMessage(r.body)
			continue
		}
		shown := doc.at("paths", route.Path, strings.ToLower(route.Method), "responses", "200", "content", api.JSON,
			"examples", e.Name)
		reply, err := json.Marshal(shown["value"])
		ok(t, err)
		doc.validate(t, string(reply), []string{"paths", route.Path, strings.ToLower(route.Method), "responses", "200"})
		if got, want := keysOf(r.body), keysOf(string(reply)); !slices.Equal(got, want) {
			t.Errorf("%s now gives %v, not %v: run this test with -update", e.Name, got, want)
		}
	}
	if *update {
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetIndent("", "  ")
		ok(t, encoder.Encode(examples))
		ok(t, os.WriteFile("../api/examples.json", text.Bytes(), 0o600))
	}
}

func TestTheDocumentListsAnAnswersValues(t *testing.T) {
	doc := readDocument(t)
	for place, want := range map[string]string{
		"Answer verdict": "too_broad", "Answer risk": "hold", "Flag code": "velocity", "Error code": "no_case",
	} {
		schema, key, _ := strings.Cut(place, " ")
		enum, _ := doc.at("components", "schemas", schema, "properties", key)["enum"].([]any)
		if !slices.Contains(enum, any(want)) {
			t.Errorf("%s has the values %v", place, enum)
		}
	}
}

func TestAnAnswerNamesItsCaseOnEveryPath(t *testing.T) {
	const harmless = `{"name": "Mei Zhao", "dob": "1990-11-30", "tax_id": "623-90-1748"}`
	inApplication := func(form string) string { return `{"application_id": "A1", ` + form[1:] }
	for _, test := range []struct{ path, body, answer string }{
		{"/v1/match", bob, "@this"},
		{"/v1/match", `{"parties": [` + harmless + `, ` + bob + `]}`, "@this"},
		{"/v1/match", `{"parties": [` + harmless + `, ` + bob + `]}`, "parties.0"},
		{"/v1/match/batch", `{"applicants": [` + harmless + `, ` + bob + `]}`, "answers.1"},
		{"/v1/match/batch", `{"applicants": [` + inApplication(harmless) + `, ` + inApplication(bob) + `]}`, "answers.0"},
		{"/v1/checks", `{"applicants": [` + exactBob + `]}`, "answers.0"},
	} {
		for _, role := range []access.Role{access.Officer, access.Investigator} {
			desk := app.OpenMemory()
			p := serving(t, desk, desk)
			p.fill()
			token := p.token(role)
			// The second is a retry, and the third is the same form typed again.
			for _, key := range []string{"first", "first", "again"} {
				answered := gjson.Get(p.ask(token, "POST "+test.path, test.body, api.KeyHeader, key).body, test.answer)
				id := answered.Get("case_id").String()
				if id == "" {
					t.Fatalf("%s, %s, as the role %s: no case in %s", test.path, key, role, answered)
				}
				named := `"case_id":"` + id + `"`
				p.ask(p.token(access.Operator), "POST /v1/cases/list", `{}`).is(http.StatusOK, named)
				logged := p.ask(token, "POST /v1/inquiries/get", `{"inquiry_id": `+answered.Get("inquiry_id").Raw+`}`)
				if got := gjson.Get(logged.body, "answer.case_id").String(); got != id {
					t.Errorf("%s, %s, as the role %s: the log has the case %q", test.path, key, role, got)
				}
			}
		}
	}
}
