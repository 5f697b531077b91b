package stored

// ScreeningProgress is how far the screening of customers has come.
type ScreeningProgress struct {
	Records   Bytes  `cbor:"1,keyasint,omitempty"`
	Decisions Bytes  `cbor:"2,keyasint,omitempty"`
	Catalog   int64  `cbor:"3,keyasint,omitempty"`
	Method    string `cbor:"4,keyasint,omitempty"`
	Changed   int    `cbor:"5,keyasint,omitempty"`
	Parts     int    `cbor:"6,keyasint,omitempty"`
	Digest    Bytes  `cbor:"7,keyasint,omitempty"`
}

// ScreenedMarks stand for some of the watchlist entries that customers were screened against, in eight bytes each.
type ScreenedMarks struct {
	Packed []byte `cbor:"1,keyasint,omitempty"`
}
