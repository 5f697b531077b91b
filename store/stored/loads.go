package stored

// Source is a bank or system whose records were loaded.
type Source struct {
	Name string `cbor:"1,keyasint,omitempty"`
	// MovedTo names the source that took this one's records.
	MovedTo   string `cbor:"2,keyasint,omitempty"`
	Removed   bool   `cbor:"3,keyasint,omitempty"`
	FirstLoad string `cbor:"4,keyasint,omitempty"`
	LastLoad  string `cbor:"5,keyasint,omitempty"`
	// LoadedAt holds the last load of each of the latest days, oldest first.
	LoadedAt  []Time              `cbor:"6,keyasint,omitempty"`
	FileNames []string            `cbor:"7,keyasint,omitempty"`
	Kinds     map[string][]string `cbor:"8,keyasint,omitempty"`
	Profile   Profile             `cbor:"9,keyasint,omitempty"`
	StaleDays int                 `cbor:"10,keyasint,omitempty"`
}

// Profile says how a source's files are read.
type Profile struct {
	Map       map[string]string `cbor:"1,keyasint,omitempty"`
	Codes     []Code            `cbor:"2,keyasint,omitempty"`
	DateOrder string            `cbor:"3,keyasint,omitempty"`
	Encoding  string            `cbor:"4,keyasint,omitempty"`
	Layout    []FixedColumn     `cbor:"5,keyasint,omitempty"`
}

// Code is an intake.Code.
type Code struct {
	Field   string `cbor:"1,keyasint,omitempty"`
	Written string `cbor:"2,keyasint,omitempty"`
	Means   string `cbor:"3,keyasint,omitempty"`
}

// FixedColumn is an intake.FixedColumn.
type FixedColumn struct {
	Heading  string `cbor:"1,keyasint,omitempty"`
	Start    int    `cbor:"2,keyasint,omitempty"`
	Length   int    `cbor:"3,keyasint,omitempty"`
	Decimals int    `cbor:"4,keyasint,omitempty"`
}

// Deadlines are the days on which sources go stale, soonest first.
type Deadlines struct {
	Sources []Deadline `cbor:"1,keyasint,omitempty"`
}

// Deadline is the day on which one source goes stale.
type Deadline struct {
	Source   string `cbor:"1,keyasint,omitempty"`
	LoadedOn string `cbor:"2,keyasint,omitempty"`
	StaleOn  string `cbor:"3,keyasint,omitempty"`
}

// Load is a line of the history of loads.
type Load struct {
	At      Time           `cbor:"1,keyasint,omitempty"`
	Caller  Caller         `cbor:"2,keyasint,omitempty"`
	Kind    string         `cbor:"3,keyasint,omitempty"`
	Files   []string       `cbor:"4,keyasint,omitempty"`
	Full    bool           `cbor:"5,keyasint,omitempty"`
	State   string         `cbor:"6,keyasint,omitempty"`
	Sources []LoadedSource `cbor:"7,keyasint,omitempty"`
	// Parts counts the load's LoadParts. It is 0 once they are past keeping.
	Parts    int    `cbor:"8,keyasint,omitempty"`
	UndoneBy string `cbor:"9,keyasint,omitempty"`
	UndoneAt Time   `cbor:"10,keyasint,omitempty"`
	// Baseline says that the load is the first to fill the store, so nothing in it is news.
	Baseline bool `cbor:"11,keyasint,omitempty"`
}

// LoadedSource is what a load did to one source.
type LoadedSource struct {
	Before    Source `cbor:"1,keyasint,omitempty"`
	Added     int    `cbor:"2,keyasint,omitempty"`
	Changed   int    `cbor:"3,keyasint,omitempty"`
	Unchanged int    `cbor:"4,keyasint,omitempty"`
	Removed   int    `cbor:"5,keyasint,omitempty"`
}

// LoadPart lists some of the records that a load wrote, all of one source. It is kept as Compressed.
type LoadPart struct {
	Source string        `cbor:"1,keyasint,omitempty"`
	Writes []RecordWrite `cbor:"2,keyasint,omitempty"`
}

// RecordWrite says that a record was written. Before and After are checksums, or else 0 for none and 1 for deleted.
type RecordWrite struct {
	ID     string `cbor:"1,keyasint,omitempty"`
	Before uint32 `cbor:"2,keyasint,omitempty"`
	After  uint32 `cbor:"3,keyasint,omitempty"`
	// Expires is when the record that was written stops counting.
	Expires Time `cbor:"4,keyasint,omitempty"`
	Again   bool `cbor:"5,keyasint,omitempty"`
}

// RecordVersion is a record as it stood before a load.
type RecordVersion struct {
	Record  Record `cbor:"1,keyasint,omitempty"`
	Load    string `cbor:"2,keyasint,omitempty"`
	Until   Time   `cbor:"3,keyasint,omitempty"`
	By      string `cbor:"4,keyasint,omitempty"`
	Removed bool   `cbor:"5,keyasint,omitempty"`
	MovedTo Ref    `cbor:"6,keyasint,omitempty"`
}
