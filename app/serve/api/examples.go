package api

import (
	_ "embed"
	"encoding/json"
)

// examplesFile is a session with an empty store. A test plays it to the service, and writes the replies.
//
//go:embed examples.json
var examplesFile []byte

// Example is a request of the OpenAPI document, with the reply that it got.
type Example struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Route   string `json:"route"`
	// Role is that of the token that sent it.
	Role    string          `json:"role"`
	Request json.RawMessage `json:"request,omitempty"`
	Reply   json.RawMessage `json:"reply"`
}

// Examples returns them in an order in which they can be sent.
func Examples() (examples []Example, _ error) {
	err := json.Unmarshal(examplesFile, &examples)
	return examples, err
}

// withExamples adds to a route's content one side of each of its examples.
func (d *describer) withExamples(content object, route *Route, side func(*Example) json.RawMessage) object {
	named := object{}
	for i := range d.examples {
		if e := &d.examples[i]; e.Route == route.Route {
			named[e.Name] = object{"summary": e.Summary + ", with the role " + e.Role, "value": side(e)}
		}
	}
	if len(named) > 0 {
		content[JSON].(object)["examples"] = named
	}
	return content
}

func requestOf(e *Example) json.RawMessage { return e.Request }
func replyOf(e *Example) json.RawMessage   { return e.Reply }
