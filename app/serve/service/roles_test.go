package service

import (
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/files/lists/liststest"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/app/onfile/loads"
	"namesake/app/rights/letter"
	"namesake/app/rights/protection"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/app/serve/signon"
	"namesake/app/serve/webhooks"
	"namesake/app/serve/webhooks/webhookstest"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

const exactBob = `{"names": [{"name": "Bob Quillfeather"}], "dob": "3/14/1981", "tax_id": "531-27-6408"}`

// requests has a sound body for each route that takes one, with $NAME for what the pool has made.
var requests = map[string]string{
	"/v1/match":          bob,
	"/v1/match/batch":    `{"applicants": [` + bob + `, {}]}`,
	"/v1/checks":         `{"applicants": [` + exactBob + `]}`,
	"/v1/inquiries/get":  `{"inquiry_id": "$OWN"}`,
	"/v1/referrals":      `{"inquiry_id": "$OWN", "note": "Nervous."}`,
	"/v1/audit/export":   `{"detail": "Printed"}`,
	"/v1/records":        `{"records": [{"record_id": "home-2", "name": "Mei Zhao", "dob": "1990-13-45"}]}`,
	"/v1/records/put":    `{"records": [{"record_id": "home-3", "names": [{"name": "Mei Zhao"}]}]}`,
	"/v1/records/delete": `{"records": [{"record_id": "home-1"}, {"record_id": "home-9"}]}`,
	"/v1/records/try":    `{"records": [{"record_id": "home-1", "delete": true}]}`,
	"/v1/records/begin":  `{"files": ["tonight.csv"]}`,
	"/v1/records/finish": `{}`,
	"/v1/records/ids":    `{"sources": ["HOME"]}`,
	"/v1/people/list":    `{}`,
	"/v1/people/roster":  `{"duplicates": true, "format": "csv"}`,
	"/v1/people/get":     `{"person_id": "P1"}`,
	"/v1/loads/list":     `{}`,
	"/v1/loads/undo":     `{"load_id": "$LOAD"}`,
	"/v1/sources/set":    `{"source": "HOME", "profile": {"date_order": "dmy"}}`,
	"/v1/sources/move":   `{"from": ["HOME"], "into": "HEARTH"}`,
	"/v1/sources/remove": `{"source": "HOME"}`,
	"/v1/changes":        `{}`,
	"/v1/cases/list":     `{"states": ["open"]}`,
	"/v1/alerts/list":    `{"withdrawn": true}`,
	"/v1/rings/list":     `{"as_of": "2040-01-01T00:00:00Z", "all": true}`,
	"/v1/cases/change":   `{"case_id": "$CASE", "version": $VERSION, "action": "note", "note": "Seen."}`,
	"/v1/decisions": `{"record": {"source": "RIVAL", "record_id": "rival-3"}, ` +
		`"ruling": "disputed", "note": "Not hers."}`,
	"/v1/decisions/undo":    `{"decision_id": "$DECISION"}`,
	"/v1/search":            `{"text": "208-555-0143"}`,
	"/v1/dossiers":          `{"id": "$OWN"}`,
	"/v1/dossiers/reveal":   `{"id": "$OWN"}`,
	"/v1/links":             `{"subject": {"id": "$OWN"}}`,
	"/v1/reveal":            `{"record": {"source": "RIVAL", "record_id": "rival-3"}}`,
	"/v1/why-not":           `{"applicant": ` + exactBob + `, "record": {"source": "RIVAL", "record_id": "rival-3"}}`,
	"/v1/audit/verify":      `{}`,
	"/v1/audit/list":        `{"limit": 50}`,
	"/v1/insights/overview": `{"days": 7}`,
	"/v1/insights/ask":      `{"group_by": ["bank", "risk"]}`,
	"/v1/exports":           `{"what": "records", "format": "csv"}`,
	"/v1/rules/show":        `{"rules": "classic"}`,
	"/v1/rules/test": `{"questions": [{"applicant": ` + exactBob +
		`, "truth": {"own": [{"record_id": "home-1"}]}}]}`,
	"/v1/rules/train": `{"name": "ours"}`,
	"/v1/scripts/use": `{"text": ""}`,
	"/v1/rules/use":   `{"text": "classic"}`,
	"/v1/watchlists": `{"watchlists": [{"name": "Ours", "date": "2021-07-23", ` +
		`"entries": [{"id": "1", "names": [{"text": "Ivo Brandt"}]}]}]}`,
	"/v1/watchlists/remove": `{"name": "RIVAL's list"}`,
	"/v1/verify":            `{"repair": false}`,
	"/v1/tidy":              `{"years": 5}`,
	"/v1/backup":            `{"name": "copy"}`,
	"/v1/webhooks":          `{"bank": "HOME", "url": "$RECEIVER"}`,
	"/v1/webhooks/test":     `{"webhook_id": "$WEBHOOK"}`,
	"/v1/webhooks/send":     `{"webhook_id": "$WEBHOOK"}`,
	"/v1/webhooks/rekey":    `{"webhook_id": "$WEBHOOK"}`,
	"/v1/webhooks/remove":   `{"webhook_id": "$WEBHOOK"}`,
	"/v1/tokens":            `{"user": "new", "role": "monitor"}`,
	"/v1/tokens/revoke":     `{"token_id": "$SPARE_ID"}`,
	"/v1/signon/set":        `{"issuer": "https://login.example", "client_id": "namesake"}`,
	"/v1/signon/map":        `{"group": "tellers", "role": "monitor"}`,
	"/v1/signon/unmap":      `{"group": "$GROUP"}`,
	"/v1/tokens/identify":   `{"text": "$SPARE_TOKEN"}`,

	"/v1/consumers/find": `{"text": "208-555-0143"}`,
	"/v1/consumers/get":  `{"record": {"source": "HOME", "record_id": "home-1"}}`,
	"/v1/consumers/file": `{"record": {"source": "HOME", "record_id": "home-1"}}`,
	"/v1/agency/set":     `{"name": "Ours", "address": "1 Elm St, Boise, ID 83702", "phone": "800-555-0100"}`,

	"/v1/disputes":        `{"record": {"source": "HOME", "record_id": "home-1"}, "reason": "Not his."}`,
	"/v1/disputes/list":   `{}`,
	"/v1/disputes/change": `{"dispute_id": "$DISPUTE", "step": "verify"}`,
	"/v1/disputes/letter": `{"dispute_id": "$DISPUTE", "language": "es"}`,

	"/v1/letters/show":  `{"name": "notice", "language": "es"}`,
	"/v1/letters/use":   `{"name": "notice", "text": $TEMPLATE}`,
	"/v1/letters/reset": `{"name": "notice"}`,

	"/v1/inquiries/notice":   `{"inquiry_id": "$OWN", "language": "es"}`,
	"/v1/protections":        `{"action": "place", "kind": "freeze", "record": {"source": "HOME", "record_id": "home-1"}}`,
	"/v1/protections/list":   `{}`,
	"/v1/protections/letter": `{"protection_id": "$FREEZE"}`,

	"/v1/inquiries/list":    `{"everyone": true}`,
	"/v1/inquiries/outcome": `{"inquiry_id": "$OWN", "outcome": "declined"}`,

	"/v1/watchlists/download":   `{"url": "$LIST_URL"}`,
	"/v1/watchlists/refresh":    `{}`,
	"/v1/watchlists/schedule":   `{"every_minutes": 360}`,
	"/v1/watchlists/forget-url": `{"name": "RIVAL's list"}`,
}

var needNoToken = []string{api.HealthPath, api.ReadyPath, api.SignOnPath}

// narrow says, apart from the table that the service follows, all that the lesser roles may do.
var narrow = map[access.Role][]string{
	access.Officer: {
		"/v1/status", "/v1/match", "/v1/match/batch", "/v1/checks",
		"/v1/inquiries/get", "/v1/referrals", "/v1/audit/export", "/v1/alerts/list",
		"/v1/inquiries/list", "/v1/inquiries/outcome", "/v1/inquiries/notice",
	},
	access.Loader: {
		"/v1/status", "/v1/records", "/v1/records/put", "/v1/records/finish", "/v1/records/delete", "/v1/changes",
		"/v1/people/list", "/v1/people/roster",
		"/v1/records/try", "/v1/records/begin", "/v1/records/ids", "/v1/loads/list", "/v1/loads/undo",
		"/v1/sources", "/v1/sources/sizes", "/v1/sources/set", "/v1/alerts/list", "/v1/customers/screen",
		"/v1/disputes/list", "/v1/disputes/change",
	},
	access.Agent: {
		"/v1/status", "/v1/agency", "/v1/consumers/find", "/v1/consumers/get", "/v1/consumers/file",
		"/v1/disputes", "/v1/disputes/list", "/v1/disputes/change", "/v1/disputes/letter",
		"/v1/protections", "/v1/protections/list", "/v1/protections/letter",
	},
	access.Monitor: {"/v1/status"},
}

var notForInvestigators = regexp.MustCompile(
	`^/v1/(records|tokens|signon|webhooks|watchlists|verify|tidy|backup|insights/rebuild|rules/(use|test|train)|` +
		`disputes/(change|letter)|consumers|protections|` +
		`agency|letters|scripts|customers/screen|loads/undo|sources/(set|move|remove))`)

func wantStatus(role access.Role, path string) int {
	switch {
	case role == "":
		return http.StatusUnauthorized
	case path == "/v1/backup", role == access.Investigator && notForInvestigators.MatchString(path),
		narrow[role] != nil && !slices.Contains(narrow[role], path):
		return http.StatusForbidden
	case path == "/v1/rules/train": // Four records are too few.
		return http.StatusUnprocessableEntity
	}
	return http.StatusOK
}

func (p *pool) bodyFor(route *api.Route) string {
	if route.RequestType == reflect.TypeFor[app.None]() {
		return ""
	}
	if requests[route.Path] == "" {
		p.Fatalf("add a request for %s", route.Path)
	}
	page, err := p.desk.Queue(p.as("root", ""), queue.Query{})
	ok(p.T, err)
	spare := p.issue(access.Grant{Caller: caller.Caller{User: "spare"}, Role: access.Monitor})
	body := requests[route.Path]
	if strings.HasPrefix(route.Path, "/v1/webhooks") {
		receiver := webhookstest.New(p)
		hook, err := p.desk.AddWebhook(p.as("root", ""), webhooks.Registration{Bank: "RIVAL", URL: receiver.URL})
		ok(p.T, err)
		body = strings.NewReplacer("$RECEIVER", receiver.URL, "$WEBHOOK", hook.ID).Replace(body)
	}
	if route.Path == "/v1/inquiries/notice" || route.Path == "/v1/consumers/file" {
		ok(p.T, p.desk.SetAgency(p.as("root", ""), letter.SampleAgency))
		_, err := p.desk.RecordOutcome(p.as("root", ""), p.own, inquiry.Declined)
		ok(p.T, err)
	}
	if strings.Contains(body, "$TEMPLATE") {
		builtIn, err := p.desk.Wording(p.as("root", ""), "notice", letter.English)
		ok(p.T, err)
		body = strings.ReplaceAll(body, "$TEMPLATE", strconv.Quote(builtIn.Text))
	}
	if strings.Contains(body, "$FREEZE") {
		ok(p.T, p.desk.SetAgency(p.as("root", ""), letter.SampleAgency))
		freeze, err := p.desk.Protect(p.as("root", ""), protection.Request{
			Action: protection.Place, Kind: protection.Freeze, Record: record.Ref{Source: "HOME", ID: "home-1"},
		})
		ok(p.T, err)
		body = strings.ReplaceAll(body, "$FREEZE", freeze.ID)
	}
	if strings.Contains(body, "$GROUP") {
		_, err := p.desk.MapGroup(p.as("root", ""), signon.Group{Name: "$GROUP", Role: access.Monitor})
		ok(p.T, err)
	}
	if strings.Contains(body, "$LIST_URL") {
		body = strings.ReplaceAll(body, "$LIST_URL", liststest.NewPublisher(p).URL("SDN.CSV"))
	}
	if strings.Contains(body, "$DISPUTE") {
		body = strings.ReplaceAll(body, "$DISPUTE", p.ownDispute(route.Path == "/v1/disputes/letter"))
	}
	if strings.Contains(body, "$LOAD") {
		own := recordtest.Record("source=HOME; record_id=home-4; name=Mei Zhao")
		put, err := p.desk.Put(p.as("root", ""), []record.Record{*own})
		ok(p.T, err)
		body = strings.ReplaceAll(body, "$LOAD", put.Load)
	}
	return strings.NewReplacer("$OWN", p.own, "$DECISION", p.decision, "$SPARE_ID", spare.ID, "$SPARE_TOKEN", spare.Token,
		"$CASE", page.Cases[0].ID, "$VERSION", fmt.Sprint(page.Cases[0].Version)).Replace(body)
}

// opaque is what may spell a short number by chance.
var opaque = regexp.MustCompile(`"[0-9a-f~]{12,}"|\d\d:\d\d[\d:.]*|\d\.\d+`)

// ownAlert starts an alert on the bank's own customer, under the name that the bank gave.
const ownAlert = `"bank":"HOME","name":"Robert Quillfeather","code":`

func leaks(text string) (found []string) {
	text = strings.ReplaceAll(text, ownAlert, "")
	text = opaque.ReplaceAllString(text, "")
	for _, value := range onFile {
		if strings.Contains(text, value) {
			found = append(found, value)
		}
	}
	return found
}

func TestEveryRouteWithEveryRoleAndWithNone(t *testing.T) {
	doc := readDocument(t)
	for _, route := range api.Routes {
		t.Run(route.Method+strings.ReplaceAll(route.Path, "/", " "), func(t *testing.T) {
			p := newPool(t)
			for _, role := range append([]access.Role{""}, access.Roles...) {
				token, body := "", p.bodyFor(route)
				if role != "" {
					token = p.token(role)
				}
				r := p.ask(token, route.Method+" "+route.Path, body).is(wantStatus(role, route.Path))
				if found := leaks(r.body); !grantOf(role).SeesAll() && found != nil {
					t.Errorf("the role %q is shown %q in %s", role, found, r.body)
				}
				if len(route.Roles) > 0 {
					doc.check(t, route, body, r)
				}
				if r.status == http.StatusOK && route.Method != http.MethodGet {
					p = newPool(t)
				}
			}
		})
	}
}

// Without this, the walk could pass for want of anything to hide.
func TestAnInvestigatorSeesWhatAnOfficerDoesNot(t *testing.T) {
	p := newPool(t)
	whole := p.ask(p.token(access.Investigator), "POST /v1/match", bob)
	own := p.ask(p.token(access.Officer), "POST /v1/match", bob)
	if found := leaks(whole.body); len(found) < len(onFile)-2 { // Other banks' officers and branches are in no answer.
		t.Errorf("an investigator sees only %q", found)
	}
	all, shown := whole.answer(), own.answer()
	if all.Verdict != shown.Verdict || all.Risk != shown.Risk || all.NextStep != shown.NextStep ||
		!slices.Equal(all.FlagCodes(), shown.FlagCodes()) {
		t.Errorf("the two are told different things:\n%s\n%s", whole.body, own.body)
	}
	own.is(http.StatusOK, `"level":"nickname"`, "closed for fraud", "on a watchlist", "by an investigator",
		"is disputed", "other banks", `"record_id":"home-1"`)
	if said := shown.Watchlist.String(); strings.Contains(said, "no hit") || !strings.Contains(said, "a hit") {
		t.Errorf("a hit reads as %q", said)
	}
}

type openAPI struct{ root map[string]any }

func readDocument(t *testing.T) (d openAPI) {
	p := newPool(t)
	served := p.ask(p.token(access.Monitor), "GET "+api.DocumentPath, "").is(http.StatusOK)
	ok(t, json.Unmarshal([]byte(served.body), &d.root))
	return d
}

// at follows keys and references, to nil if there is nothing there.
func (d openAPI) at(keys ...string) map[string]any {
	node := d.root
	for _, key := range keys {
		node, _ = node[key].(map[string]any)
		if ref, refers := node["$ref"].(string); refers {
			node = d.at(strings.Split(ref, "/")[1:]...)
		}
	}
	return node
}

// check holds a request and its reply to what the document says of them.
func (d openAPI) check(t *testing.T, route *api.Route, body string, r reply) {
	t.Helper()
	operation := []string{"paths", route.Path, strings.ToLower(route.Method)}
	if body != "" {
		d.validate(t, body, slices.Concat(operation, []string{"requestBody"}))
	}
	if !route.Streams || r.status != http.StatusOK {
		d.validate(t, r.body, slices.Concat(operation, []string{"responses", strconv.Itoa(r.status)}))
	}
}

func (d openAPI) validate(t *testing.T, text string, place []string) {
	t.Helper()
	described := d.at(append(place, "content", api.JSON, "schema")...)
	if described == nil {
		t.Fatalf("the document lacks %v", place)
	}
	whole, err := json.Marshal(map[string]any{"allOf": []any{described}, "$defs": d.at("components", "schemas")})
	ok(t, err)
	var schema jsonschema.Schema
	var value any
	ok(t, json.Unmarshal([]byte(strings.ReplaceAll(string(whole), "#/components/schemas", "#/$defs")), &schema))
	ok(t, json.Unmarshal([]byte(text), &value))
	resolved, err := schema.Resolve(nil)
	ok(t, err)
	if err := resolved.Validate(value); err != nil {
		t.Errorf("%v: %v", place, err)
	}
}

func TestEveryPathOfTheDocumentIsServedAndGuardedAsItSays(t *testing.T) {
	doc, p := readDocument(t), newPool(t)
	token := p.token(access.Monitor)
	for path := range doc.at("paths") {
		for method := range doc.at("paths", path) {
			pattern, want := strings.ToUpper(method)+" "+path, http.StatusUnauthorized
			if _, open := doc.at("paths", path, method)["security"]; open != slices.Contains(needNoToken, path) {
				t.Errorf("%s is said to be open: %t", path, open)
			} else if open {
				want = http.StatusOK
			}
			p.ask("", pattern, "").is(want)
			if r := p.ask(token, pattern, ""); r.status != http.StatusOK {
				r.is(http.StatusForbidden)
			}
		}
	}
	p.ask("", "GET /v1/nothing", "").is(http.StatusUnauthorized)
	p.ask(token, "GET /v1/match", "").is(http.StatusNotFound, "no_route")
}

func TestAnOfficerIsKeptToTheirBankAndToday(t *testing.T) {
	p := newPool(t)
	officer := p.token(access.Officer)
	claimed := `{"name": "Mei Zhao", "dob": "1990-11-30", "bank": "RIVAL", "branch": "Harbourside", ` +
		`"applied_at": "2001-01-01", "as_of": "2001-01-01"}`
	a := p.ask(officer, "POST /v1/match", claimed, api.CallerHeader, "user=root&bank=RIVAL&branch=Main").
		is(http.StatusOK, `"column":"bank"`, `"column":"applied_at"`, `"column":"as_of"`).answer()
	logged, err := p.desk.Inquiry(p.as("root", ""), a.InquiryID)
	ok(t, err)
	if logged.Officer != "officer" || logged.Bank != "HOME" || logged.Branch != "Main" ||
		logged.At.Year() == 2001 || logged.AsOf.Year() == 2001 {
		t.Errorf("logged as %+v", logged.Summary)
	}
	options := []string{`"rules": "classic"`, `"aliases": [["Bob", "Ondine"]]`, `"as_of": "2040-01-01T00:00:00Z"`}
	for _, option := range options {
		for path, applicant := range map[string]string{"/v1/checks": exactBob, "/v1/match/batch": bob} {
			body := `{"applicants": [` + applicant + `], ` + option + `}`
			p.ask(officer, "POST "+path, body).is(http.StatusForbidden)
			p.ask(p.token(access.Investigator), "POST "+path, body).is(http.StatusOK)
		}
	}
	for _, path := range []string{"/v1/inquiries/get", "/v1/referrals", "/v1/inquiries/notice"} {
		unknown := p.ask(officer, "POST "+path, `{"inquiry_id": "`+strings.Repeat("0", len(p.rivals))+`"}`).
			is(http.StatusNotFound)
		p.ask(officer, "POST "+path, `{"inquiry_id": "`+p.rivals+`"}`).is(http.StatusNotFound, unknown.body)
	}
}

func TestAnOfficerRefersOnlyTheirOwnCustomers(t *testing.T) {
	p := newPool(t)
	officer := p.token(access.Officer)
	body := func(source, id string) string { return `{"record": ` + form("source", source, "record_id", id) + `}` }
	unknown := p.ask(officer, "POST /v1/referrals", body("HOME", "home-9")).is(http.StatusNotFound)
	for _, id := range []string{"rival-1", "rival-99"} {
		p.ask(officer, "POST /v1/referrals", body("RIVAL", id)).is(http.StatusNotFound, unknown.body)
	}
	p.ask(officer, "POST /v1/referrals", body("HOME", "home-1")).is(http.StatusOK, `"state":"open"`)
}

func TestALoaderWritesOnlyItsOwnRecords(t *testing.T) {
	p := newPool(t)
	loader := p.token(access.Loader)
	for path, records := range map[string]string{
		"/v1/records": `{"record_id": "new", "name": "Mei Zhao"}, ` +
			`{"DATA_SOURCE": "RIVAL", "record_id": "rival-1", "name": "Mei Zhao"}`,
		"/v1/records/put":    `{"record_id": "new", "dob": "1990-11-30"}, {"source": "home", "record_id": "rival-1"}`,
		"/v1/records/delete": `{"record_id": "home-1"}, {"source": "RIVAL", "record_id": "rival-1"}`,
	} {
		p.ask(loader, "POST "+path, `{"records": [`+records+`]}`).is(http.StatusForbidden, "HOME")
		p.ask(loader, "GET /v1/status", "").is(http.StatusOK, `"records":4,`)
	}
	nameless := `{"records": [{"record_id": "new", "name": "Mei Zhao"}, {"closed": "2020-01-01"}]}`
	p.ask(loader, "POST /v1/records", nameless).is(http.StatusBadRequest, "records[1]")
	p.ask(loader, "POST /v1/records", `{"records": [{"record_id": "new", "name": "Mei Zhao", "dob": "1990-11-30"}]}`).
		is(http.StatusOK)
	p.ask(p.token(access.Officer), "POST /v1/match", `{"name": "Mei Zhao", "dob": "1990-11-30"}`).
		is(http.StatusOK, `"source":"HOME","record_id":"new"`)
	p.ask(loader, "POST /v1/changes", "").is(http.StatusOK, `"record_id":"new"`, `"record_id":"home-1"`)
}

func TestALoaderLearnsNothingOfAnotherSourceAndCannotTouchIt(t *testing.T) {
	p := newPool(t)
	loader := p.token(access.Loader)
	shared, err := p.desk.Loads(p.as("root", ""), loads.Query{})
	ok(t, err)
	p.ask(loader, "POST /v1/loads/undo", `{"load_id": "`+shared[0].ID+`"}`).is(http.StatusNotFound)
	p.ask(loader, "POST /v1/records/ids", `{"sources": ["RIVAL"]}`).is(http.StatusForbidden)
	p.ask(loader, "POST /v1/records/ids", `{"sources": ["NOBODY"]}`).is(http.StatusForbidden)
	p.ask(loader, "POST /v1/sources/set", `{"source": "RIVAL", "forget": true}`).is(http.StatusNotFound)
	p.ask(loader, "POST /v1/records/finish", `{"load_id": "`+shared[0].ID+`"}`).is(http.StatusNotFound)

	late := answer.Gap{Code: answer.SourceStale, Reason: "The records of RIVAL have gone stale."}
	shown, err := api.Shown(&access.Grant{Role: access.Officer}, &answer.Answer{
		Gaps: []answer.Gap{late}, Caveats: []string{late.Reason},
	})
	ok(t, err)
	if text := fmt.Sprint(shown); leaks(text) != nil || !strings.Contains(text, "out of date") {
		t.Errorf("an officer is shown %s", text)
	}
}

func TestPostedRecordsAreALoadLikeAnyOther(t *testing.T) {
	p := newPool(t)
	loader := p.token(access.Loader)
	delta := `{"records": [{"record_id": "home-1", "phone": "208-555-0100"}]`
	p.ask(loader, "POST /v1/records", delta+`, "dry_run": true}`).is(http.StatusOK, `"changed":1`)
	p.ask(loader, "POST /v1/records", delta+`}`).is(http.StatusOK, `"changed":1`, `"load_id"`)
	p.ask(p.token(access.Investigator), "POST /v1/dossiers", `{"record": {"source": "HOME", "record_id": "home-1"}}`).
		is(http.StatusOK, `"was":"208-555-0199","now":"208-555-0100"`, `"dob":"1981-03-14"`)
	p.ask(loader, "POST /v1/records", `{"records": [{"record_id": "new", "name": "Mei Zhao"}], "full": true}`).
		is(http.StatusConflict, "many_removals", "remove_many")
	p.ask(loader, "POST /v1/records", `{"records": [{"record_id": "home-1", "action": "DELETE"}]}`).
		is(http.StatusOK, `"removed":1`)
}

func TestOnlyAnOperatorLearnsWhereAListComesFrom(t *testing.T) {
	p := newPool(t)
	publisher := liststest.NewPublisher(t)
	publisher.Publish("own.csv", liststest.Own(50))
	request := fmt.Sprintf(`{"url": %q}`, publisher.URL("own.csv?key=hunter2"))
	p.ask(p.token(access.Operator), "POST /v1/watchlists/download", request).is(http.StatusOK)
	publisher.Publish("own.csv", liststest.Own(40))
	p.ask(p.token(access.Operator), "POST /v1/watchlists/download", request).is(http.StatusConflict, `"shrunk"`)
	for _, role := range access.Roles {
		status := p.ask(p.token(role), "GET /v1/status", "").is(http.StatusOK).body
		if strings.Contains(status, "own.csv") != (role == access.Operator) || strings.Contains(status, "hunter2") {
			t.Errorf("the role %q is shown %s", role, status)
		}
	}
	later := check.Options{AsOf: time.Now().AddDate(0, 0, 3), Practice: true}
	applicant := record.Applicant{Identity: recordtest.Record("name=Mei Zhao").Identity}
	answers, err := p.desk.Check(p.as("root", ""), []record.Applicant{applicant}, later)
	ok(t, err)
	shown, err := api.Shown(&access.Grant{Role: access.Officer}, &answers[0])
	ok(t, err)
	if !shown.(*answer.Answer).HasGap(answer.WatchlistStale) || strings.Contains(fmt.Sprint(shown), "Own list") {
		t.Errorf("an officer is shown %+v", shown)
	}
}
