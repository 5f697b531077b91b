package api

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/files/intake"
	"namesake/app/people/register"
	"namesake/app/rights/purpose"
	"namesake/app/serve/signon"
	"namesake/matching/answer"
	"namesake/matching/reason"
	"namesake/matching/record"
	"namesake/matching/words"
)

// The paths that stand apart from the desk.
const (
	HealthPath   = "/healthz"
	ReadyPath    = "/readyz"
	SignOnPath   = "/v1/signon"
	MetricsPath  = "/metrics"
	DocumentPath = "/v1/openapi.json"
)

type object = map[string]any

// Document returns the OpenAPI document of the routes that some token can use.
func Document() ([]byte, error) {
	d := describer{components: map[string]*jsonschema.Schema{}, known: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[reason.Reason]():   {Type: "string"},
		reflect.TypeFor[register.ID]():     {Type: "string"},
		reflect.TypeFor[json.RawMessage](): {Type: "object", Description: "Columns, as in a row of a JSON file."},
		reflect.TypeFor[[]byte]():          {Type: "string", ContentEncoding: "base64"},
		reflect.TypeFor[Columns]():         applicantColumns(),
		reflect.TypeFor[[]answer.Answer](): listOf("Answer"),
		// A party's dossier has no parties of its own.
		reflect.TypeFor[[]*dossier.Dossier](): {
			Types: []string{"null", "array"}, Items: &jsonschema.Schema{Type: "object", Description: "A dossier."},
		},
	}}
	examples, err := Examples()
	d.examples = examples
	d.fail(err)
	d.addEnums()
	d.known[reflect.TypeFor[map[int][]record.Problem]()] = d.schema(reflect.TypeFor[map[string][]record.Problem]())
	d.known[reflect.TypeFor[map[int]string]()] = d.schema(reflect.TypeFor[map[string]string]())
	for _, shared := range []any{Error{}, answer.Field{}, answer.Flag{}, answer.Candidate{}, answer.Answer{}} {
		d.share(reflect.TypeOf(shared))
	}
	d.describeAnswers()
	paths := map[string]object{
		HealthPath:   d.plain("Say that the service is running", "text/plain", false),
		ReadyPath:    d.plain("Say whether the store answers", "text/plain", false),
		SignOnPath:   d.signOn(),
		MetricsPath:  d.plain("Fetch Prometheus metrics", "text/plain", true),
		DocumentPath: d.plain("Fetch this document", JSON, true),
	}
	for _, route := range Routes {
		if len(route.Roles) == 0 {
			continue
		}
		if paths[route.Path] == nil {
			paths[route.Path] = object{}
		}
		paths[route.Path][strings.ToLower(route.Method)] = d.operation(route)
	}
	if d.err != nil {
		return nil, d.err
	}
	return json.MarshalIndent(object{
		"openapi": "3.1.0",
		"info": object{
			"title": "Namesake", "version": "1", "description": "Who on file is this applicant, and what should worry us?",
		},
		"security": []object{{"token": []string{}}},
		"paths":    paths,
		"components": object{
			"schemas":         d.components,
			"securitySchemes": object{"token": object{"type": "http", "scheme": "bearer"}},
			"responses":       d.failures(),
		},
	}, "", "  ")
}

// describer keeps its first error, so its steps need not check.
type describer struct {
	known      map[reflect.Type]*jsonschema.Schema
	components map[string]*jsonschema.Schema
	examples   []Example
	err        error
}

func (d *describer) schema(t reflect.Type) *jsonschema.Schema {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: d.known})
	d.fail(err)
	return schema
}

func (d *describer) fail(err error) { d.err = cmp.Or(d.err, err) }

// share makes later schemas refer to a type's.
func (d *describer) share(t reflect.Type) {
	d.components[t.Name()] = d.schema(t)
	d.known[t] = &jsonschema.Schema{Type: "object", Ref: "#/components/schemas/" + t.Name()}
}

// listOf refers to a shared type, which may then hold a list of its own kind.
func listOf(shared string) *jsonschema.Schema {
	item := &jsonschema.Schema{Type: "object", Ref: "#/components/schemas/" + shared}
	return &jsonschema.Schema{Types: []string{"null", "array"}, Items: item}
}

