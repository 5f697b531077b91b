package service

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"namesake/app/serve/access"
	"namesake/app/serve/api"
)

var needNoToken = []string{api.HealthPath, api.ReadyPath, api.SignOnPath}

type openAPI struct {
	root map[string]any
	// schemas holds each that has been resolved, by its JSON.
	schemas *sync.Map
}

func readDocument(t *testing.T) (d openAPI) {
	p := newPool(t)
	d.schemas = new(sync.Map)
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
	var value any
	ok(t, json.Unmarshal([]byte(text), &value))
	if err := d.resolved(t, described).Validate(value); err != nil {
		t.Errorf("%v: %v", place, err)
	}
}

func (d openAPI) resolved(t *testing.T, described map[string]any) *jsonschema.Resolved {
	key := asJSON(t, described)
	if known, found := d.schemas.Load(key); found {
		return known.(*jsonschema.Resolved)
	}
	whole := asJSON(t, map[string]any{"allOf": []any{described}, "$defs": d.at("components", "schemas")})
	var schema jsonschema.Schema
	ok(t, json.Unmarshal([]byte(strings.ReplaceAll(whole, "#/components/schemas", "#/$defs")), &schema))
	resolved, err := schema.Resolve(nil)
	ok(t, err)
	d.schemas.Store(key, resolved)
	return resolved
}

func TestEveryPathOfTheDocumentIsServedAndGuardedAsItSays(t *testing.T) {
	doc, p := readDocument(t), newPool(t)
	token := p.token(access.Monitor)
	p.ask("", "GET "+api.SignOnPath, "").is(http.StatusNotFound, "no_signon")
	p.ask(p.token(access.Operator), "POST /v1/signon/set", requests["/v1/signon/set"]).is(http.StatusOK)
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
