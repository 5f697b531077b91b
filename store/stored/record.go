package stored

import "namesake/matching/record"

// Record is a record.Record.
type Record struct {
	Source   string   `cbor:"1,keyasint,omitempty"`
	ID       string   `cbor:"2,keyasint,omitempty"`
	Identity Identity `cbor:"3,keyasint,omitempty"`
	Account  Account  `cbor:"4,keyasint,omitempty"`
	Alert    string   `cbor:"5,keyasint,omitempty"`
	Expires  string   `cbor:"6,keyasint,omitempty"`
	Other    []Column `cbor:"7,keyasint,omitempty"`
}

// RecordOf returns the stored form of a record.
func RecordOf(r *record.Record) Record {
	return Record{
		Source: r.Source, ID: r.ID, Identity: IdentityOf(r.Identity), Account: Account(r.Account),
		Alert: r.Alert, Expires: r.Expires, Other: Each(r.Other, func(c record.Column) Column { return Column(c) }),
	}
}

// Read undoes RecordOf.
func (r *Record) Read() record.Record {
	return record.Record{
		Source: r.Source, ID: r.ID, Identity: r.Identity.Read(), Account: record.Account(r.Account),
		Alert: r.Alert, Expires: r.Expires, Other: Each(r.Other, func(c Column) record.Column { return record.Column(c) }),
	}
}

// Identity is a record.Identity.
type Identity struct {
	Names     []Name    `cbor:"1,keyasint,omitempty"`
	Companies []string  `cbor:"2,keyasint,omitempty"`
	BirthDate string    `cbor:"3,keyasint,omitempty"`
	TaxID     string    `cbor:"4,keyasint,omitempty"`
	Documents []string  `cbor:"5,keyasint,omitempty"`
	Addresses []Address `cbor:"6,keyasint,omitempty"`
	Phones    []string  `cbor:"7,keyasint,omitempty"`
	Emails    []string  `cbor:"8,keyasint,omitempty"`
	DayFirst  bool      `cbor:"9,keyasint,omitempty"`
}

// IdentityOf returns the stored form of an identity.
func IdentityOf(id record.Identity) Identity {
	return Identity{
		Names:     Each(id.Names, func(n record.Name) Name { return Name(n) }),
		Addresses: Each(id.Addresses, func(a record.Address) Address { return Address(a) }),
		Companies: id.Companies, BirthDate: id.BirthDate, TaxID: id.TaxID, Documents: id.Documents,
		Phones: id.Phones, Emails: id.Emails, DayFirst: id.DayFirst,
	}
}

// Read undoes IdentityOf.
func (id Identity) Read() record.Identity {
	return record.Identity{
		Names:     Each(id.Names, func(n Name) record.Name { return record.Name(n) }),
		Addresses: Each(id.Addresses, func(a Address) record.Address { return record.Address(a) }),
		Companies: id.Companies, BirthDate: id.BirthDate, TaxID: id.TaxID, Documents: id.Documents,
		Phones: id.Phones, Emails: id.Emails, DayFirst: id.DayFirst,
	}
}

// Name is a record.Name.
type Name struct {
	Full   string `cbor:"1,keyasint,omitempty"`
	First  string `cbor:"2,keyasint,omitempty"`
	Middle string `cbor:"3,keyasint,omitempty"`
	Last   string `cbor:"4,keyasint,omitempty"`
	Suffix string `cbor:"5,keyasint,omitempty"`
}

// Address is a record.Address.
type Address struct {
	Line  string `cbor:"1,keyasint,omitempty"`
	City  string `cbor:"2,keyasint,omitempty"`
	State string `cbor:"3,keyasint,omitempty"`
	ZIP   string `cbor:"4,keyasint,omitempty"`
}

// Account is a record.Account.
type Account struct {
	ID            string `cbor:"1,keyasint,omitempty"`
	Type          string `cbor:"2,keyasint,omitempty"`
	Opened        string `cbor:"3,keyasint,omitempty"`
	Closed        string `cbor:"4,keyasint,omitempty"`
	Status        string `cbor:"5,keyasint,omitempty"`
	ClosureReason string `cbor:"6,keyasint,omitempty"`
	AmountOwed    string `cbor:"7,keyasint,omitempty"`
}

