package stored

import (
	"namesake/matching/fraud"
	"namesake/matching/normalise"
	"namesake/matching/risk"
)

// Application is the note by which a check is remembered.
type Application struct {
	Made        Occasion `cbor:"1,keyasint,omitempty"`
	Branch      string   `cbor:"2,keyasint,omitempty"`
	Inquiry     string   `cbor:"3,keyasint,omitempty"`
	Identity    Identity `cbor:"4,keyasint,omitempty"`
	Records     []Ref    `cbor:"5,keyasint,omitempty"`
	Case        string   `cbor:"6,keyasint,omitempty"`
	Urgency     int      `cbor:"7,keyasint,omitempty"`
	Velocity    string   `cbor:"8,keyasint,omitempty"`
	ApplicantID string   `cbor:"9,keyasint,omitempty"`
	Standing    Standing `cbor:"10,keyasint,omitempty"`
	Joint       string   `cbor:"11,keyasint,omitempty"`
}

// ApplicationOf returns the part of an application that is compared with others.
func ApplicationOf(a *fraud.Application) Application {
	return Application{
		Made:    Occasion{At: TimeOf(a.At), Day: a.Day, Bank: a.Bank, Checked: TimeOf(a.Checked)},
		Inquiry: a.Inquiry, ApplicantID: a.ApplicantID, Case: a.Case, Identity: IdentityOf(a.Identity),
		Standing: Standing(a.Standing), Joint: a.Joint,
	}
}

// Read is the reverse of ApplicationOf.
func (a *Application) Read() fraud.Application {
	made, identity := &a.Made, a.Identity.Read()
	return fraud.Application{
		Occasion: risk.Occasion{At: made.At.Read(), Day: made.Day, Bank: made.Bank, Checked: made.Checked.Read()},
		Inquiry:  a.Inquiry, ApplicantID: a.ApplicantID, Case: a.Case, Identity: identity, Form: new(normalise.Of(&identity)),
		Standing: risk.Standing(a.Standing), Joint: a.Joint,
	}
}

// Standing is a risk.Standing.
type Standing struct {
	Established bool     `cbor:"1,keyasint,omitempty"`
	AtHome      bool     `cbor:"2,keyasint,omitempty"`
	Own         []string `cbor:"3,keyasint,omitempty"`
	Public      []string `cbor:"4,keyasint,omitempty"`
}

// Finding is a fraud.Finding.
type Finding struct {
	Application Application `cbor:"1,keyasint,omitempty"`
	Kind        string      `cbor:"2,keyasint,omitempty"`
	Suspicions  []Flag      `cbor:"3,keyasint,omitempty"`
	IsLocal     bool        `cbor:"4,keyasint,omitempty"`
}

// FindingOf converts a finding.
func FindingOf(f *fraud.Finding) *Finding {
	return &Finding{ApplicationOf(&f.Application), string(f.Kind), Each(f.Suspicions, flagOf), f.IsLocal}
}

// Read is the reverse of FindingOf.
func (f *Finding) Read() *fraud.Finding {
	return &fraud.Finding{
		Application: f.Application.Read(), Kind: fraud.FindingKind(f.Kind), Suspicions: Each(f.Suspicions, Flag.read),
		IsLocal: f.IsLocal,
	}
}

// Tie is a value that joins some applications to a fraud.
type Tie struct {
	Value   SearchKey         `cbor:"1,keyasint,omitempty"`
	Members []TiedApplication `cbor:"2,keyasint,omitempty"`
}

// SearchKey is a keys.Key.
type SearchKey struct {
	Kind int    `cbor:"1,keyasint,omitempty"`
	A    string `cbor:"2,keyasint,omitempty"`
	B    string `cbor:"3,keyasint,omitempty"`
	C    string `cbor:"4,keyasint,omitempty"`
}

