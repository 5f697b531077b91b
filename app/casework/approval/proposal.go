// Package approval has a second person approve what one may not do alone: lift a hold, or put rules to use.
//
// Whatever makes such a change calls [Require] just before it writes. On a store with several users, that keeps the
// change as a proposal and fails. [Approve] makes the same call again in the proposer's name, and this time Require
// lets it through, provided that the matter still stands as it did.
package approval

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/store"
)

var (
	// ErrWaiting is what every [Waiting] wraps.
	ErrWaiting = errors.New("nothing has changed yet: this waits for a second person's approval")
	// ErrUnknown says that no proposal that the caller may see has an ID.
	ErrUnknown = errors.New("there is no such proposal")
	// ErrRefused says that the caller cannot approve or reject a proposal.
	ErrRefused = errors.New("that cannot be done")
	// ErrOutdated says that a proposal has ended, because what it was about has changed.
	ErrOutdated = errors.New("the matter has changed since this was proposed, so nothing was done. Propose it again")
)

// Waiting says that a change was not made, but kept as the proposal with an ID.
// It is an error, so that no caller can take it for done.
type Waiting struct{ ID string }

// Error implements error.
func (w *Waiting) Error() string { return fmt.Sprintf("%v (proposal %s)", ErrWaiting, w.ID) }

func (w *Waiting) Unwrap() error { return ErrWaiting }

// Kind is what a proposal would do.
type Kind string

// All but the last lift a hold.
const (
	Decide    Kind = "decision"
	Undo      Kind = "undo"
	CloseCase Kind = "close_case"
	UseRules  Kind = "rules"
)

// State is where a proposal stands.
type State string

// Only its proposer withdraws a proposal. One is outdated once an approval has found the matter changed, or the
// case that it would close is closed.
const (
	Pending   State = "waiting"
	Approved  State = "approved"
	Rejected  State = "rejected"
	Withdrawn State = "withdrawn"
	Outdated  State = "outdated"
)

// Life is how long a proposal waits, and how long it is listed once settled. The audit trail outlasts it.
const Life = 30 * 24 * time.Hour

// Proposal is a change that needs a second person, and what became of it.
type Proposal struct {
	ID    string `json:"approval_id"`
	Kind  Kind   `json:"kind"`
	State State  `json:"state"`
	By    string `json:"by"`
	// Bank is set where a member bank's investigator proposed it.
	Bank string    `json:"bank,omitempty"`
	At   time.Time `json:"at"`
	// Says is the change in a sentence, and Note the proposer's own words.
	Says string `json:"says"`
	Note string `json:"note,omitempty"`
	// Holds are the codes of the holds that it would lift.
	Holds []string `json:"holds,omitempty"`
	// Case, or else Inquiry or Record, leads to the dossier.
	Case    string     `json:"case_id,omitempty"`
	Inquiry string     `json:"inquiry_id,omitempty"`
	Record  record.Ref `json:"record,omitzero"`
	Rules   *Rules     `json:"rules,omitempty"`
	// MayApprove says that it waits for the caller, and Mine that the caller proposed it.
	MayApprove bool      `json:"may_approve"`
	Mine       bool      `json:"mine,omitempty"`
	SettledBy  string    `json:"settled_by,omitempty"`
	SettledAt  time.Time `json:"settled_at,omitzero"`
	// Reply is the note of whoever settled it.
	Reply string `json:"reply,omitempty"`
	// SettledByMember says that they were a member bank's investigator.
	SettledByMember bool `json:"settled_by_member,omitempty"`
}

// Change is what an approval carries out. A proposal's kind says which of its fields count.
type Change struct {
	Request decision.Request
	// Decision is the ID of the one to undo.
	Decision string
	Outcome  answer.Outcome
	// NewRules and OldRules are the TOML of a rule set, and of the one that it would replace.
	NewRules, OldRules string
	// Builtin is set where the new rules were asked for by name, since a store on the default follows its releases.
	Builtin string
}

// Draft is a proposal with all that it takes to carry it out.
type Draft struct {
	Proposal
	Change
	// Basis stands for everything that an approver relies on. See [BasisOf].
	Basis string
}

// kept is a proposal as the store holds it.
type kept struct {
	Draft
	version  store.Version
	proposer access.Grant
	// claimed is when someone began to approve it.
	claimed time.Time
}

// BasisOf returns a text that changes whenever any of some facts prints differently, and that hides them.
func BasisOf(s *store.Store, facts ...any) string {
	return s.IDOf("approval basis", fmt.Sprintln(facts...)).String()
}

// Standing says in a few words what has become of the proposal.
func (p *Proposal) Standing() string {
	switch {
	case p.MayApprove:
		return "Waits for you"
	case p.State == Pending:
		return "Waits for a second person"
	case p.State == Outdated:
		return "Outdated"
	}
	return words.Capital(string(p.State)) + " by " + p.SettledBy
}

// Result says in a sentence or two what came of settling the proposal.
func (p *Proposal) Result() string {
	if p.State == Approved {
		return "Approved, so this was done: " + p.Says
	}
	return words.Capital(string(p.State)) + ", so this was not done: " + p.Says
}

// Effect says in a sentence what approving would do to holds, or nothing for rules.
func (p *Proposal) Effect() string {
	if len(p.Holds) == 0 {
		return ""
	}
	return "This lifts " + decision.HoldsInWords(p.Holds) + "."
}

// isBy goes by name alone, so that someone with two tokens, or a token and the secret, is still one person.
func (p *Proposal) isBy(who caller.Caller) bool { return strings.EqualFold(p.By, who.User) }

// mayBeSettledBy reports whether a grant's holder could have proposed it.
func (p *Proposal) mayBeSettledBy(grant *access.Grant) bool {
	isStaff := grant.Role == access.Operator || grant.Role == access.Owner
	return isStaff || grant.Role == access.Investigator && p.Kind != UseRules && grant.Reaches(p.Bank)
}

func (k *kept) isPastKeeping() bool {
	return time.Since(k.At) > Life && time.Since(k.SettledAt) > Life
}
