package stored

// Look is a time that someone was shown some records. It holds nothing of anyone on file.
type Look struct {
	At      Time   `cbor:"1,keyasint,omitempty"`
	Bank    string `cbor:"2,keyasint,omitempty"`
	Purpose string `cbor:"3,keyasint,omitempty"`
	Kind    string `cbor:"4,keyasint,omitempty"`
	Inquiry string `cbor:"5,keyasint,omitempty"`
}

// LookProgress is how far into one log the looks have been indexed.
type LookProgress struct {
	Cursor Bytes `cbor:"1,keyasint,omitempty"`
}
