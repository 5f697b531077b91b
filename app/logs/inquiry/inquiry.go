// Package inquiry is the log of checks: who asked about whom, and what they were shown.
//
// To scan the log, range over Store.Entries(ctx, store.Inquiries, cursor) and call [SummaryOf] on each entry.
package inquiry

import (
	"cmp"
	"context"
	"errors"
	"time"

	"namesake/app/rights/purpose"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/store"
)

// ErrUnknown says that the log has no inquiry with an ID.
var ErrUnknown = errors.New("there is no such inquiry")

// Kind says whether a check was an application.
type Kind string

const (
	// Application is the first check of a person at a bank on a day.
	Application Kind = "application"
	// Retyped is any later one.
	Retyped Kind = "retyped"
	// FellowParty is any party to an application but the one that stands for it, so that it is counted once.
	FellowParty Kind = "party"
	// Practice is no application at all.
	Practice Kind = "practice"
)

// Summary is the part of an inquiry that is counted and grouped by. It is read without the rest.
type Summary struct {
	// At is when the application was made.
	At      time.Time      `json:"at"`
	Kind    Kind           `json:"kind"`
	Officer string         `json:"officer"`
	Bank    string         `json:"bank,omitempty"`
	Branch  string         `json:"branch,omitempty"`
	Verdict answer.Verdict `json:"verdict"`
	Risk    answer.Risk    `json:"risk"`
	// Purpose is account opening for a check that was logged before checks had one.
	Purpose purpose.Purpose `json:"purpose"`
	// Flags are the codes of the answer's flags, each once, confirmed or not.
	Flags []string `json:"flags,omitempty"`
	// State is that of the applicant's address.
	State   string         `json:"state,omitempty"`
	Timings answer.Timings `json:"timings_ms"`
	// PartyOf is the inquiry that stands for the application, where that is another party's: the worst.
	PartyOf string `json:"party_of,omitempty"`
	// Retypes is an earlier check of the same application, where this one is Retyped.
	Retypes string `json:"-"`
	// Replaced are the mistakes that the check corrected, so that whatever has counted them can take them back.
	Replaced []Summary `json:"-" stored:"derived"`
	// ID and Recorded come from the log's entry.
	ID       string    `json:"inquiry_id"`
	Recorded time.Time `json:"recorded"`
}

// Inquiry is one check, as it was seen at the time.
type Inquiry struct {
	Summary
	Detail
	// FollowUp is not in the log. A desk fills it in.
	FollowUp `stored:"derived"`
}

// Detail is the rest of an inquiry.
type Detail struct {
	// Applicant has a whole tax ID in the log, and a masked one once it leaves the desk.
	Applicant record.Applicant `json:"applicant"`
	Answer    answer.Answer    `json:"answer"`
	// Fingerprint is that of the rule set.
	Fingerprint string `json:"rules_fingerprint"`
	// AsOf is the day against which account history was judged.
	AsOf time.Time `json:"as_of"`
	// Case is the ID of the case that the check opened or belongs to, if it needed one.
	Case string `json:"case_id,omitempty"`
	// Corrects is the ID of the check that this one replaced, if any.
	Corrects string `json:"corrects,omitempty"`
	// Parties are all of the application's, where it has several. Each that was checked has an inquiry of its own.
	Parties []Party `json:"parties,omitempty"`
}

// Get returns the inquiry with an ID, or ErrUnknown.
func Get(ctx context.Context, s *store.Store, id string) (*Inquiry, error) {
	entry, err := entryOf(ctx, s, id)
	if err != nil {
		return nil, err
	}
	if entry == nil {
		return nil, ErrUnknown
	}
	return Of(entry)
}

// GetSummary returns the summary of the inquiry with an ID, or nil if there is none.
func GetSummary(ctx context.Context, s *store.Store, id string) (*Summary, error) {
	entry, err := entryOf(ctx, s, id)
	if err != nil || entry == nil {
		return nil, err
	}
	summary, err := SummaryOf(entry)
	if err != nil {
		return nil, err
	}
	return &summary, nil
}

func entryOf(ctx context.Context, s *store.Store, id string) (*store.LogEntry, error) {
	var parsed store.ID
	if isID := parsed.UnmarshalText([]byte(id)) == nil; !isID {
		return nil, nil
	}
	return s.Entry(ctx, store.Inquiries, parsed)
}

// AmendedID is the ID under which a check is logged again, if a second look changes its answer.
func AmendedID(s *store.Store, first string) store.ID { return s.IDOf("amended", first) }

// GetAsAnswered is Get for the inquiry whose answer was given, which is the second if the check was logged again.
func GetAsAnswered(ctx context.Context, s *store.Store, id string) (*Inquiry, error) {
	amended, err := Get(ctx, s, AmendedID(s, id).String())
	if errors.Is(err, ErrUnknown) {
		return Get(ctx, s, id)
	}
	return amended, err
}

// GetOwn returns the [Whole] application of an inquiry, to a caller who may not learn of every bank.
// Another bank's inquiry is unknown to them.
func GetOwn(ctx context.Context, s *store.Store, id string, mayLearnOf func(bank string) bool) (*Inquiry, error) {
	in, err := Get(ctx, s, id)
	if err != nil {
		return nil, err
	}
	if !mayLearnOf(in.Bank) {
		return nil, ErrUnknown
	}
	return Whole(ctx, s, in)
}

// Name returns what to call the applicant, or the parties of a whole application.
func (in *Inquiry) Name() string {
	return cmp.Or(in.Answer.Name, record.Masked(in.Applicant.Title()), "an applicant with no name")
}

// HideObsolete takes out of a check, for a bank that looks at it again, what has since grown too old to report.
func (in *Inquiry) HideObsolete() {
	risk.HideObsolete(&in.Answer, time.Now())
	in.Risk, in.Flags = in.Answer.Risk, in.Answer.FlagCodes()
}

// Mask hides the applicant's tax ID. Those in the answer are masked already.
func (in *Inquiry) Mask() { in.Applicant.TaxID = record.MaskTaxID(in.Applicant.TaxID) }
