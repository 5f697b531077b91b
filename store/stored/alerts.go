package stored

// Alert is the warning that opened a case.
type Alert struct {
	Code      string `cbor:"1,keyasint,omitempty"`
	Level     string `cbor:"2,keyasint,omitempty"`
	Records   []Ref  `cbor:"3,keyasint,omitempty"`
	Reason    string `cbor:"4,keyasint,omitempty"`
	Withdrawn Time   `cbor:"5,keyasint,omitempty"`
	Detail    string `cbor:"6,keyasint,omitempty"`
	Others    []Ref  `cbor:"7,keyasint,omitempty"`
	Entry     string `cbor:"8,keyasint,omitempty"`
	Load      string `cbor:"9,keyasint,omitempty"`
	Fraud     string `cbor:"10,keyasint,omitempty"`
	Case      string `cbor:"11,keyasint,omitempty"`
	Identity  string `cbor:"12,keyasint,omitempty"`
	Dated     string `cbor:"13,keyasint,omitempty"`
}

// Notice is an entry of the log of notices.
type Notice struct {
	At      Time   `cbor:"1,keyasint,omitempty"`
	Kind    string `cbor:"2,keyasint,omitempty"`
	Bank    string `cbor:"3,keyasint,omitempty"`
	Case    string `cbor:"4,keyasint,omitempty"`
	Inquiry string `cbor:"5,keyasint,omitempty"`
	Name    string `cbor:"6,keyasint,omitempty"`
	Outcome string `cbor:"7,keyasint,omitempty"`
	Alert   string `cbor:"8,keyasint,omitempty"`
	Code    string `cbor:"9,keyasint,omitempty"`
	Level   string `cbor:"10,keyasint,omitempty"`
	Records []Ref  `cbor:"11,keyasint,omitempty"`
	Reason  string `cbor:"12,keyasint,omitempty"`
	Due     string `cbor:"13,keyasint,omitempty"`
	Ask     string `cbor:"14,keyasint,omitempty"`
}

// JobTrouble is why a background job last failed.
type JobTrouble struct {
	Error string `cbor:"1,keyasint,omitempty"`
}

// News lists the records of one write that may raise or withdraw alerts.
type News struct {
	At      Time       `cbor:"1,keyasint,omitempty"`
	Load    string     `cbor:"2,keyasint,omitempty"`
	Writing bool       `cbor:"3,keyasint,omitempty"`
	Items   []NewsItem `cbor:"4,keyasint,omitempty"`
}

// NewsItem is a record, and the codes of the flags that it has gained.
type NewsItem struct {
	Record Ref      `cbor:"1,keyasint,omitempty"`
	Gained []string `cbor:"2,keyasint,omitempty"`
}

// LogProgress is how far a log has been read.
type LogProgress struct {
	Cursor []byte `cbor:"1,keyasint,omitempty"`
}
