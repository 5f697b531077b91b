// Package answer holds the result of a check: one value that the window, the command line and
// the service all show.
package answer

import (
	"math"
	"slices"
	"time"

	"namesake/matching/reason"
	"namesake/matching/record"
)

// Verdict says whether someone on file is the applicant.
type Verdict string

// A candidate is a Match, for Review, or Different. An answer is a Match, for Review, NoFile or TooBroad.
const (
	Match     Verdict = "match"
	Review    Verdict = "review"
	Different Verdict = "different"
	NoFile    Verdict = "no_file"
	TooBroad  Verdict = "too_broad"
)

// Answer is the result of checking one applicant.
type Answer struct {
	ApplicantID string `json:"applicant_id,omitempty"`
	// Error is set, and the verdict is not, for a row that could not be checked.
	Error    string  `json:"error,omitempty"`
	Verdict  Verdict `json:"verdict,omitempty"`
	Risk     Risk    `json:"risk,omitempty"`
	NextStep string  `json:"next_step,omitempty"`
	// CaseID names the case that the check opened, or that an earlier check of the application did.
	CaseID string `json:"case_id,omitempty" stored:"derived"`
	// Age is in whole years on the day of the check, if the form has a person's birth date.
	Age *int `json:"age,omitempty"`
	// IsCompany says that the applicant is one.
	IsCompany bool `json:"is_company,omitempty"`
	// Flags are worst first.
	Flags []Flag `json:"flags"`
	// Candidates are best first.
	Candidates []Candidate `json:"candidates"`
	// Watchlist says which lists the applicant was screened against, if any.
	Watchlist Screening `json:"watchlist,omitzero"`
	// Problems are the applicant's values that could not be read.
	Problems []record.Problem `json:"problems,omitempty"`
	// Rules names the rule set that was used.
	Rules   string  `json:"rules,omitempty"`
	Timings Timings `json:"timings_ms,omitzero"`
	// InquiryID finds the check in the log.
	InquiryID string `json:"inquiry_id,omitempty"`
	// Caveats repeat the reasons of those gaps that lie in the store and not in the form. Add one with risk.AddCaveat.
	Caveats []string `json:"caveats,omitempty"`
	// Gaps are what was not checked, or must be asked again. They are nil only beside an Error.
	Gaps []Gap `json:"gaps,omitzero"`
	// ClosedCase is set when the application is checked again after its case was closed.
	ClosedCase *ClosedCase `json:"closed_case,omitempty"`

	// Parties are set where an application has several. Its flags, gaps and hits are then all of theirs, its verdict
	// and inquiry are the worst party's, and it has no candidates of its own. See risk.OfParties.
	Parties       []Answer `json:"parties,omitempty"        stored:"derived"`
	ApplicationID string   `json:"application_id,omitempty" stored:"derived"`
	// Role and Name are a party's. The name is as it was typed, and an application's lists its parties.
	Role record.Role `json:"role,omitempty" stored:"derived"`
	Name string      `json:"name,omitempty" stored:"derived"`
}

