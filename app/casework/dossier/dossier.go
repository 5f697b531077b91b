// Package dossier holds everything that an investigator is shown about one subject.
package dossier

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/logs/inquiry"
	"namesake/app/people/rings"
	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

// Subject names a case or an inquiry by its ID, which are alike, or else a record.
type Subject struct {
	ID     string     `json:"id,omitempty"`
	Record record.Ref `json:"record,omitzero"`
}

// Dossier is a subject's past and present. Its tax IDs are masked.
type Dossier struct {
	// Member is set if the dossier was made for that bank's investigator. A check's answers are then an officer's, and
	// all else comes from the bank's own records and applications alone.
	Member string `json:"member,omitempty"`
	// Case is nil for a subject that has none.
	Case *queue.Case `json:"case,omitempty"`
	// Inquiry is the check as it was seen at the time. It is nil where the subject is Record, or is Gone.
	Inquiry *inquiry.Inquiry `json:"inquiry,omitempty"`
	// Outcomes are what the bank has said that it did, oldest first.
	Outcomes []inquiry.OutcomeReport `json:"outcomes,omitempty"`
	// Correction is set if the check was a mistake.
	Correction *Correction `json:"correction,omitempty"`
	// Gone says that the inquiry or the record is no longer there. Identity is then what is still known.
	Gone     bool            `json:"gone,omitempty"`
	Record   record.Ref      `json:"record,omitzero"`
	Identity record.Identity `json:"identity"`
	// Now is what a check would answer today, under the decisions.
	Now answer.Answer `json:"now"`
	// Decisions and Applications are oldest first.
	Decisions    []decision.Decision `json:"decisions,omitempty"`
	Applications []ApplicationLine   `json:"applications,omitempty"`
	// Linked are other people's applications that gave one of the subject's numbers, phones or emails, oldest first.
	Linked []LinkedApplication `json:"linked_applications,omitempty"`
	// MoreLinked says that too many gave one of those for Linked to have them all.
	MoreLinked bool `json:"more_linked,omitempty"`
	// Ring is the one that the check is in, if any.
	Ring *rings.Ring `json:"ring,omitempty"`
	// Effects say in sentences what closing the case has done to later checks.
	Effects []string `json:"effects,omitempty"`
	// Versions are what the records in Now were before their latest loads, oldest first.
	Versions []Version `json:"versions,omitempty"`
	// Parties has the dossier of each of the application's parties, if it has several. The subject is one of them.
	// That of a party who could not be checked has only a Now, with its error.
	Parties []*Dossier `json:"parties,omitempty"`
	// Masked says that a number is masked in a note or some other box, and could be revealed.
	Masked bool `json:"masked,omitempty"`
}

// Name returns what to call the subject.
func (d *Dossier) Name() string { return cmp.Or(record.Masked(d.Identity.Title()), "No name") }

// Particulars gives in a line all but the subject's name, with the tax ID as it was revealed, if it was.
func (d *Dossier) Particulars(revealed string) string {
	id := d.Identity
	id.Names, id.Companies = nil, nil
	id.TaxID = cmp.Or(revealed, id.TaxID)
	parts := slices.Concat(normalise.ShownIdentity(&id).Who(), id.Details())
	if in := d.Inquiry; in != nil {
		parts = append(parts, words.Labelled("ID expires", normalise.ShownDay(in.Applicant.DocumentExpires, id.DayFirst)))
	}
	return cmp.Or(words.Join(parts...), "A name and nothing else")
}

// IsRing reports whether the subject is the Ring itself, and not one of its applications.
func (d *Dossier) IsRing() bool { return d.Ring != nil && d.Case != nil && d.Case.IsRing }

// ID returns the ID of the case, or else of the inquiry, or nothing.
func (d *Dossier) ID() string {
	switch {
	case d.Case != nil:
		return d.Case.ID
	case d.Inquiry != nil:
		return d.Inquiry.ID
	}
	return ""
}

// InquiryID returns the ID of the check that the dossier is about, even if that is gone, or nothing for a record.
func (d *Dossier) InquiryID() string {
	switch {
	case d.Inquiry != nil:
		return d.Inquiry.ID
	case d.Gone && d.Case != nil:
		return d.Case.Inquiry
	}
	return ""
}

