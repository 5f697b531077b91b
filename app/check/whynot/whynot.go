// Package whynot follows one record through a check's trace, and names the step that lost it.
package whynot

import (
	"errors"
	"slices"
	"strings"
	"time"

	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/rules"
	"namesake/matching/score"
)

// Step is how far a record got.
type Step string

// The steps, in the order of the pipeline.
const (
	NotOnFile   Step = "not_on_file"
	NoSharedKey Step = "no_shared_key"
	OverCap     Step = "over_the_cap"
	OutsideNet  Step = "outside_the_net"
	Outweighed  Step = "outweighed"
	// HeldBack scored enough, but is a case that is never a match, such as a name alone.
	HeldBack Step = "held_back"
	Decided  Step = "decided"
	Matched  Step = "matched"
)

var titles = map[Step]string{
	NotOnFile: "Not on file", NoSharedKey: "No shared key", OverCap: "Over the cap", OutsideNet: "Outside the net",
	Outweighed: "Outweighed", HeldBack: "Held back", Decided: "Decided", Matched: "Matched",
}

// Title returns the step in words.
func (s Step) Title() string { return titles[s] }

// Compared reports whether the record reached stage 2.
func (s Step) Compared() bool {
	return s == Outweighed || s == HeldBack || s == Decided || s == Matched
}

// Finding says what became of a record.
type Finding struct {
	Record record.Ref `json:"record"`
	Step   Step       `json:"step"`
	// Reason names fields and kinds of key, and never their values.
	Reason string `json:"reason"`
	// Keys were looked up, and the record is filed under them.
	Keys []Key `json:"keys"`
	// Candidate is what stage 2 made of the record or, where stage 1 lost it, would have made of it.
	Candidate *answer.Candidate `json:"candidate,omitempty"`
}

// Key is a search key and what the store holds under it.
type Key struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
	// Records is 0 for a key whose records were too many to read.
	Records    int  `json:"records"`
	OverCap    bool `json:"over_cap,omitempty"`
	WiderLook  bool `json:"wider_look,omitempty"`
	SecondLook bool `json:"second_look,omitempty"`
}

// KeyOf describes a lookup.
func KeyOf(l *identify.Lookup) Key {
	return Key{
		Kind: l.Key.Kind.String(), Value: l.Key.String(), Records: len(l.Handles), OverCap: l.OverCap,
		WiderLook: l.Look == identify.WiderLook, SecondLook: l.Look == identify.SecondLook,
	}
}

// Absent is the finding for a record that the store does not hold.
func Absent(ref record.Ref) Finding {
	return Finding{Record: ref, Step: NotOnFile, Keys: []Key{},
		Reason: "The store holds no record with that source and ID. It was never loaded, was deleted or has expired."}
}

// AskNamed asks about a record that was typed as SOURCE/RECORD_ID, either of which may hold a slash of its own.
func AskNamed(named string, ask func(record.Ref) (Finding, error)) (Finding, error) {
	const mostSlashes = 8
	parts := strings.Split(strings.TrimSpace(named), "/")
	if len(parts) < 2 || len(parts) > mostSlashes+1 {
		return Finding{}, errors.New("name the record as SOURCE/RECORD_ID, such as BANK03/R12")
	}
	for cut := 1; ; cut++ {
		finding, err := ask(record.Ref{Source: strings.Join(parts[:cut], "/"), ID: strings.Join(parts[cut:], "/")})
		if err != nil || finding.Step != NotOnFile || cut == len(parts)-1 {
			return finding, err
		}
	}
}

// Follow finds what became of a record that is on file, in a trace that the matcher made.
func Follow(matcher *identify.Matcher, t *identify.Trace, written *record.Record) Finding {
	reading, set := t.Read(written), matcher.Scorer().Rules()
	f := Finding{Record: written.Ref(), Keys: []Key{}}
	filed := keys.OfRecord(nil, written, new(normalise.Of(&written.Identity)))
	for i := range t.Lookups {
		if l := &t.Lookups[i]; slices.Contains(filed, l.Key) {
			f.Keys = append(f.Keys, KeyOf(l))
		}
	}
	read := slices.IndexFunc(t.Found, func(found identify.Found) bool {
		return found.Entry != nil && found.Entry.Written.Ref() == f.Record
	})
	place, _ := t.Place(f.Record)
	person, candidate := judge(matcher, t, reading, place)
	f.Candidate = &candidate
	switch {
	case place >= 0:
		f.Step, f.Reason = afterComparing(person, &candidate, set)
		return f
	case len(f.Keys) == 0:
		f.Step, f.Reason = NoSharedKey, noSharedKey(len(t.Lookups))
	case read < 0:
		f.Step, f.Reason = OverCap, unread(f.Keys, set.Search.ReadLimit)
	case !slices.ContainsFunc(f.Keys, func(key Key) bool { return !key.OverCap }):
		f.Step, f.Reason = OverCap, overCap(f.Keys, set.Search.Cap)
	default:
		f.Step, f.Reason = OutsideNet, outsideNet(t.Found, t.Found[read].Worth, set.Search.Net)
	}
	if read < 0 {
		f.Reason += " " + hadItGoneOn[candidate.Verdict]
	}
	return f
}

// judge returns the person whom the record belongs to. It has a place in the trace, or -1 if it was not read.
func judge(
	matcher *identify.Matcher, t *identify.Trace, reading *group.Reading, place int,
) (*group.Person, answer.Candidate) {
	if place < 0 {
		place = len(t.Records)
		t = reranked(matcher, t, append(slices.Clone(t.Records), reading), t.Constraints)
	}
	person := personOf(t, place)
	// A weighted sum judges each record by itself, and a person's breakdown is that of their closest.
	if matcher.Scorer().Rules().Method == rules.WeightedSum && person.Members[0].Record != place && !person.Decided {
		t = reranked(matcher, t, []*group.Reading{reading}, nil)
		person = personOf(t, 0)
	}
	return person, matcher.Explain(t, person)
}

func reranked(
	matcher *identify.Matcher, t *identify.Trace, records []*group.Reading, constraints []group.Constraint,
) *identify.Trace {
	other := *t
	other.Records, other.Constraints = records, constraints
	matcher.Rank(&other, time.Time{}) // Only the flags depend on the day.
	return &other
}

func personOf(t *identify.Trace, place int) *group.Person {
	return &t.People[slices.IndexFunc(t.People, func(p group.Person) bool {
		return slices.ContainsFunc(p.Members, func(m group.Member) bool { return m.Record == place })
	})]
}

func afterComparing(person *group.Person, candidate *answer.Candidate, set *rules.Set) (Step, string) {
	switch {
	case person.Verdict == answer.Match:
		return Matched, "This record was not missed: it was found, compared and matched."
	case person.Decided:
		return Decided, "An investigator decided that this is someone else, which outranks the rules."
	case person.Limit != score.NoLimit && candidate.Score >= set.Verdicts.Match:
		return HeldBack, heldBack(candidate)
	}
	return Outweighed, outweighed(person, candidate, set)
}
