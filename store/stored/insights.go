package stored

// RollupHead says how far the rollups of one time zone have counted.
type RollupHead struct {
	Cursor  []byte `cbor:"1,keyasint,omitempty"`
	Edition []byte `cbor:"2,keyasint,omitempty"`
}

// RollupPage holds a tally for each of some cells.
type RollupPage struct {
	Through []byte  `cbor:"1,keyasint,omitempty"`
	Cells   []Cell  `cbor:"2,keyasint,omitempty"`
	Tallies []Tally `cbor:"3,keyasint,omitempty"`
}

// Cell is one branch in one period.
type Cell struct {
	Start  int64  `cbor:"1,keyasint,omitempty"`
	Bank   string `cbor:"2,keyasint,omitempty"`
	Branch string `cbor:"3,keyasint,omitempty"`
}

// Tally sums up some inquiries. Its times are in microseconds.
type Tally struct {
	Checks   int       `cbor:"1,keyasint,omitempty"`
	Verdicts []Counted `cbor:"2,keyasint,omitempty"`
	Risks    []Counted `cbor:"3,keyasint,omitempty"`
	Flags    []Counted `cbor:"4,keyasint,omitempty"`
	Search   int64     `cbor:"5,keyasint,omitempty"`
	Rank     int64     `cbor:"6,keyasint,omitempty"`
	Total    int64     `cbor:"7,keyasint,omitempty"`
}

// Counted is how many inquiries have a key.
type Counted struct {
	Key   string `cbor:"1,keyasint,omitempty"`
	Count int    `cbor:"2,keyasint,omitempty"`
}

// ColumnBlock holds, column by column, the inquiries after one cursor, from the first through another.
type ColumnBlock struct {
	After   []byte  `cbor:"1,keyasint,omitempty"`
	First   []byte  `cbor:"2,keyasint,omitempty"`
	Through []byte  `cbor:"3,keyasint,omitempty"`
	Strips  []Strip `cbor:"4,keyasint,omitempty"`
	// Replaced are the mistakes that those inquiries corrected.
	Replaced []Strip `cbor:"5,keyasint,omitempty"`
}

// Strip is one column of a block. Each code is the place of a value, in one byte if that is enough and else in two.
type Strip struct {
	Values []StripValue `cbor:"1,keyasint,omitempty"`
	Codes  Bytes        `cbor:"2,keyasint,omitempty"`
}

// StripValue is a text or a number.
type StripValue struct {
	Text   string `cbor:"1,keyasint,omitempty"`
	Number int64  `cbor:"2,keyasint,omitempty"`
}
