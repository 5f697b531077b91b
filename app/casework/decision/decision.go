// Package decision keeps what investigators have ruled, and makes checks honor it.
//
// Every decision has a subject, an applicant's form or a record, and lies in that subject's docket.
// A docket is one value of the store, so two rulings on a subject cannot overwrite each other, and
// a note leads to it from each form and record that it concerns.
package decision

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/words"
)

// ErrUnknown says that no standing decision has an ID.
var ErrUnknown = errors.New("there is no such decision, or it no longer stands")

// ErrNotOnFile says that a ruling names a record that is not on file.
var ErrNotOnFile = errors.New("is not on file")

// ErrNeedsReason says that a ruling would lift a hold, and has no note.
var ErrNeedsReason = errors.New("a ruling that lifts a hold needs a note that says why")

// State says whether a decision still counts.
type State string

const (
	// Standing decisions count. Of two on the same pair, the later does.
	Standing State = "standing"
	// Undone decisions were taken back.
	Undone State = "undone"
	// Lapsed decisions were about a record whose name, birth date or ID number has changed since.
	Lapsed State = "lapsed"
)

// Matter is what a decision is about: a subject, which is an inquiry's applicant or a record,
// and another side, which is some records or a watchlist entry. A dispute has no other side.
type Matter struct {
	Inquiry string       `json:"inquiry_id,omitempty"`
	Record  record.Ref   `json:"record,omitzero"`
	Records []record.Ref `json:"records,omitempty"`
	// Entry is the ID of a watchlist entry.
	Entry string `json:"watchlist_entry,omitempty"`
}

// Request asks for a decision to be made.
type Request struct {
	Matter
	Ruling answer.Ruling `json:"ruling"`
	Note   string        `json:"note,omitempty"`
	// Case is the case being worked, which reopens if the decision lapses.
	Case string `json:"case_id,omitempty"`
	// Seen are the IDs of the decisions that the caller knows of. To overrule any other is a conflict.
	Seen []string `json:"seen,omitempty"`
	// Bank is the member that is deciding, if one is. The desk sets it.
	Bank string `json:"-"`
}

// Decision is a ruling, and what has become of it.
type Decision struct {
	answer.DecisionSummary
	Matter
	// Subject and Other name the two sides.
	Subject string `json:"subject"`
	Other   string `json:"other,omitempty"`
	Note    string `json:"note,omitempty"`
	Case    string `json:"case_id,omitempty"`
	State   State  `json:"state"`
	// Lifted holds the codes of the holds that the ruling lifted when it was made.
	Lifted []string `json:"holds_lifted,omitempty"`
	// EndedAt is when it was undone or lapsed, and EndedBy who undid it.
	EndedBy string    `json:"ended_by,omitempty"`
	EndedAt time.Time `json:"ended_at,omitzero"`
	// EndedAtBank is set if a member bank undid it.
	EndedAtBank string `json:"ended_at_bank,omitempty"`
}

// String says what was decided, in a sentence.
func (d *Decision) String() string {
	says := (&Request{Matter: d.Matter, Ruling: d.Ruling}).Says(d.Subject, d.Other)
	if len(d.Lifted) > 0 {
		says += " This lifted " + HoldsInWords(d.Lifted) + "."
	}
	return says
}

// HoldsInWords names one or more holds by their codes.
func HoldsInWords(codes []string) string {
	nouns := make([]string, len(codes))
	for i, code := range codes {
		nouns[i] = `"` + words.Phrase(code) + `"`
	}
	if len(codes) > 1 {
		return "the holds " + words.List(nouns)
	}
	return "the hold " + nouns[0]
}

// Says puts the ruling in a sentence, given the names of its two sides.
func (r *Request) Says(subject, other string) string {
	if r.Inquiry == "" {
		subject += " (" + r.Record.String() + ")"
	}
	refs := make([]string, len(r.Records))
	for i, ref := range r.Records {
		refs[i] = ref.String()
	}
	switch {
	case r.Ruling == answer.RuledDisputed:
		return "The record of " + subject + " is disputed."
	case r.Entry != "" && other != "":
		return fmt.Sprintf("%s is not watchlist entry %s (%s).", subject, r.Entry, other)
	case r.Entry != "":
		return fmt.Sprintf("%s is not watchlist entry %s.", subject, r.Entry)
	}
	verbs := map[answer.Ruling]string{
		answer.RuledSame: "is", answer.RuledDifferent: "is not", answer.RuledUnsure: "may or may not be",
		answer.RuledImpostor: "is an impostor, who is using the identity of",
	}
	if len(refs) == 0 { // They are other banks'.
		return fmt.Sprintf("%s %s %s.", subject, verbs[r.Ruling], other)
	}
	return fmt.Sprintf("%s %s %s (%s).", subject, verbs[r.Ruling], other, words.List(refs))
}

const (
	longestNote = 4000
	mostRecords = 500
)

// CheckNote refuses a note that is too long, whether on a decision or on a case.
func CheckNote(note string) error {
	if utf8.RuneCountInString(note) > longestNote {
		return fmt.Errorf("a note may have %d characters at most", longestNote)
	}
	return nil
}

// ShortenNote cuts a note that Namesake writes itself to the length that CheckNote allows.
func ShortenNote(note string) string { return words.Shorten(note, longestNote) }

// Validate refuses a request whose sides do not fit its ruling.
func (r *Request) Validate() error {
	if err := CheckNote(r.Note); err != nil {
		return err
	}
	ofRecord := r.Record != record.Ref{}
	switch {
	case ofRecord == (r.Inquiry != ""):
		return errors.New("a decision is about either an inquiry's applicant or a record")
	case r.Ruling == answer.RuledDisputed:
		if !ofRecord || len(r.Records) > 0 || r.Entry != "" {
			return errors.New("a dispute is about one record")
		}
	case !slices.Contains(answer.RulingsOnPairs, r.Ruling):
		return errors.New("a ruling is same, different, unsure, impostor or disputed")
	case r.Entry != "":
		if len(r.Records) > 0 || r.Ruling != answer.RuledDifferent {
			return errors.New("all that can be decided of a watchlist entry is that it is not an applicant or a customer")
		}
	case len(r.Records) == 0 || len(r.Records) > mostRecords || slices.Contains(r.Records, r.Record):
		return fmt.Errorf("name from 1 to %d other records", mostRecords)
	}
	return nil
}

// refs returns every record that the matter concerns.
func (m *Matter) refs() []record.Ref {
	if m.Inquiry != "" {
		return m.Records
	}
	return append([]record.Ref{m.Record}, m.Records...)
}

func (m *Matter) isBetweenRecords() bool { return m.Inquiry == "" && len(m.Records) > 0 }

// overlaps reports whether two matters rule on the same pair, given that any applicants are the same.
func (m *Matter) overlaps(other *Matter) bool {
	switch {
	case m.Record != other.Record:
		return slices.Contains(m.Records, other.Record) && slices.Contains(other.Records, m.Record)
	case len(m.Records) == 0 && len(other.Records) == 0:
		return m.Entry == other.Entry
	}
	return slices.ContainsFunc(m.Records, func(ref record.Ref) bool { return slices.Contains(other.Records, ref) })
}

// A decision's ID is its docket's, then its place in it.
func docketOf(id string) string {
	docket, _, _ := strings.Cut(id, "-")
	return docketSpace + docket
}
