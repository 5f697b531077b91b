package stored

// Protection is a freeze, an alert or a block that a consumer asked for.
type Protection struct {
	Kind        string     `cbor:"1,keyasint,omitempty"`
	Name        string     `cbor:"2,keyasint,omitempty"`
	Records     []Ref      `cbor:"3,keyasint,omitempty"`
	Identities  []Identity `cbor:"4,keyasint,omitempty"`
	PlacedAt    Time       `cbor:"5,keyasint,omitempty"`
	PlacedBy    string     `cbor:"6,keyasint,omitempty"`
	Expires     Time       `cbor:"7,keyasint,omitempty"`
	Phone       string     `cbor:"8,keyasint,omitempty"`
	LiftedFrom  Time       `cbor:"9,keyasint,omitempty"`
	LiftedUntil Time       `cbor:"10,keyasint,omitempty"`
	EndedAt     Time       `cbor:"11,keyasint,omitempty"`
	EndedBy     string     `cbor:"12,keyasint,omitempty"`
	Reason      string     `cbor:"13,keyasint,omitempty"`
	Items       []Ref      `cbor:"14,keyasint,omitempty"`
	Proof       string     `cbor:"15,keyasint,omitempty"`
	TheftReport string     `cbor:"16,keyasint,omitempty"`
	Statement   string     `cbor:"17,keyasint,omitempty"`
	Carriers    []Ref      `cbor:"18,keyasint,omitempty"`
	Alerts      []string   `cbor:"19,keyasint,omitempty"`
}
