package stored

// Home is the source that a record is under, and the names that it has had.
type Home struct {
	Source string       `cbor:"1,keyasint,omitempty"`
	Former []FormerName `cbor:"2,keyasint,omitempty"`
}

// FormerName is a source's name before the load that renamed or merged it.
type FormerName struct {
	Name string `cbor:"1,keyasint,omitempty"`
	Load string `cbor:"2,keyasint,omitempty"`
}

// Bar keeps a record, or some of its values, off file.
type Bar struct {
	ID        string   `cbor:"1,keyasint,omitempty"`
	Why       string   `cbor:"2,keyasint,omitempty"`
	Record    Record   `cbor:"3,keyasint,omitempty"`
	From      Time     `cbor:"4,keyasint,omitempty"`
	Columns   []string `cbor:"5,keyasint,omitempty"`
	Home      Home     `cbor:"6,keyasint,omitempty"`
	RecordIDs []string `cbor:"7,keyasint,omitempty"`
}

// Dispute is a consumer's dispute of one record. Its days are written as 2027-01-31.
type Dispute struct {
	ID          string            `cbor:"1,keyasint,omitempty"`
	Item        Record            `cbor:"2,keyasint,omitempty"`
	Home        Home              `cbor:"3,keyasint,omitempty"`
	State       string            `cbor:"4,keyasint,omitempty"`
	Received    string            `cbor:"5,keyasint,omitempty"`
	Reason      string            `cbor:"6,keyasint,omitempty"`
	Information []string          `cbor:"7,keyasint,omitempty"`
	Statement   string            `cbor:"8,keyasint,omitempty"`
	Deadlines   []DisputeDeadline `cbor:"9,keyasint,omitempty"`
	History     []DisputeStep     `cbor:"10,keyasint,omitempty"`
	Corrections []Column          `cbor:"11,keyasint,omitempty"`
	Missing     string            `cbor:"12,keyasint,omitempty"`
	BankContact string            `cbor:"13,keyasint,omitempty"`
	// Ends is the moment from which a record that is still not verified stops counting.
	Ends     Time `cbor:"14,keyasint,omitempty"`
	Consumer Ref  `cbor:"15,keyasint,omitempty"`
}

// DisputeDeadline is a duty, the day by which it is due, and the day on which it was met.
type DisputeDeadline struct {
	Duty string `cbor:"1,keyasint,omitempty"`
	Due  string `cbor:"2,keyasint,omitempty"`
	Met  string `cbor:"3,keyasint,omitempty"`
}

// DisputeStep is a line of a dispute's history.
type DisputeStep struct {
	Step string `cbor:"1,keyasint,omitempty"`
	At   Time   `cbor:"2,keyasint,omitempty"`
	By   string `cbor:"3,keyasint,omitempty"`
	Text string `cbor:"4,keyasint,omitempty"`
}

// DisputeWork says when a dispute next needs the attention of the background job.
type DisputeWork struct {
	ID string `cbor:"1,keyasint,omitempty"`
	At Time   `cbor:"2,keyasint,omitempty"`
}