// Column is a record.Column.
type Column struct {
	Name  string `cbor:"1,keyasint,omitempty"`
	Value string `cbor:"2,keyasint,omitempty"`
}

// Ref is a record.Ref.
type Ref struct {
	Source string `cbor:"1,keyasint,omitempty"`
	ID     string `cbor:"2,keyasint,omitempty"`
}

// RefsOf returns the stored form of some references.
func RefsOf(refs []record.Ref) []Ref { return Each(refs, func(r record.Ref) Ref { return Ref(r) }) }

// ReadRefs undoes RefsOf.
func ReadRefs(refs []Ref) []record.Ref {
	return Each(refs, func(r Ref) record.Ref { return record.Ref(r) })
}

// Deletion is what a tombstone keeps of a record.
type Deletion struct {
	Ref             Ref   `cbor:"1,keyasint,omitempty"`
	Related         []Ref `cbor:"2,keyasint,omitempty"`
	RelatedInSource []Ref `cbor:"3,keyasint,omitempty"`
}

// Applicant is a record.Applicant.
type Applicant struct {
	ID              string    `cbor:"1,keyasint,omitempty"`
	Identity        Identity  `cbor:"2,keyasint,omitempty"`
	Bank            string    `cbor:"3,keyasint,omitempty"`
	Branch          string    `cbor:"4,keyasint,omitempty"`
	AppliedAt       string    `cbor:"5,keyasint,omitempty"`
	Unused          []Problem `cbor:"6,keyasint,omitempty"`
	DocumentExpires string    `cbor:"7,keyasint,omitempty"`
	ApplicationID   string    `cbor:"8,keyasint,omitempty"`
	Role            string    `cbor:"9,keyasint,omitempty"`
	DocumentType    string    `cbor:"10,keyasint,omitempty"`
	DocumentIssuer  string    `cbor:"11,keyasint,omitempty"`
	Scanned         *Scan     `cbor:"12,keyasint,omitempty"`
}

// Scan is a record.Scan.
type Scan struct {
	Identity Identity `cbor:"1,keyasint,omitempty"`
	Expires  string   `cbor:"2,keyasint,omitempty"`
}

func scanOf(s record.Scan) Scan { return Scan{IdentityOf(s.Identity), s.Expires} }

func (s Scan) read() record.Scan {
	return record.Scan{Identity: s.Identity.Read(), Expires: s.Expires}
}

// ApplicantOf returns the stored form of an applicant.
func ApplicantOf(a *record.Applicant) Applicant {
	return Applicant{
		ID: a.ID, Identity: IdentityOf(a.Identity), Bank: a.Bank, Branch: a.Branch, AppliedAt: a.AppliedAt,
		Unused: problemsOf(a.Unused), DocumentExpires: a.DocumentExpires, ApplicationID: a.ApplicationID,
		Role: string(a.Role), DocumentType: a.DocumentType, DocumentIssuer: a.DocumentIssuer,
		Scanned: ifAny(a.Scanned, scanOf),
	}
}

// Read undoes ApplicantOf.
func (a *Applicant) Read() record.Applicant {
	return record.Applicant{
		ID: a.ID, Identity: a.Identity.Read(), Bank: a.Bank, Branch: a.Branch, AppliedAt: a.AppliedAt,
		Unused: readProblems(a.Unused), DocumentExpires: a.DocumentExpires, ApplicationID: a.ApplicationID,
		Role: record.Role(a.Role), DocumentType: a.DocumentType, DocumentIssuer: a.DocumentIssuer,
		Scanned: ifAny(a.Scanned, Scan.read),
	}
}

// Problem is a record.Problem.
type Problem struct {
	Column string `cbor:"1,keyasint,omitempty"`
	Cause  string `cbor:"2,keyasint,omitempty"`
}

func problemsOf(problems []record.Problem) []Problem {
	return Each(problems, func(p record.Problem) Problem { return Problem(p) })
}

func readProblems(problems []Problem) []record.Problem {
	return Each(problems, func(p Problem) record.Problem { return record.Problem(p) })
}
