package record

// Applicant is someone who asks to open an account, and where and when they asked.
type Applicant struct {
	ID string `json:"applicant_id,omitempty"`
	// ApplicationID is the same for each party to one application.
	ApplicationID string `json:"application_id,omitempty"`
	Role          Role   `json:"role,omitempty"`
	// Identity has the present name and address first, and then any former ones.
	Identity
	Bank      string `json:"bank,omitempty"`
	Branch    string `json:"branch,omitempty"`
	AppliedAt string `json:"applied_at,omitempty"`
	// DocumentType is such as "driver's license", and DocumentIssuer is the state or country that issued it.
	DocumentType   string `json:"document_type,omitempty"`
	DocumentIssuer string `json:"document_issuer,omitempty"`
	// DocumentExpires is the last day on which the applicant's ID document is valid.
	DocumentExpires string `json:"document_expires,omitempty"`
	// Scanned is what the document itself says, if it was scanned.
	Scanned *Scan `json:"scanned,omitempty"`
	// Unused are the columns of the file or request that seem to say who someone is, but are not in the Identity.
	Unused []Problem `json:"unused,omitempty"`
}

// Scan is what was read from a license's barcode or a passport's machine-readable lines.
type Scan struct {
	Identity
	Expires string `json:"expires,omitempty"`
}

// IsTooLong reports whether there is a scan, with more in it than any document has room for.
func (s *Scan) IsTooLong() bool {
	const mostBytes = 8000
	return s != nil && (&Record{Identity: s.Identity, Expires: s.Expires}).Size() > mostBytes
}

// Role is a party's part in an application.
type Role string

// The roles. A company that opens an account is its Holder.
const (
	Holder      Role = "holder"
	JointHolder Role = "joint_holder"
	Guardian    Role = "guardian"
	Owner       Role = "owner"
	Controller  Role = "controller"
	Signer      Role = "signer"
)

// Roles returns every role, in the order in which a form offers them.
func Roles() []Role { return []Role{Holder, JointHolder, Guardian, Owner, Controller, Signer} }
