package stored

// OutcomeHistory is what a bank has said that it did with an application.
type OutcomeHistory struct {
	Bank    string          `cbor:"1,keyasint,omitempty"`
	Reports []OutcomeReport `cbor:"2,keyasint,omitempty"`
	InCase  []string        `cbor:"3,keyasint,omitempty"`
}

// OutcomeReport is an outcome as someone recorded it.
type OutcomeReport struct {
	Outcome string `cbor:"1,keyasint,omitempty"`
	At      Time   `cbor:"2,keyasint,omitempty"`
	By      string `cbor:"3,keyasint,omitempty"`
}

// Correction says what replaced a check that was a mistake.
type Correction struct {
	Inquiry   string      `cbor:"1,keyasint,omitempty"`
	At        Time        `cbor:"2,keyasint,omitempty"`
	By        string      `cbor:"3,keyasint,omitempty"`
	Name      string      `cbor:"4,keyasint,omitempty"`
	Case      string      `cbor:"5,keyasint,omitempty"`
	Retracted []SearchKey `cbor:"6,keyasint,omitempty"`
}

// RecentChecks is the note that lists some checks which one user made at one moment.
type RecentChecks struct {
	At    Time          `cbor:"1,keyasint,omitempty"`
	Lines []RecentCheck `cbor:"2,keyasint,omitempty"`
}

// RecentCheck is an inquiry's ID, and the words that find it.
type RecentCheck struct {
	Inquiry string `cbor:"1,keyasint,omitempty"`
	Words   string `cbor:"2,keyasint,omitempty"`
}