// TiedApplication is one of those in a tie.
type TiedApplication struct {
	Inquiry     string `cbor:"1,keyasint,omitempty"`
	ApplicantID string `cbor:"2,keyasint,omitempty"`
	Case        string `cbor:"3,keyasint,omitempty"`
	Name        string `cbor:"4,keyasint,omitempty"`
	Bank        string `cbor:"5,keyasint,omitempty"`
	At          Time   `cbor:"6,keyasint,omitempty"`
	Checked     Time   `cbor:"7,keyasint,omitempty"`
}

// Occasion is when and where an application was made.
type Occasion struct {
	At      Time   `cbor:"1,keyasint,omitempty"`
	Day     string `cbor:"2,keyasint,omitempty"`
	Bank    string `cbor:"3,keyasint,omitempty"`
	Checked Time   `cbor:"4,keyasint,omitempty"`
}

// Case is a case in the investigators' queue. Its ID and version are those of its value.
type Case struct {
	Inquiry  string      `cbor:"3,keyasint,omitempty"`
	Record   Ref         `cbor:"4,keyasint,omitempty"`
	At       Time        `cbor:"5,keyasint,omitempty"`
	Name     string      `cbor:"6,keyasint,omitempty"`
	Officer  string      `cbor:"7,keyasint,omitempty"`
	Bank     string      `cbor:"8,keyasint,omitempty"`
	Branch   string      `cbor:"9,keyasint,omitempty"`
	Verdict  string      `cbor:"10,keyasint,omitempty"`
	Worst    string      `cbor:"11,keyasint,omitempty"`
	Flags    []string    `cbor:"12,keyasint,omitempty"`
	Urgency  int         `cbor:"13,keyasint,omitempty"`
	Referred bool        `cbor:"14,keyasint,omitempty"`
	State    string      `cbor:"15,keyasint,omitempty"`
	Owner    string      `cbor:"16,keyasint,omitempty"`
	Outcome  string      `cbor:"17,keyasint,omitempty"`
	History  []CaseEvent `cbor:"18,keyasint,omitempty"`
	Moves    []RefMove   `cbor:"19,keyasint,omitempty"`
	IsRing   bool        `cbor:"20,keyasint,omitempty"`
	Ties     []Tie       `cbor:"21,keyasint,omitempty"`
	Findings []*Finding  `cbor:"22,keyasint,omitempty"`
	Alert    *Alert      `cbor:"23,keyasint,omitempty"`

	Due         string       `cbor:"24,keyasint,omitempty"`
	Wanted      *WantedID    `cbor:"25,keyasint,omitempty"`
	Links       []CaseLink   `cbor:"26,keyasint,omitempty"`
	Attachments []Attachment `cbor:"27,keyasint,omitempty"`
	Escalated   bool         `cbor:"28,keyasint,omitempty"`
}

// WantedID is a request for more ID.
type WantedID struct {
	Ask   string `cbor:"1,keyasint,omitempty"`
	Until string `cbor:"2,keyasint,omitempty"`
}

// CaseLink leads from one case to another.
type CaseLink struct {
	Case     string `cbor:"1,keyasint,omitempty"`
	Name     string `cbor:"2,keyasint,omitempty"`
	Bank     string `cbor:"3,keyasint,omitempty"`
	ByMember bool   `cbor:"4,keyasint,omitempty"`
}

// Colleague is someone who works cases without a token, and the day on which they last read the queue.
type Colleague struct {
	User string `cbor:"1,keyasint,omitempty"`
	Bank string `cbor:"2,keyasint,omitempty"`
	Seen string `cbor:"3,keyasint,omitempty"`
}

// AttachmentClaim says whose the parts of a document are, for as long as any may be in the store.
type AttachmentClaim struct {
	ID   string `cbor:"1,keyasint,omitempty"`
	Case string `cbor:"2,keyasint,omitempty"`
	Size int    `cbor:"3,keyasint,omitempty"`
	At   Time   `cbor:"4,keyasint,omitempty"`
}

