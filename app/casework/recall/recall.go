// Package recall finds what the desk remembers of an applicant and some records: anyone's earlier applications,
// dockets of decisions, and investigators' findings. All are notes of one topic, so a check finds them in a single
// look.
package recall

import (
	"cmp"
	"context"
	"crypto/sha256"
	"slices"
	"strings"
	"time"

	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

const (
	topic             = "recall"
	applicationPrefix = "application/"
	findingPrefix     = "finding/"
	// SampleSize is how many applications are read under a phone or an email. So many show whether it is a ring's, and
	// a call center's may have thousands.
	SampleSize = 64
	// More notes than this under one key would make a check slow.
	mostNotes = 2000
	// An application is kept for twice the longest window that rules may set, so that a late one finds its neighbors.
	applicationLife = 366 * 24 * time.Hour
	// A finding is sought for as long as rules may make it count.
	findingLife = 7 * applicationLife
)

// Application is what is remembered of a check, to count it and to tell whose it was.
type Application struct {
	fraud.Application
	Branch string
	// Records are a few of those that the applicant matched.
	Records []record.Ref
	// Urgency is that of the case that the check needed, if any.
	Urgency int
	// Velocity is the level of that flag in the answer or, if it came later, in the case. It is empty for none.
	Velocity answer.Risk
}

// Found is what is remembered under some keys. It may be about other people.
type Found struct {
	Applications []*Application
	// Dockets are the names of values.
	Dockets  []string
	Findings []FindingRef
	// Protections are the IDs of consumers' freezes, alerts and blocks.
	Protections []string
	// Names are those of all the notes.
	Names []string
	// Incomplete says that there was too much to read.
	Incomplete bool
}

// FindingRef says where a finding is kept: in a case, under its application's inquiry, or else in a decision.
type FindingRef struct{ Case, Inquiry, Decision string }

// Query says what to recall.
type Query struct {
	// Keys find all that is under them, and Values a sample of the applications that gave them, with their findings.
	Keys, Values []keys.Key
	// Known are the names of notes that are not wanted again. With any, more is read, so that a look that was complete
	// is still so with what has come since.
	Known []string
}

// QueryFor returns the query for all that bears on a form, given its FormKeys.
func QueryFor(form *normalise.Identity, formKeys []keys.Key) Query {
	query := Query{Keys: slices.Clip(formKeys), Values: Contacts(form)}
	for value := range keys.SharedValues(form) {
		if value.Kind == keys.Address {
			query.Keys = append(query.Keys, findingKey(value))
		}
	}
	return query
}

// Find returns what is remembered under any of a query's keys.
func Find(ctx context.Context, s *store.Store, query Query) (found Found, _ error) {
	sought := store.NoteQuery{
		Topic: topic, Keys: slices.Clip(query.Keys), Limit: mostNotes, Sampled: query.Values, SampleSize: SampleSize,
		Except: query.Known,
	}
	for _, value := range query.Values {
		sought.Keys = append(sought.Keys, findingKey(value))
	}
	if len(query.Known) > 0 {
		sought.Limit *= 4
	}
	notes, more, err := s.FindNotes(ctx, sought)
	if err != nil {
		return found, err
	}
	found.Incomplete = more
	for i := range notes {
		if err := found.add(&notes[i]); err != nil {
			return found, err
		}
	}
	// Stores return notes in their own orders, and all must give one answer.
	slices.SortFunc(found.Applications, func(a, b *Application) int {
		return cmp.Or(a.Compare(&b.Occasion), cmp.Compare(a.Inquiry, b.Inquiry))
	})
	return found, nil
}

func (found *Found) add(note *store.Note) error {
	found.Names = append(found.Names, note.Name)
	if ref, isFinding := FindingIn(note); isFinding {
		found.Findings = append(found.Findings, ref)
		return nil
	}
	if id, isProtection := ProtectionIn(note); isProtection {
		found.Protections = append(found.Protections, id)
		return nil
	}
	application, err := ApplicationIn(note)
	if application != nil {
		found.Applications = append(found.Applications, application)
	} else {
		found.Dockets = append(found.Dockets, note.Name)
	}
	return err
}

// FindingIn returns where the finding that a note leads to is kept, and whether it is that kind of note.
func FindingIn(note *store.Note) (FindingRef, bool) {
	name, isFinding := strings.CutPrefix(note.Name, findingPrefix)
	caseID, rest, _ := strings.Cut(name, "/")
	inquiry, decision, _ := strings.Cut(rest, "/")
	return FindingRef{caseID, inquiry, decision}, isFinding
}

// FindingNote files where a finding is kept. It holds nothing else, and is harmless if it leads to nothing.
func FindingNote(ref FindingRef, f *fraud.Finding) store.Note {
	return store.Note{
		Topic: topic, Name: findingPrefix + ref.Case + "/" + ref.Inquiry + "/" + ref.Decision, Keys: FindingKeys(f),
		Body: stored.Encode(stored.Mark{}), Expires: time.Now().Add(findingLife),
	}
}

// ApplicationIn returns the application that a note holds, or nil if it is another kind of note.
func ApplicationIn(note *store.Note) (*Application, error) {
	if !strings.HasPrefix(note.Name, applicationPrefix) {
		return nil, nil
	}
	var kept stored.Application
	err := stored.Decode(note.Body, &kept)
	return &Application{
		Application: kept.Read(), Branch: kept.Branch, Records: stored.ReadRefs(kept.Records),
		Urgency: kept.Urgency, Velocity: answer.Risk(kept.Velocity),
	}, err
}

func (a *Application) encode() []byte {
	kept := stored.ApplicationOf(&a.Application)
	kept.Branch, kept.Records = a.Branch, stored.RefsOf(a.Records)
	kept.Urgency, kept.Velocity = a.Urgency, string(a.Velocity)
	return stored.Encode(&kept)
}

// OwnKeys returns the keys of the application's form and of its records, by which its applicant's others are found.
func (a *Application) OwnKeys() []keys.Key {
	under := FormKeys(a.Form)
	for _, ref := range a.Records {
		under = append(under, RecordKey(ref))
	}
	return under
}

// Keys returns every key under which the application is filed.
func (a *Application) Keys() []keys.Key { return appendSearchable(a.OwnKeys(), a.Form) }

// NoteName is the same for the checks of one form at one bank on one day.
func (a *Application) NoteName() string { return applicationPrefix + Fingerprint(a.Form) + a.BankDay() }

// Note files an application, in place of any with the same NoteName.
func (a *Application) Note() store.Note {
	expires := time.Now().Add(applicationLife)
	return store.Note{Topic: topic, Name: a.NoteName(), Keys: a.Keys(), Body: a.encode(), Expires: expires}
}

// Removal returns the write that forgets an application.
func (a *Application) Removal() store.Note { return store.Note{Topic: topic, Name: a.NoteName()} }

// DocketNote files the name of a docket.
func DocketNote(name string, under []keys.Key) store.Note {
	return store.Note{Topic: topic, Name: name, Keys: under, Body: stored.Encode(stored.Mark{})}
}

// Fingerprint is the same for two forms that read the same. It changes with the normalizer, so nothing may be
// sought only by a name that holds it.
func Fingerprint(form *normalise.Identity) string {
	sum := sha256.Sum256(stored.Encode(form))
	return string(sum[:16])
}
