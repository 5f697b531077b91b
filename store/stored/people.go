package stored

// Register says which parts hold the store's people, and how current they are.
type Register struct {
	// Cursor is a place in the change feed of records.
	Cursor []byte `cbor:"1,keyasint,omitempty"`
	// Method names the rules, the search keys and the size of store under which the people were worked out.
	Method  string `cbor:"2,keyasint,omitempty"`
	Records int    `cbor:"3,keyasint,omitempty"`
	// LastID is the highest that a person has been given.
	LastID uint32 `cbor:"4,keyasint,omitempty"`
	// The parts of People are PeopleParts, and the others NumbersParts.
	People  []RegisterPart `cbor:"5,keyasint,omitempty"`
	Holders []RegisterPart `cbor:"6,keyasint,omitempty"`
	Counts  []RegisterPart `cbor:"7,keyasint,omitempty"`
}

// RegisterPart names a value, or none if the part is empty.
type RegisterPart struct {
	Name string `cbor:"1,keyasint,omitempty"`
	// Until is the earliest of its people's.
	Until Time `cbor:"2,keyasint,omitempty"`
}

// RegisterWrite lists the parts that one save writes or replaces, so that those it leaves unused can be found.
type RegisterWrite struct {
	ID      string   `cbor:"1,keyasint,omitempty"`
	Started Time     `cbor:"2,keyasint,omitempty"`
	Parts   []string `cbor:"3,keyasint,omitempty"`
}

// PeoplePart holds an encoded Person for each of a run of IDs, so that a few can be read without the rest.
type PeoplePart struct {
	People [][]byte `cbor:"1,keyasint,omitempty"`
}

// NumbersPart is some of a table of numbers.
type NumbersPart struct {
	// Rows have a key of eight bytes and a value of four, both big-endian.
	Rows []byte `cbor:"1,keyasint,omitempty"`
}

// Person is the records that have, or last had, one ID.
type Person struct {
	Records []Ref `cbor:"1,keyasint,omitempty"`
	// MergedInto is the ID that stands for this one now, and Merged are those that this one stands for.
	MergedInto uint32   `cbor:"2,keyasint,omitempty"`
	Merged     []uint32 `cbor:"3,keyasint,omitempty"`
	// Gone says that none of the records is on file.
	Gone bool `cbor:"4,keyasint,omitempty"`
	// Neighbor is the next of a ring of people who were worked out together, or zero where there is no other.
	Neighbor uint32 `cbor:"5,keyasint,omitempty"`
	// Common and Until are those of a resolve.Neighborhood, which the first of its people keeps.
	Common []uint64 `cbor:"6,keyasint,omitempty"`
	Until  Time     `cbor:"7,keyasint,omitempty"`
}
