package stored

import "namesake/matching/script"

// Mark is the body of a value or a note that says all by being there.
type Mark struct{}

// Rules is the store's own rule set.
type Rules struct {
	TOML string `cbor:"1,keyasint,omitempty"`
	// Earlier is the set that can be put back, if CanPutBack. Like TOML, it is empty for the default.
	Earlier    string `cbor:"2,keyasint,omitempty"`
	CanPutBack bool   `cbor:"3,keyasint,omitempty"`
	// Since is when the set was put to use. It is zero for one that has passed a trial before.
	Since              Time `cbor:"4,keyasint,omitempty"`
	EarlierPassedTrial bool `cbor:"5,keyasint,omitempty"`
}

// Scripts are those that the store has in place of the built-in ones.
type Scripts struct {
	Own []Script `cbor:"1,keyasint,omitempty"`
}

// Script is a script.Script, with the code of its flag.
type Script struct {
	Code string `cbor:"1,keyasint,omitempty"`
	Ask  string `cbor:"2,keyasint,omitempty"`
	Say  string `cbor:"3,keyasint,omitempty"`
}

// ScriptsOf returns the stored form of a table.
func ScriptsOf(table script.Table) Scripts {
	return Scripts{Each(table.Codes(), func(code string) Script { return Script{code, table[code].Ask, table[code].Say} })}
}

// Read undoes ScriptsOf.
func (s Scripts) Read() script.Table {
	table := script.Table{}
	for _, own := range s.Own {
		table[own.Code] = script.Script{Ask: own.Ask, Say: own.Say}
	}
	return table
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