// Attachment describes a document of a case.
type Attachment struct {
	ID       string `cbor:"1,keyasint,omitempty"`
	Name     string `cbor:"2,keyasint,omitempty"`
	Size     int    `cbor:"3,keyasint,omitempty"`
	SHA256   string `cbor:"4,keyasint,omitempty"`
	At       Time   `cbor:"5,keyasint,omitempty"`
	By       string `cbor:"6,keyasint,omitempty"`
	ByMember bool   `cbor:"7,keyasint,omitempty"`
}

// CaseEvent is something that was done to a case.
type CaseEvent struct {
	At       Time   `cbor:"1,keyasint,omitempty"`
	By       string `cbor:"2,keyasint,omitempty"`
	Bank     string `cbor:"3,keyasint,omitempty"`
	Action   string `cbor:"4,keyasint,omitempty"`
	Outcome  string `cbor:"5,keyasint,omitempty"`
	Note     string `cbor:"6,keyasint,omitempty"`
	To       string `cbor:"7,keyasint,omitempty"`
	Day      string `cbor:"8,keyasint,omitempty"`
	File     string `cbor:"9,keyasint,omitempty"`
	Other    string `cbor:"10,keyasint,omitempty"`
	ByMember bool   `cbor:"11,keyasint,omitempty"`
	ToMember bool   `cbor:"12,keyasint,omitempty"`
}

// Docket is every decision on one applicant or record.
type Docket struct {
	Applicant *Applicant      `cbor:"1,keyasint,omitempty"`
	Decisions []FiledDecision `cbor:"2,keyasint,omitempty"`
}

// FiledDecision is a decision, and who each of its records was about when it was made.
type FiledDecision struct {
	Decision   Decision   `cbor:"1,keyasint,omitempty"`
	Identities []Identity `cbor:"2,keyasint,omitempty"`
	Moves      []RefMove  `cbor:"3,keyasint,omitempty"`
	Finding    *Finding   `cbor:"4,keyasint,omitempty"`
}

// RefMove says that one record took the place of another that a decision or a case names.
type RefMove struct {
	From Ref `cbor:"1,keyasint,omitempty"`
	To   Ref `cbor:"2,keyasint,omitempty"`
}

// Decision is a ruling and what has become of it. It is also an entry of the log of decisions.
type Decision struct {
	Ruling      DecisionSummary `cbor:"1,keyasint,omitempty"`
	Matter      Matter          `cbor:"2,keyasint,omitempty"`
	Subject     string          `cbor:"3,keyasint,omitempty"`
	Other       string          `cbor:"4,keyasint,omitempty"`
	Note        string          `cbor:"5,keyasint,omitempty"`
	Case        string          `cbor:"6,keyasint,omitempty"`
	State       string          `cbor:"7,keyasint,omitempty"`
	EndedBy     string          `cbor:"8,keyasint,omitempty"`
	EndedAt     Time            `cbor:"9,keyasint,omitempty"`
	Lifted      []string        `cbor:"10,keyasint,omitempty"`
	EndedAtBank string          `cbor:"11,keyasint,omitempty"`
}

// Matter is what a decision is about.
type Matter struct {
	Inquiry string `cbor:"1,keyasint,omitempty"`
	Record  Ref    `cbor:"2,keyasint,omitempty"`
	Records []Ref  `cbor:"3,keyasint,omitempty"`
	Entry   string `cbor:"4,keyasint,omitempty"`
}

// DocketIndex leads from some records to the dockets that rule on them.
type DocketIndex struct {
	// Entries are each the start of a record's key and then a docket's ID.
	Entries []Bytes `cbor:"1,keyasint,omitempty"`
}

// LapseProgress is how far the search for lapsed decisions has come.
type LapseProgress struct {
	Cursor     []byte `cbor:"1,keyasint,omitempty"`
	GroupsLeft int    `cbor:"2,keyasint,omitempty"`
}
