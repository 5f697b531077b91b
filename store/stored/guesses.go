package stored

// Try is the note of the values that an officer tried against some people.
type Try struct {
	User    string       `cbor:"1,keyasint,omitempty"`
	At      Time         `cbor:"2,keyasint,omitempty"`
	Values  []TriedValue `cbor:"3,keyasint,omitempty"`
	Targets []Target     `cbor:"4,keyasint,omitempty"`
}

// TriedValue is one value of a form.
type TriedValue struct {
	Column string `cbor:"1,keyasint,omitempty"`
	Text   string `cbor:"2,keyasint,omitempty"`
}

// Target is someone whom a form points to, and how squarely.
type Target struct {
	ID  string `cbor:"1,keyasint,omitempty"`
	Aim int    `cbor:"2,keyasint,omitempty"`
}

// Hold is the note that stops an officer who has tried too many values.
type Hold struct {
	User    string   `cbor:"1,keyasint,omitempty"`
	At      Time     `cbor:"2,keyasint,omitempty"`
	Targets []string `cbor:"3,keyasint,omitempty"`
	Varied  string   `cbor:"4,keyasint,omitempty"`
	Limit   int      `cbor:"5,keyasint,omitempty"`
	Case    string   `cbor:"6,keyasint,omitempty"`
}