// shown returns the records that the dossier shows as a subject's, or as possibly theirs.
func (d *Dossier) shown() []record.Ref {
	refs := d.Now.PossibleRecords()
	if d.Record != (record.Ref{}) {
		refs = append(refs, d.Record)
	}
	if d.Inquiry != nil {
		refs = append(refs, d.Inquiry.Answer.PossibleRecords()...)
	}
	for _, party := range d.Parties {
		refs = append(refs, party.shown()...)
	}
	return refs
}

// CanBeRuledOn is false of a record that is gone.
func (d *Dossier) CanBeRuledOn() bool { return !d.Gone || d.InquiryID() != "" }

// WhatIsGone says in a sentence why a case shows less than usual, if it does.
func (d *Dossier) WhatIsGone() string {
	switch {
	case !d.Gone:
		return ""
	case d.InquiryID() != "":
		return "The original check is past the retention period, so the applicant is checked as of today."
	}
	if d.Case == nil {
		return "Record " + d.Record.String() + " has been removed by a load, so its last version is checked."
	}
	return "Record " + d.Record.String() + " is no longer on file, so only its name is checked."
}

// Subject returns what asks for the dossier again.
func (d *Dossier) Subject() Subject {
	if d.Inquiry != nil && len(d.Inquiry.Parties) > 0 {
		return Subject{ID: d.Inquiry.ID}
	}
	return Subject{ID: d.ID(), Record: d.Record}
}

// Request returns a ruling on the subject and some records, by someone who has read the dossier.
func (d *Dossier) Request(ruling answer.Ruling, note string, records ...record.Ref) decision.Request {
	request := decision.Request{Ruling: ruling, Note: note, Seen: d.Seen()}
	isSubject := func(ref record.Ref) bool { return ref == d.Record }
	request.Record = d.Record
	request.Records = slices.DeleteFunc(slices.Clone(records), isSubject)
	request.Inquiry = d.InquiryID()
	if ruling == answer.RuledDisputed {
		request.Matter = decision.Matter{Record: records[0]}
	}
	if d.Case != nil {
		request.Case = d.Case.ID
	}
	return request
}

// MayUndo reports whether the decision is one that the dossier's reader may take back.
func (d *Dossier) MayUndo(made *decision.Decision) bool {
	return d.Member == "" || made.Bank == d.Member
}

// Seen returns the IDs of the dossier's decisions.
func (d *Dossier) Seen() (ids []string) {
	for i := range d.Decisions {
		ids = append(ids, d.Decisions[i].ID)
	}
	return ids
}

// Step is a line of a dossier's history.
type Step struct {
	At             time.Time
	By, What, Note string
	// Standing is the ID of a decision that can still be undone.
	Standing string
	// Other is the ID of a case or a check that the step leads to.
	Other string
}

// History returns what was done to the case and to the records, and what was decided, oldest first.
func (d *Dossier) History() []Step {
	var steps []Step
	if in := d.Inquiry; in != nil && !d.IsRing() {
		steps = append(steps, Step{At: in.Recorded, By: in.Officer, What: "Checked"})
	}
	if d.Case != nil {
		for _, event := range d.Case.History {
			steps = append(steps, Step{At: event.At, By: event.By, What: event.String(), Note: event.Note, Other: event.Other})
		}
	}
	for _, report := range d.Outcomes {
		steps = append(steps, Step{At: report.At, By: report.By, What: "Bank's outcome: " + report.Outcome.String()})
	}
	if c := d.Correction; c != nil {
		steps = append(steps, Step{At: c.At, By: c.By, What: "Corrected"})
	}
	for _, made := range d.AllDecisions() {
		step := Step{At: made.At, By: made.By, What: "Decided: " + made.String(), Note: made.Note}
		switch made.State {
		case decision.Standing:
			if d.MayUndo(&made) {
				step.Standing = made.ID
			}
		case decision.Undone:
			steps = append(steps, Step{At: made.EndedAt, By: made.EndedBy, What: "Undone: " + made.String()})
		case decision.Lapsed:
			step.What = fmt.Sprintf("Decided, and since lapsed: %s", &made)
		}
		steps = append(steps, step)
	}
	for i := range d.Versions {
		steps = append(steps, d.Versions[i].step())
	}
	slices.SortStableFunc(steps, func(a, b Step) int { return a.At.Compare(b.At) })
	return steps
}
