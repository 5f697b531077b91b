package api

import (
	_ "embed"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"namesake/app/people/links"
	"namesake/app/serve/access"
	"namesake/matching/reason"
	"namesake/matching/script"
)

// enumsFile lists the constants of each of stringTypes. A test writes it from the source, and fails if the two differ.
//
//go:embed enums.json
var enumsFile []byte

func typeName(t reflect.Type) string { return t.PkgPath() + "." + t.Name() }

// stringTypes returns the named kinds of string that any route takes or gives.
func stringTypes() (found []reflect.Type) {
	seen := map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(t reflect.Type) {
		if seen[t] || t == reflect.TypeFor[reason.Reason]() { // which is sent as prose
			return
		}
		seen[t] = true
		switch t.Kind() {
		case reflect.String:
			if t.PkgPath() != "" {
				found = append(found, t)
			}
		case reflect.Pointer, reflect.Slice, reflect.Map:
			visit(t.Elem())
		case reflect.Struct:
			for _, field := range reflect.VisibleFields(t) {
				if field.IsExported() && field.Tag.Get("json") != "-" {
					visit(field.Type)
				}
			}
		}
	}
	for _, route := range Routes {
		visit(route.RequestType)
		visit(route.ResultType)
	}
	return found
}

func enumOf[Value ~string](values []Value) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	return schema
}

// addEnums has every later schema list the values of its strings.
func (d *describer) addEnums() {
	var enums map[string][]string
	d.fail(json.Unmarshal(enumsFile, &enums))
	for _, t := range stringTypes() {
		d.known[t] = enumOf(enums[typeName(t)])
	}
	d.known[reflect.TypeFor[access.Role]()] = enumOf(access.Roles) // No token is the owner's.

	found := d.schema(reflect.TypeFor[links.Person]())
	allowEmpty(found.Properties["risk"], "It is empty in a search for a consumer.")
	d.known[reflect.TypeFor[links.Person]()] = found
}

func allowEmpty(enum *jsonschema.Schema, when string) {
	enum.Enum, enum.Description = append(slices.Clip(enum.Enum), ""), when
}

// describeAnswers adds what the types of an answer and a failure do not say.
func (d *describer) describeAnswers() {
	code := d.components["Error"].Properties["code"]
	for _, k := range kinds {
		code.Enum = append(code.Enum, k.code)
	}
	d.components["Flag"].Properties["code"] = enumOf(script.Builtin().Codes())
	for key, meaning := range map[string]string{
		"verdict":    "Whether someone on file is the applicant. It is left out of a row that has an error.",
		"risk":       "The level of the worst flag that holds.",
		"next_step":  "What the officer should do, in a sentence or two.",
		"inquiry_id": "Finds this check in the log.",
		"case_id": "The case that this check opened, or that an earlier check of the same application did. " +
			"It is left out when the check needs no investigator.",
		"closed_case": "Set when an investigator has already dealt with all that the answer flags.",
		"gaps":        "What was not checked, or must be asked again. An answer with any is not a clean result.",
		"parties":     "A whole answer for each party, where the application has several.",
	} {
		d.components["Answer"].Properties[key].Description = meaning
	}
}
