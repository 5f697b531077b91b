package stored

// ChainSpan is one link of the audit trail's hash chain. Its hash is that of its encoded bytes, which checkpoints
// hold, so no upgrade may encode it again.
type ChainSpan struct {
	Number int `cbor:"1,keyasint,omitempty"`
	// Previous is the hash of the span before.
	Previous []byte `cbor:"2,keyasint,omitempty"`
	// The span holds the entries after one cursor, up to and including another.
	After   []byte `cbor:"3,keyasint,omitempty"`
	Through []byte `cbor:"4,keyasint,omitempty"`
	Closed  Time   `cbor:"5,keyasint,omitempty"`
	// Events counts those of this span and of all before it.
	Events int         `cbor:"6,keyasint,omitempty"`
	Marks  []ChainMark `cbor:"7,keyasint,omitempty"`
	// Removed are entries of earlier spans that were past a retention period of so many Years.
	Removed []ChainRemoval `cbor:"8,keyasint,omitempty"`
	Years   int            `cbor:"9,keyasint,omitempty"`
}

// ChainMark stands for one entry of a log.
type ChainMark struct {
	Cursor   []byte `cbor:"1,keyasint,omitempty"`
	Recorded Time   `cbor:"2,keyasint,omitempty"`
	// Hash is the SHA-256 of the entry's plain text. It is empty if the entry's seal was already broken.
	Hash []byte `cbor:"3,keyasint,omitempty"`
	// IsCheck says that the entry is of the inquiry log, and IsFinish that it only ends the work of an earlier event.
	IsCheck  bool `cbor:"4,keyasint,omitempty"`
	IsFinish bool `cbor:"5,keyasint,omitempty"`
}

// ChainRemoval names some marks of one span.
type ChainRemoval struct {
	Span int `cbor:"1,keyasint,omitempty"`
	// Places is a big-endian number with a bit set for each mark's place.
	Places []byte `cbor:"2,keyasint,omitempty"`
}

// ChainEnd is the last span of the chain, or one near it.
type ChainEnd struct {
	Number  int    `cbor:"1,keyasint,omitempty"`
	Hash    []byte `cbor:"2,keyasint,omitempty"`
	Through []byte `cbor:"3,keyasint,omitempty"`
	Events  int    `cbor:"4,keyasint,omitempty"`
}