// FlagCodes returns the codes of the flags, each once, worst first.
func (a *Answer) FlagCodes() (codes []string) {
	for i := range a.Flags {
		if code := a.Flags[i].Code; !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	return codes
}

// PossibleRecords returns the records of every candidate who is the applicant, or may be.
func (a *Answer) PossibleRecords() (refs []record.Ref) {
	for i := range a.Candidates {
		if c := &a.Candidates[i]; c.Verdict != Different {
			for j := range c.Records {
				refs = append(refs, c.Records[j].Ref())
			}
		}
	}
	return refs
}

// Noun is "person" or "company", whichever the applicant is.
func (a *Answer) Noun() string {
	if a.IsCompany {
		return "company"
	}
	return "person"
}

// Timings are in milliseconds.
type Timings struct {
	Search float64 `json:"search"`
	Rank   float64 `json:"rank"`
	Total  float64 `json:"total"`
}

// Add counts a further step in the total.
func (t *Timings) Add(took time.Duration) { t.Total = math.Round(t.Total*1e3+float64(took)/1e3) / 1e3 }

// Candidate is a person on file, as one or more records.
type Candidate struct {
	Verdict Verdict `json:"verdict"`
	// Score runs from 0 to 1. Under evidence rules it is the chance that this is the applicant.
	Score float64 `json:"score"`
	// Name is the person's or company's name, as best written among their records.
	Name   string        `json:"name,omitempty"`
	Reason reason.Reason `json:"reason"`
	// Rival is who else this is most likely to be, in words: "a twin", "a stranger".
	Rival string `json:"rival,omitempty"`
	// Unit is what the weights of the breakdown are measured in.
	Unit Unit `json:"unit"`
	// Fields and Adjustments are the breakdown: their weights add up to the score.
	Fields      []Field      `json:"fields"`
	Adjustments []Adjustment `json:"adjustments,omitempty"`
	// Records are closest first, with their tax IDs masked.
	Records []Record `json:"records"`
	// Decision is the latest that a person made on this candidate.
	Decision *DecisionSummary `json:"decision,omitempty"`
	// Withheld says that the user may not see what is on file: there is no name, value, similarity or weight,
	// and Records only names those of the user's own bank. That bank's investigator gets those records whole, with
	// the name and values that they hold.
	Withheld bool `json:"withheld,omitempty"`
}

// Title returns what to call the candidate.
func (c *Candidate) Title() string {
	switch {
	case c.Withheld && c.Name == "":
		return "Name withheld"
	case c.Name == "":
		return "No name on file"
	}
	return c.Name
}

// IsCompany reports whether the candidate was compared as a company, or is on file as nothing else.
func (c *Candidate) IsCompany() bool {
	asCompany := func(f Field) bool { return f.Field == "company" && f.Level != "person_and_company" }
	onlyCompany := len(c.Records) > 0 && len(c.Records[0].Companies) > 0 && len(c.Records[0].Names) == 0
	return onlyCompany || slices.ContainsFunc(c.Fields, asCompany)
}

// IsWeighedAgainstRival is true of a candidate that was logged before fields were weighed against a stranger.
func (c *Candidate) IsWeighedAgainstRival() bool {
	isRelative := func(a Adjustment) bool { return a.Kind == Relative }
	return c.Rival != "" && len(c.Adjustments) > 0 && !slices.ContainsFunc(c.Adjustments, isRelative)
}

// Unit says how weights make a score.
type Unit string

const (
	// Bits add up to the base-2 logarithm of the score's odds.
	Bits Unit = "bits"
	// Points add up to the score itself.
	Points Unit = "points"
)

// Field is one row of a breakdown.
type Field struct {
	// Field is a column's name, such as first_name.
	Field     string `json:"field"`
	Applicant string `json:"applicant"`
	OnFile    string `json:"on_file"`
	// Level is how well the two agree, such as same, nickname, one_typo or different.
	Level      string  `json:"level"`
	Similarity float64 `json:"similarity"`
	// Weight counts for the match when positive and against it when negative. Bits are against a stranger.
	Weight float64 `json:"weight"`
	// OwnValue is what a member's investigator gets in place of OnFile: the value in their own bank's records.
	OwnValue string `json:"-" stored:"derived"`
}

// Adjustment is a row of a breakdown that belongs to no one field.
type Adjustment struct {
	Kind   AdjustmentKind `json:"kind"`
	Weight float64        `json:"weight"`
}

// AdjustmentKind says what an adjustment stands for.
type AdjustmentKind string

// The kinds of adjustment. Start comes before the fields and the others after them.
const (
	Start         AdjustmentKind = "starting_value"
	ThroughRecord AdjustmentKind = "through_another_record"
	Relative      AdjustmentKind = "could_be_relative"
	OtherPeople   AdjustmentKind = "fits_someone_else"
	// OtherRivals is only in logged answers whose fields were weighed against the closest rival.
	OtherRivals AdjustmentKind = "other_rivals"
)

// Record is a record on file, as an answer shows it.
type Record struct {
	record.Record
	// Score is the record's own, where it was carried by the person's other records.
	Score float64 `json:"score"`
	// Dispute is set while the record is disputed.
	Dispute *DecisionSummary `json:"dispute,omitempty"`
}