func applicantColumns() *jsonschema.Schema {
	columns := map[string]*jsonschema.Schema{
		"practice":  {Type: "boolean", Description: "not an application, so it counts against nobody"},
		textKey:     {Type: "string", Description: "a license's barcode, a passport's lines or a pasted block"},
		scannedKey:  {Type: "object", Description: "what a scanned document says: an applicant's columns, and expires"},
		"corrects":  {Type: "string", Description: "the inquiry ID of a mistyped check that this one replaces"},
		"purpose":   enumOf(purpose.OfChecks),
		"day_first": {Type: "boolean", Description: "01/02/2003 is February 1"},
	}
	for _, field := range intake.ApplicantFields() {
		columns[field.Name] = &jsonschema.Schema{
			Types: []string{"string", "array", "null"}, Items: &jsonschema.Schema{Type: "string"}, Description: field.Help,
		}
	}
	party := &jsonschema.Schema{Type: "object", Description: "These same columns, with a role."}
	columns["parties"] = &jsonschema.Schema{
		Type: "array", Items: party, MaxItems: new(record.MostParties), Description: "the parties to one application",
	}
	return &jsonschema.Schema{Type: "object", Properties: columns}
}

func jsonContent(schema any) object { return object{JSON: object{"schema": schema}} }

func (d *describer) plain(summary, mediaType string, needsToken bool) object {
	responses := object{
		"200": object{"description": "Done", "content": object{mediaType: object{}}},
		"503": failure(http.StatusServiceUnavailable),
	}
	operation := object{"summary": summary, "responses": responses}
	if needsToken {
		responses["401"], responses["429"] = failure(http.StatusUnauthorized), failure(http.StatusTooManyRequests)
	} else {
		operation["security"] = []object{}
	}
	return object{"get": operation}
}

func (d *describer) signOn() object {
	path := d.plain("Name the provider and the client with which people sign in", JSON, false)
	responses := path["get"].(object)["responses"].(object)
	responses["200"] = object{"description": "Done", "content": jsonContent(d.schema(reflect.TypeFor[signon.Client]()))}
	responses["404"] = failure(http.StatusNotFound)
	return path
}

func (d *describer) operation(route *Route) object {
	reply := jsonContent(d.schema(route.ResultType))
	done := object{"description": "Done", "content": d.withExamples(reply, route, replyOf)}
	if route.Streams {
		done = object{
			"description": "The file, with its result in the trailer " + ResultTrailer +
				". After a failure the connection is cut.",
			"content": object{"application/octet-stream": object{}},
		}
	}
	responses := object{"200": done}
	for status := range codesByStatus() {
		responses[strconv.Itoa(status)] = failure(status)
	}
	operation := object{
		"operationId": strings.ToLower(route.Method) + strings.NewReplacer("/v1", "", "/", "_", "-", "_").Replace(route.Path),
		"summary":     route.Summary,
		"description": whoAndHowMuch(route),
		"x-roles":     route.Roles,
		"responses":   responses,
	}
	if route.RequestType != reflect.TypeFor[app.None]() {
		request := jsonContent(optional(d.schema(route.RequestType)))
		operation["requestBody"] = object{"required": true, "content": d.withExamples(request, route, requestOf)}
	}
	if _, isCheck := ApplicantsIn(reflect.New(route.RequestType).Interface()); isCheck {
		operation["parameters"] = []object{{
			"name": KeyHeader, "in": "header", "schema": object{"type": "string"},
			"description": "A request that comes again under its key gets its first answer, and is one inquiry.",
		}}
	}
	return operation
}

func whoAndHowMuch(route *Route) string {
	var roles []string
	for _, role := range route.Roles {
		roles = append(roles, string(role))
	}
	said := "Roles: " + words.List(roles) + "."
	if route.RequestType == reflect.TypeFor[app.None]() {
		return said
	}
	return said + " A body may have " + words.Number(route.Limits.Bytes) + " bytes."
}

// optional drops what a schema requires: a key that is left out of a request means its zero value.
func optional(schema *jsonschema.Schema) *jsonschema.Schema {
	if schema != nil {
		schema.Required = nil
		optional(schema.Items)
		for _, property := range schema.Properties {
			optional(property)
		}
	}
	return schema
}

func failure(status int) object {
	return object{"$ref": "#/components/responses/" + strconv.Itoa(status)}
}

func codesByStatus() map[int][]string {
	codes := map[int][]string{}
	for _, k := range kinds {
		codes[k.status] = append(codes[k.status], k.code)
	}
	return codes
}

func (d *describer) failures() object {
	failures, codes := object{}, codesByStatus()
	for _, status := range slices.Sorted(maps.Keys(codes)) {
		failures[strconv.Itoa(status)] = object{
			"description": http.StatusText(status) + ": " + strings.Join(codes[status], ", "),
			"content":     jsonContent(d.schema(reflect.TypeFor[Error]())),
		}
	}
	return failures
}
