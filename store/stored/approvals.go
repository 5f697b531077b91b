package stored

// Proposal is a change that needs a second person, and what became of it.
type Proposal struct {
	ID      string   `cbor:"1,keyasint,omitempty"`
	Kind    string   `cbor:"2,keyasint,omitempty"`
	State   string   `cbor:"3,keyasint,omitempty"`
	By      Caller   `cbor:"4,keyasint,omitempty"`
	Role    string   `cbor:"5,keyasint,omitempty"`
	At      Time     `cbor:"6,keyasint,omitempty"`
	Says    string   `cbor:"7,keyasint,omitempty"`
	Note    string   `cbor:"8,keyasint,omitempty"`
	Holds   []string `cbor:"9,keyasint,omitempty"`
	Case    string   `cbor:"10,keyasint,omitempty"`
	Inquiry string   `cbor:"11,keyasint,omitempty"`
	Record  Ref      `cbor:"12,keyasint,omitempty"`
	// Basis is a keyed hash of how the matter stood.
	Basis           string         `cbor:"13,keyasint,omitempty"`
	Change          ProposedChange `cbor:"14,keyasint,omitempty"`
	Claimed         Time           `cbor:"15,keyasint,omitempty"`
	SettledBy       string         `cbor:"16,keyasint,omitempty"`
	SettledAt       Time           `cbor:"17,keyasint,omitempty"`
	Reply           string         `cbor:"18,keyasint,omitempty"`
	SettledByMember bool           `cbor:"19,keyasint,omitempty"`
}

// ProposedChange is what an approval carries out. A proposal's kind says which of its fields count.
type ProposedChange struct {
	Matter   Matter   `cbor:"1,keyasint,omitempty"`
	Ruling   string   `cbor:"2,keyasint,omitempty"`
	Case     string   `cbor:"3,keyasint,omitempty"`
	Seen     []string `cbor:"4,keyasint,omitempty"`
	Decision string   `cbor:"5,keyasint,omitempty"`
	Outcome  string   `cbor:"6,keyasint,omitempty"`
	Rules    string   `cbor:"7,keyasint,omitempty"`
	InUse    string   `cbor:"8,keyasint,omitempty"`
	Builtin  string   `cbor:"9,keyasint,omitempty"`
}

// RulesTest is how a rule set and the one in use did on the same known answers.
type RulesTest struct {
	By       string `cbor:"1,keyasint,omitempty"`
	At       Time   `cbor:"2,keyasint,omitempty"`
	Proposed Marks  `cbor:"3,keyasint,omitempty"`
	InUse    Marks  `cbor:"4,keyasint,omitempty"`
}

// Marks are a rule set's errors.
type Marks struct {
	Applicants int `cbor:"1,keyasint,omitempty"`
	Own        int `cbor:"2,keyasint,omitempty"`
	Wrong      int `cbor:"3,keyasint,omitempty"`
	Missed     int `cbor:"4,keyasint,omitempty"`
	Unseen     int `cbor:"5,keyasint,omitempty"`
	Reviews    int `cbor:"6,keyasint,omitempty"`
}

// SystemAccount is an account of the operating system that has worked on the store itself.
type SystemAccount struct {
	User string `cbor:"1,keyasint,omitempty"`
	Seen Time   `cbor:"2,keyasint,omitempty"`
}
