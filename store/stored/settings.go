package stored

// Mark is the body of a value or a note that says all by being there.
type Mark struct{}

// Rules is the store's own rule set.
type Rules struct {
	TOML string `cbor:"1,keyasint,omitempty"`
}

// Loss says that a repair removed damaged items.
type Loss struct {
	Day string `cbor:"1,keyasint,omitempty"`
}

// Token is one that the service accepts.
type Token struct {
	Hash  Bytes `cbor:"1,keyasint,omitempty"`
	Grant Grant `cbor:"2,keyasint,omitempty"`
}

// Grant is what a token allows.
type Grant struct {
	ID      string `cbor:"1,keyasint,omitempty"`
	Caller  Caller `cbor:"2,keyasint,omitempty"`
	Role    string `cbor:"3,keyasint,omitempty"`
	Rate    int    `cbor:"4,keyasint,omitempty"`
	Issued  Time   `cbor:"5,keyasint,omitempty"`
	Expires Time   `cbor:"6,keyasint,omitempty"`
}

// RetentionPeriod is how long logs are kept.
type RetentionPeriod struct {
	Years int `cbor:"1,keyasint,omitempty"`
}

// RetentionProgress is what a store remembers of being tidied.
type RetentionProgress struct {
	Since Time `cbor:"1,keyasint,omitempty"`
	// The last run finished at these times, by the store's own clock and as it was told.
	FinishedOwn  Time   `cbor:"2,keyasint,omitempty"`
	FinishedTold Time   `cbor:"3,keyasint,omitempty"`
	FirstTry     Time   `cbor:"4,keyasint,omitempty"`
	LastTry      Time   `cbor:"5,keyasint,omitempty"`
	Leased       Time   `cbor:"6,keyasint,omitempty"`
	OpenCases    int    `cbor:"7,keyasint,omitempty"`
	Trouble      string `cbor:"8,keyasint,omitempty"`
}
