package stored

import "namesake/store/stored/pack"

// InquirySummary starts an entry of the inquiry log, so that it can be read without the rest.
type InquirySummary struct {
	At      Time     `cbor:"1,keyasint,omitempty"`
	Kind    string   `cbor:"2,keyasint,omitempty"`
	Officer string   `cbor:"3,keyasint,omitempty"`
	Bank    string   `cbor:"4,keyasint,omitempty"`
	Branch  string   `cbor:"5,keyasint,omitempty"`
	Verdict string   `cbor:"6,keyasint,omitempty"`
	Risk    string   `cbor:"7,keyasint,omitempty"`
	Flags   []string `cbor:"8,keyasint,omitempty"`
	State   string   `cbor:"9,keyasint,omitempty"`
	Timings Timings  `cbor:"10,keyasint,omitempty"`
	PartyOf string   `cbor:"11,keyasint,omitempty"`
	// Replaced are the mistakes that it corrected.
	Replaced []InquirySummary `cbor:"12,keyasint,omitempty"`
	Purpose  string           `cbor:"13,keyasint,omitempty"`
	Retypes  string           `cbor:"14,keyasint,omitempty"`
}

// Timings are in milliseconds.
type Timings struct {
	Search float64 `cbor:"1,keyasint,omitempty"`
	Rank   float64 `cbor:"2,keyasint,omitempty"`
	Total  float64 `cbor:"3,keyasint,omitempty"`
}

// InquiryDetail is the rest of an inquiry.
type InquiryDetail struct {
	Applicant   Applicant `cbor:"1,keyasint,omitempty"`
	Answer      Answer    `cbor:"2,keyasint,omitempty"`
	Fingerprint string    `cbor:"3,keyasint,omitempty"`
	AsOf        Time      `cbor:"4,keyasint,omitempty"`
	Case        string    `cbor:"5,keyasint,omitempty"`
	Parties     []Party   `cbor:"6,keyasint,omitempty"`
	Corrects    string    `cbor:"7,keyasint,omitempty"`
}

// Party is one of an application's parties, as each of their inquiries lists them.
type Party struct {
	Inquiry     string `cbor:"1,keyasint,omitempty"`
	ApplicantID string `cbor:"2,keyasint,omitempty"`
	Role        string `cbor:"3,keyasint,omitempty"`
	Name        string `cbor:"4,keyasint,omitempty"`
	Error       string `cbor:"5,keyasint,omitempty"`
}

// EncodeInquiry returns an entry of the inquiry log: its summary and then its detail, packed.
func EncodeInquiry(summary *InquirySummary, detail *InquiryDetail) []byte {
	return pack.Encode(summary, detail)
}

// DecodeInquiry undoes EncodeInquiry. It reads no further than the summary if detail is nil.
func DecodeInquiry(encoded []byte, summary *InquirySummary, detail *InquiryDetail) error {
	if detail == nil {
		return damaged(pack.Decode(encoded, summary))
	}
	return damaged(pack.Decode(encoded, summary, detail))
}

// AuditEvent is an entry of the audit trail.
type AuditEvent struct {
	At      Time   `cbor:"1,keyasint,omitempty"`
	Caller  Caller `cbor:"2,keyasint,omitempty"`
	Action  string `cbor:"3,keyasint,omitempty"`
	Detail  string `cbor:"4,keyasint,omitempty"`
	Subject string `cbor:"5,keyasint,omitempty"`
	// Records are those that were deleted.
	Records    []string `cbor:"6,keyasint,omitempty"`
	Unfinished bool     `cbor:"7,keyasint,omitempty"`
	Purpose    string   `cbor:"8,keyasint,omitempty"`
	Shown      []Ref    `cbor:"9,keyasint,omitempty"`
	WithinBank bool     `cbor:"10,keyasint,omitempty"`
}

// Caller is who did something, and where they work.
type Caller struct {
	User   string `cbor:"1,keyasint,omitempty"`
	Bank   string `cbor:"2,keyasint,omitempty"`
	Branch string `cbor:"3,keyasint,omitempty"`
}
